//! tokio's signals. An event is a `watch` channel, and a notifier is a `Notify`, whose waits cost no budget.

use crate::models::common::awaiting::{is_out_of_budget, put_off};
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, LEAVE_LINE};
use crate::models::constructs::signals::{WAIT_FOR_SIGNAL, WAKE_ALL, fire, forms, line_of};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Object, Ref, Step, Value};

/// As in tokio.
pub static NOTIFIED: Choice = Choice {
    forms: &forms(&WAKE_ALL, WAIT),
    rules: &[&WAIT_FOR_SIGNAL, &POLL_NOTIFIED, &AT_NO_COST, &END_WAIT, &LEAVE_LINE],
    ..Choice::new("signals", "notified", "A wait counts from its call, and a signal wakes its waiters oldest first.")
};

/// The same, with a difference that shows only on one thread.
pub static SCATTERED: Choice = Choice {
    forms: &forms(&WAKE_SCATTERED, WAIT),
    rules: &[&WAKE_ALL, &WAKE_PICKED, &WAIT_FOR_SIGNAL, &POLL_NOTIFIED, &AT_NO_COST, &END_WAIT, &LEAVE_LINE],
    ..Choice::new("signals", "scattered", "An event makes its waiters ready in any order, and a notifier oldest first.")
};

const WAIT: Meaning = Meaning::new("wait", &WAIT_OR_WATCH).or_unawaited(&CALL_NOTIFIED);

rules! {
    /// Waits for a signal.
    WAIT_OR_WATCH = "wait-or-watch", Shared, |m, signal: Value| {
        m.input?;
        if m.kind(signal) == "notifier" {
            m.then(&AT_NO_COST, ());
        } else if is_out_of_budget(m)? {
            return put_off(m, &WAIT_OR_WATCH, signal);
        }
        m.apply(&WAIT_FOR_SIGNAL, signal)
    }

    /// Gives a future that is ready once there has been a notification since this call. The calls between two
    /// notifications share a token, at the head of the line. Mirrors `Notify::notified`.
    CALL_NOTIFIED = "call-notified", Shared, |m, signal: Value| {
        let line = line_of(m, signal)?;
        if m.kind(signal) == "event" {
            return deferred(m, &WAIT_OR_WATCH, signal);
        }
        let token = line.head(m).reference().unwrap_or_else(|| m.allocate(Object::Box(Value::Void)));
        *line.head(m) = token.into();
        deferred(m, &POLL_NOTIFIED, (signal, token))
    }

    /// At its first poll it is ready if the token has gone, and otherwise joins the line.
    POLL_NOTIFIED = "poll-notified", Shared, |m, signal: Value, token: Ref| {
        m.input?;
        if *line_of(m, signal)?.head(m) == token.into() { m.apply(&WAIT_OR_WATCH, signal) } else { Flow::DONE }
    }

    /// Makes an event's waiters ready in any order. Mirrors `BigNotify` in tokio's `sync/watch.rs`, which spreads them
    /// over eight lists at random.
    WAKE_SCATTERED = "wake-scattered", Shared, |m, signal: Value| {
        if m.kind(signal) != "event" {
            return m.apply(&WAKE_ALL, signal);
        }
        let tickets = fire(m, signal)?.clear(m).into_iter().map(Value::Ref).collect();
        wake_in_any_order(m, tickets)
    }

    /// Makes any one of the waiters that are left ready.
    WAKE_PICKED = "wake-picked", Shared, |m, tickets: Vec<Value>| {
        let mut tickets = tickets;
        let picked = tickets.remove(m.picked()?);
        picked.reference().into_iter().for_each(|ticket| m.settle(ticket, Ok(Value::Void)));
        wake_in_any_order(m, tickets)
    }
}

fn wake_in_any_order(m: &mut Machine, tickets: Vec<Value>) -> Step {
    if tickets.is_empty() { Flow::DONE } else { m.choose(tickets.len(), &WAKE_PICKED, &tickets) }
}
