//! Channels that hand an item straight to a waiting receiver. Items beyond the capacity belong to waiting senders.

use super::{Channel, new};
use crate::models::common::hooks::{AWAIT_VALUE, KEEP_TURN, RESOLVE};
use crate::models::constructs::line::{END_WAIT, LEAVE_LINE, await_turn, served, unless_cancelled};
use crate::models::constructs::work::future_of;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Step, Value};

/// As in JavaScript and C#.
pub static HAND_OFF: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_MEETING),
        Meaning::new("send", &HAND_ITEM).or_unawaited(&START_SEND),
        Meaning::new("recv", &TAKE_ITEM).or_unawaited(&START_RECV),
    ],
    rules: &[&END_WAIT, &LEAVE_LINE, &END_SEND],
    ..Choice::new("channel", "hand off", "An item goes straight to the oldest receiver, who is in line from the call.")
};

/// As in Trio.
pub static RENDEZVOUS: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_MEETING), Meaning::new("send", &HAND_ITEM), Meaning::new("recv", &TAKE_ITEM)],
    rules: HAND_OFF.rules,
    ..Choice::new(
        "channel",
        "rendezvous",
        "An item goes straight to the oldest receiver, who is in line from the await.",
    )
};

rules! {
    /// Makes a channel. With no room, each sender waits for a receiver. Mirrors `trio.open_memory_channel`.
    NEW_MEETING = "new-memory-channel", Local, |m, capacity: Vec<Value>| { new(m, &capacity, 0) }

    /// Gives an item to the oldest receiver, or leaves it in the channel and waits if that is over its capacity.
    /// Mirrors `MemorySendChannel.send` in Trio, and `BoundedChannelWriter.WriteAsync` in .NET.
    HAND_ITEM = "hand-item", Shared, |m, operand: Value, item: Value| {
        let channel = Channel::of(m, operand)?;
        unless_cancelled(m, |m| {
            let ticket = send(m, channel, item)?;
            if !m.is_settled(ticket) {
                m.then(&END_SEND, (ticket, channel.senders, operand));
            }
            await_turn(m, ticket)
        })
    }

    /// Sends, and gives what to await until there is room.
    START_SEND = "start-send", Shared, |m, channel: Value, item: Value| {
        let channel = Channel::of(m, channel)?;
        send(m, channel, item).and_then(|ticket| keep(m, ticket))
    }

    /// Receives, and gives what to await for the item.
    START_RECV = "start-recv", Shared, |m, channel: Value| {
        let channel = Channel::of(m, channel)?;
        receive(m, channel).and_then(|ticket| keep(m, ticket))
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
        unless_cancelled(m, |m| receive(m, channel).and_then(|ticket| channel.receivers.wait(m, ticket)))
    }
}

/// Gives the sender's ticket.
fn send(m: &mut Machine, channel: Channel, item: Value) -> Step<Ref> {
    if let Some(receiver) = channel.receivers.take_next(m) {
        m.hook(&RESOLVE, (receiver, item))?;
        return Ok(served(m, Value::Void));
    }
    channel.push(m, item);
    if channel.senders.count(m) == 0 {
        return Ok(channel.senders.join(m));
    }
    channel.senders.add(m, -1);
    Ok(served(m, Value::Void))
}

/// Gives the receiver's ticket. Where any value can be awaited that is the item itself, which may be a promise.
fn receive(m: &mut Machine, channel: Channel) -> Step<Ref> {
    forget_cancelled(m, channel);
    let Some(item) = channel.pop(m) else { return Ok(channel.receivers.join(m)) };
    channel.senders.release(m);
    if m.answers(&AWAIT_VALUE) { future_of(m, item) } else { Ok(served(m, item)) }
}

fn keep(m: &mut Machine, ticket: Ref) -> Step {
    m.answer(&KEEP_TURN).map_or(Flow::give(ticket), |rule| m.apply(rule, ticket))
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
