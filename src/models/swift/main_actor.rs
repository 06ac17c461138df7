//! Swift's main actor, which runs the program's own functions. The library's run on the pool.

use crate::models::common::awaiting::{AWAIT_FUTURE, COLLECT, YIELD_ANYWAY, suspend};
use crate::models::common::hooks;
use crate::models::common::tasks::FINISH_TASK;
use crate::rules;
use crate::tower::platform::FINISH;
use crate::tower::{Choice, Flow, Order, Overtaking, Ref, Scheduler, Source};

/// Mirrors `MainActor`. A `Task { }` goes straight to its queue. All else gets there by way of the pool.
pub static ONE_ACTOR: Choice = Choice {
    scheduler: Some(Scheduler {
        workers: Some(1),
        order: Order::BehindPosted,
        fixed_pool: true,
        overtaking: Overtaking::Always,
        library_aside: true,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "one actor",
        "One task runs at a time. Detached tasks start in order, and the rest go in any.",
    )
};

/// As with `@MainActor` on every async function of the program.
pub static ISOLATED: Choice = Choice {
    hooks: &[
        hooks::CREATED.by(&PLACE_TASK),
        hooks::ENTER_LIBRARY.by(&LEAVE_ACTOR),
        hooks::AWAIT_FUTURE.by(&AWAIT_ON_ACTOR),
        FINISH.by(&FINISH_ON_POOL),
    ],
    rules: &[&RETURN_TO_ACTOR, &YIELD_ANYWAY, &AWAIT_FUTURE, &FINISH_TASK],
    ..Choice::new("isolation", "main actor", "Sleeps, races, timeouts and receives leave the actor, and come back.")
};

/// The forms whose functions are not on the actor, and so need nothing of it to start.
const NONISOLATED: [&str; 3] = ["race", "recv", "yield"];

rules! {
    /// A task that only awaits the library does not need the actor.
    PLACE_TASK = "place-task", Shared, |m, task: Ref| {
        let is_nonisolated = m.stands_for(task).is_some_and(|form| NONISOLATED.contains(&form.name));
        m.task(task).on_root = is_nonisolated || !m.runs_code(task);
        Flow::DONE
    }

    /// Goes on on the pool, and lets other tasks have the actor. Mirrors `swift_task_switch`.
    LEAVE_ACTOR = "leave-actor", Shared, |m| {
        if !m.leave_pool() {
            return Ok(Flow::Pass);
        }
        m.task(m.current()).on_root = true;
        m.then(&RETURN_TO_ACTOR, ());
        Ok(Flow::Continue)
    }

    /// Waits for the actor again, with the result in hand.
    RETURN_TO_ACTOR = "return-to-actor", Shared, |m| {
        m.task(m.current()).on_root = false;
        m.apply(&YIELD_ANYWAY, ())
    }

    /// A sleep always gives the actor up. Awaiting anything else that is complete does not.
    AWAIT_ON_ACTOR = "await-on-actor", Shared, |m, future: Ref| {
        if m.future(future).source != Source::Io || !m.is_settled(future) {
            return m.apply(&AWAIT_FUTURE, future);
        }
        m.then(&COLLECT, future);
        suspend(m, None)
    }

    /// A child's function returns to the pool, so other tasks can have the actor before the child is complete.
    FINISH_ON_POOL = "finish-on-pool", Shared, |m| {
        if m.task(m.current()).home.is_some() && m.leave_pool() {
            m.then(&FINISH_ON_POOL, ());
            return Ok(Flow::Pass);
        }
        m.apply(&FINISH_TASK, ())
    }
}
