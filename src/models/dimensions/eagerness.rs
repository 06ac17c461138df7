//! Eagerness: what a call of an async function does.

use super::extent;
use crate::models::common::tasks::{new_task, started};
use crate::models::common::traits::LAZY_CALLS;
use crate::rules;
use crate::tower::coroutine::{CALL, CALL_FOR_FORM, CHILD_BLOCK, LAZY_CALL, START_CHILD};
use crate::tower::{Choice, Flow, Value};

/// As in asyncio, Trio, tokio and smol.
pub static LAZY: Choice = Choice {
    hooks: &[CALL.by(&LAZY_CALL)],
    traits: &[&LAZY_CALLS],
    ..Choice::new("eagerness", "lazy", "A call runs none of the function until it is awaited or spawned.")
};

/// As in JavaScript and C#.
pub static EAGER: Choice = Choice {
    hooks: &[CALL.by(&EAGER_CALL)],
    ..Choice::new("eagerness", "eager", "A call runs the function at once, until it first suspends.")
};

/// As in Swift.
pub static SEMI_EAGER: Choice = Choice {
    hooks: &[
        CALL.by(&CONCURRENT_CALL),
        CALL_FOR_FORM.by(&LAZY_CALL),
        CHILD_BLOCK.by(&extent::OPEN_BLOCK),
        START_CHILD.by(&extent::START_IN_BLOCK),
    ],
    rules: &[&extent::ENTER_BLOCK],
    ..Choice::new(
        "eagerness",
        "semi-eager",
        "A call that is not awaited on the spot makes a task, which may start at once while the caller goes on.",
    )
};

rules! {
    /// Runs the function as a new task on the caller's thread, which gets the task back when it suspends or ends.
    /// Mirrors `AsyncFunctionStart` in ECMAScript and `AsyncMethodBuilderCore.Start` in .NET.
    pub EAGER_CALL = "eager-call", Shared, |m, call: Value| {
        let task = new_task(m, call)?;
        m.keep(Ok(task.into()));
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Queues the function as a new task. Mirrors `swift_asyncLet_begin` in Swift's `AsyncLet.cpp`.
    pub(crate) CONCURRENT_CALL = "concurrent-call", Shared, |m, call: Value| { Flow::give(started(m, call)?) }
}
