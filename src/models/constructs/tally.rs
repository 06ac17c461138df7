//! Counting work as it ends, for `all` and `group`.

use super::work::{await_given_and, results};
use crate::models::common::tasks::reject;
use crate::models::common::traits::POLLER;
use crate::syntax::Ability;
use crate::tower::{Flow, Job, Machine, Operands, Ref, Rule, Source, Step, Value};
use crate::{record, rules};

record! {
    /// Work that has yet to be heard from. Its outcome settles once it is closed and has no member left.
    pub struct Tally("a group": "group") {
        /// The future of the whole.
        outcome: Ref,
        /// The error that it will end in, if any.
        error: Option<Value>,
        /// Whether it takes no more members.
        is_closed: bool,
        /// The roll of the futures whose results are its outcome.
        listed: Ref,
        /// The roll of the members that are left.
        members: Ref,
    }
}

rules! {
    /// Hears that one member has ended. An error is the result at once. Mirrors `PerformPromiseAll` in ECMAScript, and
    /// `_done_callback` in `asyncio.gather`.
    pub COUNT_OR_FAIL = "count-or-fail", Shared, |m, member: Ref, tally: Tally| {
        if let Some(error) = error_of(m, member) {
            let outcome = tally.outcome().get(m);
            if tally.is_closed().get(m) { reject(m, outcome, error)? } else { m.settle(outcome, Err(error)) }
        }
        tally.strike(m, member);
        Flow::DONE
    }

    /// Hears that one member has ended. An error is kept until all have. Of several, `WhenAll` of tasks with results of
    /// one type raises the first in order, and any other raises the first in time. A cancellation counts only if
    /// there is no other error. Mirrors `WhenAllPromise` in `Task.cs`.
    pub COUNT_AND_KEEP = "count-and-keep", Shared, |m, member: Ref, tally: Tally| {
        if let Some(error) = error_of(m, member) {
            if tally.error().get(m) == Some(Value::Cancelled) {
                tally.error().set(m, None);
            }
            let is_error = |result| matches!(result, Some(Err(error)) if error != Value::Cancelled);
            let is_first = |m: &mut Machine| {
                tally.listed().in_order(m).into_iter().find(|&work| is_error(m.future(work).result)) == Some(member)
            };
            if tally.error().get(m).is_some() && is_first(m) {
                return m.choose(2, &KEEP_EITHER, (member, tally, error));
            }
            tally.keep_error(m, error);
        }
        tally.strike(m, member);
        Flow::DONE
    }

    /// Keeps the error that is first in order, or the one that was first in time.
    pub KEEP_EITHER = "keep-either", Shared, |m, member: Ref, tally: Tally, error: Value| {
        if m.picked()? == 0 {
            tally.error().set(m, Some(error));
        }
        tally.strike(m, member);
        Flow::DONE
    }
}

impl Tally {
    /// Makes one that is open, and has no members.
    pub fn open(m: &mut Machine) -> Self {
        let (listed, members) = (m.new_roll(&[]), m.new_roll(&[]));
        let tally = Self::new(m, Ref::default(), None, false, listed, members);
        tally.renew(m);
        tally
    }

    /// Makes one that is open, and whose outcome is the list of its members' results.
    pub fn of(m: &mut Machine, members: &[Ref]) -> Self {
        let tally = Self::open(m);
        members.iter().for_each(|&member| tally.members().roll(m).push(member));
        tally.list(m, members);
        tally
    }

    /// The one whose outcome a future is, if it is any's.
    pub fn with_outcome(m: &mut Machine, future: Ref) -> Option<Self> {
        let Source::Record(record) = m.future(future).source else { return None };
        m.downcast(record.into())
    }

    /// Has its outcome be the list of these futures' results.
    pub fn list(self, m: &mut Machine, works: &[Ref]) {
        works.iter().for_each(|&work| self.listed().roll(m).push(work));
    }

    /// Gives it a new outcome, which has not settled.
    pub fn renew(self, m: &mut Machine) -> Ref {
        let outcome = m.new_future(Source::Record(self.0));
        self.outcome().set(m, outcome);
        outcome
    }

    /// Has a rule applied to a member and the tally, as a job of its own, once the member has ended.
    pub fn watch(self, m: &mut Machine, member: Ref, count: &'static Rule) {
        m.subscribe(member, Job::call(count, (member, self)));
    }

    /// Takes a member out. Only the last to go makes any difference to others.
    pub fn strike(self, m: &mut Machine, member: Ref) {
        let is_last = m.unobserved_if(m.is_joined(member), |m| {
            self.members().roll(m).remove(member);
            self.is_closed().get(m) && self.members().roll(m).is_empty()
        });
        if is_last {
            self.close(m);
        }
    }

    /// Takes no more members, and gives the outcome.
    pub fn close(self, m: &mut Machine) -> Ref {
        let outcome = self.outcome().get(m);
        self.is_closed().set(m, true);
        if self.members().roll(m).is_empty() && !m.is_settled(outcome) {
            let differ = |m: &mut Machine, works: &[Ref]| {
                let first = m.future(works[0]).result;
                works.iter().any(|&work| m.future(work).result != first)
            };
            let result = self.error().get(m).map(Err).unwrap_or_else(|| {
                let listed = self.listed().get(m);
                let works = m.in_order_if(listed, differ);
                results(m, &works)
            });
            m.settle(outcome, result);
        }
        outcome
    }

    /// Takes every member out. Their order is asked for only if one has failed.
    pub fn take_members(self, m: &mut Machine) -> Vec<Ref> {
        let roll = self.members().get(m);
        let has_failed =
            |m: &mut Machine, own: &[Ref]| own.iter().any(|&own| matches!(m.future(own).result, Some(Err(_))));
        let members = m.in_order_if(roll, has_failed);
        m.roll(roll).clear();
        members
    }

    /// Keeps an error for the end, unless it has one.
    pub fn keep_error(self, m: &mut Machine, error: Value) {
        let first = self.error().get(m).or(Some(error));
        self.error().set(m, first);
    }
}

/// Awaits the outcome of the tally that a rule makes, which must hear from every member before it settles.
pub fn await_tally(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Step {
    await_given_and(m, rule, operands, |m, outcome| {
        let waits_to_the_end = m.is_trusted() && !m.may(Ability::TimeOut) && !m.is_played(&POLLER);
        if let Some(tally) = Tally::with_outcome(m, outcome).filter(|_| waits_to_the_end) {
            tally.listed().roll(m).any_order().into_iter().for_each(|work| m.joined(work));
        }
    })
}

/// The error of a member that has ended, which can no longer change.
fn error_of(m: &Machine, member: Ref) -> Option<Value> {
    m.peek(member.into())?.future()?.result?.err()
}
