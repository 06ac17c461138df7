//! Extent: how long a task may live.

use super::destruction::AWAIT_CHILDREN;
use crate::models::common::hooks::{ADOPT, AT_EXIT, ENCLOSE, END_ALL, END_SCOPE, FAIL_SCOPE};
use crate::models::common::scopes::{close_and_absorb, go_on_from, is_unstructured, move_to};
use crate::models::common::tasks::new_task;
use crate::models::common::traits::{LAZY_CALLS, SCOPES_OWN_TASKS};
use crate::models::common::unseen::quiet_scope;
use crate::rules;
use crate::tower::coroutine::BODY;
use crate::tower::platform::{MAIN, SHUT_DOWN};
use crate::tower::{Choice, Flow, Machine, Ref, Value};

/// As in asyncio, JavaScript, C#, tokio and smol.
pub static INDEFINITE: Choice = Choice {
    hooks: &[SHUT_DOWN.by(&END_WITH_MAIN)],
    ..Choice::new("extent", "indefinite", "A task may outlive the function that started it, until the program ends.")
};

/// As in Trio and Swift.
pub static SCOPED: Choice = Choice {
    hooks: &[BODY.by(&FUNCTION_SCOPE), ENCLOSE.by(&BLOCK_SCOPE), MAIN.by(&MAIN_SCOPE), ADOPT.by(&JOIN_SCOPE)],
    rules: &[&LEAVE_SCOPE, &CLOSE_SCOPE],
    traits: &[&SCOPES_OWN_TASKS],
    ..Choice::new("extent", "scoped", "A task belongs to the function that started it, which cannot end before it.")
};

rules! {
    /// Leaves every task be until main ends, and only then deals with those that are left.
    END_WITH_MAIN = "end-with-main", Shared, |m| {
        m.answer(&AT_EXIT).into_iter().for_each(|rule| m.then(rule, ()));
        m.hook_if_any(&END_ALL, ())
    }

    /// Runs an async function that can start tasks inside a scope. Mirrors `trio.open_nursery`, and the lifetime of
    /// an `async let` in Swift.
    FUNCTION_SCOPE = "function-scope", Shared, |m, function: Value| {
        if m.spawns(function) || !m.has(&LAZY_CALLS) {
            open(m);
        }
        Flow::DONE
    }

    /// Runs the operand of a timeout inside a scope, if it can start tasks.
    BLOCK_SCOPE = "operand-scope", Shared, |m, block: Value| {
        if m.spawns(block) || !m.has(&LAZY_CALLS) {
            open(m);
        }
        Flow::DONE
    }

    /// Runs a block in a scope for the calls that cannot be used outside it. An `async let` ends with its block.
    pub(crate) OPEN_BLOCK = "block-scope", Local, |m, block: Value| {
        if m.has(&SCOPES_OWN_TASKS) {
            m.then(&ENTER_BLOCK, block);
            return Flow::DONE;
        }
        m.enter(block, Value::Void)
    }

    /// Opens a block's scope, which takes no other tasks.
    pub(crate) ENTER_BLOCK = "enter-block", Shared, |m, block: Value| {
        let scope = m.open_scope(false);
        m.then(&LEAVE_SCOPE, (scope, false));
        m.enter(block, Value::Void)
    }

    /// Starts a call as a task of the innermost block.
    pub(crate) START_IN_BLOCK = "start-in-block", Shared, |m, call: Value| {
        if m.as_coroutine(call).is_none() {
            return Flow::give(call);
        }
        let task = new_task(m, call)?;
        if let Some(scope) = m.task(m.current()).scope.filter(|_| m.has(&SCOPES_OWN_TASKS)) {
            move_to(m, scope, task);
        }
        m.wake(task);
        Flow::give(task)
    }

    /// Runs main inside a scope, for tasks that no async function owns.
    MAIN_SCOPE = "main-scope", Shared, |m, main: Ref| {
        open(m);
        m.run_coroutine(main)
    }

    /// Gives a new task to the innermost scope that takes tasks. It inherits its spawner's cancellation.
    pub(crate) JOIN_SCOPE = "join-scope", Shared, |m, task: Ref| {
        let spawner = m.current();
        let (home, cancelled) = (m.find_scope(spawner, |m, scope| m.standing(scope).adopts), m.task(spawner).cancelled);
        if let Some(home) = home.filter(|_| !is_unstructured(m)) {
            // Only a scope's owner, or a cancellation, looks at its tasks.
            let is_unseen = m.is_trusted() && m.standing(home).owner == spawner;
            m.unobserved_if(is_unseen, |m| m.roll(home).push(task));
            let task = m.task(task);
            (task.home, task.scope, task.cancelled) = (Some(home), Some(home), cancelled);
        }
        Flow::DONE
    }

    /// The body of a scope has ended, normally or not, and the scope's tasks must end before it does.
    pub(crate) LEAVE_SCOPE = "leave-scope", Unless(quiet_scope), |m, scope: Ref, waits: bool| {
        let ended = m.input;
        m.then(&CLOSE_SCOPE, scope);
        m.keep(ended);
        m.then(if waits { &AWAIT_CHILDREN } else { m.rule_for(&END_SCOPE)? }, scope);
        if let Err(error) = ended {
            m.hook_if_any(&FAIL_SCOPE, (scope, error))?;
        }
        Flow::DONE
    }

    /// Closes a scope whose tasks have ended, and raises the error that it has gathered, if any.
    pub(crate) CLOSE_SCOPE = "close-scope", Unless(quiet_scope), |m, scope: Ref| {
        let result = m.scope(scope).error.map_or(m.input, Err);
        if close_and_absorb(m, scope, result)? { Flow::DONE } else { go_on_from(m, scope, result) }
    }
}

/// Opens a scope that lasts until the frames that are added next have ended.
pub(crate) fn open(m: &mut Machine) -> Ref {
    open_with(m, false)
}

/// Opens a scope that waits for its tasks, whatever the language does with those that outlive a function.
pub(crate) fn open_nursery(m: &mut Machine) -> Ref {
    open_with(m, true)
}

fn open_with(m: &mut Machine, waits: bool) -> Ref {
    let scope = m.open_scope(true);
    m.then(&LEAVE_SCOPE, (scope, waits));
    scope
}
