//! Async iterators under a synchronization context. Without one, a loop simply goes on where its iterator yields.

use crate::models::common::awaiting::suspend;
use crate::rules;
use crate::tower::generator::{CLOSING, RESUMED, RESUMING};
use crate::tower::{Attribute, Choice, Flow};

/// As in C# with a UI thread.
pub static POSTED: Choice = Choice {
    hooks: &[RESUMING.by(&MOVE_NEXT), CLOSING.by(&MOVE_NEXT), RESUMED.by(&POST_LOOP)],
    ..Choice::new("generators", "posted", "A loop whose async generator had to wait goes on in a message of its own.")
};

/// How many of the innermost iterators that a task is inside have not suspended since they were resumed.
static UNBROKEN: Attribute<i64> = Attribute::for_one_poll("unbroken iterators");

rules! {
    /// Runs an iterator on its loop's thread. Mirrors `MoveNextAsync` and `DisposeAsync`.
    MOVE_NEXT = "move-next", Shared, |m| {
        m.update(&UNBROKEN, m.current(), |count| *count += 1);
        Flow::DONE
    }

    /// A loop that had to wait is posted to its context, even from that context's own thread. Mirrors
    /// `ManualResetValueTaskSourceCore.SignalCompletion`.
    POST_LOOP = "post-loop", Shared, |m| {
        let unbroken = m.update(&UNBROKEN, m.current(), |count| std::mem::replace(count, (*count - 1).max(0)));
        if unbroken > 0 || m.task(m.current()).on_root { Flow::DONE } else { suspend(m, None) }
    }
}
