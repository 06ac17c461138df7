//! smol 2, with its global executor.

pub(crate) mod channel;
mod listeners;
pub(crate) mod lock;
pub(crate) mod signals;
pub(crate) mod wakes;

use self::wakes::STALE_WAKES;
use crate::models::cancellation::dropping::CANCEL_BY_HANDLE;
use crate::models::common;
use crate::models::constructs::signals::future;

use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::{handles, io, polled_timeout};
use crate::tower::{Choice, Language, Order, Overtaking, Scheduler};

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
        &future::EVENT,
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
static ONE_WORKER: Choice = Choice {
    scheduler: Some(Scheduler {
        main_on_root: true,
        workers: Some(1),
        order: Order::Fifo,
        overtaking: Overtaking::WhenPolled,
        ..Scheduler::POOL
    }),
    ..Choice::new("scheduler", "one worker", "Main has the root thread, and one worker takes the other tasks in order.")
};
