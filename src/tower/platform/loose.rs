//! A looser scheduler, as an expert would write for a model checker: ready jobs run in any order, and timers at any point.
//!
//! It can do all that the real one can, and more. Yet it often has far fewer states, since none has to say in which order
//! its jobs became ready. Rules are not told of it, and go on seeing their language's own scheduler.

use super::{Clock, Order, Timing, UNHANDLED};
use crate::tower::System;

impl System {
    /// Whether it has a queue whose order is all that a looser scheduler would give up.
    ///
    /// Rounds also wake tasks for nothing, and nearly every program for microtasks relies on their order. On the other
    /// clocks timers have few orders, and real code has no partial order, so there it would have the more states.
    pub fn can_be_loosened(&self) -> bool {
        let keeps_order =
            self.order() == Order::Fifo && matches!(self.timing(), Timing::Anytime | Timing::BetweenBatches);
        let sees_idleness = self.language.scheduler.starves || self.answer(&UNHANDLED).is_some();
        let gains = self.settings.clock == Clock::Late && self.program.reading.is_none();
        keeps_order && gains && !self.code.reads_clock && !sees_idleness
    }

    /// The same system under a looser scheduler, if it [can have one](Self::can_be_loosened). It has every outcome of this one.
    pub fn loosened(&self) -> Self {
        Self { is_loose: self.is_loose || self.can_be_loosened(), ..self.clone() }
    }

    pub(in crate::tower) fn order(&self) -> Order {
        if self.is_loose { Order::Any } else { self.language.scheduler.order }
    }

    pub(super) fn timing(&self) -> Timing {
        if self.is_loose { Timing::Anytime } else { self.language.scheduler.timing }
    }

    /// Whether it is loose, and has one thread. A search then tries every order of its jobs, and prunes only timers.
    pub(crate) fn takes_whole_turns(&self) -> bool {
        self.is_loose && self.language.scheduler.single_threaded
    }

    /// With one thread and no order, a timer whose job is queued is no different from one that has yet to fire.
    pub(super) fn queues_timers(&self) -> bool {
        self.language.scheduler.queues_timers && !self.takes_whole_turns()
    }
}
