//! Direction: who hears of a cancellation first, a task or the work under it.

use crate::models::cancellation::dropping::MARK_THE_TASK;
use crate::models::cancellation::flagging::FLAG_THE_TREE;
use crate::models::common::cancelling::{CANCEL_EVERY_WAIT, CANCEL_THE_WAIT};
use crate::models::common::hooks::{CANCEL, CANCEL_SCOPE};
use crate::models::common::needs;
use crate::models::common::traits::FLAGS_DESCENDANTS;
use crate::tower::Choice;

/// As in asyncio and Trio.
pub static BOTTOM_UP: Choice = Choice {
    hooks: &[CANCEL.by(&CANCEL_THE_WAIT), CANCEL_SCOPE.by(&CANCEL_EVERY_WAIT)],
    needs: &[needs::AWARENESS, needs::PERSISTENCE],
    ..Choice::new(
        "direction",
        "bottom-up",
        "A cancellation is raised at the innermost wait, and travels up from there.",
    )
};

/// As in tokio and smol.
pub static TOP_DOWN: Choice = Choice {
    hooks: &[CANCEL.by(&MARK_THE_TASK)],
    needs: &[needs::AWARENESS],
    ..Choice::new("direction", "top-down", "A cancellation stops the task itself, which then lets go of its work.")
};

/// As in Swift.
pub static SIMULTANEOUS: Choice = Choice {
    hooks: &[CANCEL.by(&FLAG_THE_TREE)],
    needs: &[needs::AWARENESS, needs::PERSISTENCE],
    traits: &[&FLAGS_DESCENDANTS],
    ..Choice::new("direction", "simultaneous", "A cancellation flags the task and all its descendants, which run on.")
};
