//! Channels that only wake a waiter, which then tries again and may find that a newcomer was quicker.

use super::{Channel, NEW_CHANNEL};
use crate::models::common::awaiting::{suspend, wait_for};
use crate::models::common::tasks::need_runtime;
use crate::models::constructs::line::{Line, unless_cancelled, was_called};
use crate::models::constructs::lock::CALL_LISTENER;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Step, Value};

/// As in asyncio.
pub static WAKE_AND_RETRY: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &USE_QUEUE), Meaning::new("recv", &USE_QUEUE)],
    rules: &[&RETRY_QUEUE],
    ..Choice::new("channel", "wake and retry", "A change wakes the oldest waiter, which tries again when it runs.")
};

/// As in smol.
pub static LISTEN_AND_RETRY: Choice = Choice {
    forms: &[Meaning::new("channel", &NEW_CHANNEL), Meaning::new("send", &TRY_FIRST), Meaning::new("recv", &TRY_FIRST)],
    rules: &[&POLL_CHANNEL, &CALL_LISTENER, &DROP_LISTENER],
    ..Choice::new("channel", "listen and retry", "A waiter tries again at every poll, and wakes the next as it leaves.")
};

rules! {
    /// Sends or receives, and wakes the oldest waiter on the other side. Failing that, it joins the back of its own
    /// line. Mirrors `Queue.put` and `Queue.get` in asyncio's `queues.py`.
    USE_QUEUE = "use-queue", Shared, |m, operands: Vec<Value>| {
        let attempt = Attempt::of(m, &operands)?;
        unless_cancelled(m, |m| {
            if let Some(result) = attempt.make(m) {
                attempt.others.serve(m, Value::Void);
                return Flow::give(result);
            }
            let ticket = attempt.line.join(m);
            m.then(&RETRY_QUEUE, (ticket, attempt.line, &operands[..]));
            wait_for(m, ticket)
        })
    }

    /// A waiter that was woken tries again. One that was woken and then cancelled wakes the next in its place.
    pub RETRY_QUEUE = "retry-queue", Shared, |m, ticket: Ref, line: Ref, operands: Vec<Value>| {
        if m.input.is_ok() {
            return m.apply(&USE_QUEUE, &operands);
        }
        Line(line).remove(m, ticket);
        // It cancels its own future as it leaves, which needs the loop.
        need_runtime(m)?;
        if was_called(m, ticket) && Attempt::of(m, &operands)?.is_possible(m) {
            Line(line).serve(m, Value::Void);
        }
        Ok(Flow::Pass)
    }

    /// Sends or receives, or else listens. Mirrors `SendInner` and `RecvInner` in async-channel.
    TRY_FIRST = "try-channel", Shared, |m, operands: Vec<Value>| { unless_cancelled(m, |m| poll(m, None, &operands)) }

    /// Tries again, whatever woke the task. A listener that was called for nothing goes to the back of the line.
    POLL_CHANNEL = "poll-channel", Shared, |m, ticket: Ref, line: Ref, operands: Vec<Value>| {
        if m.input.is_ok() {
            return poll(m, Some(ticket), &operands);
        }
        Line(line).drop_listener(m, ticket, true);
        m.release(&operands);
        Ok(Flow::Pass)
    }

    /// A waiter that has succeeded drops its listener, which passes its call on to the next.
    DROP_LISTENER = "drop-listener", Shared, |m, line: Ref, ticket: Ref| {
        Line(line).drop_listener(m, ticket, true);
        Ok(Flow::Pass)
    }
}

/// A `send`, which has an item, or a `recv`.
#[derive(Clone, Copy)]
struct Attempt {
    channel: Channel,
    item: Option<Value>,
    /// Where it waits, and who waits for it.
    line: Line,
    others: Line,
}

impl Attempt {
    fn of(m: &mut Machine, operands: &[Value]) -> Step<Self> {
        let (channel, item) = (Channel::of(m, operands[0])?, operands.get(1).copied());
        let Channel { senders, receivers, .. } = channel;
        let (line, others) = if item.is_some() { (senders, receivers) } else { (receivers, senders) };
        Ok(Self { channel, item, line, others })
    }

    fn is_possible(self, m: &mut Machine) -> bool {
        if self.item.is_some() { self.channel.senders.count(m) > 0 } else { !self.channel.is_empty(m) }
    }

    fn make(self, m: &mut Machine) -> Option<Value> {
        if !self.is_possible(m) {
            return None;
        }
        self.channel.senders.add(m, if self.item.is_some() { -1 } else { 1 });
        let Some(item) = self.item else { return self.channel.pop(m) };
        self.channel.push(m, item);
        Some(Value::Void)
    }
}

fn poll(m: &mut Machine, listener: Option<Ref>, operands: &[Value]) -> Step {
    let attempt = Attempt::of(m, operands)?;
    if let Some(result) = attempt.make(m) {
        listener.into_iter().for_each(|ticket| m.then(&DROP_LISTENER, (attempt.line, ticket)));
        m.then(&CALL_LISTENER, (attempt.others, true));
        return Flow::give(result);
    }
    let ticket = match listener {
        Some(ticket) if !m.is_settled(ticket) => ticket,
        used => {
            used.into_iter().for_each(|ticket| attempt.line.remove(m, ticket));
            attempt.line.join(m)
        }
    };
    m.then(&POLL_CHANNEL, (ticket, attempt.line, operands));
    m.listen(ticket);
    suspend(m, Some(ticket))
}
