//! `cancel`, on the handle of a `Task`.

use crate::models::common::cancelling::cancel_work;
use crate::models::common::needs;
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Value};

/// As in Swift. What follows is up to the [protocol](crate::models::cancellation::flagging).
pub static TASK_CANCEL: Choice = Choice {
    forms: &[Meaning::new("cancel", &CANCEL_ONCE)],
    needs: &[needs::DIRECTION],
    ..Choice::new(
        "cancel",
        "flag",
        "`cancel` flags a task, unless it is flagged already. Joining it gives its own result.",
    )
};

rules! {
    /// Cancels a task, or I/O, which is a task if it has a handle. For one that is cancelled already it returns at
    /// once, even if the news has yet to reach its children. Mirrors `swift_task_cancelImpl` in `TaskStatus.cpp`.
    CANCEL_ONCE = "cancel-once", Shared, |m, operand: Value| {
        let Some(work) = m.as_future(operand) else { return m.wrong("a task", operand) };
        if m.as_task(operand).is_none_or(|task| !m.task(task).cancelled) {
            cancel_work(m, work)?;
        }
        Flow::DONE
    }
}
