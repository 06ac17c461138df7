//! A channel, as an `AsyncStream` behind a queue for its capacity.

use crate::models::common::awaiting::enter_library;
use crate::models::common::cancelling::signal;
use crate::models::common::hooks::CANCEL_RECEIVER;
use crate::models::common::scopes::is_cancelled;
use crate::models::common::timers::{self, PENDING_IO};
use crate::models::constructs::channel::{Channel, NEW_CHANNEL, closed};
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, LEAVE_LINE, Tickets, served, unless_cancelled};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Value};

/// As in Swift.
pub static STREAM: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_CHANNEL),
        Meaning::new("send", &AWAIT_ROOM),
        Meaning::new("recv", &NEXT),
        Meaning::new("try-send", &YIELD_IF_ROOM),
        Meaning::new("close", &FINISH_STREAM),
        Meaning::new("recv-next", &NEXT_FOR_LOOP),
    ],
    rules: &[&END_WAIT, &LEAVE_LINE, &AT_NO_COST, &YIELD_ITEM, &END_STREAM, &END_NEXT, &END_LOOP],
    hooks: &[CANCEL_RECEIVER.by(&END_STREAM)],
    ..Choice::new("channel", "stream", "Senders queue for room, and cancelling a receiver ends the channel for all.")
};

rules! {
    /// Takes a permit for one item, or waits in turn for one. An `AsyncStream` has no back-pressure of its own.
    AWAIT_ROOM = "await-room", Shared, |m, channel: Channel, item: Value| { channel.reserve(m, item, &YIELD_ITEM) }

    /// Gives an item to the oldest receiver, or adds it. A stream that has ended loses it, and tells the oldest receiver.
    /// If it was closed, the sender passes its permit on and fails. Mirrors `_Storage.yield` in `AsyncStreamBuffer.swift`.
    YIELD_ITEM = "yield-item", Shared, |m, channel: Channel, item: Value| {
        m.input?;
        if is_finished(m, channel) {
            m.apply(&END_STREAM, channel)?;
        } else if !channel.receivers(m).serve(m, item) {
            channel.items().push(m, item);
        }
        if !channel.is_closed().get(m) {
            return Flow::DONE;
        }
        channel.room().get(m).release(m);
        Err(closed(m).into())
    }

    /// Sends if a permit is free, and says whether it did.
    YIELD_IF_ROOM = "yield-if-room", Shared, |m, channel: Channel, item: Value| {
        let has_room = channel.try_reserve(m);
        if has_room {
            m.apply(&YIELD_ITEM, (channel, item))?;
        }
        Flow::give(has_room)
    }

    /// Takes the oldest item, or waits for one. Until it has one, the stream is I/O of the task's, which a cancellation
    /// ends. Mirrors `_Storage.next`.
    NEXT = "next-item", Shared, |m, channel: Channel| {
        if enter_library(m, &NEXT, channel)? {
            return Flow::DONE;
        }
        unless_cancelled(m, |m| {
            let (task, line) = (m.current(), channel.receivers(m));
            if is_cancelled(m, task) {
                m.apply(&END_STREAM, channel)?;
            } else {
                m.update(&PENDING_IO, task, |pending| pending.push(channel.0));
            }
            let item = channel.items().take(m, 0);
            let ticket = if let Some(item) = item { served(m, item) } else { line.join(m) };
            if item.is_none() && is_finished(m, channel) {
                m.apply(&END_STREAM, channel)?;
            }
            m.then(&END_NEXT, channel);
            line.wait(m, ticket)
        })
    }

    /// Gives back an item's permit. Where a cancellation cuts the wait short by other means, it ends the stream now.
    /// A receiver that finds the stream ended asks only then whether the channel has been closed.
    END_NEXT = "end-next", Shared, |m, channel: Channel| {
        timers::forget(m, m.current(), channel.0);
        if is_cancelled(m, m.current()) && !is_finished(m, channel) {
            m.apply(&END_STREAM, channel)?;
        }
        if m.input == Err(Value::Cancelled) && channel.is_closed().get(m) {
            return Err(closed(m).into());
        }
        m.input?;
        channel.room().get(m).release(m);
        Ok(Flow::Pass)
    }

    /// Takes the next item for a `for await`.
    NEXT_FOR_LOOP = "next-for-loop", Shared, |m, channel: Channel| {
        m.then(&END_LOOP, ());
        m.apply(&NEXT, channel)
    }

    /// Ends the loop with the stream, even if a cancellation ended that.
    END_LOOP = "end-loop", Local, |m| {
        if m.input.is_err_and(|error| error != Value::Dropped) { Flow::give(Value::Unset) } else { Ok(Flow::Pass) }
    }

    /// Closes a channel, by ending its stream.
    FINISH_STREAM = "finish-stream", Shared, |m, channel: Channel| {
        channel.is_closed().set(m, true);
        m.apply(&END_STREAM, channel)
    }

    /// Ends a stream. In Swift 6.0 only the oldest receiver hears of that, so the others may wait on. Mirrors
    /// `_Storage.finish`.
    pub END_STREAM = "end-stream", Shared, |m, channel: Value| {
        let channel: Channel = m.cast(channel)?;
        let error = if channel.is_closed().get(m) { closed(m) } else { signal(m)? };
        channel.waiting().get(m).is_finished().set(m, true);
        channel.receivers(m).take_next(m).into_iter().for_each(|ticket| m.settle(ticket, Err(error)));
        Flow::DONE
    }
}

fn is_finished(m: &mut Machine, channel: Channel) -> bool {
    channel.waiting().get(m).is_finished().get(m)
}
