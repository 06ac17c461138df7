//! smol 2, with its global executor.

use super::common;
use super::common::awaiting::suspend;
use super::constructs::*;
use super::dimensions::reference::DROP_CANCELS;
use super::dimensions::*;
use super::idioms::{handles, io, polled_timeout};
use crate::rules;
use crate::tower::{Choice, Flow, Handle, Job, Language, Meaning, Order, Overtaking, Ref, Scheduler, Stack, Value};

/// The model of smol. It has no rule for exit: the process ends at any point after main.
pub fn language() -> Language {
    common::on_rust("smol").with(&[
        &eagerness::LAZY,
        &suspension::DYNAMIC,
        &extent::INDEFINITE,
        &reference::WEAK,
        &destruction::CANCELLED,
        &propagation::NEVER,
        &awareness::UNAWARE,
        &direction::TOP_DOWN,
        &ONE_WORKER,
        &io::ZERO_IS_COMPLETE,
        &polled_timeout::DROPS_WORK,
        &CANCEL_BY_HANDLE,
        &handles::OWNED,
        &STALE_WAKES,
        &lock::BARGING,
        &channel::LISTEN_AND_RETRY,
        &signals::LISTENERS,
        &yielding::REQUEUE,
        &race::OR,
        &all::TRY_ZIP,
        &group::HANDLES,
        &detach::NO_HANDLE,
        &shield::OWN_TASK,
        &borrow::IN_PLACE,
        &finally::DROP_GUARD,
        &blocking::HOLDS_WORKER,
    ])
}

/// Mirrors `smol::spawn`, whose executor has one thread unless `SMOL_THREADS` says otherwise.
pub static ONE_WORKER: Choice = Choice {
    scheduler: Some(Scheduler {
        main_on_root: true,
        workers: Some(1),
        order: Order::Fifo,
        overtaking: Overtaking::WhenPolled,
        ..Scheduler::POOL
    }),
    ..Choice::new("scheduler", "one worker", "Main has the root thread, and one worker takes the other tasks in order.")
};

/// Mirrors `Task::cancel` in async-task.
pub static CANCEL_BY_HANDLE: Choice = Choice {
    forms: &[Meaning::new("cancel", &GIVE_UP_HANDLE)],
    rules: &[&DROP_CANCELS, &WAIT_UNTIL_STOPPED],
    needs: &["direction", "handles"],
    ..Choice::new("cancel", "drop the handle", "`cancel` drops the task's handle, so a later join fails at once.")
};

/// Mirrors `ReactorLock::react` in async-io, which takes the wakers of due timers out before it calls them.
pub static STALE_WAKES: Choice = Choice {
    hooks: &[(&polled_timeout::ELAPSING, &WAKE_LATER), (&common::hooks::IO_ELAPSING, &WAKE_LATER)],
    ..Choice::new("wakes", "stale", "A timer can wake its task long after the task has moved on.")
};

rules! {
    /// Drops the handle of an unfinished task. The result can be awaited, to wait until the task has stopped.
    GIVE_UP_HANDLE = "give-up-handle", Shared, |m, operand: Value| {
        let Some(task) = m.as_task(operand) else { return m.wrong("a task", operand) };
        if !m.is_settled(task) && m.task(task).handle == Handle::Held {
            m.dismiss(task);
            m.apply(&DROP_CANCELS, &[operand])?;
        }
        Flow::give(m.new_coroutine(Stack::of(&WAIT_UNTIL_STOPPED, &[operand])))
    }

    /// Waits until a cancelled task has been dropped, or has finished.
    WAIT_UNTIL_STOPPED = "wait-until-stopped", Settled, |m, task: Ref| {
        m.unlisten(task, m.current());
        if m.input.is_err() || m.is_settled(task) || m.task(task).handle != Handle::Dropped {
            return m.input.map_or(Ok(Flow::Pass), |_| Flow::DONE);
        }
        m.then(&WAIT_UNTIL_STOPPED, &[task.into()]);
        m.listen(task);
        suspend(m, Some(task))
    }

    /// A polled timer that fires while its task is queued or running still wakes it, at any later point.
    pub WAKE_LATER = "stale-wake", Shared, |m, timer: Ref| {
        for waiter in m.future(timer).waiters.clone() {
            // A needless poll of main moves nothing in the queue.
            if let Job::Resume(task) = waiter && !m.task(task).waiting && !m.task(task).on_root {
                m.unlisten(timer, task);
                m.put_off(0, waiter)?;
            }
        }
        Flow::DONE
    }
}
