//! Starting tasks, ending them, and asking for them to be cancelled.

use super::awaiting::AWAIT;
use super::hooks::*;
use crate::models::constructs::group;
use crate::models::constructs::work::is_io;
use crate::models::dimensions::awareness::UNAWARE;
use crate::models::dimensions::direction::cancel_from_the_top;
use crate::models::dimensions::eagerness::{EAGER_CALL, LAZY};
use crate::models::dimensions::persistence::PERSISTENT;
use crate::models::dimensions::propagation::AT_SCOPE_END;
use crate::models::idioms::eager_start::EAGER_TASKS;
use crate::models::idioms::io;
use crate::rules;
use crate::tower::{Flow, Handle, Machine, Object, Ref, Source, Stack, Step, Value, fault};

rules! {
    /// Makes a coroutine a task, and queues its first step. Where calls start tasks anyway, it gives its operand.
    /// Mirrors `asyncio.create_task`, `Nursery.start_soon`, `tokio::spawn` and `smol::spawn`.
    pub SPAWN = "spawn", Shared, |m, work: Value| {
        if let Some(group) = group::innermost(m) {
            return m.ask(&ENLIST, &[group, work]);
        }
        if m.as_coroutine(work).is_none() && !m.chose(&LAZY) {
            return Flow::give(work);
        }
        if m.chose(&EAGER_TASKS) {
            return m.apply(&EAGER_CALL, &[work]);
        }
        let task = new_task(m, work)?;
        m.wake(task);
        Flow::give(task)
    }

    /// Ends a task, with a value or an error, and takes it out of its scope.
    pub FINISH_TASK = "finish", Shared, |m| {
        let (task, mut result) = (m.current(), m.input);
        if m.unmark(task) && result.is_ok() && let Flow::Give(error) = m.tell(&RETURN_MARKED, &[task.into()])? {
            result = Err(error);
        }
        let (home, singled_out) = (m.task(task).home, m.task(task).cancelled);
        m.retire(task);
        if let Some(home) = home {
            m.scope(home).children.retain(|&child| child != task);
        }
        match result {
            Ok(value) => m.ask(&RESOLVE, &[task.into(), value])?,
            Err(error) => {
                let error = if error == Value::Dropped { Value::Cancelled } else { error };
                // A task that was cancelled by itself, and not with its scope, has not failed that scope.
                let home = home.filter(|_| !(singled_out && is_cancellation(error)));
                m.ask(&FAIL, &[task.into(), error, home.map_or(Value::Void, Value::Ref)])?
            }
        };
        if let Some(home) = home.filter(|&home| m.scope(home).children.is_empty()) {
            let owner = m.scope(home).owner;
            if m.task(owner).waiting_on == Some(home) {
                m.wake(owner);
            }
        }
        if m.task(task).handle == Handle::Dropped {
            m.release(&[result.unwrap_or_else(|error| error)]);
        }
        Ok(Flow::Continue)
    }

    /// Completes a task or I/O with its value, and wakes its waiters in order.
    pub FULFIL = "fulfil", Shared, |m, future: Ref, value: Value| {
        m.settle(future, Ok(value));
        Flow::DONE
    }

    /// Keeps a task's error for whoever awaits it. If nobody does, nobody hears of it.
    pub FAIL_TASK = "keep-error", Shared, |m, task: Ref, error: Value| {
        m.settle(task, Err(error));
        Flow::DONE
    }

    /// Cancels a task, unless it has finished.
    pub CANCEL_TASK = "cancel", Shared, |m, operand: Value| {
        let Some(work) = m.as_future(operand).filter(|&work| !is_io(m, work)) else {
            return m.wrong("a task", operand);
        };
        cancel_work(m, work)?;
        Flow::DONE
    }
}

/// Lets the language refuse what needs its runtime, to a task that is being closed.
pub fn need_runtime(m: &mut Machine) -> Step {
    if m.is_closing() { m.tell(&NEED_RUNTIME, &[]) } else { Flow::DONE }
}

