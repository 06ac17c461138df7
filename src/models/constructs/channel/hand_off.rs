//! Channels that hand an item straight to a waiting receiver. Items beyond the capacity belong to waiting senders.

use super::{Channel, END_IF_CLOSED, RECV_NEXT, closed, new};
use crate::models::cancellation::tokens::{Token, start_with};
use crate::models::common::hooks::{AWAIT_VALUE, KEEP_TURN, RECEIVE, RESOLVE};
use crate::models::common::tasks::reject;
use crate::models::constructs::line::{END_WAIT, LEAVE_LINE, Tickets, await_turn, served, unless_cancelled};
use crate::models::constructs::work::future_of;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Source, Step, Value};

/// As in JavaScript.
pub static HAND_OFF: Choice = Choice {
    forms: &forms(SEND_AT_CALL, RECV_AT_CALL, RECV_NEXT),
    hooks: &[RECEIVE.by(&TAKE_ITEM)],
    rules: &[&END_WAIT, &LEAVE_LINE, &END_SEND, &END_IF_CLOSED],
    ..Choice::new("channel", "hand off", "An item goes straight to the oldest receiver, who is in line from the call.")
};

/// As in Trio.
pub static RENDEZVOUS: Choice = Choice {
    forms: &forms(SEND, RECV, RECV_NEXT),
    hooks: HAND_OFF.hooks,
    rules: HAND_OFF.rules,
    ..Choice::new(
        "channel",
        "rendezvous",
        "An item goes straight to the oldest receiver, who is in line from the await.",
    )
};

const SEND: Meaning = Meaning::new("send", &HAND_ITEM);
const RECV: Meaning = Meaning::new("recv", &TAKE_ITEM);
pub(super) const SEND_AT_CALL: Meaning = SEND.or_unawaited(&START_SEND);
pub(super) const RECV_AT_CALL: Meaning = RECV.or_unawaited(&START_RECV);

pub(super) const fn forms(send: Meaning, recv: Meaning, next: Meaning) -> [Meaning; 6] {
    let (try_send, close) = (Meaning::new("try-send", &OFFER_ITEM), Meaning::new("close", &FAIL_WAITERS));
    [Meaning::new("channel", &NEW_MEETING), send, recv, try_send, close, next]
}

rules! {
    /// Makes a channel. With no room, each sender waits for a receiver. Mirrors `trio.open_memory_channel`.
    NEW_MEETING = "new-memory-channel", Local, |m, capacity: Vec<i64>| { new(m, &capacity, 0) }

    /// Gives an item to the oldest receiver, or leaves it in the channel and waits if that is over its capacity.
    /// Mirrors `MemorySendChannel.send` in Trio, and `BoundedChannelWriter.WriteAsync` in .NET.
    HAND_ITEM = "hand-item", Shared, |m, channel: Channel, item: Value| {
        unless_cancelled(m, |m| {
            let (ticket, room) = (send(m, channel, item)?, channel.room().get(m));
            if !m.is_settled(ticket) {
                m.then(&END_SEND, (ticket, room, channel));
            }
            await_turn(m, ticket)
        })
    }

    /// Sends, and gives what to await until there is room.
    START_SEND = "start-send", Shared, |m, channel: Channel, item: Value| {
        send(m, channel, item).and_then(|ticket| keep(m, ticket))
    }

    /// Sends if that needs no wait, and says whether it did. Mirrors `send_nowait` and `TryWrite`.
    OFFER_ITEM = "offer-item", Shared, |m, channel: Channel, item: Value| { Flow::give(offer(m, channel, item)?) }

    /// Ends a wait for room. A sender that is cancelled takes its item back.
    pub(super) END_SEND = "end-send", Shared, |m, ticket: Ref, _room: Ref, channel: Channel| {
        m.settle(ticket, m.input);
        forget_cancelled(m, channel);
        Ok(Flow::Pass)
    }

    /// Takes the oldest item and lets the oldest sender go, or waits to be handed one.
    TAKE_ITEM = "take-item", Shared, |m, channel: Value| {
        let channel: Channel = m.cast(channel)?;
        unless_cancelled(m, |m| receive(m, channel).and_then(|ticket| channel.receivers(m).wait(m, ticket)))
    }

    /// Receives, and gives what to await for the item.
    START_RECV = "start-recv", Shared, |m, channel: Channel| { receive(m, channel).and_then(|ticket| keep(m, ticket)) }

    /// Closes a channel, and fails all who wait. Mirrors `MemorySendChannel.close` and `ChannelWriter.TryComplete`.
    FAIL_WAITERS = "fail-waiters", Shared, |m, channel: Channel| {
        channel.is_closed().set(m, true);
        let error = closed(m);
        for ticket in [channel.receivers(m).take_all(m), channel.senders(m).all(m)].concat() {
            reject(m, ticket, error)?;
        }
        forget_cancelled(m, channel);
        channel.watchers(m).serve_all(m, Ok(false.into()));
        Flow::DONE
    }
}

