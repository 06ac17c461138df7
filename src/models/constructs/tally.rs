//! Counting work as it ends, for `all` and `group`.

use super::work::{objects, results, values};
use crate::models::common::tasks::reject;
use crate::rules;
use crate::tower::Operands;
use crate::tower::{Flow, Job, Machine, Object, Ref, Rule, Source, Value};

rules! {
    /// Hears that one member has ended. An error is the result at once. Mirrors `PerformPromiseAll` in ECMAScript, and
    /// `_done_callback` in `asyncio.gather`.
    pub COUNT_OR_FAIL = "count-or-fail", Shared, |m, member: Ref, tally: Ref| {
        let tally = Tally(tally);
        if let Some(Err(error)) = m.future(member).result {
            let outcome = tally.outcome(m);
            if tally.is_closed(m) { reject(m, outcome, error)? } else { m.settle(outcome, Err(error)) }
}
tally.strike(m, member);
        Flow::DONE
    }

    /// Hears that one member has ended. An error is kept until all have. Of several, `WhenAll` of tasks with results of
    /// one type raises the first in order, and any other raises the first in time. Mirrors `WhenAllPromise` in `Task.cs`.
    pub COUNT_AND_KEEP = "count-and-keep", Shared, |m, member: Ref, tally: Ref| {
        let tally = Tally(tally);
        if let Some(Err(error)) = m.future(member).result {
            let first = tally.operands(m).into_iter().find(|&work| matches!(m.future(work).result, Some(Err(_))));
            if tally.error(m).is_some() && first == Some(member) {
                return m.choose(2, &KEEP_EITHER, (member, tally, error));
            }
            tally.keep_error(m, error);
        }
        tally.strike(m, member);
        Flow::DONE
    }

    /// Keeps the error that is first in order, or the one that was first in time.
    pub KEEP_EITHER = "keep-either", Shared, |m, member: Ref, tally: Ref, error: Value| {
        if m.picked()? == 0 {
            m.fields(tally)[ERROR] = error;
        }
        Tally(tally).strike(m, member);
        Flow::DONE
    }
}

/// A record of work that has yet to be heard from. Its outcome settles once it is closed and has no member left.
#[derive(Clone, Copy)]
pub struct Tally(pub Ref);

const OUTCOME: usize = 0;
const ERROR: usize = 1;
const CLOSED: usize = 2;
const NOTE: usize = 3;
const OPERANDS: usize = 4;
const MEMBERS: usize = 5;

impl From<Tally> for Value {
    fn from(own: Tally) -> Self {
        own.0.into()
    }
}

impl Operands for Tally {
    fn put(self, values: &mut impl Extend<Value>) {
        self.0.put(values)
    }
}

impl Tally {
    /// Makes one that is open, with these members.
    pub fn new(m: &mut Machine, members: &[Ref]) -> Self {
        let fields = vec![Value::Void, Value::Unset, false.into(), Value::Void, Value::Void];
        let tally = Self(m.allocate(Object::Record("group", fields)));
        tally.renew(m);
        members.iter().for_each(|&member| tally.add(m, member));
        tally
    }

    /// Has its outcome be the list of these futures' results.
    pub fn list(self, m: &mut Machine, works: &[Ref]) {
        m.fields(self.0)[OPERANDS] = m.allocate(Object::List(values(works))).into();
    }

    /// The futures that it [lists](Self::list).
    pub fn operands(self, m: &mut Machine) -> Vec<Ref> {
        let list = m.fields(self.0)[OPERANDS];
        if let Some(Object::List(works)) = m.peek(list) { objects(works) } else { Vec::new() }
    }

    /// The future of the whole.
    pub fn outcome(self, m: &mut Machine) -> Ref {
        m.fields(self.0)[OUTCOME].reference().unwrap_or_default()
    }

    /// Gives it a new outcome, which has not settled.
    pub fn renew(self, m: &mut Machine) -> Ref {
        let outcome = m.new_future(Source::Record(self.0));
        m.fields(self.0)[OUTCOME] = outcome.into();
        outcome
    }

    /// A field that is up to its owner.
    pub fn note<'m>(self, m: &'m mut Machine) -> &'m mut Value {
        &mut m.fields(self.0)[NOTE]
    }

    /// The members that are left, oldest first.
    pub fn members(self, m: &mut Machine) -> Vec<Ref> {
        objects(&m.fields(self.0)[MEMBERS..])
    }

    /// Takes out all the members.
    pub fn drain(self, m: &mut Machine) -> Vec<Value> {
        m.fields(self.0).split_off(MEMBERS)
    }

    /// Adds a member.
    pub fn add(self, m: &mut Machine, member: Ref) {
        m.fields(self.0).push(member.into());
    }

    /// Has a rule applied to a member and the tally, as a job of its own, once the member has ended.
    pub fn watch(self, m: &mut Machine, member: Ref, count: &'static Rule) {
        m.subscribe(member, Job::call(count, (member, self)));
    }

    /// Takes a member out.
    pub fn strike(self, m: &mut Machine, member: Ref) {
        let fields = m.fields(self.0);
        if let Some(place) = fields[MEMBERS..].iter().position(|&held| held == member.into()) {
            fields.remove(MEMBERS + place);
        }
        if self.is_closed(m) {
            self.close(m);
        }
    }

    /// Whether it takes no more members.
    pub fn is_closed(self, m: &mut Machine) -> bool {
        m.fields(self.0)[CLOSED] == true.into()
    }

    /// Takes no more members, and gives the outcome.
    pub fn close(self, m: &mut Machine) -> Ref {
        let (outcome, error, fields) = (self.outcome(m), self.error(m), m.fields(self.0));
        fields[CLOSED] = true.into();
        if fields.len() == MEMBERS && !m.is_settled(outcome) {
            let works = values(&self.operands(m));
            let result = error.map_or_else(|| results(m, &works), Err);
            m.settle(outcome, result);
        }
        outcome
    }

    /// The error that it will end in, if any.
    pub fn error(self, m: &mut Machine) -> Option<Value> {
        Some(m.fields(self.0)[ERROR]).filter(|&error| error != Value::Unset)
    }

    /// Keeps an error for the end, unless it has one.
    pub fn keep_error(self, m: &mut Machine, error: Value) {
        m.fields(self.0)[ERROR] = self.error(m).unwrap_or(error);
    }
}
