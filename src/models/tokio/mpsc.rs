//! tokio's `mpsc` channel. A sender waits in turn for a permit, and only then adds its item.

use crate::models::common::awaiting::{is_out_of_budget, put_off};
use crate::models::constructs::channel::{Channel, NEW_CHANNEL, reserve};
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, HAND_OVER, LEAVE_LINE, served, unless_cancelled};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Value};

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

rules! {
    /// Takes a permit for one item, or waits in turn for one. Mirrors `Sender::reserve` in tokio's `mpsc/bounded.rs`.
    RESERVE = "reserve", Shared, |m, channel: Value, item: Value| {
        m.input?;
        reserve(m, channel, item, &ADD_ITEM)
    }

    /// A bounded channel's `send` is an async function. An unbounded one's sends at the call.
    CALL_SEND = "call-send", Shared, |m, channel: Value, item: Value| {
        if !Channel::of(m, channel)?.is_unbounded(m) {
            return deferred(m, &RESERVE, (channel, item));
        }
        Channel::of(m, channel)?.senders.add(m, -1);
        m.apply(&ADD_ITEM, (channel, item))?;
        deferred(m, &AT_NO_COST, ())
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
            return put_off(m, &TAKE_END, channel);
        }
        unless_cancelled(m, |m| {
            m.then(&AWAIT_ITEM, channel);
            m.then(&AT_NO_COST, ());
            receiving.acquire(m)
        })
    }

    /// Waits until there is an item. That stays in the channel until it is taken, so a receiver that is dropped loses
    /// nothing. Mirrors `Rx::recv` in tokio's `mpsc/chan.rs`.
    AWAIT_ITEM = "await-item", Shared, |m, operand: Value| {
        m.input?;
        let channel = Channel::of(m, operand)?;
        m.then(&HAND_OVER, channel.receiving);
        m.then(&REMOVE_ITEM, operand);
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
}
