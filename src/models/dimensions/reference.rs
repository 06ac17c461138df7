//! Reference: the runtime's hold on a task.

use crate::models::cancellation::dropping::DROP_CANCELS;
use crate::models::common::needs;
use crate::models::common::traits::HOLDS_TASKS;
use crate::tower::Choice;
use crate::tower::ownership::DROP;

/// As in JavaScript, C# and tokio. It needs no rule.
pub static STRONG: Choice = Choice {
    traits: &[&HOLDS_TASKS],
    ..Choice::new("reference", "strong", "A task runs on when nothing refers to it.")
};

/// As in smol. And as in asyncio, where a task that is queued or waits on a timer is always reachable.
pub static WEAK: Choice = Choice {
    hooks: &[DROP.by(&DROP_CANCELS)],
    needs: &[needs::DIRECTION],
    ..Choice::new("reference", "weak", "A task lasts only as long as something refers to it.")
};
