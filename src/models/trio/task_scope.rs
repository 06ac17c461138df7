//! Cancelling one task. Trio cancels only scopes, so the task runs in a `CancelScope` of its own.
//!
//! Until it is cancelled that scope makes no difference, so a task gets it only then.

use crate::models::common::cancelling::cancel_scope;
use crate::models::common::needs;
use crate::models::common::scopes::{close_and_absorb, is_cancelled};
use crate::models::common::tasks::FINISH_TASK;
use crate::rules;
use crate::tower::platform::FINISH;
use crate::tower::{Attribute, Choice, Flow, Machine, Meaning, Object, Ref, Scope, Value};

/// Mirrors a task whose whole body is `with scope:`, and whose handle has that `trio.CancelScope`.
pub static OWN_SCOPE: Choice = Choice {
    forms: &[Meaning::new("cancel", &CANCEL_OWN_SCOPE), Meaning::new("cancelled?", &IS_DEADLINE_PAST)],
    hooks: &[FINISH.by(&LEAVE_OWN_SCOPE)],
    rules: &[&FINISH_TASK],
    needs: &[needs::DIRECTION],
    ..Choice::new("cancel", "own scope", "`cancel` cancels a scope around the task's body, which shields hide.")
};

/// The scope around a task's body, once it has been cancelled.
static SCOPE: Attribute<Option<Ref>> = Attribute::new("own scope");

rules! {
    /// Cancels the scope around a task, even one that has yet to start. Mirrors `CancelScope.cancel`.
    CANCEL_OWN_SCOPE = "cancel-own-scope", Shared, |m, operand: Value| {
        let Some(task) = m.as_task(operand) else { return m.wrong("a task", operand) };
        if !m.is_settled(task) && m.get(&SCOPE, task).is_none() {
            m.note_requested_stop(task);
            let scope = enclose(m, task);
            m.set(&SCOPE, task, Some(scope));
            cancel_scope(m, scope)?;
        }
        Flow::DONE
    }

    /// Whether the next checkpoint would raise. Mirrors `current_effective_deadline`, which is then minus infinity.
    IS_DEADLINE_PAST = "is-deadline-past", Shared, |m| { Flow::give(is_cancelled(m, m.current())) }

    /// Ends a task. If its own scope absorbs the cancellation, its nursery sees it succeed, and those who await it get
    /// an ordinary error. Mirrors `CancelScope.__exit__` and `cancelled_caught`.
    LEAVE_OWN_SCOPE = "finish-in-scope", Shared, |m| {
        let task = m.current();
        if let Some(scope) = m.get(&SCOPE, task) {
            if close_and_absorb(m, scope, m.input)? {
                m.settle(task, Err(Value::CANCELLED_TEXT));
                m.input = Ok(Value::Void);
            } else if !is_cancelled(m, task) {
                m.input = m.input.map_err(|error| m.unmixed(error));
            }
        }
        m.apply(&FINISH_TASK, ())
    }
}

/// Puts a new scope outside all that a task has opened.
fn enclose(m: &mut Machine, task: Ref) -> Ref {
    let outermost = m.own_scopes(task).pop();
    let scope = m.allocate(Object::Scope(Box::new(Scope { owner: task, ..Scope::default() })));
    m.scope(scope).parent = match outermost {
        Some(inner) => m.scope(inner).parent.replace(scope),
        None => m.task(task).scope.replace(scope),
    };
    scope
}
