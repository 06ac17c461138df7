//! Cancelling the tasks that outlive main.

use crate::models::common::hooks::CANCEL_ALL;
use crate::models::common::tasks::cancel;
use crate::rules;
use crate::tower::{Cause, Choice, Flow, Machine, Order, Step, Value};

/// As in tokio. It has an effect only where destruction is by cancelling, and tasks can outlive main.
pub static CLOSE_THE_RUNTIME: Choice = Choice {
    hooks: &[(&CANCEL_ALL, &MARK_ALL)],
    rules: &[&CANCEL_NEXT, &CANCEL_OTHERS, &WAIT_FOR_ALL, &ABANDON],
    ..Choice::new("exit", "close", "After main, all tasks, present and future, are cancelled and waited for.")
};

rules! {
    /// Cancels every task, and any that is spawned from now on. Mirrors `OwnedTasks::close_and_shutdown_all` in
    /// tokio's `runtime/task/list.rs`.
    MARK_ALL = "close-runtime", Shared, |m| {
        m.close();
        m.then(&ABANDON, &[]);
        m.then(&WAIT_FOR_ALL, &[]);
        let mut tasks = doom_the_rest(m);
        // Work that a thread is blocked on is not the runtime's to cancel.
        tasks.retain(|task| task.reference().is_some_and(|task| !m.task(task).on_root));
        cancel_in_any_order(m, tasks)
    }

    /// Waits until no task is left. Mirrors `impl Drop for Runtime`.
    WAIT_FOR_ALL = "wait-for-all", Shared, |m| { m.wait_for_tasks() }

    /// Cancels any one of the tasks that are left to cancel.
    pub CANCEL_NEXT = "cancel-next", Shared, |m, tasks: Vec<Value>| {
        let mut tasks = tasks;
        let next = tasks.remove(m.integer(m.input?)? as usize);
        m.then(&CANCEL_OTHERS, &tasks);
        next.reference().map_or(Ok(()), |task| cancel(m, task))?;
        Flow::DONE
    }

    /// Goes on to the tasks that are still left to cancel.
    pub CANCEL_OTHERS = "cancel-others", Local, |m, tasks: Vec<Value>| {
        m.input?;
        cancel_in_any_order(m, tasks)
    }

    /// Tears the runtime down, with whatever is left in it.
    pub ABANDON = "abandon", Shared, |m| {
        let ended = m.input;
        m.abandon();
        ended?;
        Flow::DONE
    }
}

/// The tasks that outlive main, which are about to be cancelled for that.
pub fn doom_the_rest(m: &mut Machine) -> Vec<Value> {
    m.tasks().into_iter().inspect(|&task| m.doom(task, Cause::Exit)).map(Value::Ref).collect()
}

/// Cancels tasks. Each order is a branch of its own, unless the queue would forget it anyway.
pub fn cancel_in_any_order(m: &mut Machine, tasks: Vec<Value>) -> Step {
    if m.scheduler().order == Order::Fifo && !tasks.is_empty() {
        return m.choose(tasks.len(), &CANCEL_NEXT, &tasks);
    }
    tasks.into_iter().filter_map(Value::reference).try_for_each(|task| cancel(m, task))?;
    Flow::DONE
}
