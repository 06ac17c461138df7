//! Propagation: what becomes of an error in a task that nobody awaits.

use crate::models::cancellation::sweep::{CANCEL_NEXT, CANCEL_OTHERS};
use crate::models::common::awaiting::{COLLECT, suspend};
use crate::models::common::cancelling::{cancel_scope, signal};
use crate::models::common::hooks::{AT_EXIT, AWAIT_FAILED, CANCEL, FAIL, FAIL_SCOPE, REJECT};
use crate::models::common::needs;
use crate::models::common::scopes::is_cancellation;
use crate::models::common::traits::{ABANDONS_WAITS, CANCELLATION_STANDS, ERRORS_REACH_SCOPE, SCOPES_OWN_TASKS};
use crate::rules;
use crate::tower::exn::MIXED;
use crate::tower::platform::{END, UNHANDLED};
use crate::tower::{Choice, Flow, Job, Machine, Object, Ref, Scope, Step, Value, fault};

/// As in all but Trio. It needs no rule: a task keeps its error for whoever awaits it.
pub static NEVER: Choice = Choice::new("propagation", "never", "An error in a task that nobody awaits goes nowhere.");

/// As in Trio.
pub static AT_SCOPE_END: Choice = Choice {
    hooks: &[
        FAIL.by(&REPORT_TO_SCOPE),
        FAIL_SCOPE.by(&FAIL_WHOLE_SCOPE),
        AWAIT_FAILED.by(&WAIT_TO_BE_CANCELLED),
        AT_EXIT.by(&RAISE_AT_EXIT),
    ],
    rules: &[&CANCEL_OTHERS, &CANCEL_NEXT],
    needs: &[needs::DIRECTION],
    traits: &[&ERRORS_REACH_SCOPE],
    ..Choice::new("propagation", "at scope end", "An error in a task cancels its scope, and is raised where that ends.")
};

/// As in Node.js.
pub static FATAL: Choice = Choice {
    hooks: &[FAIL.by(&WATCH_ERROR), REJECT.by(&WATCH_ERROR), UNHANDLED.by(&DIE_OF_ERROR)],
    ..Choice::new("propagation", "fatal", "An error that nobody awaits by the time all is idle ends the process.")
};

rules! {
    /// Fails a task, and notes the error if nothing but the top level is waiting for it. Mirrors
    /// `HostPromiseRejectionTracker` in ECMAScript.
    WATCH_ERROR = "track-rejection", Shared, |m, task: Ref, error: Value| {
        let top_level = Job::Resume(m.root());
        // To a runtime that cancels nothing itself, a token's cancellation is an error like any other.
        let is_excused = is_cancellation(error) && m.answers(&CANCEL);
        if !is_excused && m.future(task).waiters.iter().all(|waiter| *waiter == top_level) {
            m.watch_unhandled(task);
        }
        m.settle(task, Err(error));
        Flow::DONE
    }

    /// Ends the process in the oldest error that is still unhandled. Mirrors `processPromiseRejections` in Node's
    /// `lib/internal/process/promises.js`.
    DIE_OF_ERROR = "unhandled-rejection", Shared, |m, task: Ref| {
        m.then(&END, ());
        Flow::give(m.future(task).result.unwrap_or(Ok(Value::Void))?)
    }

    /// Hands a task's error to its scope. Mirrors `Nursery._child_finished` in Trio's `_core/_run.py`.
    REPORT_TO_SCOPE = "error-to-scope", Shared, |m, task: Ref, error: Value, home: Option<Ref>| {
        // Those who wait inside the scope are cancelled first, so settling wakes only the others.
        if let Some(scope) = home {
            m.task(task).home = home;
            m.hook(&FAIL_SCOPE, (scope, error))?;
        } else if !m.has(&SCOPES_OWN_TASKS) && !is_cancellation(error) {
            fail_the_program(m, error)?;
        }
        m.settle(task, Err(error));
        Flow::DONE
    }

    /// Cancels a scope on an error in it. For its end it keeps the first real error, and whether there was a
    /// cancellation too. Mirrors `Nursery._add_exc`.
    pub(crate) FAIL_WHOLE_SCOPE = "fail-scope", Shared, |m, scope: Ref, error: Value| {
        let errors = Vec::from_iter(m.scope(scope).error.into_iter().chain([error]));
        let is_mixed = errors.iter().any(|&own| is_cancellation(own) || m.unmixed(own) != own);
        m.scope(scope).error = Some(match errors.into_iter().find(|&own| !is_cancellation(own)) {
            Some(real) if is_mixed => m.allocate(Object::Record(MIXED, vec![m.unmixed(real)])).into(),
            real => real.unwrap_or(error),
        });
        cancel_scope(m, scope)?;
        Flow::DONE
    }

    /// The error has gone to the scope, so one who joins the task waits until that cancels it.
    WAIT_TO_BE_CANCELLED = "join-failed-child", Shared, |m, task: Ref, error: Value| {
        let Some(home) = m.task(task).home else { return Err(error.into()) };
        if m.find_scope(m.current(), |_, scope| scope == home).is_none() {
            return fault("this task failed, and its error went to a nursery that the joiner is not in");
        }
        // Elsewhere the scope's cancellation has come and gone, or would not reach this wait.
        if !(m.has(&CANCELLATION_STANDS) && m.has(&ABANDONS_WAITS)) {
            m.unmark(m.current());
            return Err(signal(m)?.into());
        }
        m.then(&COLLECT, task);
        suspend(m, Some(task))
    }

    /// Raises the first error of a task whose only scope is the whole program.
    RAISE_AT_EXIT = "raise-at-exit", Shared, |m| {
        let Some(scope) = m.task(m.root()).scope else { return Ok(Flow::Pass) };
        m.scope(scope).error.map_or(Ok(Flow::Pass), |error| Err(error.into()))
    }
}

/// Where extent is indefinite, a task's scope is the whole program. The first error cancels every task.
fn fail_the_program(m: &mut Machine, error: Value) -> Step {
    let root = m.root();
    if m.task(root).scope.is_some() {
        return Flow::DONE;
    }
    let scope = m.allocate(Object::Scope(Box::new(Scope { owner: root, error: Some(error), ..Scope::default() })));
    m.task(root).scope = Some(scope);
    let tasks = m.tasks();
    m.then(&CANCEL_OTHERS, &tasks);
    Flow::DONE
}
