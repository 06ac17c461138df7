//! `Event` and `Notify`, and the waiting for a `Future`.

pub mod future;
pub mod promise;

use super::line::{END_WAIT, LEAVE_LINE, Line, Tickets, served};
use super::work::await_future;
use crate::models::common::awaiting::require_task;
use crate::models::common::hooks::GIVE_SIGNAL;
use crate::models::common::traits::NATIVE_FUTURES;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, Value};
use crate::{record, rules};

/// As in asyncio, Trio and Swift.
pub static QUEUE_WAITERS: Choice = Choice {
    forms: &forms(&WAKE_ALL, Meaning::new("wait", &WAIT_FOR_SIGNAL)),
    hooks: &[GIVE_SIGNAL.by(&WAKE_ALL)],
    rules: &[&END_WAIT, &LEAVE_LINE, &TAKE_OUTCOME],
    ..Choice::new("signals", "queue", "A signal makes all its waiters ready, oldest first.")
};

record! {
    /// An event, a notifier or a future.
    pub struct Signal("an event, a notifier or a future": "event" | "notifier" | "future") {
        /// Whether it has been given, and remembers that.
        is_set: bool,
        /// A future's result.
        outcome: Option<Ref>,
        /// What the calls of `wait` since the last signal share, where they share anything.
        round: Option<Ref>,
        ..
        /// Those who wait.
        line: Line,
    }
}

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
    NEW_EVENT = "new-event", Local, |m| { Flow::give(Signal::new(m, false, None, None)) }

    /// Makes a notifier, which remembers nothing.
    NEW_NOTIFY = "new-notify", Local, |m| { Flow::give(Signal::new_as(m, "notifier", false, None, None)) }

    /// Makes every waiter ready. Mirrors `Event.set` in asyncio and Trio, and tokio's `Notify::notify_waiters`.
    pub WAKE_ALL = "wake-all", Shared, |m, signal: Value| {
        Signal::fire(m, signal)?.serve_all(m, Ok(Value::Void));
        Flow::DONE
    }

    /// Waits for a signal. An event that is set is awaited as anything complete is.
    pub WAIT_FOR_SIGNAL = "wait-for-signal", Shared, |m, signal: Signal| {
        signal.wait(m, |m, ticket| match ticket {
            Some(ticket) => signal.line().wait(m, ticket),
            None => {
                let ticket = served(m, Value::Void);
                await_future(m, ticket)
            }
        })
    }

    /// Gives the result that a future's event was set for.
    pub TAKE_OUTCOME = "take-outcome", Local, |m, outcome: Ref| {
        m.input?;
        Flow::give(m.future(outcome).result.unwrap_or(Ok(Value::Void))?)
    }
}

impl Signal {
    /// Whether it stays set.
    pub fn remembers(self, m: &Machine) -> bool {
        m.kind(self.into()) != "notifier"
    }

    /// Notes that a signal is being given, and gives its line.
    pub fn fire(m: &mut Machine, signal: Value) -> Step<Line> {
        let own: Self = m.cast(signal)?;
        if own.outcome().get(m).is_some_and(|outcome| !m.is_settled(outcome)) {
            return m.wrong("an event or a notifier", signal);
        }
        own.is_set().set(m, own.remembers(m));
        own.round().set(m, None);
        Ok(own.line())
    }

    /// Waits for it in some way, which is given a ticket in its line unless it is set.
    pub fn wait(self, m: &mut Machine, way: impl FnOnce(&mut Machine, Option<Ref>) -> Step) -> Step {
        require_task(m)?;
        match self.outcome().get(m) {
            Some(outcome) if m.has(&NATIVE_FUTURES) => {
                self.round().set(m, Some(outcome));
                return await_future(m, outcome);
            }
            outcome => outcome.into_iter().for_each(|outcome| m.then(&TAKE_OUTCOME, outcome)),
        }
        let ticket = (!self.is_set().get(m)).then(|| self.line().join(m));
        way(m, ticket)
    }
}
