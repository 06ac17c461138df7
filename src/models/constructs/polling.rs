//! Polling several coroutines inside one task, as Rust's combinators do.
//!
//! A coroutine runs on the task's own stack, above a frame that polls it. When it would suspend, the frames above that
//! one go back into the coroutine, and the poller goes on. Whatever the coroutine waits for wakes the whole task.

use super::work::{results, tagged};
use crate::models::common::awaiting::{AWAIT, is_out_of_budget, put_off, require_task, suspend};
use crate::models::common::timers::complete;
use crate::models::common::traits::POLLER;
use crate::rules;
use crate::tower::ownership::{DROP_COROUTINE, DROPPED};
use crate::tower::{Flow, Machine, Operand, Operands, Ref, Rule, Source, Stack, State, Step, Trait, Value};

/// The rules that [`poll_branches`] leads to.
pub const RULES: &[&Rule] = &[&AWAIT_BRANCH, &POLL_AGAIN, &POLL_FROM, &POLLED, &ALL_PENDING, &DROP_COROUTINE, &DROPPED];
/// The roles among them.
pub const ROLES: &[(&Trait, &Rule)] = &[(&POLLER, &POLLED)];

/// What a combinator waits for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Every result.
    All,
    /// The first result.
    First,
    /// The first result, and which branch it is from.
    Which,
}

/// Which branch a poll starts at.
#[derive(Clone, Copy)]
pub enum Order {
    /// The first.
    Fixed,
    /// Any.
    Any,
    /// This one, and the next poll at the next.
    Rotating(usize),
}

/// A combinator under way.
#[derive(Clone)]
struct Round {
    goal: Goal,
    order: Order,
    /// For each operand, a coroutine, or once that has finished, a future with its value.
    branches: Vec<Ref>,
}

impl Operands for Round {
    fn put(self, values: &mut impl Extend<Value>) {
        let order = match self.order {
            Order::Fixed => Value::Bool(false),
            Order::Any => Value::Bool(true),
            Order::Rotating(next) => Value::Int(next as i64),
        };
        (self.goal as usize, order, self.branches).put(values);
    }
}

impl Operand for Round {
    const EXPECTED: &'static str = "a combinator";

    fn take(state: &State, operands: &mut &[Value]) -> Option<Self> {
        let goal = [Goal::All, Goal::First, Goal::Which][usize::take(state, operands)?];
        let order = match Value::take(state, operands)? {
            Value::Int(next) => Order::Rotating(next as usize),
            Value::Bool(true) => Order::Any,
            _ => Order::Fixed,
        };
        Some(Self { goal, order, branches: Vec::take(state, operands)? })
    }
}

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
    POLL_AGAIN = "poll-branches", Local, |m, round: Round| {
        if m.input.is_ok() { round.begin(m) } else { round.end(m, m.input) }
    }

    /// Picks the branch to poll first.
    pub(crate) POLL_FROM = "poll-from", Local, |m, round: Round| { round.poll(m, m.picked()?, 0) }

    /// A branch has been polled. An error ends the whole, as any result ends a race. Otherwise the next is polled.
    POLLED = "branch-polled", Local, |m, branch: Ref, _starved: bool, first: usize, done: usize, round: Round| {
        let (place, mut round) = ((first + done) % round.branches.len(), round);
        match (m.input, round.goal) {
            _ if m.is_suspended(branch) => {}
            (Ok(value), Goal::All) => round.branches[place] = complete(m, Source::Promise, value),
            (Ok(value), Goal::Which) => {
                let winner = tagged(m, place, value);
                return round.end(m, Ok(winner));
            }
            (result, _) => return round.end(m, result),
        }
        round.poll(m, first, done + 1)
    }

    /// Every branch that is left is pending, so the task suspends. With several threads, rotation is kept only while the
    /// task wakes itself: otherwise a late wake can poll it once more for nothing, which moves the start on.
    ALL_PENDING = "branches-pending", Shared, |m, round: Round| {
        let (pending, mut round) = (round.branches.iter().find_map(|&branch| m.as_coroutine(branch.into())), round);
        if let Order::Rotating(start) = round.order {
            let is_alone = m.scheduler().single_threaded;
            let task = m.task(m.current());
            let is_known = is_alone || task.woken || task.yielded;
            round.order = if is_known { Order::Rotating((start + 1) % round.branches.len()) } else { Order::Any };
        }
        m.then(&POLL_AGAIN, round);
        suspend(m, pending)
    }
}

impl Round {
    fn begin(self, m: &mut Machine) -> Step {
        if self.goal != Goal::All && is_out_of_budget(m)? {
            return put_off(m, &POLL_AGAIN, self);
        }
        match self.order {
            Order::Any => m.choose(self.branches.len(), &POLL_FROM, self),
            Order::Fixed => self.poll(m, 0, 0),
            Order::Rotating(start) => self.poll(m, start, 0),
        }
    }

    /// Polls the next branch that is left, `done` or more places after `first`.
    fn poll(self, m: &mut Machine, first: usize, done: usize) -> Step {
        for done in done..self.branches.len() {
            if let Some(branch) = m.as_coroutine(self.branches[(first + done) % self.branches.len()].into()) {
                let starved = is_out_of_budget(m)?;
                m.then(&POLLED, (branch, starved, first, done, self));
                return m.run_coroutine(branch);
            }
        }
        if self.branches.iter().all(|&branch| m.as_coroutine(branch.into()).is_none()) {
            return Flow::give(results(m, &self.branches)?);
        }
        m.then(&ALL_PENDING, self);
        Flow::DONE
    }

    /// Drops the branches, first to last, and goes on with a result.
    fn end(self, m: &mut Machine, result: Result<Value, Value>) -> Step {
        for branch in self.branches.into_iter().rev() {
            if m.is_suspended(branch) {
                m.then(&DROP_COROUTINE, branch);
            } else if m.as_coroutine(branch.into()).is_none() {
                m.release(&[branch.into()]);
            }
        }
        Flow::give(result?)
    }
}

/// Polls work in the current task until it has reached a goal.
pub fn poll_branches(m: &mut Machine, goal: Goal, order: Order, works: &[Value]) -> Step {
    require_task(m)?;
    works.iter().for_each(|&work| m.count_as_awaited(work));
    let branches = works.iter().map(|&work| m.new_coroutine(Stack::of(&AWAIT_BRANCH, work))).collect();
    Round { goal, order, branches }.begin(m)
}

/// Whether the task was out of budget when it began to poll the innermost branch.
pub fn is_starved(m: &mut Machine) -> bool {
    m.stack().rules().find(|&(rule, _)| rule == &POLLED).is_some_and(|(_, operands)| operands[1] == true.into())
}
