//! Handles that have owners, as in Rust.

use crate::models::common::awaiting::AWAIT;
use crate::rules;
use crate::tower::ownership::{DROP, MOVE, RELEASE};
use crate::tower::{Choice, Flow, Handle, Meaning, Ref, Value, fault};

/// As in tokio and smol.
pub static OWNED: Choice = Choice {
    forms: &[Meaning::new("await", &AWAIT_RESULT)],
    hooks: &[MOVE.by(&MOVE_HANDLE)],
    rules: &[&WRAP_RESULT, &LEAVE_JOIN, &RELEASE],
    ..Choice::new(
        "handles",
        "owned",
        "A task has one handle, which awaiting uses up, and which is dropped with its holder.",
    )
};

rules! {
    /// Awaits. A task's handle gives an `Ok` or `Err` struct. Mirrors `impl Future for JoinHandle` in tokio.
    AWAIT_RESULT = "await-result", Shared, |m, operand: Value| {
        if m.as_task(operand).is_some() {
            m.then(&WRAP_RESULT, ());
        }
        m.apply(&AWAIT, operand)
    }

    /// Makes a task's result an `Ok` or `Err` struct.
    WRAP_RESULT = "wrap-result", Local, |m| {
        if m.input == Err(Value::Dropped) { Ok(Flow::Pass) } else { Flow::give(m.result_struct(m.input)) }
    }

    /// Moves a handle into the await, from wherever it is held. Joining one that `cancel` dropped fails at once.
    MOVE_HANDLE = "move-handle", Shared, |m, task: Ref| {
        match *m.handle(task) {
            Handle::Held => *m.handle(task) = Handle::Moved,
            Handle::Moved => return fault("this task's handle has already been awaited"),
            Handle::Dropped => return Err(Value::Cancelled.into()),
        }
        if m.answers(&DROP) {
            m.then(&LEAVE_JOIN, task);
        }
        Flow::DONE
    }

    /// An await that is cut short drops the handle that was moved into it.
    LEAVE_JOIN = "leave-join", Settled, |m, task: Ref| {
        if !m.is_settled(task) {
            m.hook(&DROP, task)?;
        }
        Ok(Flow::Pass)
    }
}
