//! What a worker keeps to itself, under a scheduler that [starves](super::Scheduler::starves).
//!
//! Mirrors tokio's `multi_thread/worker.rs`. The last task that a worker's task wakes goes to a slot which no other
//! worker steals from, and runs on what is left of that task's budget. And a worker that a timer wakes runs the task
//! itself, which leaves nobody to drive timers.

use super::{Clock, Job, RESUME};
use crate::rules;
use crate::syntax::Ability;
use crate::tower::{Flow, Machine, Object, Ref, Step, Value};

/// Where a task is among the workers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The task whose worker has this one in its slot.
    pub behind: Option<Ref>,
    /// Whether its worker is the one that drives timers.
    pub drives: bool,
    /// How many polls in a row, from its own on, may be short of budget.
    pub short_polls: u32,
}

/// The most polls that share one budget: a task's, and three from the slot. Mirrors `MAX_LIFO_POLLS_PER_TICK`.
pub const POLLS_PER_BUDGET: u32 = 4;

rules! {
    /// Decides whether timers wait for a blocked worker, which was the one that drove them.
    pub STALL_TIMERS = "stall-timers", Shared, |m, delay: i64| {
        let end = m.state.clock.saturating_add(delay);
        m.effects.affects_all = true;
        if m.picked()? == 1 {
            let is_blocked_on = |job: &Job| m.state.threads.iter().any(|own| own.held_by.is_some_and(|on| job.concerns(on)));
            let stalled = Vec::from_iter(m.state.timers.iter().map(|timer| !is_blocked_on(&timer.job)));
            let timers = m.state.timers.iter_mut().zip(stalled).filter(|&(_, stalled)| stalled);
            timers.for_each(|(timer, _)| timer.deadline = timer.deadline.max(end));
        }
        Flow::DONE
    }
}

impl Machine<'_> {
    /// On the late clock anything may be late anyway.
    fn tracks_placement(&self) -> bool {
        self.scheduler().starves && self.clock() == Clock::Exact && self.may(Ability::Block)
    }

    /// Notes who has just made a task ready.
    pub(super) fn place_woken(&mut self, task: Ref) {
        if !self.scheduler().starves {
            return;
        }
        let waker = self.running_task().filter(|_| self.thread.worker);
        let from = waker.map(|waker| self.task(waker).placement).unwrap_or_default();
        if from.short_polls > 1 {
            let own = &mut self.task(task).placement.short_polls;
            *own = (from.short_polls - 1).max(*own);
        }
        if self.tracks_placement() {
            waker.into_iter().for_each(|waker| _ = self.empty_slot(waker));
            let drives = from.drives || !self.runs_tasks();
            let placement = &mut self.task(task).placement;
            (placement.behind, placement.drives) = (waker, drives);
        }
    }

    /// Notes that a task's poll has ended. One that yields waits for the task that its worker takes next.
    pub(super) fn place_parked(&mut self, task: Ref, was: Placement) {
        if self.tracks_placement() || was.short_polls > 0 {
            let next = self.empty_slot(task);
            let record = self.task(task);
            let again = Placement { behind: next, ..was };
            record.placement = if record.waiting { Placement::default() } else { again };
            // To count a lavish task's budget afresh in each poll would multiply its states.
            record.placement.short_polls = if was.short_polls == POLLS_PER_BUDGET { was.short_polls } else { 0 };
        }
    }

    /// Notes that the running task has spent its share of a budget, so it and whatever may be in its slot can run short.
    pub fn overspend(&mut self) {
        if self.scheduler().starves && self.thread.worker {
            self.effects.affects_all = true;
            for task in self.tasks() {
                let is_current = task == self.current();
                let record = self.task(task);
                if is_current || record.stack.is_some() && !record.waiting && !record.on_root {
                    let own = &mut record.placement.short_polls;
                    *own = (POLLS_PER_BUDGET - u32::from(!is_current)).max(*own);
                }
            }
        }
    }

    /// Whether the running task has ever [overspent](Self::overspend), after which its budget is not known.
    pub fn is_lavish(&mut self) -> bool {
        self.task(self.current()).placement.short_polls == POLLS_PER_BUDGET
    }

    /// Whether the running task may have begun its poll with less than a whole budget, by enough to matter.
    pub fn may_run_short(&mut self) -> bool {
        self.thread.worker && self.task(self.current()).placement.short_polls > 0
    }

    /// Lets go of the task in the slot of a task's worker, and gives it.
    pub(super) fn empty_slot(&mut self, owner: Ref) -> Option<Ref> {
        let tasks = if self.tracks_placement() { self.tasks() } else { Vec::new() };
        let held = tasks.into_iter().find(|&task| self.task(task).placement.behind == Some(owner))?;
        self.task(held).placement.behind = None;
        Some(held)
    }

    /// Holds back a task that is about to resume, if it is in the slot of a worker that is blocked.
    pub(super) fn wait_for_slot(&mut self, task: Ref) -> Option<Step> {
        let owner = self.task(task).placement.behind?;
        self.effects.affects_all = true;
        let mut blocked = self.state.threads.iter().filter(|thread| thread.worker && self.state.holds_up(thread));
        let until = blocked.find(|thread| thread.activations[0].owner == Some(owner)).and_then(|thread| thread.held_by);
        let Some(until) = until else {
            self.task(task).placement.behind = None;
            return None;
        };
        self.then(&RESUME, ());
        self.keep(self.input);
        Some(self.hold_thread(until))
    }

    /// Lets the timers that are pending wait for this thread, which is about to block, if it may be the one that
    /// drives them. Then it applies a rule to the delay.
    pub fn before_blocking(&mut self, delay: i64, rule: &'static crate::tower::Rule) -> Step {
        self.effects.affects_all |= self.tracks_placement();
        let task = self.current();
        let drives =
            self.thread.worker && matches!(&self.state.heap[task], Object::Task(task) if task.placement.drives);
        if !drives || self.state.timers.is_empty() {
            return self.apply(rule, delay);
        }
        self.then(rule, Value::Int(delay));
        self.choose(2, &STALL_TIMERS, delay)
    }
}
