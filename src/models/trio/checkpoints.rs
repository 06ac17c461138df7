//! Checkpoints: every await yields, and checks for cancellation.

use crate::models::common::awaiting::{COLLECT, suspend, wait_for};
use crate::models::common::cancelling::signal;
use crate::models::common::hooks;
use crate::models::common::scopes::is_cancelled;
use crate::models::constructs::line::was_called;
use crate::rules;
use crate::syntax::Ability;
use crate::tower::{Choice, Flow, Ref, Source};

/// Mirrors `trio.lowlevel.checkpoint`.
pub static CHECKPOINTS: Choice = Choice {
    hooks: &[
        hooks::AWAIT_FUTURE.by(&AWAIT_CHECKPOINT),
        hooks::BEFORE_TURN.by(&CHECK_FIRST),
        hooks::AWAIT_TURN.by(&YIELD_OR_WAIT),
    ],
    rules: &[&CHECK_AFTER_YIELD, &CHECK_AFTER_IO, &RAISE_CANCELLED],
    ..Choice::new("checkpoints", "every await", "Awaiting a task or I/O always yields, and checks for cancellation.")
};

rules! {
    /// Awaiting something complete is a checkpoint, unless it is a task whose error went to its nursery. A task that
    /// waits for I/O checks for cancellation as it resumes, and one that is woken by another task's success does not.
    AWAIT_CHECKPOINT = "checkpoint", Shared, |m, future: Ref| {
        m.then(&COLLECT, future);
        let was_stopped = m.may(Ability::Cancel) && m.as_task(future.into()).is_some_and(|task| m.task(task).home.is_none());
        match m.future(future).result {
            Some(Err(_)) if !was_stopped => Flow::DONE,
            Some(_) => {
                m.then(&CHECK_AFTER_YIELD, ());
                suspend(m, None)
            }
            None => {
                if m.future(future).source == Source::Io {
                    m.then(&CHECK_AFTER_IO, ());
                }
                m.listen(future);
                suspend(m, Some(future))
            }
        }
    }

    /// A task that is cancelled when it comes back from a checkpoint yields once more, and then raises.
    pub CHECK_AFTER_YIELD = "check-after-yield", Shared, |m| {
        m.input?;
        if !is_cancelled(m, m.current()) {
            return Flow::DONE;
        }
        m.then(&RAISE_CANCELLED, ());
        suspend(m, None)
    }

    /// A sleep ends by a cancellation of its own, which it does not absorb if a scope around it is cancelled too.
    /// Mirrors `trio.sleep_until`.
    CHECK_AFTER_IO = "check-after-io", Shared, |m| {
        m.input?;
        if is_cancelled(m, m.current()) { m.apply(&RAISE_CANCELLED, ()) } else { Flow::DONE }
    }

    /// A cancelled task gets a checkpoint in place of a lock or a channel. Mirrors `checkpoint_if_cancelled`.
    CHECK_FIRST = "check-first", Shared, |m| {
        if !is_cancelled(m, m.current()) {
            return Flow::DONE;
        }
        m.then(&CHECK_AFTER_YIELD, ());
        suspend(m, None)
    }

    /// A task that need not wait in line yields anyway, and keeps what it got, unless it was refused. Mirrors
    /// `cancel_shielded_checkpoint`.
    YIELD_OR_WAIT = "yield-or-wait", Shared, |m, ticket: Ref| {
        if !m.is_settled(ticket) {
            return wait_for(m, ticket);
        }
        m.then(&COLLECT, ticket);
        if was_called(m, ticket) { suspend(m, None) } else { Flow::DONE }
    }

    /// Raises the cancellation that a checkpoint found.
    RAISE_CANCELLED = "raise-cancelled", Local, |m| { Err(signal(m)?.into()) }
}
