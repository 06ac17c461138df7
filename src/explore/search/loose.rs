//! Searches a [looser](System::loosened) system in turns with the real one, which may then stop early.
//!
//! Whatever the real search has met can happen, and whatever can happen, the loose one meets. So if the loose one ends,
//! and has met nothing more, both have the whole answer. It must also have met no loop, or some real run could be endless.

use std::cell::OnceCell;

use super::Reductions;
use super::crew::Crew;
use super::depth_first::Walk;
use crate::explore::{Budget, Limits};
use crate::tower::{State, System};

/// How many states it may store for each of the real search's. That bounds the loss where it is the larger of the two.
const SHARE: usize = 3;

pub struct Loose<'s> {
    real: &'s System,
    /// It is made only once the real search has grown large.
    system: &'s OnceCell<System>,
    start: &'s State,
    reductions: Reductions,
    budget: Budget,
    stage: Stage<'s>,
}

enum Stage<'s> {
    Waiting,
    Searching(Box<(Crew, Walk<'s>)>),
    Complete(Box<Walk<'s>>, usize),
    Useless,
}

impl<'s> Loose<'s> {
    pub fn of(
        real: &'s System,
        system: &'s OnceCell<System>,
        start: &'s State,
        reductions: Reductions,
        budget: &Budget,
    ) -> Self {
        let applies = reductions.loose && real.is_muted && real.can_be_loosened() && start.heap.objects.len() == 1;
        let stage = if applies { Stage::Waiting } else { Stage::Useless };
        Self { real, system, start, reductions, budget: budget.clone(), stage }
    }

    pub fn is_useless(&self) -> bool {
        matches!(self.stage, Stage::Useless)
    }

    /// Takes its turn, after the real search has stored some more states. If that can end, it gives its own count of them.
    pub fn settles(&mut self, real: &Walk, states: usize) -> Option<usize> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Useless) {
            Stage::Waiting => self.go_on(self.begin(), states),
            Stage::Searching(search) => self.go_on(search, states),
            other => other,
        };
        let Stage::Complete(walk, count) = &self.stage else { return None };
        let [own, real] = [&walk.space.planner.seen, &real.space.planner.seen];
        let has_nothing_more = own.notes.is_subset(&real.notes)
            && own.endings.iter().all(|ending| real.has_ending(ending))
            && own.timers == real.timers;
        has_nothing_more.then_some(*count)
    }

    fn begin(&self) -> Box<(Crew, Walk<'s>)> {
        let system = self.system.get_or_init(|| self.real.loosened());
        let (limits, time) = (self.budget.limits.clone(), self.budget.remaining());
        let budget = Limits { time, memory: limits.memory / 2, progress: None, ..limits }.start();
        let (mut walk, start) = self.reductions.suiting(system, self.start).walk(system, self.start, false, &budget);
        Box::new((Crew::begun(&mut walk, &start), walk))
    }

    fn go_on(&mut self, mut search: Box<(Crew, Walk<'s>)>, states: usize) -> Stage<'s> {
        let (crew, walk) = &mut *search;
        let is_over = crew.lead(walk, crew.states() + SHARE * states).is_some();
        if walk.has_loop || walk.has_failed() || walk.stop.is_some() {
            Stage::Useless
        } else if walk.has_assumed_too_much() {
            self.reductions.learn_from(walk);
            self.go_on(self.begin(), states)
        } else if is_over {
            Stage::Complete(Box::new(search.1), search.0.states())
        } else {
            Stage::Searching(search)
        }
    }
}
