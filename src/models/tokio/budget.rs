//! tokio's cooperative budget, after `task/coop/mod.rs`.
//!
//! Completing a lock, a bounded send, a receive, a wait for an event, a sleep, a join or an expired timeout costs one.
//! Waiting costs nothing, and nor does what is done [at no cost](AT_NO_COST).

use crate::models::common::awaiting::{AWAIT_FUTURE, YIELD_ANYWAY, suspend};
use crate::models::common::hooks;
use crate::models::common::unseen::yields_show;
use crate::models::constructs::line::AT_NO_COST;
use crate::rules;
use crate::syntax::Ability;
use crate::tower::platform::slots::{MOST_IN_A_ROW, STREAK};
use crate::tower::{Attribute, Choice, Flow, Machine, Ref, Source, Timing, Value};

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

const BUDGET: i64 = 128;
/// The count of a task that has no limit for the rest of its poll.
const UNLIMITED: i64 = i64::MAX;
/// The polls that a worker makes in a row share a budget, and can use it up only if one of them spends this much.
const SHARE: i64 = BUDGET / MOST_IN_A_ROW;

/// How much of its budget a task has used.
static SPENT: Attribute<i64> = Attribute::for_one_poll("spent");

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
        if may_spend_share(m) {
            m.set(&SPENT, m.current(), UNLIMITED);
        }
        Flow::DONE
    }

    /// Counts one. Where the count can make no difference it is not kept, to keep states equal.
    SPEND_BUDGET = "spend-budget", Local, |m| {
        let races = m.may(Ability::TimeOut) || m.may(Ability::Branch);
        let (task, mut spent) = (m.current(), spent(m));
        // Otherwise it shows only in whether a task that never ends starves the others.
        let matters = races || !m.task(task).on_root && (yields_show(m) || !m.is_trusted());
        if !is_lavish(m) && may_spend_share(m) && matters && spent < BUDGET {
            spent += 1;
            m.set(&SPENT, task, spent);
        }
        // Among many workers, a yield shows only in the order of one task's own branches.
        if races && spent < BUDGET && m.scheduler().starves && (spent == SHARE || may_run_short(m)) {
            m.keep(m.input);
            m.then(&SHARE_BUDGET, ());
        }
        Ok(Flow::Pass)
    }

    /// A task from a worker's slot has what the one before it left, which may be no more than this. Mirrors `run_task`.
    SHARE_BUDGET = "share-budget", Shared, |m| {
        if spent(m) == SHARE && !is_lavish(m) && m.is_worker() {
            start_streak(m);
        }
        if may_run_short(m) { m.choose(2, &RUN_SHORT, ()) } else { Flow::DONE }
    }

    /// Uses up the budget, if that was chosen.
    RUN_SHORT = "run-short", Local, |m| {
        if m.picked()? == 1 {
            m.set(&SPENT, m.current(), BUDGET);
        }
        Flow::DONE
    }

    /// Says whether the budget is used up, for those who ask before they do anything. Mirrors `poll_budget_available`.
    IS_SPENT = "is-spent", Local, |m| { Flow::give(is_spent(m)) }
}

fn spent(m: &mut Machine) -> i64 {
    m.get(&SPENT, m.current())
}

fn is_spent(m: &mut Machine) -> bool {
    spent(m) == BUDGET
}

fn may_spend_share(m: &mut Machine) -> bool {
    spent(m) > 0 || i64::from(m.most_forms_left()) >= SHARE
}

/// Whether the task has ever spent its share, after which its budget is not known.
fn is_lavish(m: &mut Machine) -> bool {
    m.get(&STREAK, m.current()) == MOST_IN_A_ROW
}

/// Whether the task may have begun its poll with less than a whole budget, by enough to matter.
fn may_run_short(m: &mut Machine) -> bool {
    m.is_worker() && m.get(&STREAK, m.current()) > 0
}

/// From now on the task, and whatever may be in its worker's slot, can run short.
fn start_streak(m: &mut Machine) {
    for task in m.tasks() {
        let (is_current, record) = (task == m.current(), m.task(task));
        if is_current || record.stack.is_some() && !record.waiting && !record.on_root {
            m.update(&STREAK, task, |own| *own = (MOST_IN_A_ROW - i64::from(!is_current)).max(*own));
        }
    }
}
