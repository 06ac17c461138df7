//! Persistence: whether a cancellation is raised once, or stands.

use crate::models::cancellation::forwarding::{END_CANCELLED, PASS_MARK_ON, RAISE_ONCE, UNCANCEL};
use crate::models::cancellation::standing::CANCEL_AGAIN;
use crate::models::common::hooks::{PAUSE, REMEMBER, RETURN_MARKED, TAKE_BACK};
use crate::models::common::needs;
use crate::models::common::traits::CANCELLATION_STANDS;
use crate::tower::Choice;

/// As in asyncio.
pub static TRANSIENT: Choice = Choice {
    hooks: &[
        REMEMBER.by(&RAISE_ONCE),
        TAKE_BACK.by(&UNCANCEL),
        PAUSE.by(&PASS_MARK_ON),
        RETURN_MARKED.by(&END_CANCELLED),
    ],
    needs: &[needs::INTERRUPTION],
    ..Choice::new("persistence", "transient", "One request raises once, so a task that catches it can await again.")
};

/// As in Trio and Swift.
pub static PERSISTENT: Choice = Choice {
    hooks: &[PAUSE.by(&CANCEL_AGAIN)],
    needs: &[needs::INTERRUPTION],
    traits: &[&CANCELLATION_STANDS],
    ..Choice::new("persistence", "persistent", "What is cancelled stays cancelled, so every later wait fails too.")
};
