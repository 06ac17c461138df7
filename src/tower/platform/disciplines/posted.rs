//! The ready queue under [`Order::BehindPosted`], where some tasks cannot be overtaken.

use crate::tower::{Attribute, Job, Machine, Order, Ref, State};

/// Whether a task is in the queue ahead of all that come later.
pub(in crate::tower::platform) static POSTED: Attribute<bool> = Attribute::new("posted");

impl State {
    /// The place in the queue of the first task that was [posted](Machine::post).
    pub(crate) fn first_posted(&self) -> Option<u32> {
        let is_posted = |job: &Job| matches!(job, &Job::Resume(task) if self.get(&POSTED, task));
        self.queue.iter().position(is_posted).map(|place| place as u32)
    }
}

impl Machine<'_> {
    /// Makes a new task ready, in a place that no task which is made ready later can overtake.
    pub fn post(&mut self, task: Ref) {
        self.set(&POSTED, task, self.scheduler().order == Order::BehindPosted);
        self.wake(task);
    }
}
