//! Channels whose senders wait in turn for a permit, and only then add their item.

use super::{Channel, NEW_CHANNEL};
use crate::models::common::tasks::signal;
use crate::models::constructs::line::{END_WAIT, LEAVE_LINE, served, unless_cancelled};
use crate::models::constructs::lock::HAND_OVER;
use crate::models::dimensions::persistence::is_cancelled;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, Value};

/// As in tokio.
pub static ONE_RECEIVER: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &RESERVE), Meaning::new("recv", &TAKE_END)],
    rules: &[&END_WAIT, &LEAVE_LINE, &ADD_ITEM, &AWAIT_ITEM, &REMOVE_ITEM, &HAND_OVER],
    ..Choice::new("channel", "one receiver", "Senders queue for room, and receivers take turns at one receiving end.")
};

/// As in Swift.
pub static STREAM: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &AWAIT_ROOM), Meaning::new("recv", &NEXT)],
    rules: &[&END_WAIT, &LEAVE_LINE, &YIELD_ITEM, &END_NEXT],
    ..Choice::new("channel", "stream", "Senders queue for room, and cancelling a receiver ends the channel for all.")
};

rules! {
    /// Takes a permit for one item, or waits in turn for one. Mirrors `Sender::reserve` in tokio's `mpsc/bounded.rs`.
    RESERVE = "reserve", Shared, |m, channel: Value, item: Value| { reserve(m, channel, item, &ADD_ITEM) }

    /// Adds an item, and wakes the receiver.
    ADD_ITEM = "add-item", Shared, |m, channel: Value, item: Value| {
        m.input?;
        let channel = Channel::of(m, channel)?;
        channel.push(m, item);
        channel.receivers.serve(m, Value::Void);
        Flow::DONE
    }

    /// Locks the one receiving end.
    TAKE_END = "take-receiving-end", Shared, |m, channel: Value| {
        let receiving = Channel::of(m, channel)?.receiving;
        unless_cancelled(m, |m| {
            m.then(&AWAIT_ITEM, &[channel]);
            receiving.acquire(m)
        })
    }

    /// Waits until there is an item. That stays in the channel until it is taken, so a receiver that is dropped loses
    /// nothing. Mirrors `Rx::recv` in tokio's `mpsc/chan.rs`.
    AWAIT_ITEM = "await-item", Shared, |m, operand: Value| {
        m.input?;
        let channel = Channel::of(m, operand)?;
        m.then(&HAND_OVER, &[channel.receiving.into()]);
        m.then(&REMOVE_ITEM, &[operand]);
        let ticket = if channel.is_empty(m) { channel.receivers.join(m) } else { served(m, Value::Void) };
        channel.receivers.wait(m, ticket)
    }

    /// Takes the oldest item, and hands its permit to the oldest sender.
    REMOVE_ITEM = "remove-item", Shared, |m, channel: Value| {
        m.input?;
        let channel = Channel::of(m, channel)?;
        channel.senders.release(m);
        Flow::give(channel.pop(m).unwrap_or_default())
    }

    /// Takes a permit for one item, or waits in turn for one. An `AsyncStream` has no back-pressure of its own.
    AWAIT_ROOM = "await-room", Shared, |m, channel: Value, item: Value| { reserve(m, channel, item, &YIELD_ITEM) }

    /// Gives an item to the oldest receiver, or adds it. A stream that has ended loses it. Mirrors
    /// `AsyncStream._Storage.yield` in Swift's `AsyncStreamBuffer.swift`.
    YIELD_ITEM = "yield-item", Shared, |m, channel: Value, item: Value| {
        m.input?;
        let channel = Channel::of(m, channel)?;
        if *channel.receivers.head(m) == false.into() && !channel.receivers.serve(m, item) {
            channel.push(m, item);
        }
        Flow::DONE
    }

    /// Takes the oldest item, or waits for one until the task is cancelled. Mirrors `AsyncStream._Storage.next`.
    NEXT = "next-item", Shared, |m, operand: Value| {
        let (channel, task) = (Channel::of(m, operand)?, m.current());
        unless_cancelled(m, |m| {
            let ticket = match channel.pop(m) {
                Some(item) => served(m, item),
                None => channel.receivers.join(m),
            };
            if is_cancelled(m, task) || *channel.receivers.head(m) == true.into() {
                end_stream(m, channel)?;
            }
            m.task(task).io.push(ticket);
            m.then(&END_NEXT, &[operand, ticket.into()]);
            channel.receivers.wait(m, ticket)
        })
    }

    /// Gives back an item's permit. A receiver that was cancelled ends the stream.
    END_NEXT = "end-next", Shared, |m, channel: Value, ticket: Ref| {
        let (channel, task) = (Channel::of(m, channel)?, m.current());
        m.task(task).io.retain(|&pending| pending != ticket);
        if is_cancelled(m, task) {
            end_stream(m, channel)?;
        }
        m.input?;
        channel.senders.release(m);
        Ok(Flow::Pass)
    }
}

fn reserve(m: &mut Machine, channel: Value, item: Value, add: &'static Rule) -> Step {
    let senders = Channel::of(m, channel)?.senders;
    unless_cancelled(m, |m| {
        m.then(add, &[channel, item]);
        senders.acquire(m)
    })
}

fn end_stream(m: &mut Machine, channel: Channel) -> Step<()> {
    let signal = signal(m)?;
    *channel.receivers.head(m) = true.into();
    channel.receivers.clear(m).into_iter().for_each(|ticket| m.settle(ticket, Err(signal)));
    Ok(())
}