fn offer(m: &mut Machine, channel: Channel, item: Value) -> Step<bool> {
    if let Some(receiver) = channel.receivers(m).take_next(m) {
        return m.hook(&RESOLVE, (receiver, item)).map(|_| true);
    }
    let fits = channel.try_reserve(m);
    if fits {
        add(m, channel, item);
    }
    Ok(fits)
}

fn add(m: &mut Machine, channel: Channel, item: Value) {
    channel.items().push(m, item);
    channel.watchers(m).serve_all(m, Ok(true.into()));
}

/// Gives the sender's ticket.
fn send(m: &mut Machine, channel: Channel, item: Value) -> Step<Ref> {
    let token = Token::of_turn(m);
    start_with(m, token, |m| {
        if offer(m, channel, item)? {
            return Ok(served(m, Value::Void));
        }
        if channel.is_closed().get(m) {
            return refused(m);
        }
        add(m, channel, item);
        Ok(channel.senders(m).join(m))
    })
}

/// Gives the receiver's ticket. Where any value can be awaited that is the item itself, which may be a promise.
fn receive(m: &mut Machine, channel: Channel) -> Step<Ref> {
    let token = Token::of_turn(m);
    start_with(m, token, |m| match take(m, channel) {
        Some(item) if m.answers(&AWAIT_VALUE) => future_of(m, item),
        Some(item) => Ok(served(m, item)),
        None if channel.is_closed().get(m) => refused(m),
        None => Ok(channel.receivers(m).join(m)),
    })
}

pub(super) fn has_item(m: &mut Machine, channel: Channel) -> bool {
    forget_cancelled(m, channel);
    !channel.items().is_empty(m)
}

/// Takes the oldest item, and lets the oldest sender go.
pub(super) fn take(m: &mut Machine, channel: Channel) -> Option<Value> {
    forget_cancelled(m, channel);
    channel.items().take(m, 0).inspect(|_| channel.room().get(m).release(m))
}

/// A ticket for one who finds the channel closed.
fn refused(m: &mut Machine) -> Step<Ref> {
    let (ticket, error) = (m.new_future(Source::Turn), closed(m));
    reject(m, ticket, error).map(|()| ticket)
}

fn keep(m: &mut Machine, ticket: Ref) -> Step {
    m.try_hook(&KEEP_TURN, ticket).unwrap_or(Flow::give(ticket))
}

/// Takes out the senders whose waits were cut short, and their items.
fn forget_cancelled(m: &mut Machine, channel: Channel) {
    let senders = channel.senders(m);
    let first = channel.items().len(m) - senders.len(m);
    for (place, ticket) in senders.all(m).into_iter().enumerate().rev() {
        if m.is_settled(ticket) {
            senders.take(m, place);
            channel.items().take(m, first + place);
        }
    }
}
