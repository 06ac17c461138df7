//! tokio 1, with its multi-threaded runtime.

use super::asyncio::CANCEL_A_TASK;
use super::common::awaiting::{AWAIT_FUTURE, suspend};
use super::common::{self, hooks};
use super::constructs::*;
use super::dimensions::*;
use super::idioms::{exit, handles, io, polled_timeout};
use crate::rules;
use crate::tower::{Choice, Flow, Language, Scheduler, Task, Value};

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
        &COOPERATIVE_BUDGET,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &channel::ONE_RECEIVER,
        &signals::QUEUE_WAITERS,
        &yielding::REQUEUE,
        &race::SELECT,
        &all::TRY_JOIN,
        &group::JOIN_SET,
        &detach::NO_HANDLE,
        &shield::OWN_TASK,
        &borrow::IN_PLACE,
        &finally::DROP_GUARD,
        &blocking::IN_PLACE,
    ])
}

/// Mirrors `runtime/scheduler/multi_thread`.
pub static WORK_STEALING: Choice = Choice {
    scheduler: Some(Scheduler { main_on_root: true, starves: true, ..Scheduler::POOL }),
    ..Choice::new("scheduler", "work stealing", "Main has the root thread, and any free worker takes any ready task.")
};

/// Mirrors `task/coop/mod.rs`.
pub static COOPERATIVE_BUDGET: Choice = Choice {
    hooks: &[(&hooks::AWAIT_FUTURE, &CHECK_BUDGET), (&hooks::AWAITED, &SPEND_BUDGET)],
    rules: &[&AWAIT_FUTURE],
    ..Choice::new("budget", "128", "After 128 awaits complete in one poll, the next suspends.")
};

const BUDGET: u32 = 128;
const _: () = assert!(Task::BRIEF <= BUDGET, "a brief task must be unable to use up the budget");

rules! {
    /// An await suspends if the task has used up its budget, whether or not it has to wait. Mirrors `poll_proceed`.
    CHECK_BUDGET = "check-budget", Shared, |m, future: Value| {
        if m.task(m.current()).spent < BUDGET {
            return m.apply(&AWAIT_FUTURE, &[future]);
        }
        m.then(&AWAIT_FUTURE, &[future]);
        suspend(m, None)
    }

    /// Counts an await that completed. Where the count can make no difference it is not kept, to keep states equal.
    pub SPEND_BUDGET = "spend-budget", Local, |m| {
        let races = m.uses("timeout") || m.uses("race") || m.uses("all");
        let task = m.task(m.current());
        if !task.brief && (races || !task.on_root) {
            task.spent += 1;
        }
        Flow::DONE
    }
}
