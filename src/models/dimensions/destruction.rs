//! Destruction: how a task is ended when its extent is over, at the end of its scope or of the program.

use crate::models::common::awaiting::suspend;
use crate::models::common::cancelling::cancel;
use crate::models::common::hooks::{CANCEL_ALL, END_ALL, END_SCOPE};
use crate::models::common::needs;
use crate::models::common::unseen::quiet_scope;
use crate::rules;
use crate::tower::{Cause, Choice, Flow, Machine, Ref};

/// As in Trio and JavaScript.
pub static AWAITED: Choice = Choice {
    hooks: &[END_SCOPE.by(&AWAIT_CHILDREN), END_ALL.by(&AWAIT_EVERYTHING)],
    rules: &[&WAIT_FOR_CHILDREN],
    ..Choice::new("destruction", "awaited", "A task that is still unfinished is waited for.")
};

/// As in asyncio, Swift, tokio and smol.
pub static CANCELLED: Choice = Choice {
    hooks: &[END_SCOPE.by(&CANCEL_CHILDREN), END_ALL.by(&CANCEL_EVERYTHING)],
    rules: &[&WAIT_FOR_CHILD],
    needs: &[needs::DIRECTION],
    ..Choice::new("destruction", "cancelled", "A task that is still unfinished is cancelled.")
};

/// As in C#. It needs no rule: the process ends at any point after main.
pub static TERMINATED: Choice =
    Choice::new("destruction", "terminated", "A task that is still unfinished stops dead with the process.");

rules! {
    /// Waits for a scope's tasks, or yields once if none is left. Cancellation does not cut this short. Mirrors
    /// `Nursery._nested_child_finished` in Trio's `_core/_run.py`.
    pub(crate) AWAIT_CHILDREN = "await-children", Shared, |m, scope: Ref| {
        m.then(&WAIT_FOR_CHILDREN, scope);
        if m.scope(scope).children.is_empty() { suspend(m, None) } else { Flow::DONE }
    }

    /// Waits until a scope has no tasks left.
    pub(crate) WAIT_FOR_CHILDREN = "wait-for-children", Shared, |m, scope: Ref| {
        put_off_error(m, scope);
        if m.scope(scope).children.is_empty() {
            return Flow::DONE;
        }
        m.then(&WAIT_FOR_CHILDREN, scope);
        suspend(m, Some(scope))
    }

    /// Keeps the program alive until no job or timer is left. Mirrors `SpinEventLoop` in Node's `embed_helpers.cc`.
    AWAIT_EVERYTHING = "await-everything", Shared, |m| { m.drain() }

    /// Cancels a scope's newest unfinished task and waits for it, before it goes on to the next. Mirrors
    /// `swift_asyncLet_finish` in Swift's `AsyncLet.cpp`.
    pub(crate) CANCEL_CHILDREN = "cancel-last-child", Unless(quiet_scope), |m, scope: Ref| {
        if let Some(&child) = m.in_order(scope).last() {
            m.then(&CANCEL_CHILDREN, scope);
            m.then(&WAIT_FOR_CHILD, (child, scope));
            m.note_forced_stop(child, Cause::ScopeEnd);
            cancel(m, child)?;
        }
        Flow::DONE
    }

    /// Waits for a cancelled child to end. Its error is lost.
    WAIT_FOR_CHILD = "wait-for-child", Settled, |m, child: Ref, scope: Ref| {
        put_off_error(m, scope);
        if m.is_settled(child) {
            return Flow::DONE;
        }
        m.then(&WAIT_FOR_CHILD, (child, scope));
        m.listen(child);
        suspend(m, Some(scope))
    }

    /// Cancels the tasks that outlive main, in the way that the runtime has for that, if it has one.
    CANCEL_EVERYTHING = "cancel-everything", Shared, |m| { m.hook_if_any(&CANCEL_ALL, ()) }
}

/// An error that reaches a task while it waits for its children is raised once they have ended.
fn put_off_error(m: &mut Machine, scope: Ref) {
    if let Err(error) = m.input {
        m.scope(scope).error.get_or_insert(error);
    }
}
