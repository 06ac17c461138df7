//! Counting work as it ends, for `all` and `group`.

use super::work::{items_of, results};
use crate::models::common::tasks::reject;
use crate::tower::{Flow, Job, Machine, Object, Ref, Rest, Rule, Source, Value};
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
        /// The list of the futures whose results are its outcome.
        listed: Value,
        ..
        /// The members that are left, oldest first.
        members: Rest<Ref>,
    }
}

rules! {
    /// Hears that one member has ended. An error is the result at once. Mirrors `PerformPromiseAll` in ECMAScript, and
    /// `_done_callback` in `asyncio.gather`.
    pub COUNT_OR_FAIL = "count-or-fail", Shared, |m, member: Ref, tally: Tally| {
        if let Some(Err(error)) = m.future(member).result {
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
        if let Some(Err(error)) = m.future(member).result {
            if tally.error().get(m) == Some(Value::Cancelled) {
                tally.error().set(m, None);
            }
            let is_error = |result| matches!(result, Some(Err(error)) if error != Value::Cancelled);
            let first = tally.operands(m).into_iter().find(|&work| is_error(m.future(work).result));
            if tally.error().get(m).is_some() && first == Some(member) {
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
        let tally = Self::new(m, Ref::default(), None, false, Value::Void);
        tally.renew(m);
        tally
    }

    /// Makes one that is open, and whose outcome is the list of its members' results.
    pub fn of(m: &mut Machine, members: &[Ref]) -> Self {
        let tally = Self::open(m);
        members.iter().for_each(|&member| tally.members().push(m, member));
        tally.list(m, members);
        tally
    }

    /// Has its outcome be the list of these futures' results.
    pub fn list(self, m: &mut Machine, works: &[Ref]) {
        let list = m.allocate(Object::List(works.iter().map(|&work| work.into()).collect()));
        self.listed().set(m, list.into());
    }

    /// The futures that it [lists](Self::list).
    pub fn operands(self, m: &mut Machine) -> Vec<Ref> {
        let listed = self.listed().get(m);
        items_of(m, listed).into_iter().flatten().filter_map(Value::reference).collect()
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

    /// Takes a member out.
    pub fn strike(self, m: &mut Machine, member: Ref) {
        self.members().remove(m, member);
        if self.is_closed().get(m) {
            self.close(m);
        }
    }

    /// Takes no more members, and gives the outcome.
    pub fn close(self, m: &mut Machine) -> Ref {
        let outcome = self.outcome().get(m);
        self.is_closed().set(m, true);
        if self.members().is_empty(m) && !m.is_settled(outcome) {
            let works = self.operands(m);
            let result = self.error().get(m).map_or_else(|| results(m, &works), Err);
            m.settle(outcome, result);
        }
        outcome
    }

    /// Keeps an error for the end, unless it has one.
    pub fn keep_error(self, m: &mut Machine, error: Value) {
        let first = self.error().get(m).or(Some(error));
        self.error().set(m, first);
    }
}
