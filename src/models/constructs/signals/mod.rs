//! `Event` and `Notify`. Each is a [line](super::line) whose head says whether it is set, which a `Notify` never is.

pub mod promise;

use super::line::{END_WAIT, LEAVE_LINE, Line, served};
use crate::models::common::awaiting::require_task;
use crate::models::common::hooks::AWAIT_FUTURE;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, Value};

/// As in asyncio, Trio and Swift.
pub static QUEUE_WAITERS: Choice = Choice {
    forms: &forms(&WAKE_ALL, Meaning::new("wait", &WAIT_FOR_SIGNAL)),
    rules: &[&END_WAIT, &LEAVE_LINE],
    ..Choice::new("signals", "queue", "A signal makes all its waiters ready, oldest first.")
};

/// The forms, given the rule for either signal, and the meaning of `wait`.
pub const fn forms(signal: &'static Rule, wait: Meaning) -> [Meaning; 5] {
    [
        Meaning::new("event", &NEW_EVENT),
        Meaning::new("notify", &NEW_NOTIFY),
        Meaning::new("event-set", signal),
        Meaning::new("notify-all", signal),
        wait,
    ]
}

rules! {
    /// Makes an event, which stays set once it is set.
    NEW_EVENT = "new-event", Local, |m| { Flow::give(Line::new(m, "event", false.into())) }

    /// Makes a notifier, which remembers nothing.
    NEW_NOTIFY = "new-notify", Local, |m| { Flow::give(Line::new(m, "notifier", false.into())) }

    /// Makes every waiter ready. Mirrors `Event.set` in asyncio and Trio, and tokio's `Notify::notify_waiters`.
    pub WAKE_ALL = "wake-all", Shared, |m, signal: Value| {
        fire(m, signal)?.clear(m).into_iter().for_each(|ticket| m.settle(ticket, Ok(Value::Void)));
        Flow::DONE
    }

    /// Waits for a signal. An event that is set is awaited as anything complete is.
    pub WAIT_FOR_SIGNAL = "wait-for-signal", Shared, |m, signal: Value| {
        let Some((line, ticket)) = join(m, signal)? else {
            let ticket = served(m, Value::Void);
            return m.hook(&AWAIT_FUTURE, ticket);
        };
        line.wait(m, ticket)
    }
}

pub(crate) fn line_of(m: &mut Machine, signal: Value) -> Step<Line> {
    match (m.kind(signal), signal) {
        ("event" | "notifier", Value::Ref(line)) => Ok(Line(line)),
        _ => m.wrong("an event or a notifier", signal),
    }
}

/// The line of a signal that is being given. An event remembers it.
pub fn fire(m: &mut Machine, signal: Value) -> Step<Line> {
    let line = line_of(m, signal)?;
    *line.head(m) = (m.kind(signal) == "event").into();
    Ok(line)
}

/// Joins the line of a signal, unless it is set.
pub fn join(m: &mut Machine, signal: Value) -> Step<Option<(Line, Ref)>> {
    require_task(m)?;
    let line = line_of(m, signal)?;
    Ok((*line.head(m) != true.into()).then(|| (line, line.join(m))))
}
