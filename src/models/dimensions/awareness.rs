//! Awareness: whether a task can see that it is being cancelled.

use crate::models::cancellation::dropping::CANCEL_BY_DROP;
use crate::models::common::cancelling::CANCEL_BY_ERROR;
use crate::models::common::hooks::SIGNAL;
use crate::models::common::traits::{CANCELS_BY_DROP, CANCELS_BY_ERROR};
use crate::tower::Choice;
use crate::tower::exn::{CATCH, EXCEPT};

/// As in asyncio, Trio and Swift.
pub static AWARE: Choice = Choice {
    hooks: &[SIGNAL.by(&CANCEL_BY_ERROR)],
    traits: &[&CANCELS_BY_ERROR],
    ..Choice::new("awareness", "aware", "A cancellation is an error, which the task can catch.")
};

/// As in tokio and smol.
pub static UNAWARE: Choice = Choice {
    hooks: &[SIGNAL.by(&CANCEL_BY_DROP)],
    // What a handler sees is never its own task's cancellation, but only an error that says another's was.
    replaces: &[(EXCEPT.name, &CATCH)],
    traits: &[&CANCELS_BY_DROP],
    ..Choice::new("awareness", "unaware", "A cancelled task is dropped, and none of its handlers runs.")
};
