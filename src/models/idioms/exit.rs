//! Cancelling the tasks that outlive main.

use crate::models::cancellation::sweep::{CANCEL_NEXT, CANCEL_OTHERS, cancel_in_any_order};
use crate::models::common::hooks::CANCEL_ALL;
use crate::rules;
use crate::tower::{Cause, Choice, Flow, Machine, Ref};

/// As in tokio. It has an effect only where destruction is by cancelling, and tasks can outlive main.
pub static CLOSE_THE_RUNTIME: Choice = Choice {
    hooks: &[CANCEL_ALL.by(&MARK_ALL)],
    rules: &[&CANCEL_NEXT, &CANCEL_OTHERS, &WAIT_FOR_ALL, &ABANDON],
    ..Choice::new("exit", "close", "After main, all tasks, present and future, are cancelled and waited for.")
};

rules! {
    /// Cancels every task, and any that is spawned from now on. Mirrors `OwnedTasks::close_and_shutdown_all` in
    /// tokio's `runtime/task/list.rs`.
    MARK_ALL = "close-runtime", Shared, |m| {
        m.close();
        m.then(&ABANDON, ());
        m.then(&WAIT_FOR_ALL, ());
        let mut tasks = tasks_left_at_exit(m);
        // Work that a thread is blocked on is not the runtime's to cancel.
        tasks.retain(|&task| !m.task(task).on_root);
        cancel_in_any_order(m, tasks)
    }

    /// Waits until no task is left. Mirrors `impl Drop for Runtime`.
    WAIT_FOR_ALL = "wait-for-all", Shared, |m| { m.wait_for_tasks() }

    /// Tears the runtime down, with whatever is left in it.
    pub ABANDON = "abandon", Shared, |m| {
        let ended = m.input;
        m.abandon();
        ended?;
        Flow::DONE
    }
}

/// The tasks that outlive main, which are about to be cancelled for that.
pub fn tasks_left_at_exit(m: &mut Machine) -> Vec<Ref> {
    m.tasks().into_iter().inspect(|&task| m.note_forced_stop(task, Cause::Exit)).collect()
}
