//! Tasks that the runtime lets go of: their coroutines are closed, after CPython's `genobject.c`.

use super::queue::RETRY_QUEUE;
use crate::models::common::hooks::{ABANDONING, MAY_SUSPEND, NEED_RUNTIME};
use crate::models::common::tasks::{error_named, need_runtime};
use crate::models::common::traits::HOLDS_TASKS;

use crate::rules;
use crate::tower::exn::{CATCH_ALL, CLAUSES, CLEAN_UP};
use crate::tower::garbage::COLLECT;
use crate::tower::generator::CLOSE;
use crate::tower::{Cause, Choice, Event, Flow, Machine, Ref, Stack, Step, Value};

/// As in asyncio.
pub static UNREACHABLE_TASKS: Choice = Choice {
    hooks: &[
        COLLECT.by(&COLLECT_TASK),
        ABANDONING.by(&CLOSE_ABANDONED),
        MAY_SUSPEND.by(&REFUSE_TO_CLOSE),
        NEED_RUNTIME.by(&FIND_LOOP),
    ],
    rules: &[&CLOSE_NEXT, &CLOSE_OTHERS, &CALL_CLOSED],
    ..Choice::new("collection", "unreachable", "A waiting task that nothing can reach may be destroyed at any time.")
};

rules! {
    /// Destroys an unreachable task and all that refer to it, unless references are strong. Nobody hears of it. Mirrors
    /// `finalize_garbage` in `gc.c`.
    COLLECT_TASK = "collect-task", Shared, |m, task: Ref| {
        if m.has(&HOLDS_TASKS) {
            return Flow::DONE;
        }
        // Once main has ended, the task was about to be cancelled anyway.
        let main_runs = m.task(m.root()).waiting_on.is_some();
        let tasks = m.referrers(task);
        close_all(m, tasks, if main_runs { Cause::Collected } else { Cause::Exit })
    }

    /// The loop has been closed with tasks still in it, which are destroyed as the process exits.
    CLOSE_ABANDONED = "close-abandoned", Shared, |m| {
        let mut tasks = m.tasks();
        // In the others, nothing could run.
        let can_run = |stack: &Stack| stack.rules().any(|(rule, _)| [&CLEAN_UP, &CATCH_ALL, &CLAUSES, &CLOSE, &RETRY_QUEUE].contains(&rule));
        tasks.retain(|&task| m.task(task).stack.as_ref().is_some_and(can_run));
        m.close();
        close_all(m, tasks, Cause::Exit)
    }

    /// Closes any one of the tasks that are left: its clean-up runs, and no handler but a bare `except`. Mirrors
    /// `_PyGen_Finalize`, which raises `GeneratorExit`.
    CLOSE_NEXT = "close-next", Shared, |m, tasks: Vec<Ref>| {
        let mut tasks = tasks;
        let task = tasks.remove(m.picked()?);
        m.then(&CLOSE_OTHERS, &tasks);
        m.note(Event::Cancelled(task));
        m.under_each_call(task, &CALL_CLOSED, false);
        m.task(task).stack.iter_mut().for_each(|stack| stack.raise(Value::Dropped));
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Goes on to the tasks that are still to be closed.
    CLOSE_OTHERS = "close-others", Local, |m, tasks: Vec<Ref>| {
        if tasks.is_empty() { Flow::DONE } else { m.choose(tasks.len(), &CLOSE_NEXT, &tasks) }
    }

    /// A call has been closed, and its caller is closed in turn. If it tried to suspend, its caller gets an error.
    CALL_CLOSED = "call-closed", Local, |m, refused: bool| {
        Err(if refused { error_named(m, "RuntimeError") } else { m.input.err().unwrap_or(Value::Dropped) }.into())
    }

    /// A call that is being closed never goes on from a suspension. The task's own is left as it is, with its locks.
    /// One that was awaited is closed once more, as its caller lets go of it. Mirrors `gen_close`.
    REFUSE_TO_CLOSE = "refuse-to-close", Shared, |m, on: Option<Ref>| {
        let task = m.current();
        if !m.is_settled(task) {
            return Ok(Flow::Pass);
        }
        if let Some(future) = on.and_then(|on| m.as_future(on.into())) {
            m.unlisten(future, task);
            need_runtime(m)?;
        }
        let Some((call, refused)) = m.take_down_to(&CALL_CLOSED) else { return Err(Value::Dropped.into()) };
        if m.span().is_some() {
            m.then(&CALL_CLOSED, true);
            if refused == [false.into()] {
                m.stack().append(&call);
            }
        }
        m.stack().raise(Value::Dropped);
        Ok(Flow::Continue)
    }

    /// Whatever needs the loop fails once that has been closed. Mirrors `get_running_loop`.
    FIND_LOOP = "find-loop", Local, |m| {
        if m.is_settled(m.current()) { Err(error_named(m, "RuntimeError").into()) } else { Flow::DONE }
    }
}

/// Whether the task is being closed while the loop runs, and has no call left but its own.
pub fn is_closing_own_call(m: &mut Machine) -> bool {
    let calls = m.stack().rules().filter(|&(rule, _)| rule == &CALL_CLOSED).count();
    calls == 1 && m.is_settled(m.current()) && !m.is_closing()
}

/// Closes tasks in any order. From now on nothing can wake them, cancel them or hear of them.
fn close_all(m: &mut Machine, tasks: Vec<Ref>, cause: Cause) -> Step {
    for &task in &tasks {
        m.note_forced_stop(task, cause);
        let record = m.task(task);
        (record.waiting, record.future.result) = (false, Some(Err(Value::Cancelled)));
        record.future.waiters.clear();
    }
    m.apply(&CLOSE_OTHERS, &tasks)
}
