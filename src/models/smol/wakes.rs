//! Wakes that come after their task has moved on.

use crate::models::common::hooks;
use crate::models::idioms::polled_timeout;
use crate::rules;
use crate::tower::{Choice, Flow, Job, Ref};

/// Mirrors `ReactorLock::react` in async-io, which takes the wakers of due timers out before it calls them.
pub static STALE_WAKES: Choice = Choice {
    hooks: &[polled_timeout::ELAPSING.by(&WAKE_LATER), hooks::IO_ELAPSING.by(&WAKE_LATER)],
    ..Choice::new("wakes", "stale", "A timer can wake its task long after the task has moved on.")
};

rules! {
    /// A polled timer that fires while its task is queued or running still wakes it, at any later point.
    pub WAKE_LATER = "stale-wake", Shared, |m, timer: Ref| {
        for waiter in m.future(timer).waiters.clone() {
            // A needless poll of main moves nothing in the queue.
            if let Job::Resume(task) = waiter && m.is_on_its_way(task) {
                m.unlisten(timer, task);
                m.put_off(0, waiter)?;
            }
        }
        Flow::DONE
    }
}
