//! I/O, and what it does when its delay is 0.

use crate::models::cancellation::tokens::{Token, start_with};
use crate::models::common::timers::{self, COMPLETE_IO, complete};
pub use crate::models::common::timers::{fail, start};
use crate::models::common::traits::ZERO_DELAY_IS_OVER;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Source, Value};

/// As in JavaScript, Swift and tokio.
pub static ZERO_IS_A_TIMER: Choice = Choice {
    forms: &[Meaning::new("os/io", &START_IO).or_unawaited(&START_IO)],
    rules: &[&COMPLETE_IO],
    ..Choice::new("zero-delay", "timer", "I/O with no delay is a timer like any other.")
};

/// As in asyncio and Trio, whose `sleep` is an async function, and so sets no timer until it is awaited.
pub static ZERO_YIELDS: Choice = Choice {
    forms: &[Meaning::new("os/io", &START_IO_OR_YIELD)],
    rules: &[&COMPLETE_IO],
    ..Choice::new("zero-delay", "yield", "Awaiting I/O with no delay yields, and sets no timer.")
};

/// As in C# and smol.
pub static ZERO_IS_COMPLETE: Choice = Choice {
    forms: &[Meaning::new("os/io", &START_IO_OR_COMPLETE).or_unawaited(&START_IO_OR_COMPLETE)],
    rules: &[&COMPLETE_IO],
    traits: &[&ZERO_DELAY_IS_OVER],
    ..Choice::new("zero-delay", "complete", "I/O with no delay is complete at once, so awaiting it does not suspend.")
};

rules! {
    /// Starts I/O by setting a timer. Mirrors `setTimeout`, `Task.sleep` and `tokio::time::sleep`.
    START_IO = "start-io", Shared, |m, delay: i64, value: Value| {
        let token = Token::of_io(m);
        Flow::give(start_with(m, token, |m| start(m, delay, value))?)
    }

    /// Starts I/O. With no delay, awaiting it only yields. Mirrors `asyncio.sleep` and `trio.sleep`.
    START_IO_OR_YIELD = "start-io-or-yield", Shared, |m, delay: i64, value: Value| {
        Flow::give(if timers::delay(m, delay)? == 0 { complete(m, Source::Yield, value) } else { start(m, delay, value)? })
    }

    /// Starts I/O. With no delay, it is complete. Mirrors `Task.Delay`, and `Timer::poll_next` in async-io.
    START_IO_OR_COMPLETE = "start-io-or-complete", Shared, |m, delay: i64, value: Value| {
        let (delay, token) = (timers::delay(m, delay)?, Token::of_io(m));
        let io = |m: &mut Machine| if delay == 0 { Ok(complete(m, Source::Io, value)) } else { start(m, delay, value) };
        Flow::give(start_with(m, token, io)?)
    }
}
