//! Which scope a task belongs to, and whether a cancellation stands against it there.

use super::hooks::TAKE_BACK;
use super::traits::{CANCELLATION_STANDS, DETACHER};
use crate::tower::{Attribute, Flow, Machine, Ref, Step, Value};

/// Whether a scope hides the cancellation of the scopes around it.
pub static SHIELDS: Attribute<bool> = Attribute::new("shields");

/// The tasks in a task's scopes, oldest first, leaving out scopes that are outside `within`.
pub(crate) fn children(m: &mut Machine, task: Ref, within: Option<Ref>) -> Vec<Ref> {
    let mut scopes = m.own_scopes(task);
    scopes.truncate(scopes.iter().position(|&scope| Some(scope) == within).map_or(usize::MAX, |last| last + 1));
    scopes.into_iter().rev().flat_map(|scope| m.in_order(scope)).collect()
}

/// Whether an error is a cancellation, as opposed to a real error.
pub fn is_cancellation(error: Value) -> bool {
    matches!(error, Value::Cancelled | Value::Dropped)
}

/// Whether a cancellation stands against a task: its own, or that of a scope around it.
pub fn is_cancelled(m: &mut Machine, task: Ref) -> bool {
    m.has(&CANCELLATION_STANDS) && (m.task(task).cancelled || nearest_verdict(m, task) == Some(true))
}

/// Whether a shielded scope comes between a task and every cancelled scope around it.
pub fn is_shielded(m: &mut Machine, task: Ref) -> bool {
    nearest_verdict(m, task) == Some(false)
}

/// Of the innermost scope that is cancelled or shields, whether it is cancelled.
fn nearest_verdict(m: &mut Machine, task: Ref) -> Option<bool> {
    m.find_scope(task, |m, scope| m.standing(scope).cancelled || m.get(&SHIELDS, scope))
        .map(|scope| m.standing(scope).cancelled)
}

/// Closes a scope, and says whether it absorbs the way that it ended. It absorbs a cancellation that is its own, and
/// nobody else's as well.
pub fn close_and_absorb(m: &mut Machine, scope: Ref, ended: Result<Value, Value>) -> Step<bool> {
    m.close_scope(scope);
    if !m.scope(scope).cancelled {
        return Ok(false);
    }
    let owner = m.scope(scope).owner;
    let was_only_request = m.ask(&TAKE_BACK, scope)?.unwrap_or_else(|| {
        m.unmark(owner);
        true
    });
    Ok(ended.is_err_and(is_cancellation) && was_only_request && !is_cancelled(m, owner))
}

/// Makes a task that has not started belong to a scope, in place of the one that it joined.
pub fn move_to(m: &mut Machine, scope: Ref, task: Ref) {
    leave_home(m, task);
    let record = m.task(task);
    (record.home, record.scope) = (Some(scope), Some(scope));
    m.scope(scope).children.push(task);
}

pub(crate) fn leave_home(m: &mut Machine, task: Ref) {
    if let Some(home) = m.task(task).home.take() {
        m.scope(home).children.remove(task);
    }
}

/// Whether the call or I/O that is being started is the whole operand of a form that puts it in an unstructured task.
pub fn is_unstructured(m: &Machine) -> bool {
    m.next_rule().is_some_and(m.plays(&DETACHER))
}

/// How a scope that has just been closed ends, if it has not absorbed that: without a cancellation that is its own.
pub fn go_on_from(m: &mut Machine, scope: Ref, ended: Result<Value, Value>) -> Step {
    let (is_own, owner) = (m.scope(scope).cancelled, m.scope(scope).owner);
    let absorbs = ended.is_err() && is_own && !is_cancelled(m, owner);
    Flow::give(ended.map_err(|error| if absorbs { m.unmixed(error) } else { error })?)
}
