//! Asking for a task to be cancelled, which is the same in every runtime.
//!
//! What follows is up to the language's protocol, in `models::cancellation`.

use super::hooks::{CANCEL, CANCEL_FUTURE, CANCEL_SCOPE, INTERRUPT, REMEMBER, SIGNAL};
use super::needs;
use super::scopes::{children, is_shielded};
use super::timers::{self, is_io};
use super::traits::{CANCELLATION_STANDS, CANCELS_BY_DROP, ERRORS_REACH_SCOPE, FLAGS_DESCENDANTS};
use crate::rules;
use crate::tower::{Choice, Event, Flow, Machine, Meaning, Ref, Source, Step, Value, fault};

/// Mirrors `Task.cancel`, and tokio's `JoinHandle::abort`.
pub(crate) static CANCEL_A_TASK: Choice = Choice {
    forms: &[Meaning::new("cancel", &CANCEL_TASK)],
    needs: &[needs::DIRECTION],
    ..Choice::new("cancel", "request", "`cancel` asks a task to stop, and joining it waits until it has.")
};

rules! {
    /// Cancels a task, unless it has finished.
    pub(crate) CANCEL_TASK = "cancel", Shared, |m, operand: Value| {
        let Some(work) = m.as_future(operand).filter(|&work| !is_io(m, work)) else {
            return m.wrong("a task", operand);
        };
        cancel_work(m, work)?;
        Flow::DONE
    }

    /// Cancels by raising an error. Mirrors `asyncio.CancelledError`, `trio.Cancelled` and Swift's `CancellationError`.
    pub(crate) CANCEL_BY_ERROR = "cancel-by-error", Local, |_m| { Flow::give(Value::Cancelled) }

    /// Cancels what the task is waiting for, so that the task hears of it from there. Mirrors `Task.cancel` in
    /// asyncio's `tasks.py`, and `Task._attempt_delivery_of_any_pending_cancel` in Trio's `_core/_run.py`.
    pub(crate) CANCEL_THE_WAIT = "cancel-the-wait", Shared, |m, task: Ref| { deliver(m, task) }

    /// Cancels every task inside a scope, at once. Mirrors `CancelStatus.recalculate` in Trio's `_core/_run.py`.
    pub(crate) CANCEL_EVERY_WAIT = "cancel-every-wait", Shared, |m, scope: Ref| {
        let owner = m.scope(scope).owner;
        let (mut tasks, mut next) = (vec![owner], 0);
        while let Some(&task) = tasks.get(next) {
            tasks.extend(children(m, task, Some(scope)));
            next += 1;
        }
        tasks.retain(|&task| !is_shielded(m, task));
        tasks.into_iter().rev().try_for_each(|task| m.hook(&CANCEL, task).map(drop))?;
        Flow::DONE
    }
}

/// Cancels a task, unless it has finished. That may take further steps, which come next on this thread.
pub fn cancel(m: &mut Machine, task: Ref) -> Step<()> {
    if !m.is_settled(task) {
        m.note_requested_stop(task);
        m.task(task).cancelled |= m.has(&CANCELLATION_STANDS) || m.has(&ERRORS_REACH_SCOPE);
        m.hook(&CANCEL, task)?;
    }
    Ok(())
}

/// Cancels a task, or fails another future as cancelled. Says whether that had anything left to cancel.
pub(crate) fn cancel_work(m: &mut Machine, work: Ref) -> Step<bool> {
    let is_pending = !m.is_settled(work);
    if m.as_task(work.into()).is_some() {
        return cancel(m, work).map(|()| is_pending);
    }
    if let (Source::Record(_), true) = (m.future(work).source, is_pending)
        && let Some(taken) = m.ask(&CANCEL_FUTURE, work)?
    {
        return Ok(taken);
    }
    timers::forget(m, m.current(), work);
    timers::fail(m, work, Value::Cancelled);
    Ok(is_pending)
}

/// Cancels a scope, unless it has been.
pub(crate) fn cancel_scope(m: &mut Machine, scope: Ref) -> Step<()> {
    if !m.set_cancelled(scope) {
        m.try_hook(&CANCEL_SCOPE, scope).unwrap_or_else(|| cancel_from_the_top(m, scope))?;
    }
    Ok(())
}

/// What a cancellation raises in this language.
pub fn signal(m: &mut Machine) -> Step<Value> {
    m.ask(&SIGNAL, ())?.map_or_else(|| fault("a cancellation has nothing to raise"), Ok)
}

/// Cuts short what a cancelled task is waiting for, if it can, and says whether it did.
pub(crate) fn interrupt(m: &mut Machine, task: Ref) -> Step<bool> {
    // A task that is unaware is dropped as it resumes, whatever its wait has come to.
    if m.has(&CANCELS_BY_DROP) && m.task(task).waiting {
        m.mark(task);
    }
    Ok(m.ask(&INTERRUPT, task)? == Some(true))
}

/// Cuts a cancelled task's wait short if it can, and has the request remembered.
pub(crate) fn deliver(m: &mut Machine, task: Ref) -> Step {
    m.note(Event::Cancelled(task));
    let delivered = interrupt(m, task)?;
    m.hook_if_any(&REMEMBER, (task, delivered))
}

/// Cancels a scope's owner, though not for good, since it outlives the scope. Then it cancels the tasks inside.
pub(crate) fn cancel_from_the_top(m: &mut Machine, scope: Ref) -> Step {
    let owner = m.scope(scope).owner;
    if m.has(&FLAGS_DESCENDANTS) { deliver(m, owner) } else { m.hook(&CANCEL, owner) }?;
    children(m, owner, Some(scope)).into_iter().try_for_each(|child| m.hook(&CANCEL, child).map(drop))?;
    Flow::DONE
}
