//! A loop that looks at its timers in a phase of their own, and does other work between those phases.
//!
//! Mirrors `processTimers` in Node's `lib/internal/timers.js`, which reads the clock once for a whole phase.

use crate::tower::{Attribute, Clock, Job, Machine, Step, Timer};

/// Whether a timer was due for certain as the phase under way began, or the last one.
static DUE: Attribute<bool> = Attribute::new("due");
/// Whether it has been set since, and so cannot fire until the next.
static HELD: Attribute<bool> = Attribute::new("held");

impl Timer {
    pub(in crate::tower::platform) fn waits_for_next_phase(&self) -> bool {
        self.attributes.has(&HELD)
    }
}

impl Machine<'_> {
    /// Sets a timer for the next phase or a later one.
    pub(in crate::tower) fn set_phased_timer(&mut self, delay: i64, job: Job) -> Step<()> {
        self.set_timer(delay, job)?;
        self.state.timers.last_mut().into_iter().for_each(|timer| timer.attributes.set(&HELD, true));
        Ok(())
    }

    /// Begins a phase, in which all that is due by now must fire.
    pub(in crate::tower) fn read_timers(&mut self) {
        let (is_exact, now) = (self.clock() == Clock::Exact, self.state.clock);
        for timer in self.state.timers.iter_mut().filter(|timer| !timer.urgent) {
            let is_due =
                if is_exact { timer.deadline <= now } else { timer.bounds.as_ref().is_some_and(|own| own.left <= 0) };
            timer.attributes.set(&DUE, is_due);
            timer.attributes.set(&HELD, false);
        }
    }

    /// Whether another timer fires in this phase, unless the clock leaves that open. The exact one does so for a timer
    /// that is due within a margin.
    pub(in crate::tower) fn has_due_timer(&self, margin: i64) -> Option<bool> {
        let (timers, is_exact) = (&self.state.timers, self.clock() == Clock::Exact);
        let is_near = |timer: &Timer| !is_exact || margin > 0 && timer.deadline <= self.state.clock + margin;
        if timers.iter().any(|timer| timer.attributes.has(&DUE)) {
            return Some(true);
        }
        (!timers.iter().any(|timer| timer.waits_for_loop() && is_near(timer))).then_some(false)
    }

    /// Whether a timer that has been set in this phase could be overdue by its end, because the thread can block.
    pub(in crate::tower) fn may_overrun_phase(&self) -> bool {
        self.system.code.reads_clock && self.state.timers.iter().any(Timer::waits_for_next_phase)
    }
}
