//! smol's channel, after async-channel. A waiter tries again at every poll, and may find that a newcomer was quicker.

use super::listeners::{CALL_LISTENER, DROP_LISTENER, call_all, drop_listener, listen};
use crate::models::common::hooks::RECEIVE;
use crate::models::constructs::channel::{Channel, END_IF_CLOSED, NEW_CHANNEL, RECV_NEXT};
use crate::models::constructs::line::{Line, unless_cancelled};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Step, Value};

/// As in smol.
pub static LISTEN_AND_RETRY: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_CHANNEL),
        Meaning::new("send", &SEND_OR_LISTEN),
        Meaning::new("recv", &RECEIVE_OR_LISTEN),
        Meaning::new("try-send", &TRY_SEND),
        Meaning::new("close", &CLOSE_CHANNEL),
        RECV_NEXT,
    ],
    hooks: &[RECEIVE.by(&RECEIVE_OR_LISTEN)],
    rules: &[&POLL_CHANNEL, &CALL_LISTENER, &DROP_LISTENER, &END_IF_CLOSED],
    ..Choice::new("channel", "listen and retry", "A waiter tries again at every poll, and wakes the next as it leaves.")
};

rules! {
    /// Sends, or else listens. Mirrors `SendInner`.
    SEND_OR_LISTEN = "send-or-listen", Shared, |m, channel: Channel, item: Value| {
        unless_cancelled(m, |m| poll(m, channel, Some(item), None))
    }

    /// Receives, or else listens. Mirrors `RecvInner`.
    RECEIVE_OR_LISTEN = "receive-or-listen", Shared, |m, channel: Value| {
        unless_cancelled(m, |m| poll(m, m.cast(channel)?, None, None))
    }

    /// Tries again, whatever woke the task.
    POLL_CHANNEL = "poll-channel", Shared, |m, ticket: Ref, line: Line, channel: Channel, item: Option<Value>| {
        if m.input.is_ok() {
            return poll(m, channel, item, Some(ticket));
        }
        drop_listener(m, line, ticket, true);
        m.release(&Vec::from_iter([channel.into()].into_iter().chain(item)));
        Ok(Flow::Pass)
    }

    /// Sends if there is room, whoever waits for that, and says whether it did. Mirrors `Sender::try_send`.
    TRY_SEND = "try-send", Shared, |m, channel: Channel, item: Value| {
        let (is_sent, receivers) = (channel.attempt(m, Some(item)).is_some_and(|sent| sent.is_ok()), channel.receivers(m));
        if is_sent {
            m.then(&CALL_LISTENER, (receivers, true));
        }
        Flow::give(is_sent)
    }

    /// Closes a channel, and calls every sender and then every receiver. Mirrors `Channel::close`.
    CLOSE_CHANNEL = "close-channel", Shared, |m, channel: Channel| {
        channel.is_closed().set(m, true);
        [channel.receivers(m), channel.senders(m)].into_iter().for_each(|line| call_all(m, line));
        Flow::DONE
    }
}

fn poll(m: &mut Machine, channel: Channel, item: Option<Value>, listener: Option<Ref>) -> Step {
    let (line, others) = channel.lines(m, item);
    let Some(result) = channel.attempt(m, item) else {
        return listen(m, line, listener, &POLL_CHANNEL, (channel, item));
    };
    listener.into_iter().for_each(|ticket| m.then(&DROP_LISTENER, (line, ticket, true)));
    if result.is_ok() {
        m.then(&CALL_LISTENER, (others, true));
    }
    Flow::give(result?)
}
