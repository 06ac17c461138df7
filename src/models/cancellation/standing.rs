//! Trio's protocol: a cancellation stands, and cuts short every wait that is under it, now or later.

use crate::models::common::awaiting::park;
use crate::models::common::cancelling::{interrupt, signal};
use crate::models::common::hooks;
use crate::models::common::scopes::is_cancelled;
use crate::models::common::traits::ABANDONS_WAITS;
use crate::rules;
use crate::tower::{Choice, Flow, Ref, Source};

/// Mirrors the abort functions of `wait_task_rescheduled`.
pub static ABANDON_THE_WAIT: Choice = Choice {
    hooks: &[hooks::INTERRUPT.by(&STOP_WAITING)],
    traits: &[&ABANDONS_WAITS],
    ..Choice::new("interruption", "abandon", "A cancelled task stops waiting, and what it awaited runs on.")
};

rules! {
    /// Makes a task that waits for I/O or a task ready, with the cancellation raised.
    STOP_WAITING = "stop-waiting", Shared, |m, task: Ref| {
        let Some(awaited) = m.task(task).waiting_on.and_then(|on| m.as_future(on.into())) else { return Flow::give(false) };
        let signal = signal(m)?;
        m.wake_with(task, signal);
        if m.future(awaited).source == Source::Turn {
            m.settle(awaited, Err(signal));
        }
        Flow::give(true)
    }

    /// Suspends a task. If it is cancelled, the wait is cut short at once. Mirrors the handling of
    /// `WaitTaskRescheduled` in Trio's `unrolled_run`.
    pub CANCEL_AGAIN = "suspend-and-cancel-again", Shared, |m, on: Option<Ref>| {
        let task = m.current();
        park(m, on)?;
        if is_cancelled(m, task) {
            interrupt(m, task)?;
        }
        Ok(Flow::Continue)
    }
}
