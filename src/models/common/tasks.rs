//! Starting tasks, ending them, and asking for them to be cancelled.

use super::awaiting::AWAIT;
use super::hooks::{
    ADOPT, CREATED, END_GROUP, ENLIST, FAIL, NEED_RUNTIME, REJECT, RESOLVE, RETURN_MARKED, START_AT_ONCE,
};
use super::scopes::is_cancellation;
use super::timers;
use super::traits::{JOINS_IN_ORDER, LAZY_CALLS};
use crate::rules;
use crate::syntax::Ability;
use crate::tower::{Flow, Handle, Machine, Object, Ref, Source, Stack, Step, Value};

rules! {
    /// Makes a coroutine a task, and queues its first step. Where calls start tasks anyway, it gives its operand.
    /// Mirrors `asyncio.create_task`, `Nursery.start_soon`, `tokio::spawn` and `smol::spawn`.
    pub(crate) SPAWN = "spawn", Shared, |m, work: Value| {
        if let Some(group) = innermost_group(m) {
            return m.hook(&ENLIST, (group, work));
        }
        if m.as_coroutine(work).is_none() && !m.has(&LAZY_CALLS) {
            return Flow::give(work);
        }
        if let Some(step) = m.try_hook(&START_AT_ONCE, work) {
            return step;
        }
        Flow::give(spawn(m, work)?)
    }

    /// Ends a task, with a value or an error, and takes it out of its scope.
    pub(crate) FINISH_TASK = "finish", Shared, |m| {
        let (task, mut result) = (m.current(), m.input);
        if m.unmark(task) && result.is_ok() && let Some(error) = m.ask(&RETURN_MARKED, task)? {
            result = Err(error);
        }
        let (home, singled_out) = (m.task(task).home, m.task(task).cancelled);
        m.retire(task);
        if result.is_err() && m.may(Ability::Group) && m.has(&JOINS_IN_ORDER) {
            m.insist_on_order();
        }
        // Which member fails first is for all to see.
        let is_member = m.is_joined(task);
        if is_member && result.is_err() {
            m.concerns_all();
        }
        let was_last = m.unobserved_if(is_member, |m| {
            home.filter(|&home| {
                m.roll(home).remove(task);
                m.roll(home).is_empty()
            })
        });
        match result {
            Ok(value) => m.hook(&RESOLVE, (task, value))?,
            Err(error) => {
                let error = if error == Value::Dropped { Value::Cancelled } else { error };
                // A task that was cancelled by itself, and not with its scope, has not failed that scope.
                let home = home.filter(|_| !(singled_out && is_cancellation(error)));
                m.hook(&FAIL, (task, error, home))?
            }
        };
        was_last.into_iter().for_each(|home| m.unobserved_if(is_member, |m| m.wake_owner(home)));
        if m.task(task).handle == Handle::Dropped {
            m.release(&[result.unwrap_or_else(|error| error)]);
        }
        Ok(Flow::Continue)
    }

    /// Completes a task or I/O with its value, and wakes its waiters in order.
    pub(crate) FULFIL = "fulfil", Shared, |m, future: Ref, value: Value| {
        m.settle(future, Ok(value));
        Flow::DONE
    }

    /// Keeps a task's error for whoever awaits it. If nobody does, nobody hears of it.
    pub(crate) FAIL_TASK = "keep-error", Shared, |m, task: Ref, error: Value| {
        m.settle(task, Err(error));
        Flow::DONE
    }

    /// Passes one future's result on to another, unless that has settled. It is a job of its own.
    pub(crate) FORWARD = "forward", Shared, |m, from: Ref, to: Ref| {
        // A task that has adopted another's result fails with it.
        let adopted = matches!(m.future(to).source, Source::Task | Source::Io);
        match m.future(from).result {
            Some(Err(error)) if adopted => _ = m.hook(&FAIL, (to, error, None))?,
            Some(Err(error)) => reject(m, to, error)?,
            Some(result) => m.settle(to, result),
            None => {}
        }
        Flow::DONE
    }
}

/// Lets the language refuse what needs its runtime, to a task that is being closed.
pub(crate) fn need_runtime(m: &mut Machine) -> Step {
    if m.is_closing() { m.hook_if_any(&NEED_RUNTIME, ()) } else { Flow::DONE }
}

/// Makes a task that runs a coroutine, or that awaits another task or I/O. It has yet to be woken.
pub fn new_task(m: &mut Machine, work: Value) -> Step<Ref> {
    let body = match (m.as_coroutine(work), m.as_future(work)) {
        (Some(coroutine), _) => m.take_coroutine(coroutine)?,
        (_, Some(_)) => Stack::of(&AWAIT, work),
        _ => return m.wrong("a call of an async function", work),
    };
    need_runtime(m)?;
    let task = m.new_task(&body)?;
    m.hook_if_any(&ADOPT, task)?;
    m.hook_if_any(&CREATED, task)?;
    Ok(task)
}

/// The task or I/O that a value is. A coroutine is spawned first.
pub(crate) fn started(m: &mut Machine, work: Value) -> Step<Ref> {
    m.as_future(work).map_or_else(|| spawn(m, work), Ok)
}

/// A new task for some work, which is ready to run.
pub(crate) fn spawn(m: &mut Machine, work: Value) -> Step<Ref> {
    let task = new_task(m, work)?;
    m.wake(task);
    Ok(task)
}

/// One of the runtime's own errors, which a handler sees as the name of its class.
pub(crate) fn error_named(m: &mut Machine, class: &str) -> Value {
    m.allocate(Object::Str(class.into())).into()
}

/// Fails a combinator's future, unless that has settled.
pub(crate) fn reject(m: &mut Machine, future: Ref, error: Value) -> Step<()> {
    match m.answer(&REJECT).filter(|_| !m.is_settled(future)) {
        Some(rule) => _ = m.apply(rule, (future, error))?,
        None => m.settle(future, Err(error)),
    }
    Ok(())
}

/// The promise that a value is, or one that is fulfilled with it.
pub(crate) fn promise_of(m: &mut Machine, value: Value) -> Step<Ref> {
    let plain = m.as_future(value).or(m.as_coroutine(value)).is_none();
    if plain { Ok(timers::complete(m, Source::Promise, value)) } else { started(m, value) }
}

/// The group whose block the running function is in, if any.
pub(crate) fn innermost_group(m: &Machine) -> Option<Ref> {
    let end = m.answer(&END_GROUP).filter(|_| m.may(Ability::Group))?;
    m.enclosing_rules().find(|&(rule, _)| rule == end)?.1.first()?.reference()
}
