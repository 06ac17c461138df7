//! What `asyncio.run` does once main has ended.

use crate::models::cancellation::sweep::{CANCEL_NEXT, CANCEL_OTHERS, cancel_in_any_order};
use crate::models::common::hooks;
use crate::models::idioms::exit::{ABANDON, tasks_left_at_exit};
use crate::rules;
use crate::tower::platform::WAKE;
use crate::tower::{Choice, Flow, Job, Ref, Value};

/// Mirrors `Runner.close` in `runners.py`.
pub static RUN_AND_CLEAN_UP: Choice = Choice {
    hooks: &[hooks::CANCEL_ALL.by(&STOP_THE_LOOP)],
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
    /// Queues the stop callback, and finishes the iteration that runs it. Mirrors `_run_until_complete_cb`.
    STOP_THE_LOOP = "stop-the-loop", Shared, |m| {
        m.then(&CANCEL_THE_REST, ());
        m.input = Ok(Value::Void);
        m.apply(&ITERATE, 1_i64)
    }

    /// Cancels the remaining tasks, in any order, and runs the loop until they have ended and it has cleaned up.
    /// Tasks that are spawned meanwhile are then abandoned. Mirrors `_cancel_all_tasks`.
    CANCEL_THE_REST = "cancel-the-rest", Shared, |m| {
        let tasks = tasks_left_at_exit(m);
        m.then(&ABANDON, ());
        m.then(&CLOSE_LOOP, ());
        m.then(&ITERATE, CLEAN_UP_ITERATIONS + if tasks.is_empty() { 0 } else { GATHER_ITERATIONS });
        tasks.iter().for_each(|&task| m.then(&GATHER, task));
        cancel_in_any_order(m, tasks)
    }

    /// Closes the loop, with whatever is left in it. Mirrors `BaseEventLoop.close`.
    CLOSE_LOOP = "close-loop", Shared, |m| {
        m.input?;
        m.hook_if_any(&hooks::ABANDONING, ())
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
    ITERATE = "iterate", Shared, |m, count: i64| {
        m.input?;
        m.schedule(Job::call(&COUNT_ITERATION, count));
        m.park(None);
        Ok(Flow::Continue)
    }

    /// The loop's own callback, which queues the next one, or stops the loop at the end of this iteration.
    COUNT_ITERATION = "count-iteration", Shared, |m, left: i64| {
        if left > 1 {
            m.schedule(Job::call(&COUNT_ITERATION, left - 1));
        } else {
            m.schedule_in_batch(Job::call(&WAKE, m.root()));
        }
        Flow::DONE
    }
}
