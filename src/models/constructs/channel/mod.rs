//! `Channel`, `send` and `recv`.

pub mod hand_off;
pub mod retry;

use super::line::{AT_NO_COST, Line, unless_cancelled};
use super::lock;
use crate::rules;
use crate::tower::{Flow, Machine, Object, Ref, Rule, Step, Value, fault};

rules! {
    /// Makes a channel that holds at least one item, or any number.
    pub NEW_CHANNEL = "new-channel", Local, |m, capacity: Vec<Value>| { new(m, &capacity, 1) }
}

/// The parts of a channel.
#[derive(Clone, Copy)]
pub(crate) struct Channel {
    pub items: Ref,
    /// Its head counts the room that is left.
    pub senders: Line,
    /// Its head says whether the channel has ended.
    pub receivers: Line,
    /// For runtimes whose channels have one receiving end.
    pub receiving: Line,
}

pub(crate) fn new(m: &mut Machine, capacity: &[Value], least: i64) -> Step {
    let capacity = capacity.first().map_or(Ok(i64::MAX), |&given| m.integer(given))?;
    if capacity < least {
        return fault(format!("a channel's capacity must be at least {least}, and this one is {capacity}"));
    }
    let parts = vec![
        m.allocate(Object::Record("buffer", Vec::new())).into(),
        Line::new(m, "senders", capacity.into()).into(),
        Line::new(m, "receivers", false.into()).into(),
        lock::new(m).into(),
    ];
    Flow::give(m.allocate(Object::Record("channel", parts)))
}

impl Channel {
    pub fn of(m: &mut Machine, channel: Value) -> Step<Self> {
        match m.record_of("channel", channel)?[..] {
            [Value::Ref(items), Value::Ref(senders), Value::Ref(receivers), Value::Ref(receiving)] => {
                Ok(Self { items, senders: Line(senders), receivers: Line(receivers), receiving: Line(receiving) })
            }
            _ => m.wrong("a channel", channel),
        }
    }

    pub fn is_empty(self, m: &mut Machine) -> bool {
        m.fields(self.items).is_empty()
    }

    /// No run can use up half of the room that a channel without a capacity starts with.
    pub fn is_unbounded(self, m: &mut Machine) -> bool {
        self.senders.count(m) > i64::MAX / 2
    }

    pub fn push(self, m: &mut Machine, item: Value) {
        m.fields(self.items).push(item);
    }

    pub fn pop(self, m: &mut Machine) -> Option<Value> {
        (!self.is_empty(m)).then(|| m.fields(self.items).remove(0))
    }
}

pub(crate) fn reserve(m: &mut Machine, channel: Value, item: Value, add: &'static Rule) -> Step {
    let parts = Channel::of(m, channel)?;
    unless_cancelled(m, |m| {
        m.then(add, (channel, item));
        if parts.is_unbounded(m) {
            m.then(&AT_NO_COST, ());
        }
        parts.senders.acquire(m)
    })
}
