//! Signals that are one promise, which all who wait share.

use super::{Signal, WAKE_ALL, forms};
use crate::models::common::hooks::GIVE_SIGNAL;
use crate::models::constructs::line::{Tickets, served};
use crate::models::constructs::work::await_given;
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Source, Value};

/// As in JavaScript.
pub static PROMISE: Choice = Choice {
    forms: &forms(&WAKE_ALL, WAIT),
    hooks: &[GIVE_SIGNAL.by(&WAKE_ALL)],
    ..Choice::new("signals", "promise", "A signal is a promise, and waiting for it is awaiting that.")
};

pub(crate) const WAIT: Meaning = Meaning::new("wait", &AWAIT_PROMISE).or_unawaited(&GIVE_PROMISE);

rules! {
    /// Awaits the promise of the next signal.
    AWAIT_PROMISE = "await-signal", Shared, |m, signal: Value| { await_given(m, &GIVE_PROMISE, signal) }

    /// Gives the promise of the next signal, or one that is fulfilled if this is an event that is set.
    GIVE_PROMISE = "promise-of-signal", Shared, |m, signal: Signal| {
        if let Some(outcome) = signal.outcome().get(m) {
            return Flow::give(outcome);
        }
        if signal.is_set().get(m) {
            return Flow::give(served(m, Value::Void));
        }
        let promise = signal.line().get(m, 0).unwrap_or_else(|| signal.line().join(m));
        m.future(promise).source = Source::Record(signal.0);
        Flow::give(promise)
    }
}
