//! When a step that is usually shared can make no difference to any other thread, so that a search need not branch
//! before it. None of this changes what a program can do.

use super::hooks::{AWAIT_FAILED, CANCEL, NO_WAIT};
use super::traits::{CANCELLATION_STANDS, FLAGS_DESCENDANTS, LAZY_CALLS, WAITS_ON};
use crate::syntax::Ability;
use crate::tower::coroutine::CALL_FOR_FORM;
use crate::tower::{Machine, Object, Value, ownership};

/// An await of a task or I/O, where nothing can tell whether it had to suspend.
pub fn quiet_await(m: &Machine, operands: &[Value]) -> bool {
    // Where only a form is ever given a coroutine, no other thread can have it.
    if m.as_coroutine(operands[0]).is_some() {
        return m.answers(&CALL_FOR_FORM) && !m.answers(&NO_WAIT);
    }
    let (Some(future), Some(task)) = (m.as_future(operands[0]), m.sole_task_of_thread()) else { return false };
    let undisturbed_main =
        task.on_root && ![Ability::TimeOut, Ability::Branch, Ability::Group].into_iter().any(|own| m.may(own));
    let runs_on = [&WAITS_ON, &CANCELLATION_STANDS, &FLAGS_DESCENDANTS].iter().all(|own| m.has(own));
    let unstoppable = !m.answers(&CANCEL) || undisturbed_main || runs_on || waits_unseen(m);
    let moves_handle = m.answers(&ownership::MOVE) && m.as_task(operands[0]).is_some();
    m.scheduler().is_unbounded() && unstoppable && !m.answers(&AWAIT_FAILED) && (!moves_handle || m.holds_alone(future))
}

/// The end of a scope that has no tasks left, and has not been cancelled.
pub fn quiet_scope(m: &Machine, operands: &[Value]) -> bool {
    matches!(m.peek(operands[0]), Some(Object::Scope(scope)) if scope.children.is_empty() && !scope.cancelled)
}

/// Whether a run that ends could show, among many workers, when a task yields.
pub fn yields_show(m: &Machine) -> bool {
    [Ability::TimeOut, Ability::Branch, Ability::Block, Ability::BlockOn].into_iter().any(|own| m.may(own))
}

/// Whether nothing could tell, in a trusting search, if the running task has to wait.
pub fn waits_unseen(m: &Machine) -> bool {
    m.is_trusted() && m.sole_task_of_thread().is_some() && !yields_show(m)
}

/// A step of the library's under a lock of its own. To be slow about it could only make other tasks wait.
pub fn quiet_lock(m: &Machine, _: &[Value]) -> bool {
    waits_unseen(m) && m.has(&LAZY_CALLS)
}
