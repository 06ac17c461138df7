//! asyncio's protocol: a request goes down the chain of awaited tasks, and is raised once, at the bottom.

use crate::models::common::awaiting::park;
use crate::models::common::cancelling::{cancel_work, interrupt};
use crate::models::common::hooks;
use crate::models::common::tasks::error_named;
use crate::rules;
use crate::syntax::Ability;
use crate::tower::{Attribute, Choice, Flow, Machine, Ref, Value};

/// How many requests to cancel a task still stand. For a scope, only those that have been made since it was opened.
pub static REQUESTS: Attribute<i64> = Attribute::new("requests");
/// Whether a request is on its way down through a task.
static PASSING: Attribute<bool> = Attribute::new("passing a request");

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
        if m.update(&PASSING, task, |passing| std::mem::replace(passing, true)) {
            return Err(error_named(m, "RecursionError").into());
        }
        let delivered = cancel_work(m, awaited);
        m.set(&PASSING, task, false);
        Flow::give(delivered?)
    }

    /// Counts a request. If there was no wait to cut short, it marks the task. Mirrors `_num_cancels_requested` and
    /// `_must_cancel` in asyncio's `tasks.py`.
    pub RAISE_ONCE = "raise-once", Shared, |m, task: Ref, delivered: bool| {
        m.own_scopes(task).into_iter().for_each(|scope| m.update(&REQUESTS, scope, |count| *count += 1));
        // Without a group, which marks a task again as it ends, the whole count can make no difference.
        if m.may(Ability::Group) {
            m.update(&REQUESTS, task, |count| *count += 1);
        }
        if !delivered {
            m.mark(task);
        }
        Flow::DONE
    }

    /// Takes back the request of a scope that has closed. With the last one goes the mark. Mirrors `Timeout.__aexit__`.
    pub UNCANCEL = "uncancel", Shared, |m, scope: Ref| {
        let owner = m.scope(scope).owner;
        let (left, was_only_request) = (uncancel(m, owner), m.get(&REQUESTS, scope) <= 1);
        if was_only_request && left == 0 {
            m.unmark(owner);
        }
        Flow::give(was_only_request)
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

/// Takes back one request to cancel a task, and gives how many are left. Mirrors `Task.uncancel`.
pub fn uncancel(m: &mut Machine, task: Ref) -> i64 {
    for holder in m.own_scopes(task).into_iter().chain([task]) {
        m.update(&REQUESTS, holder, |count| *count = (*count - 1).max(0));
    }
    m.get(&REQUESTS, task)
}
