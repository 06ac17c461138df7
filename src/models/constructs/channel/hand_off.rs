//! Channels that hand an item straight to a waiting receiver. Items beyond the capacity belong to waiting senders.

use super::{Channel, NEW_CHANNEL, new};
use crate::models::constructs::line::{END_WAIT, LEAVE_LINE, await_turn, served, unless_cancelled};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Value};

/// As in JavaScript and C#.
pub static HAND_OFF: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &HAND_ITEM), Meaning::new("recv", &TAKE_ITEM)],
    rules: &[&END_WAIT, &LEAVE_LINE, &END_SEND],
    ..Choice::new("channel", "hand off", "An item goes straight to the oldest waiting receiver.")
};

/// As in Trio.
pub static RENDEZVOUS: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_MEETING), Meaning::new("send", &HAND_ITEM), Meaning::new("recv", &TAKE_ITEM)],
    rules: HAND_OFF.rules,
    ..Choice::new("channel", "rendezvous", "An item goes straight to the oldest waiting receiver, and room may be 0.")
};

rules! {
    /// Makes a channel. With no room, each sender waits for a receiver. Mirrors `trio.open_memory_channel`.
    NEW_MEETING = "new-memory-channel", Local, |m, capacity: Vec<Value>| { new(m, &capacity, 0) }

    /// Gives an item to the oldest receiver, or leaves it in the channel and waits if that is over its capacity.
    /// Mirrors `MemorySendChannel.send` in Trio, and `BoundedChannelWriter.WriteAsync` in .NET.
    HAND_ITEM = "hand-item", Shared, |m, operand: Value, item: Value| {
        let channel = Channel::of(m, operand)?;
        unless_cancelled(m, |m| {
            if !channel.receivers.serve(m, item) {
                channel.push(m, item);
                if channel.senders.count(m) == 0 {
                    let ticket = channel.senders.join(m);
                    m.then(&END_SEND, &[ticket.into(), channel.senders.into(), operand]);
                    return await_turn(m, ticket);
                }
                channel.senders.add(m, -1);
            }
            let ticket = served(m, Value::Void);
            await_turn(m, ticket)
        })
    }

    /// Ends a wait for room. A sender that is cancelled takes its item back.
    END_SEND = "end-send", Shared, |m, ticket: Ref, _senders: Value, channel: Value| {
        m.settle(ticket, m.input);
        let channel = Channel::of(m, channel)?;
        forget_cancelled(m, channel);
        Ok(Flow::Pass)
    }

    /// Takes the oldest item and lets the oldest sender go, or waits to be handed one.
    TAKE_ITEM = "take-item", Shared, |m, channel: Value| {
        let channel = Channel::of(m, channel)?;
        unless_cancelled(m, |m| {
            forget_cancelled(m, channel);
            let ticket = match channel.pop(m) {
                Some(item) => {
                    channel.senders.release(m);
                    served(m, item)
                }
                None => channel.receivers.join(m),
            };
            channel.receivers.wait(m, ticket)
        })
    }
}

/// Takes out the senders whose waits were cut short, and their items.
fn forget_cancelled(m: &mut Machine, channel: Channel) {
    let tickets = channel.senders.tickets(m);
    let first = m.fields(channel.items).len() - tickets.len();
    for (place, ticket) in tickets.into_iter().enumerate().rev() {
        if m.is_settled(ticket) {
            channel.senders.remove(m, ticket);
            m.fields(channel.items).remove(first + place);
        }
    }
}
