//! `Channel`, `send` and `recv`.

mod hand_off;
mod permits;
mod retry;

pub use self::hand_off::{HAND_OFF, RENDEZVOUS};
pub use self::permits::{END_STREAM, ONE_RECEIVER, STREAM};
pub use self::retry::{LISTEN_AND_RETRY, RETRY_QUEUE, WAKE_AND_RETRY};
use super::line::Line;
use super::lock;
use crate::rules;
use crate::tower::{Flow, Machine, Object, Ref, Step, Value, fault};

rules! {
    /// Makes a channel that holds at least one item, or any number.
    NEW_CHANNEL = "new-channel", Local, |m, capacity: Vec<Value>| { new(m, &capacity, 1) }
}

/// The parts of a channel.
#[derive(Clone, Copy)]
struct Channel {
    items: Ref,
    /// Its head counts the room that is left.
    senders: Line,
    /// Its head says whether the channel has ended.
    receivers: Line,
    /// For runtimes whose channels have one receiving end.
    receiving: Line,
}

fn new(m: &mut Machine, capacity: &[Value], least: i64) -> Step {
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
    fn of(m: &mut Machine, channel: Value) -> Step<Self> {
        match m.record_of("channel", channel)?[..] {
            [Value::Ref(items), Value::Ref(senders), Value::Ref(receivers), Value::Ref(receiving)] => {
                Ok(Self { items, senders: Line(senders), receivers: Line(receivers), receiving: Line(receiving) })
            }
            _ => m.wrong("a channel", channel),
        }
    }

    fn is_empty(self, m: &mut Machine) -> bool {
        m.fields(self.items).is_empty()
    }

    /// No run can use up half of the room that a channel without a capacity starts with.
    fn is_unbounded(self, m: &mut Machine) -> bool {
        self.senders.count(m) > i64::MAX / 2
    }

    fn push(self, m: &mut Machine, item: Value) {
        m.fields(self.items).push(item);
    }

    fn pop(self, m: &mut Machine) -> Option<Value> {
        (!self.is_empty(m)).then(|| m.fields(self.items).remove(0))
    }
}
