//! The ready queue under [`Timing::BetweenBatches`]. A batch is the jobs that were ready when it began.

use crate::tower::{Job, Machine, State, Timing};

impl State {
    /// Counts a job that is about to be taken towards the batch under way, or a new one.
    pub(in crate::tower::platform) fn take_turn_in_batch(&mut self) {
        self.batch = if self.batch > 0 { self.batch } else { self.queue.len() as u32 } - 1;
    }
}

impl Machine<'_> {
    /// Puts a job at the end of the batch under way, ahead of the jobs that wait for the next.
    pub fn schedule_in_batch(&mut self, job: Job) {
        if self.system.timing() == Timing::BetweenBatches {
            self.state.queue.insert(self.state.batch as usize, job);
            self.state.batch += 1;
        } else {
            self.schedule(job);
        }
    }
}
