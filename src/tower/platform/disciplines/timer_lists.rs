//! Timers under a scheduler with [lists](crate::tower::Scheduler::timer_lists). Only a blocked thread can show them.
//!
//! Mirrors `listOnTimeout` in Node's `lib/internal/timers.js`.

use crate::syntax::Ability;
use crate::tower::platform::Overdue;
use crate::tower::{Attribute, Clock, Machine, Timer};

/// How long before a timer's deadline its list is due, where one that was withdrawn has left the list so.
static EARLY: Attribute<i64> = Attribute::new("early");

impl Machine<'_> {
    fn expiry_of(&self, first: &Timer) -> i64 {
        first.deadline - first.attributes.get(self.state, &EARLY)
    }

    /// Leaves a list due when it was, though its first timer has been withdrawn.
    pub(in crate::tower::platform) fn leave_expiry(&mut self, gone: &Timer) {
        if !(self.scheduler().timer_lists && self.clock() == Clock::Exact && self.may(Ability::Block)) {
            return;
        }
        let timers = &self.state.timers;
        let list = (0..timers.len()).filter(|&index| !timers[index].urgent && timers[index].delay == gone.delay);
        if let Some(index) = list.min_by_key(|&index| (timers[index].deadline, timers[index].behind)) {
            let expiry = self.expiry_of(&timers[index]).min(self.expiry_of(gone));
            let first = &mut self.state.timers[index];
            first.attributes.set(&EARLY, first.deadline - expiry);
        }
    }

    /// Of the timers at these places, which are late and in order, has those of a list fire together, when it is due.
    pub(in crate::tower::platform) fn gather_lists(&mut self, mut late: Vec<usize>) {
        late.retain(|&index| self.state.timers[index].overdue == Overdue::NextTurn);
        let mut late = Vec::from_iter(late.into_iter().map(|index| (self.state.timers[index].delay, index)));
        late.sort_by_key(|&(delay, _)| delay);
        for list in late.chunk_by(|a, b| a.0 == b.0) {
            let first = &self.state.timers[list[0].1];
            let expiry = Some(self.expiry_of(first)).filter(|&due| due >= self.state.clock).unwrap_or(first.deadline);
            for (behind, &(_, index)) in (0..).zip(list) {
                let timer = &mut self.state.timers[index];
                (timer.deadline, timer.behind) = (expiry, behind);
                timer.attributes.set(&EARLY, 0);
            }
        }
    }
}
