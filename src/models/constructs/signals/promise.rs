//! Signals that are one promise, which all who wait share.

use super::{WAKE_ALL, forms, line_of};
use crate::models::constructs::line::served;
use crate::models::constructs::work::await_given;
use crate::rules;
use crate::tower::{Choice, Flow, Meaning, Source, Value};

/// As in JavaScript.
pub static PROMISE: Choice = Choice {
    forms: &forms(&WAKE_ALL, WAIT),
    ..Choice::new("signals", "promise", "A signal is a promise, and waiting for it is awaiting that.")
};

pub(crate) const WAIT: Meaning = Meaning::new("wait", &AWAIT_PROMISE).or_unawaited(&GIVE_PROMISE);

rules! {
    /// Awaits the promise of the next signal.
    AWAIT_PROMISE = "await-signal", Shared, |m, signal: Value| { await_given(m, &GIVE_PROMISE, signal) }

    /// Gives the promise of the next signal, or one that is fulfilled if this is an event that is set.
    GIVE_PROMISE = "promise-of-signal", Shared, |m, signal: Value| {
        let line = line_of(m, signal)?;
        if *line.head(m) == true.into() {
            return Flow::give(served(m, Value::Void));
        }
        let promise = line.first(m).unwrap_or_else(|| line.join(m));
        m.future(promise).source = Source::Record(line.0);
        Flow::give(promise)
    }
}
