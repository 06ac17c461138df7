//! Timers that come due while the one thread is blocked. On the exact clock, the loop's next turn takes them all.

use super::{Clock, Timer, Timing};
use crate::syntax::Ability;
use crate::tower::{Machine, State};

/// How a timer stands to the loop's turns, once a blocked thread has made it late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overdue {
    /// It is one of those that the turn under way took when it read the clock.
    ThisTurn,
    /// The next turn will take it.
    NextTurn,
    /// It is not late.
    No,
}

impl State {
    /// Those of the timers that are to fire before any other: the first, by turn and then by deadline.
    pub(super) fn first_due(&self) -> (Overdue, i64) {
        let timers = self.timers.iter().filter(|timer| !timer.urgent);
        timers.map(|timer| (timer.overdue, timer.deadline)).fold((Overdue::No, self.clock), Ord::min)
    }

    /// Begins a turn, if a timer that has just fired is the first of one.
    pub(super) fn begin_turn_with(&mut self, fired: &Timer) {
        if fired.overdue == Overdue::NextTurn {
            let waiting = self.timers.iter_mut().filter(|timer| timer.overdue == Overdue::NextTurn);
            waiting.for_each(|timer| timer.overdue = Overdue::ThisTurn);
        }
    }
}

impl Machine<'_> {
    /// Whether timers are in a list for each delay, and all that is due in one runs before the next is looked at.
    /// Mirrors `listOnTimeout` in Node's `lib/internal/timers.js`.
    pub(super) fn drains_lists(&self) -> bool {
        self.scheduler().timing == Timing::WhenIdle && self.scheduler().keeps_timer_order
    }

    /// Leaves a list due when it was, though its first timer has been withdrawn. Only blocking can show that.
    pub(super) fn leave_expiry(&mut self, gone: &Timer) {
        if !(self.drains_lists() && self.clock() == Clock::Exact && self.may(Ability::Block)) {
            return;
        }
        let list = self.state.timers.iter_mut().filter(|timer| !timer.urgent && timer.delay == gone.delay);
        if let Some(first) = list.min_by_key(|timer| (timer.deadline, timer.behind)) {
            first.early = first.early.max(first.deadline - (gone.deadline - gone.early));
        }
    }

    /// Marks the timers that are due by `end`, when the thread will stop blocking.
    pub(super) fn make_timers_late(&mut self, end: i64) {
        let (start, drains_lists) = (self.state.clock, self.drains_lists());
        let mut timers =
            Vec::from_iter(self.state.timers.iter_mut().filter(|timer| !timer.urgent && timer.deadline <= end));
        timers.sort_by_key(|timer| (timer.deadline, timer.overdue, timer.behind));
        for timer in timers.iter_mut().filter(|timer| timer.overdue == Overdue::No) {
            let was_due = drains_lists && timer.deadline <= start && timer.delay > 0;
            timer.overdue = if was_due { Overdue::ThisTurn } else { Overdue::NextTurn };
        }

        timers.retain(|timer| drains_lists && timer.overdue == Overdue::NextTurn);
        timers.sort_by_key(|timer| timer.delay);
        for list in timers.chunk_by_mut(|a, b| a.delay == b.delay) {
            let expiry = Some(list[0].deadline - list[0].early).filter(|&due| due >= start).unwrap_or(list[0].deadline);
            (0..)
                .zip(list)
                .for_each(|(behind, timer)| (timer.deadline, timer.early, timer.behind) = (expiry, 0, behind));
        }
    }
}
