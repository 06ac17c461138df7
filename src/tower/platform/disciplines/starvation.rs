//! Workers that keep all else waiting, under a scheduler that [starves](crate::tower::Scheduler::starves).

use smallvec::SmallVec;

use crate::rules;
use crate::tower::platform::RESUME;
use crate::tower::stack::Work;
use crate::tower::{Attribute, Flow, Move, State, System, Thread};

/// Of the root: whether the busy workers keep every timer and ready task waiting, for good.
static STARVING: Attribute<bool> = Attribute::for_good("starving");

rules! {
    /// Lets workers that never suspend keep every timer and ready task waiting. Mirrors the LIFO slot, which no other
    /// worker steals from, and the driver that nobody is left to poll, in tokio's `multi_thread/worker.rs`.
    pub(in crate::tower::platform) STARVE = "starve", Shared, |_m| { Ok(Flow::Pass) }
}

impl Thread {
    /// Whether it is a worker that is in the middle of a task, as opposed to about to take one up.
    pub(crate) fn is_busy_worker(&self) -> bool {
        let next = self.activations.last().and_then(|top| top.stack.frames.last());
        self.worker
            && self.held_by.is_none()
            && self.activations[0].owner.is_some()
            && next.is_some_and(|frame| frame.work != Work::Rule(&RESUME))
    }
}

impl State {
    pub(crate) fn is_starving(&self) -> bool {
        self.task(self.root).is_some_and(|root| root.attributes.has(&STARVING))
    }

    pub(in crate::tower::platform) fn begin_to_starve(&mut self) {
        self.set(&STARVING, self.root, true);
    }

    /// The steps of the busy workers and of the threads outside the pool, for as long as any worker is busy.
    pub(in crate::tower::platform) fn moves_while_starving(&self) -> SmallVec<[Move; 8]> {
        let goes_on = self.threads.iter().any(Thread::is_busy_worker);
        let runs = |thread: &Thread| goes_on && (!thread.worker || thread.is_busy_worker()) && !self.holds_up(thread);
        let running = (0..).zip(&self.threads).filter(|(_, thread)| runs(thread));
        running.flat_map(|(index, thread)| thread.moves(index)).collect()
    }
}

impl System {
    /// Whether [`Move::Starve`] is possible in a state.
    pub fn may_starve(&self, state: &State) -> bool {
        self.language.scheduler.starves && !state.is_starving() && state.threads.iter().any(Thread::is_busy_worker)
    }
}
