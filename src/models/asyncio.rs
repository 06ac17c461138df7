//! asyncio, as of CPython 3.14.

use super::common::awaiting::suspend;
use super::common::tasks::{CANCEL_TASK, cancel_work, error_named};
use super::common::{self, hooks};
use super::constructs::*;
use super::dimensions::*;
use super::idioms::exit::{ABANDON, CANCEL_NEXT, CANCEL_OTHERS, cancel_in_any_order, doom_the_rest};
use super::idioms::{io, negative_delay, scope_timeout};
use crate::rules;
use crate::tower::platform::WAKE;
use crate::tower::{Choice, Flow, Job, Language, Meaning, Order, Ref, Scheduler, Timing, Value};

/// The model of asyncio.
pub fn language() -> Language {
    common::on_exn("asyncio").with(&[
        &eagerness::LAZY,
        &suspension::DYNAMIC,
        &extent::INDEFINITE,
        &reference::WEAK,
        &destruction::CANCELLED,
        &propagation::NEVER,
        &awareness::AWARE,
        &direction::BOTTOM_UP,
        &persistence::TRANSIENT,
        &EVENT_LOOP,
        &io::ZERO_YIELDS,
        &scope_timeout::CANCEL_SCOPE,
        &CANCEL_A_TASK,
        &FORWARD_CANCELLATION,
        &REFUSE_SELF_AWAIT,
        &RUN_AND_CLEAN_UP,
        &lock::WAKES_FIRST,
        &channel::WAKE_AND_RETRY,
        &signals::QUEUE_WAITERS,
        &yielding::REQUEUE,
        &race::FIRST_COMPLETED,
        &all::GATHER,
        &task_group::ABORTS,
        &detach::UNREFERENCED,
        &shield::OUTER_FUTURE,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::SLEEP_ONLY,
        &collection::UNREACHABLE_TASKS,
        &negative_delay::CANNOT_BLOCK,
    ])
}

/// Mirrors `BaseEventLoop._run_once` in `base_events.py`.
pub static EVENT_LOOP: Choice = Choice {
    scheduler: Some(Scheduler {
        single_threaded: true,
        order: Order::Fifo,
        timing: Timing::BetweenBatches,
        queues_timers: true,
        keeps_timer_order: true,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "event loop",
        "One thread runs a queue in order, and fired timers join it between iterations.",
    )
};

/// Mirrors `Task.cancel`, and tokio's `JoinHandle::abort`.
pub static CANCEL_A_TASK: Choice = Choice {
    forms: &[Meaning::new("cancel", &CANCEL_TASK)],
    needs: &["direction"],
    ..Choice::new("cancel", "request", "`cancel` asks a task to stop, and joining it waits until it has.")
};

/// Mirrors `_fut_waiter` in `tasks.py`.
pub static FORWARD_CANCELLATION: Choice = Choice {
    hooks: &[(&hooks::INTERRUPT, &CANCEL_AWAITED)],
    ..Choice::new("interruption", "forward", "Cancelling a task cancels the task or I/O that it awaits.")
};

/// Mirrors `Task.__step_run_and_handle_result`.
pub static REFUSE_SELF_AWAIT: Choice = Choice {
    hooks: &[(&hooks::AWAIT_SELF, &REFUSE_SELF)],
    ..Choice::new("self-await", "error", "A task that awaits itself gets an error, and does not hang.")
};

/// Mirrors `Runner.close` in `runners.py`.
pub static RUN_AND_CLEAN_UP: Choice = Choice {
    hooks: &[(&hooks::CANCEL_ALL, &STOP_THE_LOOP)],
    rules: &[
        &CANCEL_THE_REST,
        &CANCEL_NEXT,
        &CANCEL_OTHERS,
        &GATHER,
        &ITERATE,
        &COUNT_ITERATION,
        &CLOSE_LOOP,
        &ABANDON,
    ],
    ..Choice::new(
        "exit",
        "clean up",
        "After main, the tasks that are left are cancelled, and the loop runs until they end.",
    )
};

/// Shutting down async generators takes two iterations, and the default executor two more.
const CLEAN_UP_ITERATIONS: i64 = 4;
/// News of the last cancelled task reaches `gather` in one iteration, and the stop callback runs in the next.
const GATHER_ITERATIONS: i64 = 2;

rules! {
    /// Passes a cancellation to what the task is waiting for: down a chain of tasks, to the I/O at the bottom.
    /// Round a cycle of tasks there is no bottom, and Python's stack overflows.
    CANCEL_AWAITED = "cancel-awaited", Shared, |m, task: Ref| {
        let awaited = m.task(task).waiting_on.and_then(|awaited| m.as_future(awaited.into()));
        let Some(awaited) = awaited.filter(|&awaited| !m.is_settled(awaited)) else { return Flow::give(false) };
        // A waiting task has no other use for its count, which shows here that the chain has been this way.
        if std::mem::replace(&mut m.task(task).spent, 1) > 0 {
            return Err(error_named(m, "RecursionError").into());
        }
        let delivered = cancel_work(m, awaited);
        m.task(task).spent = 0;
        Flow::give(delivered?)
    }

    /// Queues a task that awaits itself again, with an error to raise.
    REFUSE_SELF = "refuse-self-await", Shared, |m| {
        let error = error_named(m, "RuntimeError");
        m.keep(Err(error));
        suspend(m, None)
    }

    /// Queues the stop callback, and finishes the iteration that runs it. Mirrors `_run_until_complete_cb`.
    STOP_THE_LOOP = "stop-the-loop", Shared, |m| {
        m.then(&CANCEL_THE_REST, &[]);
        m.input = Ok(Value::Void);
        m.apply(&ITERATE, &[1.into()])
    }

    /// Cancels the remaining tasks, in any order, and runs the loop until they have ended and it has cleaned up.
    /// Tasks that are spawned meanwhile are then abandoned. Mirrors `_cancel_all_tasks`.
    CANCEL_THE_REST = "cancel-the-rest", Shared, |m| {
        let tasks = doom_the_rest(m);
        m.then(&ABANDON, &[]);
        m.then(&CLOSE_LOOP, &[]);
        m.then(&ITERATE, &[(CLEAN_UP_ITERATIONS + if tasks.is_empty() { 0 } else { GATHER_ITERATIONS }).into()]);
        tasks.iter().for_each(|&task| m.then(&GATHER, &[task]));
        cancel_in_any_order(m, tasks)
    }

    /// Closes the loop, with whatever is left in it. Mirrors `BaseEventLoop.close`.
    CLOSE_LOOP = "close-loop", Shared, |m| {
        m.input?;
        m.tell(&hooks::ABANDONING, &[])
    }

    /// Runs the loop until a cancelled task has ended.
    GATHER = "gather-cancelled", Settled, |m, task: Ref| {
        m.input?;
        if !m.is_settled(task) {
            m.listen(task);
            m.park(Some(task));
        }
        Ok(Flow::Continue)
    }

    /// Runs the loop for the rest of this iteration, and a number more.
    ITERATE = "iterate", Shared, |m, count: Value| {
        m.input?;
        m.schedule(Job::call(&COUNT_ITERATION, &[count]));
        m.park(None);
        Ok(Flow::Continue)
    }

    /// The loop's own callback, which queues the next one, or stops the loop at the end of this iteration.
    COUNT_ITERATION = "count-iteration", Shared, |m, left: i64| {
        if left > 1 {
            m.schedule(Job::call(&COUNT_ITERATION, &[(left - 1).into()]));
        } else {
            m.schedule_in_batch(Job::call(&WAKE, &[m.root().into()]));
        }
        Flow::DONE
    }
}
