//! The busy clock, on which the machine may stall anywhere, but a timer never overtakes one that must be due before it.
//!
//! A stall has no bound, so all that can be known of time is how much has passed at least. That is learnt when a timer
//! fires or a thread blocks, and it tells which of the pending timers a new one must come after.
//!
//! Three kinds of runtime can still deliver a later timer first. Node runs all the overdue timers of one delay
//! together, a smol timer that is polled reads the clock for itself, and C# and Swift complete each timer on a thread
//! of its own.

use super::{Clock, Job, Timer};
use crate::tower::{Machine, Object, State, System};

/// Whether a timer that is overdue can fire before one that was due earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtaking {
    /// One thread delivers them in order.
    Never,
    /// A timer reads the clock for itself when it is polled, and so does not wait for the others to be delivered.
    WhenPolled,
    /// Each is completed on a thread of its own.
    Always,
}

/// What is known of a timer's deadline.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    /// The most time that can be left until it. All that is negative counts as -1.
    pub left: i64,
    /// For each pending timer that was set before it, oldest first: how much later than that it is due, at least.
    pub lags: Vec<i64>,
}

/// The lag of a timer that must wait for the other, whatever the margin.
const BEHIND: i64 = 1;

impl Bounds {
    fn is_behind(&self) -> bool {
        self.lags.contains(&BEHIND)
    }
}

impl State {
    fn bounds(&mut self) -> impl Iterator<Item = &mut Bounds> {
        self.timers.iter_mut().filter_map(|timer| timer.bounds.as_deref_mut())
    }

    /// Notes that at least this much time has passed.
    pub(super) fn narrow_bounds(&mut self, time: i64) {
        self.bounds().for_each(|own| own.left = own.left.saturating_sub(time).max(-1));
    }

    /// Learns from a timer's firing how near the older ones are.
    pub(super) fn learn_from(&mut self, index: usize) {
        let Some(fired) = self.timers[index].bounds.clone() else { return };
        for own in self.bounds() {
            own.left = fired.lags.get(own.lags.len()).map_or(own.left, |lag| own.left.min(-lag));
        }
    }

    /// Forgets how the others stand to a timer that has gone.
    pub(super) fn forget_bounds(&mut self, gone: &Bounds) {
        let rank = gone.lags.len();
        self.bounds().filter(|own| own.lags.len() > rank).for_each(|own| _ = own.lags.remove(rank));
    }

    /// Whether some timer has to wait for another.
    pub(crate) fn holds_timer_back(&self) -> bool {
        self.timers.iter().any(|timer| timer.bounds.as_ref().is_some_and(|own| own.is_behind()))
    }

    /// Whether a task is suspended on the I/O that a timer is for.
    fn sleeps_on(&self, timer: &Timer) -> bool {
        let is_asleep =
            |job: &Job| matches!(job, &Job::Resume(task) if self.task(task).is_some_and(|task| task.waiting));
        match timer.job.subject().map(|subject| &self.heap[subject]) {
            Some(Object::Future(io)) => io.waiters.iter().any(is_asleep),
            _ => true,
        }
    }
}

impl System {
    /// Whether the one thread has been blocked for so long that some timer is overdue for certain.
    pub(super) fn has_overrun_timer(&self, state: &State) -> bool {
        let can_overrun = self.settings.clock == Clock::Busy && self.language.scheduler.single_threaded;
        let is_overrun =
            |timer: &Timer| timer.bounds.as_ref().is_some_and(|own| own.left < 0) && timer.waits_for_loop();
        can_overrun && state.timers.iter().any(is_overrun)
    }

    /// Whether a timer may fire ahead of the others, on a clock that is not exact.
    pub(super) fn may_fire(&self, state: &State, timer: &Timer) -> bool {
        timer.bounds.as_ref().is_none_or(|own| !own.is_behind())
            || self.language.scheduler.overtaking == Overtaking::WhenPolled && !state.sleeps_on(timer)
    }
}

impl Machine<'_> {
    pub(super) fn bounds_timers(&self) -> bool {
        self.clock() == Clock::Busy && self.scheduler().overtaking != Overtaking::Always
    }

    /// What is known of a timer that is set now.
    pub(super) fn bounds_of(&mut self, delay: i64) -> Bounds {
        self.effects.affects_all = true;
        let older = self.state.timers.iter().filter(|timer| !timer.is_alarm());
        let older = older.filter_map(|timer| Some((timer.delay, timer.bounds.as_deref()?)));
        let mut older = Vec::from_iter(older);
        older.sort_by_key(|(_, bounds)| bounds.lags.len());
        let shares_line = |own| self.scheduler().keeps_timer_order && own == delay;
        // A list is drained as a whole, so a timer can go wherever the one ahead of it can.
        let ahead = older.iter().rfind(|&&(own, _)| self.scheduler().timer_lists && shares_line(own));
        let lag = |(rank, &(own, other)): (usize, &(i64, &Bounds))| match ahead {
            _ if shares_line(own) => BEHIND,
            Some((_, ahead)) if ahead.lags.get(rank) != Some(&BEHIND) => delay.saturating_sub(other.left).min(0),
            _ => delay.saturating_sub(other.left).min(BEHIND),
        };
        Bounds { left: delay, lags: older.iter().enumerate().map(lag).collect() }
    }

    /// Whether a deadline that is set now may be past at once.
    pub fn may_be_past_at_once(&mut self, delay: i64) -> bool {
        self.clock() != Clock::Exact && !(self.bounds_timers() && self.bounds_of(delay).is_behind())
    }
}
