//! tokio's cooperative budget, after `task/coop/mod.rs`.
//!
//! Completing a lock, a bounded send, a receive, a wait for an event, a sleep, a join or an expired timeout costs one.
//! Waiting costs nothing, and nor does what is done [at no cost](AT_NO_COST).

use crate::models::common::awaiting::{AWAIT_FUTURE, YIELD_ANYWAY, suspend};
use crate::models::common::hooks;
use crate::models::constructs::line::AT_NO_COST;
use crate::rules;
use crate::syntax::Ability;
use crate::tower::platform::POLLS_PER_BUDGET;
use crate::tower::{Choice, Flow, Machine, Ref, Source, Task, Timing, Value};

/// As in tokio.
pub static COOPERATIVE: Choice = Choice {
    hooks: &[
        hooks::AWAIT_FUTURE.by(&CHECK_BUDGET),
        hooks::AWAITED.by(&SPEND_OR_YIELD),
        hooks::EXPIRED.by(&SPEND_BUDGET),
        hooks::OUT_OF_BUDGET.by(&IS_SPENT),
        hooks::BLOCKING_OUTSIDE_POOL.by(&LIFT_BUDGET),
    ],
    rules: &[&AWAIT_FUTURE, &YIELD_ANYWAY, &AWAIT_NEXT_ROUND, &SHARE_BUDGET, &RUN_SHORT],
    ..Choice::new("budget", "128", "After 128 awaits complete in one poll, the next suspends.")
};

const BUDGET: u32 = 128;
/// The count of a task that has no limit for the rest of its poll.
const UNLIMITED: u32 = u32::MAX;
/// Polls that share a budget can use it up only if one of them spends this much.
const SHARE: u32 = BUDGET / POLLS_PER_BUDGET;
const _: () = assert!(Task::BRIEF <= SHARE, "a brief task must be unable to spend its share");

rules! {
    /// A sleep or a join suspends if the task has used up its budget, whether or not it has to wait. A lock or a sender
    /// takes its place in line first. Mirrors `poll_proceed`.
    CHECK_BUDGET = "check-budget", Shared, |m, future: Ref| {
        if !is_spent(m) || m.future(future).source == Source::Turn {
            return m.apply(&AWAIT_FUTURE, future);
        }
        m.then(&AWAIT_FUTURE, future);
        suspend(m, None)
    }

    /// An await that has its result pays for it, in the next poll if it cannot in this one. A `JoinSet` then also wakes
    /// its task at once, which is a poll for nothing.
    SPEND_OR_YIELD = "spend-or-yield", Local, |m, is_join_set: bool| {
        if m.stack().innermost_rules().any(|(rule, _)| rule == &AT_NO_COST) {
            return Flow::DONE;
        }
        if !is_spent(m) {
            return m.apply(&SPEND_BUDGET, ());
        }
        m.then(&SPEND_BUDGET, ());
        if is_join_set && m.scheduler().timing == Timing::BetweenRounds {
            m.then(&AWAIT_NEXT_ROUND, ());
            m.wake(m.current());
        }
        m.then(&YIELD_ANYWAY, ());
        Flow::DONE
    }

    /// Waits for the wake that was put off to the next round.
    AWAIT_NEXT_ROUND = "await-next-round", Shared, |m| {
        if m.input == Err(Value::Dropped) {
            return Ok(Flow::Pass);
        }
        m.keep(m.input);
        let nothing = m.new_future(Source::Promise);
        suspend(m, Some(nothing))
    }

    /// `block_in_place` lifts the limit, and only a worker puts it back. Mirrors `Reset` in `multi_thread/worker.rs`.
    LIFT_BUDGET = "lift-budget", Local, |m| {
        let task = m.task(m.current());
        task.spent = if task.brief { task.spent } else { UNLIMITED };
        Flow::DONE
    }

    /// Counts one. Where the count can make no difference it is not kept, to keep states equal.
    SPEND_BUDGET = "spend-budget", Local, |m| {
        let races = m.may(Ability::TimeOut) || m.may(Ability::Branch);
        let is_unknown = m.is_lavish();
let task = m.task(m.current());
        if !is_unknown && !task.brief && (races || !task.on_root) && task.spent < BUDGET {
            task.spent += 1;
        }
        // Among many workers, a yield shows only in the order of one task's own branches.
        let spent = task.spent;
        if races && spent < BUDGET && m.scheduler().starves && (spent == SHARE || m.may_run_short()) {
            m.keep(m.input);
            m.then(&SHARE_BUDGET, ());
        }
        Ok(Flow::Pass)
    }

    /// A task from a worker's slot has what the one before it left, which may be no more than this. Mirrors `run_task`.
    SHARE_BUDGET = "share-budget", Shared, |m| {
        if m.task(m.current()).spent == SHARE && !m.is_lavish() {
            m.overspend();
        }
        if m.may_run_short() { m.choose(2, &RUN_SHORT, ()) } else { Flow::DONE }
    }

    /// Uses up the budget, if that was chosen.
    RUN_SHORT = "run-short", Local, |m| {
        if m.picked()? == 1 {
            m.task(m.current()).spent = BUDGET;
        }
        Flow::DONE
    }

    /// Says whether the budget is used up, for those who ask before they do anything. Mirrors `poll_budget_available`.
    IS_SPENT = "is-spent", Local, |m| { Flow::give(is_spent(m)) }
}

fn is_spent(m: &mut Machine) -> bool {
    m.task(m.current()).spent == BUDGET
}
