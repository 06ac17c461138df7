//! Swift's protocol: a task and its descendants are flagged, and run on. Only their I/O fails.

use crate::models::common::cancelling::deliver;
use crate::models::common::hooks::{self, CANCEL_RECEIVER};
use crate::models::common::scopes::{self, children, is_cancelled};
use crate::models::common::timers::{self, PENDING_IO};
use crate::models::common::traits::{SCOPES_OWN_TASKS, WAITS_ON};
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Ref, Value};

/// Mirrors `Task.isCancelled`, and the cancellation handler in `Task.sleep`.
pub static COOPERATIVE: Choice = Choice {
    forms: &[Meaning::new("cancelled?", &READ_FLAG)],
    hooks: &[hooks::INTERRUPT.by(&FAIL_OWN_IO), hooks::IO_STARTED.by(&WATCH_IO)],
    traits: &[&WAITS_ON],
    ..Choice::new(
        "interruption",
        "cooperative",
        "A cancelled task runs on. Only its own I/O fails, and it can ask why.",
    )
};

rules! {
    /// Flags the task, and then its descendants: depth first, newest first, one step each. Mirrors
    /// `swift_task_cancelImpl` in Swift's `TaskStatus.cpp`.
    pub FLAG_THE_TREE = "flag-the-tree", Shared, |m, task: Ref| {
        if !m.is_settled(task) {
            m.task(task).cancelled = true;
            // Where no scope owns tasks, a task's only descendant is the one that it awaits.
            let awaited = m.task(task).waiting_on.and_then(|on| m.as_task(on.into())).filter(|_| !m.has(&SCOPES_OWN_TASKS));
            deliver(m, task)?;
            let awaited = awaited.filter(|&awaited| !m.task(awaited).cancelled);
            children(m, task, None).into_iter().chain(awaited).for_each(|child| m.then(&FLAG_THE_TREE, child));
        }
        Ok(Flow::Pass)
    }

    /// Reads the task's cancellation flag.
    READ_FLAG = "read-flag", Shared, |m| {
        let task = m.current();
        Flow::give(m.task(task).cancelled || is_cancelled(m, task))
    }

    /// I/O that a cancelled task begins fails at once. Other I/O fails if the task is cancelled while it is pending.
    WATCH_IO = "watch-io", Shared, |m, io: Ref| {
        if scopes::is_unstructured(m) {
            return Flow::DONE;
        }
        let task = m.current();
        m.update(&PENDING_IO, task, |pending| pending.push(io));
        if is_cancelled(m, task) { m.apply(&FAIL_OWN_IO, task) } else { Flow::DONE }
    }

    /// Fails the task's pending I/O. What has completed stands, and a wait for a task goes on.
    FAIL_OWN_IO = "fail-own-io", Shared, |m, task: Ref| {
        let pending = m.update(&PENDING_IO, task, std::mem::take);
        for &io in &pending {
            match m.as_future(io.into()) {
                Some(io) => timers::fail(m, io, Value::Cancelled),
                None => _ = m.hook(&CANCEL_RECEIVER, io.into())?,
            }
        }
        Flow::give(!pending.is_empty())
    }
}
