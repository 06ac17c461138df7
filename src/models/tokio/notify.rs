//! tokio's signals. An event is a `watch` channel, and a notifier is a `Notify`, whose waits cost no budget.

use crate::models::common::awaiting::{is_out_of_budget, put_off};
use crate::models::common::hooks::GIVE_SIGNAL;
use crate::models::constructs::line::{AT_NO_COST, END_WAIT, LEAVE_LINE};
use crate::models::constructs::signals::{Signal, TAKE_OUTCOME, WAIT_FOR_SIGNAL, WAKE_ALL, forms};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Object, Ref, Step, Value};

/// As in tokio.
pub static NOTIFIED: Choice = Choice {
    forms: &forms(&WAKE_ALL, WAIT),
    hooks: &[GIVE_SIGNAL.by(&WAKE_ALL)],
    rules: &[&WAIT_FOR_SIGNAL, &POLL_NOTIFIED, &AT_NO_COST, &END_WAIT, &LEAVE_LINE, &TAKE_OUTCOME],
    ..Choice::new("signals", "notified", "A wait counts from its call, and a signal wakes its waiters oldest first.")
};

/// The same, with a difference that shows only on one thread.
pub static SCATTERED: Choice = Choice {
    forms: &forms(&WAKE_SCATTERED, WAIT),
    hooks: &[GIVE_SIGNAL.by(&WAKE_SCATTERED)],
    rules: &[
        &WAKE_ALL,
        &WAKE_PICKED,
        &WAIT_FOR_SIGNAL,
        &POLL_NOTIFIED,
        &AT_NO_COST,
        &END_WAIT,
        &LEAVE_LINE,
        &TAKE_OUTCOME,
    ],
    ..Choice::new("signals", "scattered", "An event makes its waiters ready in any order, and a notifier oldest first.")
};

const WAIT: Meaning = Meaning::new("wait", &WAIT_OR_WATCH).or_unawaited(&CALL_NOTIFIED);

rules! {
    /// Waits for a signal.
    WAIT_OR_WATCH = "wait-or-watch", Shared, |m, signal: Signal| {
        m.input?;
        if !signal.remembers(m) {
            m.then(&AT_NO_COST, ());
        } else if is_out_of_budget(m)? {
            return put_off(m, &WAIT_OR_WATCH, signal);
        }
        m.apply(&WAIT_FOR_SIGNAL, signal)
    }

    /// Gives a future that is ready once there has been a notification since this call. The calls between two
    /// notifications share a token. Mirrors `Notify::notified`.
    CALL_NOTIFIED = "call-notified", Shared, |m, signal: Signal| {
        if signal.remembers(m) {
            return deferred(m, &WAIT_OR_WATCH, signal);
        }
        let token = signal.round().get(m).unwrap_or_else(|| m.allocate(Object::Box(Value::Void)));
        signal.round().set(m, Some(token));
        deferred(m, &POLL_NOTIFIED, (signal, token))
    }

    /// At its first poll it is ready if the token has gone, and otherwise joins the line.
    POLL_NOTIFIED = "poll-notified", Shared, |m, signal: Signal, token: Ref| {
        m.input?;
        if signal.round().get(m) == Some(token) { m.apply(&WAIT_OR_WATCH, signal) } else { Flow::DONE }
    }

    /// Makes an event's waiters ready in any order. Mirrors `BigNotify` in tokio's `sync/watch.rs`, which spreads them
    /// over eight lists at random.
    WAKE_SCATTERED = "wake-scattered", Shared, |m, signal: Value| {
        if m.kind(signal) == "notifier" {
            return m.apply(&WAKE_ALL, signal);
        }
        let tickets = Signal::fire(m, signal)?.take_all(m);
        wake_in_any_order(m, tickets)
    }

    /// Makes any one of the waiters that are left ready.
    WAKE_PICKED = "wake-picked", Shared, |m, tickets: Vec<Ref>| {
        let mut tickets = tickets;
        let picked = tickets.remove(m.picked()?);
        m.settle(picked, Ok(Value::Void));
        wake_in_any_order(m, tickets)
    }
}

fn wake_in_any_order(m: &mut Machine, tickets: Vec<Ref>) -> Step {
    if tickets.is_empty() { Flow::DONE } else { m.choose(tickets.len(), &WAKE_PICKED, &tickets) }
}
