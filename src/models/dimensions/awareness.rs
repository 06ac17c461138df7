//! Awareness: whether a task can see that it is being cancelled.

use crate::models::common::hooks::SIGNAL;
use crate::rules;
use crate::tower::exn::CATCH;
use crate::tower::{Choice, Flow, Value};

/// As in asyncio, Trio and Swift.
pub static AWARE: Choice = Choice {
    hooks: &[(&SIGNAL, &CANCEL_BY_ERROR)],
    ..Choice::new("awareness", "aware", "A cancellation is an error, which the task can catch.")
};

/// As in tokio and smol.
pub static UNAWARE: Choice = Choice {
    hooks: &[(&SIGNAL, &CANCEL_BY_DROP)],
    // What a handler sees is never its own task's cancellation, but only an error that says another's was.
    replaces: &[("except", &CATCH)],
    ..Choice::new("awareness", "unaware", "A cancelled task is dropped, and none of its handlers runs.")
};

rules! {
    /// Cancels by raising an error. Mirrors `asyncio.CancelledError`, `trio.Cancelled` and Swift's `CancellationError`.
    CANCEL_BY_ERROR = "cancel-by-error", Local, |_m| { Flow::give(Value::Cancelled) }

    /// Cancels by dropping the future. Mirrors `cancel_task` in tokio's `runtime/task/harness.rs`.
    CANCEL_BY_DROP = "cancel-by-drop", Local, |_m| { Flow::give(Value::Dropped) }
}
