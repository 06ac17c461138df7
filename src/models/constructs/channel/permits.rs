//! Channels whose senders wait in turn for a permit, and only then add their item.

use super::{Channel, NEW_CHANNEL};
use crate::models::common::awaiting::{enter_library, is_out_of_budget, put_off};
use crate::models::common::tasks::signal;
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, LEAVE_LINE, served, unless_cancelled};
use crate::models::constructs::lock::HAND_OVER;
use crate::models::constructs::work::deferred;
use crate::models::dimensions::persistence::is_cancelled;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Rule, Step, Value};

/// As in tokio.
pub static ONE_RECEIVER: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_CHANNEL),
        Meaning::new("send", &RESERVE).or_unawaited(&CALL_SEND),
        Meaning::new("recv", &TAKE_END),
    ],
    rules: &[&END_WAIT, &LEAVE_LINE, &AT_NO_COST, &ADD_ITEM, &AWAIT_ITEM, &REMOVE_ITEM, &HAND_OVER],
    ..Choice::new("channel", "one receiver", "Senders queue for room, and receivers take turns at one receiving end.")
};

/// As in Swift.
pub static STREAM: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &AWAIT_ROOM), Meaning::new("recv", &NEXT)],
    rules: &[&END_WAIT, &LEAVE_LINE, &AT_NO_COST, &YIELD_ITEM, &END_STREAM, &END_NEXT],
    ..Choice::new("channel", "stream", "Senders queue for room, and cancelling a receiver ends the channel for all.")
};

rules! {
    /// Takes a permit for one item, or waits in turn for one. Mirrors `Sender::reserve` in tokio's `mpsc/bounded.rs`.
    RESERVE = "reserve", Shared, |m, channel: Value, item: Value| {
        m.input?;
        reserve(m, channel, item, &ADD_ITEM)
    }

    /// A bounded channel's `send` is an async function. An unbounded one's sends at the call.
    CALL_SEND = "call-send", Shared, |m, channel: Value, item: Value| {
        if !Channel::of(m, channel)?.is_unbounded(m) {
            return deferred(m, &RESERVE, &[channel, item]);
        }
        Channel::of(m, channel)?.senders.add(m, -1);
        m.apply(&ADD_ITEM, &[channel, item])?;
        deferred(m, &AT_NO_COST, &[])
    }

    /// Adds an item, and wakes the receiver.
    ADD_ITEM = "add-item", Shared, |m, channel: Value, item: Value| {
        m.input?;
        let channel = Channel::of(m, channel)?;
        channel.push(m, item);
        channel.receivers.serve(m, Value::Void);
        Flow::DONE
    }

    /// Locks the one receiving end, which a program with one receiver would not need to, and so costs nothing.
    TAKE_END = "take-receiving-end", Shared, |m, channel: Value| {
        m.input?;
        let receiving = Channel::of(m, channel)?.receiving;
        if is_out_of_budget(m)? {
            return put_off(m, &TAKE_END, &[channel]);
        }
        unless_cancelled(m, |m| {
            m.then(&AWAIT_ITEM, &[channel]);
            m.then(&AT_NO_COST, &[]);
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
        channel.receivers.clear(m);
        let ticket = if channel.is_empty(m) { channel.receivers.join(m) } else { served(m, Value::Void) };
        channel.receivers.wait(m, ticket)
    }

    /// Takes the oldest item, and hands its permit to the oldest sender. A receiver that is dropped leaves its waker, so
    /// the next item polls its task for nothing. With several threads, a task may be polled for nothing anyway.
    REMOVE_ITEM = "remove-item", Shared, |m, channel: Value| {
        let channel = Channel::of(m, channel)?;
        if m.input.is_err() && channel.is_empty(m) && m.scheduler().single_threaded {
            let waker = channel.receivers.join(m);
            m.listen(waker);
        }
        m.input?;
        channel.senders.release(m);
        Flow::give(channel.pop(m).unwrap_or_default())
    }

    /// Takes a permit for one item, or waits in turn for one. An `AsyncStream` has no back-pressure of its own.
    AWAIT_ROOM = "await-room", Shared, |m, channel: Value, item: Value| { reserve(m, channel, item, &YIELD_ITEM) }

    /// Gives an item to the oldest receiver, or adds it. A stream that has ended loses it, and tells the oldest receiver.
    /// Mirrors `AsyncStream._Storage.yield` in Swift's `AsyncStreamBuffer.swift`.
    YIELD_ITEM = "yield-item", Shared, |m, operand: Value, item: Value| {
        m.input?;
        let channel = Channel::of(m, operand)?;
        if *channel.receivers.head(m) == true.into() {
            return m.apply(&END_STREAM, &[operand]);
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
        if enter_library(m, &NEXT, &[operand])? {
            return Flow::DONE;
        }
        unless_cancelled(m, |m| {
            if is_cancelled(m, task) {
                m.apply(&END_STREAM, &[operand])?;
            } else {
                m.task(task).io.extend(operand.reference());
            }
            let item = channel.pop(m);
            let ticket = match item {
                Some(item) => served(m, item),
                None => channel.receivers.join(m),
            };
            if item.is_none() && *channel.receivers.head(m) == true.into() {
                m.apply(&END_STREAM, &[operand])?;
            }
            m.then(&END_NEXT, &[operand]);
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
        m.task(task).io.retain(|&pending| operand != pending.into());
        if is_cancelled(m, task) && *channel.receivers.head(m) == false.into() {
            m.apply(&END_STREAM, &[operand])?;
        }
        m.input?;
        channel.senders.release(m);
        Ok(Flow::Pass)
    }
}

fn reserve(m: &mut Machine, channel: Value, item: Value, add: &'static Rule) -> Step {
    let parts = Channel::of(m, channel)?;
    unless_cancelled(m, |m| {
        m.then(add, &[channel, item]);
        if parts.is_unbounded(m) {
            m.then(&AT_NO_COST, &[]);
        }
        parts.senders.acquire(m)
    })
}
