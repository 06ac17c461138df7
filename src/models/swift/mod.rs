//! Swift 6.0, where `await f()` is a plain call, and any other call is an `async let`.

pub(crate) mod cancel;
pub(crate) mod main_actor;
pub(crate) mod stream;
pub(crate) mod timeout;

use self::timeout::TASK_GROUP;
use crate::models::cancellation::flagging::COOPERATIVE;
use crate::models::common;
use crate::models::constructs::signals::future;
use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::{exit, io};
use crate::tower::{Choice, Language, Overtaking, Scheduler};

/// The model of Swift.
pub fn language() -> Language {
    common::on_exn("swift").with(&[
        &eagerness::SEMI_EAGER,
        &suspension::DYNAMIC,
        &extent::SCOPED,
        &destruction::CANCELLED,
        &propagation::NEVER,
        &awareness::AWARE,
        &direction::SIMULTANEOUS,
        &persistence::PERSISTENT,
        &FIXED_POOL,
        &io::ZERO_IS_A_TIMER,
        &TASK_GROUP,
        &COOPERATIVE,
        &cancel::TASK_CANCEL,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &stream::STREAM,
        &signals::QUEUE_WAITERS,
        &future::EVENT,
        &yielding::REQUEUE,
        &race::TASK_GROUP,
        &all::ASYNC_LET,
        &group::THROWING,
        &detach::UNREFERENCED,
        &shield::OWN_TASK,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::HOLDS_WORKER,
    ])
}

/// Mirrors the global concurrent executor. A model has a worker for every task unless it is told how many there are.
static FIXED_POOL: Choice = Choice {
    scheduler: Some(Scheduler { fixed_pool: true, overtaking: Overtaking::Always, ..Scheduler::POOL }),
    ..Choice::new("scheduler", "fixed pool", "Any free thread takes any ready task. There is one for each core.")
};
