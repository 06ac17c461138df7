//! I/O, and what it does when its delay is 0.

use crate::models::common::hooks::{IO_ELAPSING, IO_STARTED, NEGATIVE_DELAY, RESOLVE};
use crate::rules;
use crate::tower::{Choice, Flow, Job, Machine, Meaning, Ref, Source, Step, Value};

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
    ..Choice::new("zero-delay", "complete", "I/O with no delay is complete at once, so awaiting it does not suspend.")
};

rules! {
    /// Starts I/O by setting a timer. Mirrors `setTimeout`, `Task.sleep` and `tokio::time::sleep`.
    START_IO = "start-io", Shared, |m, delay: i64, value: Value| { Flow::give(start(m, delay, value)?) }

    /// Starts I/O. With no delay, awaiting it only yields. Mirrors `asyncio.sleep` and `trio.sleep`.
    START_IO_OR_YIELD = "start-io-or-yield", Shared, |m, delay: i64, value: Value| {
        Flow::give(if self::delay(m, delay)? == 0 { complete(m, Source::Yield, value) } else { start(m, delay, value)? })
    }

    /// Starts I/O. With no delay, it is complete. Mirrors `Task.Delay`, and `Timer::poll_next` in async-io.
    START_IO_OR_COMPLETE = "start-io-or-complete", Shared, |m, delay: i64, value: Value| {
        Flow::give(if self::delay(m, delay)? == 0 { complete(m, Source::Io, value) } else { start(m, delay, value)? })
    }

    /// A timer completes its I/O.
    pub COMPLETE_IO = "complete-io", Shared, |m, io: Ref, value: Value, starter: Value| {
        if let Some(starter) = starter.reference() {
            m.task(starter).io.retain(|&pending| pending != io);
        }
        m.tell(&IO_ELAPSING, &[io.into()])?;
        m.ask(&RESOLVE, &[io.into(), value])
    }
}

/// The delay that a timer is set with. A negative one is 0, unless the runtime raises an error.
pub fn delay(m: &mut Machine, ticks: i64) -> Step<i64> {
    if ticks < 0 {
        m.tell(&NEGATIVE_DELAY, &[false.into()])?;
    }
    Ok(ticks.max(0))
}

/// Starts I/O that a timer completes.
pub fn start(m: &mut Machine, ticks: i64, value: Value) -> Step<Ref> {
    let (delay, io) = (delay(m, ticks)?, m.new_future(Source::Io));
    let starter = m.answer(&IO_STARTED).map_or(Value::Void, |_| m.current().into());
    m.set_timer(delay, Job::call(&COMPLETE_IO, &[io.into(), value, starter]))?;
    m.tell(&IO_STARTED, &[io.into()])?;
    Ok(io)
}

/// I/O that is already complete.
pub fn complete(m: &mut Machine, source: Source, value: Value) -> Ref {
    let io = m.new_future(source);
    m.settle(io, Ok(value));
    io
}

/// Fails pending I/O, and withdraws its timer.
pub fn fail(m: &mut Machine, io: Ref, error: Value) {
    m.withdraw(io);
    m.settle(io, Err(error));
}
