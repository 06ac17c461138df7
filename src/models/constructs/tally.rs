//! Counting work as it ends, for `all` and `group`.

use super::work::objects;
use crate::rules;
use crate::tower::{Flow, Job, Machine, Object, Ref, Rule, Source, Value};

rules! {
    /// Hears that one member has ended. An error is the result at once. Mirrors `PerformPromiseAll` in ECMAScript, and
    /// `_done_callback` in `asyncio.gather`.
    pub COUNT_OR_FAIL = "count-or-fail", Shared, |m, member: Ref, tally: Ref| {
        let tally = Tally(tally);
        if let Some(Err(error)) = m.future(member).result {
            let outcome = tally.outcome(m);
            m.settle(outcome, Err(error));
        }
        tally.strike(m, member);
        Flow::DONE
    }

    /// Hears that one member has ended. The first error is kept until all have. Mirrors `WhenAllPromise` in `Task.cs`.
    pub COUNT_AND_KEEP = "count-and-keep", Shared, |m, member: Ref, tally: Ref| {
        if let Some(Err(error)) = m.future(member).result {
            Tally(tally).keep_error(m, error);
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
const MEMBERS: usize = 4;

impl From<Tally> for Value {
    fn from(tally: Tally) -> Self {
        tally.0.into()
    }
}

impl Tally {
    /// Makes one that is open, with these members.
    pub fn new(m: &mut Machine, members: &[Ref]) -> Self {
        let fields = vec![m.new_future(Source::Promise).into(), Value::Unset, false.into(), Value::Void];
        let tally = Self(m.allocate(Object::Record("group", fields)));
        members.iter().for_each(|&member| tally.add(m, member));
        tally
    }

    /// The future of the whole.
    pub fn outcome(self, m: &mut Machine) -> Ref {
        m.fields(self.0)[OUTCOME].reference().unwrap_or_default()
    }

    /// Gives it a new outcome, which has not settled.
    pub fn renew(self, m: &mut Machine) -> Ref {
        let outcome = m.new_future(Source::Promise);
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
        m.subscribe(member, Job::call(count, &[member.into(), self.into()]));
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
        if fields.len() == MEMBERS {
            m.settle(outcome, error.map_or(Ok(Value::Void), Err));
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
