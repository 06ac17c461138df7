//! `yield`.

use crate::models::common::awaiting::{require_task, suspend};
use crate::models::common::hooks::AWAIT_FUTURE;
use crate::models::common::timers::complete;
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Source, Value};

/// As in all but JavaScript and Trio.
pub static REQUEUE: Choice = Choice {
    forms: &[Meaning::new("yield", &YIELD)],
    ..Choice::new("yield", "requeue", "`yield` suspends the task, which is ready again at once.")
};

/// As in JavaScript.
pub static MICROTASK: Choice = Choice {
    forms: &[Meaning::new("yield", &YIELD).or_unawaited(&RESOLVED)],
    ..Choice::new("yield", "microtask", "`yield` is a promise that is already fulfilled, so awaiting it takes a turn.")
};

/// As in Trio.
pub static CHECKPOINT: Choice = Choice {
    forms: &[Meaning::new("yield", &YIELD_AND_CHECK)],
    ..Choice::new("yield", "checkpoint", "`yield` suspends the task, and checks for cancellation as an await does.")
};

rules! {
    /// Goes to the back of the ready queue. Mirrors `asyncio.sleep(0)`, `await null`, `Task.Yield` and `yield_now`.
    YIELD = "yield", Shared, |m| {
        require_task(m)?;
        suspend(m, None)
    }

    /// Gives a promise that is fulfilled. Mirrors `Promise.resolve()`.
    RESOLVED = "resolved", Local, |m| { Flow::give(complete(m, Source::Promise, Value::Void)) }

    /// Awaits something that is complete, but yields. Mirrors `trio.lowlevel.checkpoint`.
    YIELD_AND_CHECK = "yield-and-check", Shared, |m| {
        require_task(m)?;
        let nothing = complete(m, Source::Yield, Value::Void);
        m.hook(&AWAIT_FUTURE, nothing)
    }
}
