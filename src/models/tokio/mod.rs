//! tokio 1, with its multi-threaded runtime.

pub(crate) mod budget;
pub(crate) mod join_set;
pub(crate) mod mpsc;
pub(crate) mod notify;

use crate::models::common;
use crate::models::common::cancelling::CANCEL_A_TASK;
use crate::models::constructs::signals::future;
use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::{exit, handles, io, polled_timeout};
use crate::tower::{Choice, Language, Scheduler};

/// The model of tokio.
pub fn language() -> Language {
    common::on_rust("tokio").with(&[
        &eagerness::LAZY,
        &suspension::DYNAMIC,
        &extent::INDEFINITE,
        &reference::STRONG,
        &destruction::CANCELLED,
        &propagation::NEVER,
        &awareness::UNAWARE,
        &direction::TOP_DOWN,
        &WORK_STEALING,
        &io::ZERO_IS_A_TIMER,
        &polled_timeout::DROPS_WORK,
        &CANCEL_A_TASK,
        &handles::OWNED,
        &budget::COOPERATIVE,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &mpsc::ONE_RECEIVER,
        &notify::NOTIFIED,
        &future::EVENT,
        &yielding::REQUEUE,
        &race::SELECT,
        &all::TRY_JOIN,
        &join_set::JOIN_SET,
        &detach::NO_HANDLE,
        &shield::OWN_TASK,
        &borrow::IN_PLACE,
        &finally::DROP_GUARD,
        &blocking::IN_PLACE,
    ])
}

/// Mirrors `runtime/scheduler/multi_thread`.
static WORK_STEALING: Choice = Choice {
    scheduler: Some(Scheduler { main_on_root: true, starves: true, ..Scheduler::POOL }),
    ..Choice::new("scheduler", "work stealing", "Main has the root thread, and any free worker takes any ready task.")
};
