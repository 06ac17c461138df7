//! Persistence: whether a cancellation is raised once, or stands.

use crate::models::common::awaiting::park;
use crate::models::common::hooks::{PAUSE, REMEMBER, RETURN_MARKED};
use crate::models::common::tasks::{interrupt, is_cancellation};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Ref, Value};

/// As in asyncio.
pub static TRANSIENT: Choice = Choice {
    hooks: &[(&REMEMBER, &RAISE_ONCE), (&PAUSE, &PASS_MARK_ON), (&RETURN_MARKED, &END_CANCELLED)],
    needs: &["interruption"],
    ..Choice::new("persistence", "transient", "One request raises once, so a task that catches it can await again.")
};

/// As in Trio and Swift.
pub static PERSISTENT: Choice = Choice {
    hooks: &[(&PAUSE, &CANCEL_AGAIN)],
    needs: &["interruption"],
    ..Choice::new("persistence", "persistent", "What is cancelled stays cancelled, so every later wait fails too.")
};

rules! {
    /// Counts a request. If there was no wait to cut short, it marks the task. Mirrors `_num_cancels_requested` and
    /// `_must_cancel` in asyncio's `tasks.py`.
    RAISE_ONCE = "raise-once", Shared, |m, task: Ref, delivered: bool| {
        m.own_scopes(task).into_iter().for_each(|scope| m.scope(scope).requests += 1);
        // Without a group, which marks a task again as it ends, the whole count can make no difference.
        m.task(task).requests += u32::from(m.uses("group"));
        if !delivered {
            m.mark(task);
        }
        Flow::DONE
    }

    /// Suspends a task. One that was marked while it ran passes the mark to what it waits for. Mirrors the end of
    /// `Task.__step_run_and_handle_result`.
    PASS_MARK_ON = "suspend-and-pass-mark", Shared, |m, on: Value| {
        let task = m.current();
        let marked = on != Value::Void && m.unmark(task);
        park(m, on)?;
        if marked && !interrupt(m, task)? {
            m.mark(task);
        }
        Ok(Flow::Continue)
    }

    /// A task that returns before its mark could be raised ends cancelled.
    END_CANCELLED = "end-cancelled", Local, |_m| { Flow::give(Value::Cancelled) }

    /// Suspends a task. If it is cancelled, the wait is cut short at once. Mirrors the handling of
    /// `WaitTaskRescheduled` in Trio's `unrolled_run`.
    CANCEL_AGAIN = "suspend-and-cancel-again", Shared, |m, on: Value| {
        let task = m.current();
        park(m, on)?;
        if is_cancelled(m, task) {
            interrupt(m, task)?;
        }
        Ok(Flow::Continue)
    }
}

/// Whether a cancellation stands against a task: its own, or that of a scope around it.
pub fn is_cancelled(m: &mut Machine, task: Ref) -> bool {
    m.chose(&PERSISTENT) && (m.task(task).cancelled || nearest_verdict(m, task) == Some(true))
}

/// Whether a shielded scope comes between a task and every cancelled scope around it.
pub fn is_shielded(m: &mut Machine, task: Ref) -> bool {
    nearest_verdict(m, task) == Some(false)
}

/// Of the innermost scope that is cancelled or shields, whether it is cancelled.
fn nearest_verdict(m: &mut Machine, task: Ref) -> Option<bool> {
    m.find_scope(task, |_, scope| scope.cancelled || scope.shields).map(|scope| m.scope(scope).cancelled)
}

/// Takes back one request to cancel a task, and gives how many are left. Mirrors asyncio's `Task.uncancel`.
pub fn uncancel(m: &mut Machine, task: Ref) -> u32 {
    for scope in m.own_scopes(task) {
        m.scope(scope).requests = m.scope(scope).requests.saturating_sub(1);
    }
    m.task(task).requests = m.task(task).requests.saturating_sub(1);
    m.task(task).requests
}

/// Closes a scope, and says whether it absorbs the way that it ended. It absorbs a cancellation that is its own, and
/// nobody else's as well.
pub fn close_and_absorb(m: &mut Machine, scope: Ref, ended: Result<Value, Value>) -> bool {
    m.close_scope(scope);
    if !m.scope(scope).cancelled {
        return false;
    }
    let owner = m.scope(scope).owner;
    let (left, only_request) = (uncancel(m, owner), m.scope(scope).requests <= 1);
    if only_request && left == 0 {
        m.unmark(owner);
    }
    ended.is_err_and(is_cancellation) && only_request && !is_cancelled(m, owner)
}
