//! asyncio, as of CPython 3.14.

pub(crate) mod collection;
pub(crate) mod lock;
pub(crate) mod queue;
pub(crate) mod runner;
pub(crate) mod task_group;

use self::runner::RUN_AND_CLEAN_UP;
use crate::models::cancellation::forwarding::FORWARD_CANCELLATION;
use crate::models::common::awaiting::suspend;
use crate::models::common::cancelling::CANCEL_A_TASK;
use crate::models::common::tasks::error_named;
use crate::models::common::{self, hooks};
use crate::models::constructs::signals::future;

use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::{io, negative_delay, scope_timeout};
use crate::rules;
use crate::tower::{Choice, Language, Order, Scheduler, Timing};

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
        &queue::WAKE_AND_RETRY,
        &signals::QUEUE_WAITERS,
        &future::CANCELLABLE,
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
static EVENT_LOOP: Choice = Choice {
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

/// Mirrors `Task.__step_run_and_handle_result`.
static REFUSE_SELF_AWAIT: Choice = Choice {
    hooks: &[hooks::AWAIT_SELF.by(&REFUSE_SELF)],
    ..Choice::new("self-await", "error", "A task that awaits itself gets an error, and does not hang.")
};

rules! {
    /// Queues a task that awaits itself again, with an error to raise.
    REFUSE_SELF = "refuse-self-await", Shared, |m| {
        let error = error_named(m, "RuntimeError");
        m.keep(Err(error));
        suspend(m, None)
    }
}
