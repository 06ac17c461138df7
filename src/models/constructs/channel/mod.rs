//! `Channel`, and what is the same about it in every runtime.

pub mod hand_off;
pub mod read_all;

use super::line::{AT_NO_COST, Line, Permits, unless_cancelled};
use crate::models::common::hooks::RECEIVE;
use crate::models::common::tasks::error_named;
use crate::tower::{Flow, Machine, Meaning, Rest, Rule, Step, Value, fault};
use crate::{record, rules};

record! {
    /// A channel.
    pub struct Channel("a channel": "channel") {
        /// How many items it can hold.
        capacity: i64,
        /// The room that is left, and those who wait for it.
        room: Permits,
        /// Those who wait for an item.
        waiting: Receivers,
        /// Whether the program has closed it.
        is_closed: bool,
        ..
        /// Its items, oldest first.
        items: Rest<Value>,
    }
}

record! {
    /// Those who wait for a channel's items.
    pub struct Receivers("receivers": "receivers") {
        /// The lock on the receiving end, where a channel has only one.
        end: Permits,
        /// Whether no item will reach them any more, where more than closing can bring that about.
        is_finished: bool,
        ..
        /// Their line.
        line: Line,
    }
}

/// The capacity of a channel that was given none.
const UNBOUNDED: i64 = i64::MAX;
const CLOSED: &str = "closed";

/// A round of `async for`, as a `recv` that ends the loop if the channel is closed. It leads to [`END_IF_CLOSED`].
pub const RECV_NEXT: Meaning = Meaning::new("recv-next", &RECEIVE_NEXT);

rules! {
    /// Makes a channel that holds at least one item, or any number.
    pub NEW_CHANNEL = "new-channel", Local, |m, capacity: Vec<i64>| { new(m, &capacity, 1) }

    /// Receives the next item for a loop.
    RECEIVE_NEXT = "receive-next", Shared, |m, channel: Value| {
        m.then(&END_IF_CLOSED, ());
        m.hook(&RECEIVE, channel)
    }

    /// Ends a loop over a channel that is closed and empty.
    pub END_IF_CLOSED = "end-if-closed", Local, |m| {
        if m.input.is_err_and(|error| m.text(error) == Some(CLOSED)) { Flow::give(Value::Unset) } else { Ok(Flow::Pass) }
    }
}

fn new(m: &mut Machine, capacity: &[i64], least: i64) -> Step {
    let capacity = capacity.first().copied().unwrap_or(UNBOUNDED);
    if capacity < least {
        return fault(format!("a channel's capacity must be at least {least}, and this one is {capacity}"));
    }
    let (room, end) = (Permits::new_as(m, "senders", capacity), Permits::new_as(m, "lock", 1));
    let waiting = Receivers::new(m, end, false);
    Flow::give(Channel::new(m, capacity, room, waiting, false))
}

/// The error of using a channel that is closed.
pub fn closed(m: &mut Machine) -> Value {
    error_named(m, CLOSED)
}

impl Channel {
    /// Whether it was given no capacity.
    pub fn is_unbounded(self, m: &mut Machine) -> bool {
        self.capacity().get(m) == UNBOUNDED
    }

    /// The line of those who wait for room.
    pub fn senders(self, m: &mut Machine) -> Line {
        self.room().get(m).line()
    }

    /// The line of those who wait for an item.
    pub fn receivers(self, m: &mut Machine) -> Line {
        self.waiting().get(m).line()
    }

    /// The line of those who wait only to be told of an item, where the receiving end has no lock to wait for.
    pub fn watchers(self, m: &mut Machine) -> Line {
        self.waiting().get(m).end().get(m).line()
    }

    /// Takes room for an item if it is open and has any, and says whether it could.
    pub fn try_reserve(self, m: &mut Machine) -> bool {
        !self.is_closed().get(m) && self.room().get(m).try_acquire(m)
    }

    /// Waits in turn for room, unless it is closed, and then applies a rule to it and the item.
    pub fn reserve(self, m: &mut Machine, item: Value, add: &'static Rule) -> Step {
        unless_cancelled(m, |m| {
            if self.is_closed().get(m) {
                return Err(closed(m).into());
            }
            m.then(add, (self, item));
            if self.is_unbounded(m) {
                m.then(&AT_NO_COST, ());
            }
            self.room().get(m).acquire(m)
        })
    }

    /// Sends an item, or with none receives one, if that can be done at once. It wakes nobody.
    pub fn attempt(self, m: &mut Machine, item: Option<Value>) -> Option<Result<Value, Value>> {
        let done = match item {
            Some(item) => self.try_reserve(m).then(|| self.items().push(m, item)).map(|()| Value::Void),
            None => self.items().take(m, 0).inspect(|_| _ = self.room().get(m).free().add(m, 1)),
        };
        done.map(Ok).or_else(|| self.is_closed().get(m).then(|| Err(closed(m))))
    }

    /// The line in which one waits who sends an item, or with none receives, and the line of those who wait for them.
    pub fn lines(self, m: &mut Machine, item: Option<Value>) -> (Line, Line) {
        let (senders, receivers) = (self.senders(m), self.receivers(m));
        if item.is_some() { (senders, receivers) } else { (receivers, senders) }
    }
}
