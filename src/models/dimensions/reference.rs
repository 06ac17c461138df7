//! Reference: the runtime's hold on a task.

use crate::models::common::tasks::cancel;
use crate::rules;
use crate::tower::ownership::DROP;
use crate::tower::{Cause, Choice, Flow, Handle, Ref};

/// As in JavaScript, C# and tokio. It needs no rule.
pub static STRONG: Choice = Choice::new("reference", "strong", "A task runs on when nothing refers to it.");

/// As in smol. And as in asyncio, where a task that is queued or waits on a timer is always reachable.
pub static WEAK: Choice = Choice {
    hooks: &[(&DROP, &DROP_CANCELS)],
    needs: &["direction"],
    ..Choice::new("reference", "weak", "A task lasts only as long as something refers to it.")
};

rules! {
    /// Cancels a task when its handle is dropped. Mirrors `impl Drop for Task` in async-task's `task.rs`.
    pub DROP_CANCELS = "drop-cancels", Shared, |m, task: Ref| {
        m.task(task).handle = Handle::Dropped;
        m.doom(task, Cause::DroppedHandle);
        cancel(m, task)?;
        Ok(Flow::Pass)
    }
}
