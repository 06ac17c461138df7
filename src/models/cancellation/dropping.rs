//! The protocol of tokio and smol: the task is marked, and dropped in place of its next poll.

use crate::models::common::awaiting::suspend;
use crate::models::common::cancelling::cancel;
use crate::models::common::hooks::REMEMBER;
use crate::models::common::needs;
use crate::rules;
use crate::tower::{Cause, Choice, Event, Flow, Handle, Meaning, Ref, Stack, Value};

/// Mirrors `Task::cancel` in async-task.
pub static CANCEL_BY_HANDLE: Choice = Choice {
    forms: &[Meaning::new("cancel", &GIVE_UP_HANDLE)],
    rules: &[&DROP_CANCELS, &WAIT_UNTIL_STOPPED],
    needs: &[needs::DIRECTION, needs::OWNERSHIP],
    ..Choice::new("cancel", "drop the handle", "`cancel` drops the task's handle, so a later join fails at once.")
};

rules! {
    /// Marks the task, and queues it if it is waiting. Mirrors `transition_to_notified_and_cancel` in tokio's
    /// `runtime/task/state.rs`, and `Task::set_canceled` in async-task.
    pub MARK_THE_TASK = "mark-the-task", Shared, |m, task: Ref| {
        m.note(Event::Cancelled(task));
        m.mark(task);
        if m.task(task).waiting {
            m.wake(task);
        }
        m.hook_if_any(&REMEMBER, (task, true))?;
        Flow::DONE
    }

    /// Cancels by dropping the future. Mirrors `cancel_task` in tokio's `runtime/task/harness.rs`.
    pub CANCEL_BY_DROP = "cancel-by-drop", Local, |_m| { Flow::give(Value::Dropped) }

    /// Cancels a task when its handle is dropped. Mirrors `impl Drop for Task` in async-task's `task.rs`.
    pub DROP_CANCELS = "drop-cancels", Shared, |m, task: Ref| {
        m.task(task).handle = Handle::Dropped;
        m.note_forced_stop(task, Cause::DroppedHandle);
        cancel(m, task)?;
        Ok(Flow::Pass)
    }

    /// Drops the handle of an unfinished task. The result can be awaited, to wait until the task has stopped.
    GIVE_UP_HANDLE = "give-up-handle", Shared, |m, operand: Value| {
        let Some(task) = m.as_task(operand) else { return m.wrong("a task", operand) };
        let had_handle = !m.is_settled(task) && m.task(task).handle == Handle::Held;
        if had_handle {
            m.note_requested_stop(task);
            m.apply(&DROP_CANCELS, operand)?;
        }
        Flow::give(m.new_coroutine(Stack::of(&WAIT_UNTIL_STOPPED, (operand, had_handle))))
    }

    /// Waits until a cancelled task has been dropped, or has finished. That takes its handle, which only one call had.
    WAIT_UNTIL_STOPPED = "wait-until-stopped", Settled, |m, task: Ref, had_handle: bool| {
        m.unlisten(task, m.current());
        if m.input.is_err() || m.is_settled(task) || !had_handle {
            return m.input.map_or(Ok(Flow::Pass), |_| Flow::DONE);
        }
        m.then(&WAIT_UNTIL_STOPPED, (task, true));
        m.listen(task);
        suspend(m, Some(task))
    }
}
