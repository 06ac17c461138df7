//! The ready queue under [`Timing::BetweenRounds`]. Its batch is the jobs of this round, and the rest wait for the next.

use super::{Job, Timing};
use crate::tower::{Machine, Ref, State};

/// The most jobs in a round, main aside. Mirrors the default `event_interval` of tokio's runtime builder.
pub(in crate::tower) const ROUND: u32 = 61;

impl State {
    pub(super) fn is_between_rounds(&self) -> bool {
        self.batch == 0 || self.round == 0
    }

    fn is_main(&self, job: &Job) -> bool {
        self.task(self.root).and_then(|root| root.waiting_on).is_some_and(|main| *job == Job::Resume(main))
    }

    /// Where main is in the queue, if it is to go next.
    pub(super) fn main_to_start_round(&self) -> Option<u32> {
        let main = self.queue.iter().position(|job| self.is_main(job));
        main.filter(|_| self.is_between_rounds()).map(|index| index as u32)
    }

    /// Counts the job at a place in the queue, which is about to be taken, towards this round or a new one.
    pub(super) fn take_turn_in_round(&mut self, index: u32) {
        if self.is_between_rounds() {
            (self.round, self.batch) = (ROUND, self.queue.len() as u32);
        }
        self.batch -= 1;
        self.round -= u32::from(!self.is_main(&self.queue[index as usize]));
    }
}

impl Machine<'_> {
    fn works_in_rounds(&self) -> bool {
        self.scheduler().timing == Timing::BetweenRounds
    }

    /// Puts a job at the back of the queue, or of this round.
    pub(super) fn enqueue(&mut self, job: Job) {
        if self.works_in_rounds() {
            let joins = !self.state.is_main(&job);
            self.state.queue.insert(self.state.batch as usize, job);
            self.state.batch += u32::from(joins);
        } else {
            self.state.queue.push_back(job);
        }
    }

    /// Puts off a task that has just yielded until the next round, where those that yielded last go first.
    pub(super) fn defer(&mut self, task: Ref) {
        let last = self.state.batch.checked_sub(1).and_then(|last| self.state.queue.get(last as usize));
        if self.works_in_rounds() && last == Some(&Job::Resume(task)) {
            self.state.batch -= 1;
        }
    }

    /// Brings a task that was put off, or is about to be, into this round, since something else has woken it.
    pub(super) fn hurry(&mut self, task: Ref) {
        if !self.works_in_rounds() {
            return;
        }
        let record = self.task(task);
        record.hurried |= record.stack.is_none() && record.future.result.is_none();
        if let Some(index) = self.state.queue.iter().position(|job| *job == Job::Resume(task))
            && index >= self.state.batch as usize
        {
            self.state.queue.remove(index);
            self.enqueue(Job::Resume(task));
        }
    }
}
