//! A channel, as an `AsyncStream` behind a queue for its capacity.

use crate::models::common::awaiting::enter_library;
use crate::models::common::cancelling::signal;
use crate::models::common::hooks::CANCEL_RECEIVER;
use crate::models::common::scopes::is_cancelled;
use crate::models::common::timers::{self, PENDING_IO};
use crate::models::constructs::channel::{Channel, NEW_CHANNEL, reserve};
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, LEAVE_LINE, served, unless_cancelled};
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Value};

/// As in Swift.
pub static STREAM: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &AWAIT_ROOM), Meaning::new("recv", &NEXT)],
    rules: &[&END_WAIT, &LEAVE_LINE, &AT_NO_COST, &YIELD_ITEM, &END_STREAM, &END_NEXT],
    hooks: &[CANCEL_RECEIVER.by(&END_STREAM)],
    ..Choice::new("channel", "stream", "Senders queue for room, and cancelling a receiver ends the channel for all.")
};

rules! {
    /// Takes a permit for one item, or waits in turn for one. An `AsyncStream` has no back-pressure of its own.
    AWAIT_ROOM = "await-room", Shared, |m, channel: Value, item: Value| { reserve(m, channel, item, &YIELD_ITEM) }

    /// Gives an item to the oldest receiver, or adds it. A stream that has ended loses it, and tells the oldest receiver.
    /// Mirrors `AsyncStream._Storage.yield` in Swift's `AsyncStreamBuffer.swift`.
    YIELD_ITEM = "yield-item", Shared, |m, operand: Value, item: Value| {
        m.input?;
        let channel = Channel::of(m, operand)?;
        if *channel.receivers.head(m) == true.into() {
            return m.apply(&END_STREAM, operand);
        }
        if !channel.receivers.serve(m, item) {
            channel.push(m, item);
        }
        Flow::DONE
    }

    /// Takes the oldest item, or waits for one. Until it has one, the stream is I/O of the task's, which a cancellation
    /// ends. Mirrors `AsyncStream._Storage.next`.
    NEXT = "next-item", Shared, |m, operand: Value| {
        let (channel, task) = (Channel::of(m, operand)?, m.current());
        if enter_library(m, &NEXT, operand)? {
            return Flow::DONE;
        }
        unless_cancelled(m, |m| {
            if is_cancelled(m, task) {
                m.apply(&END_STREAM, operand)?;
            } else {
                m.update(&PENDING_IO, task, |pending| pending.extend(operand.reference()));
            }
            let item = channel.pop(m);
            let ticket = match item {
                Some(item) => served(m, item),
                None => channel.receivers.join(m),
            };
            if item.is_none() && *channel.receivers.head(m) == true.into() {
                m.apply(&END_STREAM, operand)?;
            }
            m.then(&END_NEXT, operand);
            channel.receivers.wait(m, ticket)
        })
    }

    /// Ends a stream. In Swift 6.0 only the oldest receiver hears of that, so the one that was cancelled may wait on.
    /// Mirrors `AsyncStream._Storage.finish`.
    pub END_STREAM = "end-stream", Shared, |m, channel: Value| {
        let (receivers, signal) = (Channel::of(m, channel)?.receivers, signal(m)?);
        *receivers.head(m) = true.into();
        receivers.take_next(m).into_iter().for_each(|ticket| m.settle(ticket, Err(signal)));
        Flow::DONE
    }

    /// Gives back an item's permit. Where a cancellation cuts the wait short by other means, it ends the stream now.
    END_NEXT = "end-next", Shared, |m, operand: Value| {
        let (channel, task) = (Channel::of(m, operand)?, m.current());
        timers::forget(m, task, m.cast(operand)?);
        if is_cancelled(m, task) && *channel.receivers.head(m) == false.into() {
            m.apply(&END_STREAM, operand)?;
        }
        m.input?;
        channel.senders.release(m);
        Ok(Flow::Pass)
    }
}
