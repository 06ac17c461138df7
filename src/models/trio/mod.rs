//! Trio 0.33.

pub(crate) mod checkpoints;
pub(crate) mod task_scope;

use self::checkpoints::CHECKPOINTS;
use crate::models::cancellation::standing::ABANDON_THE_WAIT;
use crate::models::common;
use crate::models::constructs::channel::hand_off;
use crate::models::constructs::signals::future;
use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::{exit, io, negative_delay, scope_timeout};
use crate::tower::{Choice, Language, Scheduler, Timing};

/// The model of Trio.
pub fn language() -> Language {
    common::on_exn("trio").with(&[
        &eagerness::LAZY,
        &suspension::DYNAMIC,
        &extent::SCOPED,
        &destruction::AWAITED,
        &propagation::AT_SCOPE_END,
        &awareness::AWARE,
        &direction::BOTTOM_UP,
        &persistence::PERSISTENT,
        &BATCHES,
        &io::ZERO_YIELDS,
        &scope_timeout::CANCEL_SCOPE,
        &ABANDON_THE_WAIT,
        &CHECKPOINTS,
        &task_scope::OWN_SCOPE,
        &exit::CLOSE_THE_RUNTIME,
        &lock::OWNED,
        &hand_off::RENDEZVOUS,
        &signals::QUEUE_WAITERS,
        &future::EVENT,
        &yielding::CHECKPOINT,
        &race::NURSERY,
        &all::NURSERY,
        &group::NURSERY,
        &detach::MAIN_NURSERY,
        &shield::SCOPE,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::SLEEP_ONLY,
        &negative_delay::VALUE_ERROR,
    ])
}

/// Mirrors `unrolled_run` in `_core/_run.py`. Today that runs a batch forwards or backwards, but the docs allow any order.
static BATCHES: Choice = Choice {
    scheduler: Some(Scheduler { single_threaded: true, timing: Timing::BetweenBatches, ..Scheduler::POOL }),
    ..Choice::new(
        "scheduler",
        "batches",
        "One thread runs all ready tasks in any order, and timers fire between batches.",
    )
};
