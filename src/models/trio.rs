//! Trio 0.33.

use super::common::awaiting::{COLLECT, suspend, wait_for};
use super::common::tasks::signal;
use super::common::{self, hooks};
use super::constructs::*;
use super::dimensions::persistence::is_cancelled;
use super::dimensions::*;
use super::idioms::{exit, io, negative_delay, scope_timeout};
use crate::rules;
use crate::tower::{Choice, Flow, Language, Ref, Scheduler, Source, Timing};

/// The model of Trio.
pub fn language() -> Language {
    common::on_exn("trio").with(&[
        &eagerness::LAZY,
        &suspension::DYNAMIC,
        &extent::SCOPED,
        &destruction::AWAITED,
        &propagation::AT_SCOPE_END,
        &awareness::AWARE,
        &direction::BOTTOM_UP,
        &persistence::PERSISTENT,
        &BATCHES,
        &io::ZERO_YIELDS,
        &scope_timeout::CANCEL_SCOPE,
        &ABANDON_THE_WAIT,
        &CHECKPOINTS,
        &exit::CLOSE_THE_RUNTIME,
        &lock::OWNED,
        &channel::RENDEZVOUS,
        &signals::QUEUE_WAITERS,
        &yielding::CHECKPOINT,
        &race::NURSERY,
        &all::NURSERY,
        &group::NURSERY,
        &detach::MAIN_NURSERY,
        &shield::SCOPE,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::SLEEP_ONLY,
        &negative_delay::VALUE_ERROR,
    ])
}

/// Mirrors `unrolled_run` in `_core/_run.py`. Today that runs a batch forwards or backwards, but the docs allow any order.
pub static BATCHES: Choice = Choice {
    scheduler: Some(Scheduler { single_threaded: true, timing: Timing::BetweenBatches, ..Scheduler::POOL }),
    ..Choice::new(
        "scheduler",
        "batches",
        "One thread runs all ready tasks in any order, and timers fire between batches.",
    )
};

/// Mirrors the abort functions of `wait_task_rescheduled`.
pub static ABANDON_THE_WAIT: Choice = Choice {
    hooks: &[(&hooks::INTERRUPT, &STOP_WAITING)],
    ..Choice::new("interruption", "abandon", "A cancelled task stops waiting, and what it awaited runs on.")
};

/// Mirrors `trio.lowlevel.checkpoint`.
pub static CHECKPOINTS: Choice = Choice {
    hooks: &[
        (&hooks::AWAIT_FUTURE, &AWAIT_CHECKPOINT),
        (&hooks::BEFORE_TURN, &CHECK_FIRST),
        (&hooks::AWAIT_TURN, &YIELD_OR_WAIT),
    ],
    rules: &[&CHECK_AFTER_YIELD, &CHECK_AFTER_IO, &RAISE_CANCELLED],
    ..Choice::new("checkpoints", "every await", "Awaiting a task or I/O always yields, and checks for cancellation.")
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

    /// Awaiting something complete is a checkpoint. A task that waits for I/O checks for cancellation as it resumes,
    /// and one that is woken by another task's success does not.
    AWAIT_CHECKPOINT = "checkpoint", Shared, |m, future: Ref| {
        m.then(&COLLECT, &[future.into()]);
        match m.future(future).result {
            Some(Err(_)) => Flow::DONE,
            Some(Ok(_)) => {
                m.then(&CHECK_AFTER_YIELD, &[]);
                suspend(m, None)
            }
            None => {
                if m.future(future).source == Source::Io {
                    m.then(&CHECK_AFTER_IO, &[]);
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
        m.then(&RAISE_CANCELLED, &[]);
        suspend(m, None)
    }

    /// A sleep ends by a cancellation of its own, which it does not absorb if a scope around it is cancelled too.
    /// Mirrors `trio.sleep_until`.
    CHECK_AFTER_IO = "check-after-io", Shared, |m| {
        m.input?;
        if is_cancelled(m, m.current()) { m.apply(&RAISE_CANCELLED, &[]) } else { Flow::DONE }
    }

    /// A cancelled task gets a checkpoint in place of a lock or a channel. Mirrors `checkpoint_if_cancelled`.
    CHECK_FIRST = "check-first", Shared, |m| {
        if !is_cancelled(m, m.current()) {
            return Flow::DONE;
        }
        m.then(&CHECK_AFTER_YIELD, &[]);
        suspend(m, None)
    }

    /// A task that need not wait in line yields anyway, and keeps what it got. Mirrors `cancel_shielded_checkpoint`.
    YIELD_OR_WAIT = "yield-or-wait", Shared, |m, ticket: Ref| {
        if !m.is_settled(ticket) {
            return wait_for(m, ticket);
        }
        m.then(&COLLECT, &[ticket.into()]);
        suspend(m, None)
    }

    /// Raises the cancellation that a checkpoint found.
    RAISE_CANCELLED = "raise-cancelled", Local, |m| { Err(signal(m)?.into()) }
}
