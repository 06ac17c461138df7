//! asyncio's protocol: a request goes down the chain of awaited tasks, and is raised once, at the bottom.

use crate::models::common::awaiting::park;
use crate::models::common::cancelling::{cancel_work, interrupt};
use crate::models::common::hooks;
use crate::models::common::tasks::error_named;
use crate::rules;
use crate::syntax::Ability;
use crate::tower::{Choice, Flow, Ref, Value};

/// Mirrors `_fut_waiter` in `tasks.py`.
pub static FORWARD_CANCELLATION: Choice = Choice {
    hooks: &[hooks::INTERRUPT.by(&CANCEL_AWAITED)],
    ..Choice::new("interruption", "forward", "Cancelling a task cancels the task or I/O that it awaits.")
};

rules! {
    /// Passes a cancellation to what the task is waiting for: down a chain of tasks, to the I/O at the bottom.
    /// Round a cycle of tasks there is no bottom, and Python's stack overflows.
    CANCEL_AWAITED = "cancel-awaited", Shared, |m, task: Ref| {
        let awaited = m.task(task).waiting_on.and_then(|awaited| m.as_future(awaited.into()));
        let Some(awaited) = awaited.filter(|&awaited| !m.is_settled(awaited)) else { return Flow::give(false) };
        // A waiting task has no other use for its count, which shows here that the chain has been this way.
        if std::mem::replace(&mut m.task(task).spent, 1) > 0 {
            return Err(error_named(m, "RecursionError").into());
        }
        let delivered = cancel_work(m, awaited);
        m.task(task).spent = 0;
        Flow::give(delivered?)
    }

    /// Counts a request. If there was no wait to cut short, it marks the task. Mirrors `_num_cancels_requested` and
    /// `_must_cancel` in asyncio's `tasks.py`.
    pub RAISE_ONCE = "raise-once", Shared, |m, task: Ref, delivered: bool| {
        m.own_scopes(task).into_iter().for_each(|scope| m.scope(scope).requests += 1);
        // Without a group, which marks a task again as it ends, the whole count can make no difference.
        m.task(task).requests += u32::from(m.may(Ability::Group));
        if !delivered {
            m.mark(task);
        }
        Flow::DONE
    }

    /// Suspends a task. One that was marked while it ran passes the mark to what it waits for. Mirrors the end of
    /// `Task.__step_run_and_handle_result`.
    pub PASS_MARK_ON = "suspend-and-pass-mark", Shared, |m, on: Option<Ref>| {
        let task = m.current();
        let marked = on.is_some() && m.unmark(task);
        park(m, on)?;
        if marked && !interrupt(m, task)? {
            m.mark(task);
        }
        Ok(Flow::Continue)
    }

    /// A task that returns before its mark could be raised ends cancelled.
    pub END_CANCELLED = "end-cancelled", Local, |_m| { Flow::give(Value::Cancelled) }
}
