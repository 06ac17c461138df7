//! tokio's `mpsc` channel. A sender waits in turn for a permit, and only then adds its item. Closing the channel drops
//! its `Sender`, of which each send that is under way has a clone.

use crate::models::common::awaiting::{is_out_of_budget, put_off};
use crate::models::common::hooks::RECEIVE;
use crate::models::common::unseen::quiet_lock;
use crate::models::constructs::channel::{Channel, END_IF_CLOSED, NEW_CHANNEL, RECV_NEXT, closed};
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, HAND_OVER, LEAVE_LINE, Tickets, served, unless_cancelled};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Value};

/// As in tokio.
pub static ONE_RECEIVER: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_CHANNEL),
        Meaning::new("send", &RESERVE).or_unawaited(&CALL_SEND),
        Meaning::new("recv", &TAKE_END),
        Meaning::new("try-send", &TRY_RESERVE),
        Meaning::new("close", &DROP_SENDER),
        RECV_NEXT,
    ],
    hooks: &[RECEIVE.by(&TAKE_END)],
    rules: &[&END_WAIT, &LEAVE_LINE, &AT_NO_COST, &ADD_ITEM, &AWAIT_ITEM, &REMOVE_ITEM, &HAND_OVER, &END_IF_CLOSED],
    ..Choice::new("channel", "one receiver", "Senders queue for room, and receivers take turns at one receiving end.")
};

rules! {
    /// Takes a permit for one item, or waits in turn for one. Mirrors `Sender::reserve` in tokio's `mpsc/bounded.rs`.
    RESERVE = "reserve", Shared, |m, channel: Channel, item: Value| {
        m.input?;
        channel.reserve(m, item, &ADD_ITEM)
    }

    /// A bounded channel's `send` is an async function. An unbounded one's sends at the call.
    CALL_SEND = "call-send", Shared, |m, channel: Channel, item: Value| {
        if !(channel.is_unbounded(m) && channel.try_reserve(m)) {
            return deferred(m, &RESERVE, (channel, item));
        }
        m.apply(&ADD_ITEM, (channel, item))?;
        deferred(m, &AT_NO_COST, ())
    }

    /// Sends if a permit is free, and says whether it did. Mirrors `Sender::try_send`.
    TRY_RESERVE = "try-reserve", Shared, |m, channel: Channel, item: Value| {
        if !channel.try_reserve(m) {
            return Flow::give(false);
        }
        m.keep(Ok(true.into()));
        m.then(&ADD_ITEM, (channel, item));
        Flow::DONE
    }

    /// Adds an item, and wakes the receiver. So does a send that is dropped, if it had the last sender.
    ADD_ITEM = "add-item", Shared, |m, channel: Channel, item: Value| {
        if m.input.is_ok() {
            channel.items().push(m, item);
        }
        if m.input.is_ok() || has_ended(m, channel) {
            channel.receivers(m).serve(m, Value::Void);
        }
        m.input?;
        Flow::DONE
    }

    /// Drops the sender, and wakes the receiver if it was the last. Mirrors `impl Drop for Tx` in `mpsc/chan.rs`.
    DROP_SENDER = "drop-sender", Shared, |m, channel: Channel| {
        channel.is_closed().set(m, true);
        if has_ended(m, channel) {
            channel.receivers(m).serve(m, Value::Void);
        }
        Flow::DONE
    }

    /// Locks the one receiving end, which a program with one receiver would not need to, and so costs nothing.
    TAKE_END = "take-receiving-end", Shared, |m, channel: Value| {
        m.input?;
        let end = m.cast::<Channel>(channel)?.waiting().get(m).end().get(m);
        if is_out_of_budget(m)? {
            return put_off(m, &TAKE_END, channel);
        }
        unless_cancelled(m, |m| {
            m.then(&AWAIT_ITEM, channel);
            m.then(&AT_NO_COST, ());
            end.acquire(m)
        })
    }

    /// Waits until there is an item, or no sender. An item stays in the channel until it is taken, so a receiver that is
    /// dropped loses nothing. Mirrors `Rx::recv` in `mpsc/chan.rs`.
    AWAIT_ITEM = "await-item", Unless(quiet_lock), |m, channel: Channel| {
        m.input?;
        let (end, line) = (channel.waiting().get(m).end().get(m), channel.receivers(m));
        m.then(&HAND_OVER, end);
        m.then(&REMOVE_ITEM, channel);
        line.take_all(m);
        let must_wait = channel.items().is_empty(m) && !has_ended(m, channel);
        let ticket = if must_wait { line.join(m) } else { served(m, Value::Void) };
        line.wait(m, ticket)
    }

    /// Takes the oldest item, and hands its permit to the oldest sender. A receiver that is dropped leaves its waker, so
    /// the next item polls its task for nothing. With several threads, a task may be polled for nothing anyway.
    REMOVE_ITEM = "remove-item", Unless(quiet_lock), |m, channel: Channel| {
        if m.input.is_err() && channel.items().is_empty(m) && m.scheduler().single_threaded {
            let waker = channel.receivers(m).join(m);
            m.listen(waker);
        }
        m.input?;
        let Some(item) = channel.items().take(m, 0) else { return Err(closed(m).into()) };
        channel.room().get(m).release(m);
        Flow::give(item)
    }
}

/// Whether a channel is closed, and has no item and no send under way, each of which would have a permit.
fn has_ended(m: &mut Machine, channel: Channel) -> bool {
    channel.is_closed().get(m) && channel.room().get(m).free().get(m) == channel.capacity().get(m)
}
