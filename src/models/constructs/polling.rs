//! Polling several coroutines inside one task, as Rust's combinators do.
//!
//! A coroutine runs on the task's own stack, above a frame that polls it. When it would suspend, the frames above that
//! one go back into the coroutine, and the poller goes on. Whatever the coroutine waits for wakes the whole task.

use super::work::results;
use crate::models::common::awaiting::{AWAIT, is_out_of_budget, put_off, require_task, suspend};
use crate::models::common::timers::complete;
use crate::models::common::traits::POLLER;
use crate::rules;
use crate::tower::ownership::{DROP_COROUTINE, DROPPED};
use crate::tower::{Flow, Machine, Ref, Rule, Source, Stack, Step, Trait, Value};

/// The rules that [`poll_branches`] leads to.
pub const RULES: &[&Rule] = &[&AWAIT_BRANCH, &POLL_AGAIN, &POLL_FROM, &POLLED, &ALL_PENDING, &DROP_COROUTINE, &DROPPED];

/// An order of polling: always from the first branch. An order that is not negative is the branch to start from next.
pub const IN_ORDER: i64 = -1;
/// An order of polling: from any branch.
pub const ANY_ORDER: i64 = -2;

/// The roles among them.
pub const ROLES: &[(&Trait, &Rule)] = &[(&POLLER, &POLLED)];

rules! {
    /// Awaits an operand, when its branch is first polled. A branch that is dropped before that only lets go of it.
    AWAIT_BRANCH = "await-branch", Shared, |m, work: Value| {
        if m.input.is_ok() {
            return m.apply(&AWAIT, work);
        }
        m.as_future(work).into_iter().for_each(|future| m.withdraw_if_forgotten(future));
        m.release(&[work]);
        Ok(Flow::Pass)
    }

    /// The task has been woken, and polls every branch that is left, whichever the wake was for.
    POLL_AGAIN = "poll-branches", Local, |m, all: bool, order: i64, branches: Vec<Value>| {
        let round = Round { all, order, branches };
        match m.input {
            Ok(_) => round.begin(m),
            Err(error) => round.end(m, Err(error)),
        }
    }

    /// Picks the branch to poll first.
    POLL_FROM = "poll-from", Local, |m, all: bool, order: i64, branches: Vec<Value>| {
        Round { all, order, branches }.poll(m, m.integer(m.input?)?, 0)
    }

    /// A branch has been polled. An error ends the whole, as any result ends a race. Otherwise the next is polled.
    POLLED = "branch-polled", Local, |m, branch: Ref, _starved: bool, first: i64, done: i64, all: bool, order: i64, branches: Vec<Value>| {
        let mut round = Round { all, order, branches };
        if !m.is_suspended(branch) {
            let (true, Ok(value)) = (all, m.input) else { return round.end(m, m.input) };
            let place = round.place(first + done);
            round.branches[place] = complete(m, Source::Promise, value).into();
        }
        round.poll(m, first, done + 1)
    }

    /// Every branch that is left is pending, so the task suspends. With several threads, rotation is kept only while the
    /// task wakes itself: otherwise a late wake can poll it once more for nothing, which moves the start on.
    ALL_PENDING = "branches-pending", Shared, |m, all: bool, order: i64, branches: Vec<Value>| {
        let mut round = Round { all, order, branches };
        if order >= 0 {
            let is_alone = m.scheduler().single_threaded;
            let task = m.task(m.current());
            round.order = if is_alone || task.woken || task.yielded { round.place(order + 1) as i64 } else { ANY_ORDER };
        }
        m.then(&POLL_AGAIN, &round.operands());
        suspend(m, round.branches.iter().find_map(|&branch| m.as_coroutine(branch)))
    }
}

/// A `race` or an `all` under way.
struct Round {
    all: bool,
    order: i64,
    /// For each operand, a coroutine, or once that has finished, a future with its value.
    branches: Vec<Value>,
}

impl Round {
    fn operands(&self) -> Vec<Value> {
        [&[self.all.into(), self.order.into()], &self.branches[..]].concat()
    }

    fn place(&self, count: i64) -> usize {
        count as usize % self.branches.len()
    }

    fn begin(self, m: &mut Machine) -> Step {
        if !self.all && is_out_of_budget(m)? {
            return put_off(m, &POLL_AGAIN, &self.operands());
        }
        match self.order {
            ANY_ORDER => m.choose(self.branches.len(), &POLL_FROM, &self.operands()),
            order => self.poll(m, order.max(0), 0),
        }
    }

    /// Polls the next branch that is left, `done` or more places after `first`.
    fn poll(self, m: &mut Machine, first: i64, done: i64) -> Step {
        for done in done..self.branches.len() as i64 {
            if let Some(branch) = m.as_coroutine(self.branches[self.place(first + done)]) {
                let starved = is_out_of_budget(m)?;
                m.then(&POLLED, (branch, starved, first, done, self.operands()));
                return m.run_coroutine(branch);
            }
        }
        if self.branches.iter().all(|&branch| m.as_coroutine(branch).is_none()) {
            return Flow::give(results(m, &self.branches)?);
        }
        m.then(&ALL_PENDING, &self.operands());
        Flow::DONE
    }

    /// Drops the branches, first to last, and goes on with a result.
    fn end(self, m: &mut Machine, result: Result<Value, Value>) -> Step {
        for branch in self.branches.into_iter().rev() {
            match m.as_coroutine(branch) {
                Some(coroutine) if m.is_suspended(coroutine) => m.then(&DROP_COROUTINE, branch),
                Some(_) => {}
                None => m.release(&[branch]),
            }
        }
        Flow::give(result?)
    }
}

/// Polls work in the current task until one operand, or `all`, have finished.
pub fn poll_branches(m: &mut Machine, all: bool, order: i64, works: &[Value]) -> Step {
    require_task(m)?;
    works.iter().for_each(|&work| m.count_as_awaited(work));
    let branches = works.iter().map(|&work| m.new_coroutine(Stack::of(&AWAIT_BRANCH, work)).into()).collect();
    Round { all, order, branches }.begin(m)
}

/// Whether the task was out of budget when it began to poll the innermost branch.
pub fn is_starved(m: &mut Machine) -> bool {
    m.stack().rules().find(|&(rule, _)| rule == &POLLED).is_some_and(|(_, operands)| operands[1] == true.into())
}