/// Makes a task that runs a coroutine, or that awaits another task or I/O. It has yet to be woken.
pub fn new_task(m: &mut Machine, work: Value) -> Step<Ref> {
    let body = match (m.as_coroutine(work), m.as_future(work)) {
        (Some(coroutine), _) => m.take_coroutine(coroutine)?,
        (_, Some(_)) => Stack::of(&AWAIT, &[work]),
        _ => return m.wrong("a call of an async function", work),
    };
    need_runtime(m)?;
    let task = m.new_task(&body)?;
    m.tell(&ADOPT, &[task.into()])?;
    m.tell(&CREATED, &[task.into()])?;
    Ok(task)
}

/// The task or I/O that a value is. A coroutine is spawned first.
pub fn started(m: &mut Machine, work: Value) -> Step<Ref> {
    if let Some(future) = m.as_future(work) {
        return Ok(future);
    }
    let task = new_task(m, work)?;
    m.wake(task);
    Ok(task)
}

/// Cancels a task, unless it has finished. That may take further steps, which come next on this thread.
pub fn cancel(m: &mut Machine, task: Ref) -> Step<()> {
    if !m.is_settled(task) {
        m.dismiss(task);
        m.task(task).cancelled |= m.chose(&PERSISTENT) || m.chose(&AT_SCOPE_END);
        m.ask(&CANCEL, &[task.into()])?;
    }
    Ok(())
}

/// Cancels a task, or fails another future as cancelled. Says whether that had anything left to cancel.
pub fn cancel_work(m: &mut Machine, work: Ref) -> Step<bool> {
    let is_pending = !m.is_settled(work);
    if m.as_task(work.into()).is_some() {
        return cancel(m, work).map(|()| is_pending);
    }
    if let (Source::Record(_), true) = (m.future(work).source, is_pending)
        && let Flow::Give(Value::Bool(taken)) = m.tell(&CANCEL_FUTURE, &[work.into()])?
    {
        return Ok(taken);
    }
    m.task(m.current()).io.retain(|&pending| pending != work);
    io::fail(m, work, Value::Cancelled);
    Ok(is_pending)
}

/// Cancels a scope, unless it has been.
pub fn cancel_scope(m: &mut Machine, scope: Ref) -> Step<()> {
    if !std::mem::replace(&mut m.scope(scope).cancelled, true) {
        match m.answer(&CANCEL_SCOPE) {
            Some(rule) => m.apply(rule, &[scope.into()])?,
            None => cancel_from_the_top(m, scope)?,
        };
    }
    Ok(())
}

/// What a cancellation raises in this language.
pub fn signal(m: &mut Machine) -> Step<Value> {
    if let Flow::Give(signal) = m.ask(&SIGNAL, &[])? {
        Ok(signal)
    } else {
        fault("a cancellation has nothing to raise")
    }
}

/// Cuts short what a cancelled task is waiting for, if it can, and says whether it did.
pub fn interrupt(m: &mut Machine, task: Ref) -> Step<bool> {
    // A task that is unaware is dropped as it resumes, whatever its wait has come to.
    if m.chose(&UNAWARE) && m.task(task).waiting {
        m.mark(task);
    }
    Ok(m.tell(&INTERRUPT, &[task.into()])? == Flow::Give(true.into()))
}

/// Whether an error is a cancellation, as opposed to a real error.
pub fn is_cancellation(error: Value) -> bool {
    matches!(error, Value::Cancelled | Value::Dropped)
}

/// One of the runtime's own errors, which a handler sees as the name of its class.
pub fn error_named(m: &mut Machine, class: &str) -> Value {
    m.allocate(Object::Str(class.into())).into()
}

/// Fails a combinator's future, unless that has settled.
pub fn reject(m: &mut Machine, future: Ref, error: Value) -> Step<()> {
    match m.answer(&REJECT).filter(|_| !m.is_settled(future)) {
        Some(rule) => _ = m.apply(rule, &[future.into(), error])?,
        None => m.settle(future, Err(error)),
    }
    Ok(())
}
