//! asyncio's `Queue`, after `queues.py`. A change only wakes a waiter, which may find that a newcomer was quicker.

use crate::models::common::awaiting::wait_for;
use crate::models::common::hooks::RECEIVE;
use crate::models::common::tasks::need_runtime;
use crate::models::constructs::channel::{Channel, END_IF_CLOSED, NEW_CHANNEL, RECV_NEXT};
use crate::models::constructs::line::{Line, Tickets, unless_cancelled, was_called};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Step, Value};

/// As in asyncio.
pub static WAKE_AND_RETRY: Choice = Choice {
    forms: &[
        Meaning::new("channel", &NEW_CHANNEL),
        Meaning::new("send", &PUT),
        Meaning::new("recv", &GET),
        Meaning::new("try-send", &PUT_NOW),
        Meaning::new("close", &SHUT_QUEUE),
        RECV_NEXT,
    ],
    hooks: &[RECEIVE.by(&GET)],
    rules: &[&RETRY_QUEUE, &END_IF_CLOSED],
    ..Choice::new("channel", "wake and retry", "A change wakes the oldest waiter, which tries again when it runs.")
};

rules! {
    /// Adds an item and wakes the oldest receiver, or else joins the back of the senders. Mirrors `Queue.put`.
    PUT = "put", Shared, |m, queue: Channel, item: Value| { operate(m, queue, Some(item)) }

    /// Takes an item and wakes the oldest sender, or else joins the back of the receivers. Mirrors `Queue.get`.
    GET = "get", Shared, |m, queue: Value| { operate(m, m.cast(queue)?, None) }

    /// Adds an item if there is room, whoever waits for that, and says whether it did. Mirrors `Queue.put_nowait`.
    PUT_NOW = "put-now", Shared, |m, queue: Channel, item: Value| {
        Flow::give(attempt(m, queue, Some(item))?.is_some_and(|sent| sent.is_ok()))
    }

    /// A waiter that was woken tries again. One that was woken and then cancelled wakes the next in its place.
    pub RETRY_QUEUE = "retry-queue", Shared, |m, ticket: Ref, line: Line, queue: Channel, item: Option<Value>| {
        if m.input.is_ok() {
            return operate(m, queue, item);
        }
        line.remove(m, ticket);
        // It cancels its own future as it leaves, which needs the loop.
        need_runtime(m)?;
        let could = if item.is_some() { queue.room().get(m).free().get(m) > 0 } else { !queue.items().is_empty(m) };
        if could && was_called(m, ticket) {
            wake_next(m, line)?;
        }
        Ok(Flow::Pass)
    }

    /// Closes a queue, and wakes every receiver and then every sender. Mirrors `Queue.shutdown`.
    SHUT_QUEUE = "shut-queue", Shared, |m, queue: Channel| {
        queue.is_closed().set(m, true);
        for line in [queue.receivers(m), queue.senders(m)] {
            while wake_next(m, line)? {}
        }
        Flow::DONE
    }
}

fn attempt(m: &mut Machine, queue: Channel, item: Option<Value>) -> Step<Option<Result<Value, Value>>> {
    let (result, (_, others)) = (queue.attempt(m, item), queue.lines(m, item));
    if result.is_some_and(|result| result.is_ok()) {
        wake_next(m, others)?;
    }
    Ok(result)
}

/// Wakes the oldest who still waits, which needs the loop, and says whether there was one.
fn wake_next(m: &mut Machine, line: Line) -> Step<bool> {
    let is_woken = line.serve(m, Value::Void);
    if is_woken {
        need_runtime(m)?;
    }
    Ok(is_woken)
}

fn operate(m: &mut Machine, queue: Channel, item: Option<Value>) -> Step {
    unless_cancelled(m, |m| {
        if let Some(result) = attempt(m, queue, item)? {
            return Flow::give(result?);
        }
        let (line, _) = queue.lines(m, item);
        let ticket = line.join(m);
        m.then(&RETRY_QUEUE, (ticket, line, queue, item));
        wait_for(m, ticket)
    })
}
