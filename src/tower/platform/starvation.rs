//! What a blocked worker keeps waiting on the exact clock, under a scheduler that [starves](super::Scheduler::starves).
//!
//! Mirrors tokio's `multi_thread/worker.rs`. The last task that a worker's task wakes goes to a slot which no other
//! worker steals from. And a worker that a timer wakes runs the task itself, which leaves nobody to drive timers.

use super::{Clock, Job, RESUME};
use crate::rules;
use crate::tower::{Flow, Machine, Object, Ref, Step, Value};

/// Where a task is among the workers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The task whose worker has this one in its slot.
    pub behind: Option<Ref>,
    /// Whether its worker is the one that drives timers.
    pub drives: bool,
}

rules! {
    /// Decides whether timers wait for a blocked worker, which was the one that drove them.
    pub STALL_TIMERS = "stall-timers", Shared, |m, delay: i64| {
        let end = m.state.clock.saturating_add(delay);
        m.effects.sweeping = true;
        if m.input == Ok(1.into()) {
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
        self.scheduler().starves && self.clock() == Clock::Exact && self.uses("block")
    }

    /// Notes who has just made a task ready.
    pub(super) fn place_woken(&mut self, task: Ref) {
        if !self.tracks_placement() {
            return;
        }
        let waker = self.running_task().filter(|_| self.thread.worker);
        waker.into_iter().for_each(|waker| _ = self.empty_slot(waker));
        let by_timer = !self.runs_tasks();
        let drives = by_timer || waker.is_some_and(|waker| self.task(waker).placement.drives);
        self.task(task).placement = Placement { behind: waker, drives };
    }

    /// Notes that a task's poll has ended. One that yields waits for the task that its worker takes next.
    pub(super) fn place_parked(&mut self, task: Ref, was: Placement) {
        if self.tracks_placement() {
            let next = self.empty_slot(task);
            let record = self.task(task);
            record.placement = if record.waiting { Placement::default() } else { Placement { behind: next, ..was } };
        }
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
        self.effects.sweeping = true;
        let mut blocked = self.state.threads.iter().filter(|thread| thread.worker && self.state.holds_up(thread));
        let until = blocked.find(|thread| thread.activations[0].owner == Some(owner)).and_then(|thread| thread.held_by);
        let Some(until) = until else {
            self.task(task).placement.behind = None;
            return None;
        };
        self.then(&RESUME, &[]);
        self.keep(self.input);
        Some(self.hold_thread(until))
    }

    /// Lets the timers that are pending wait for this thread, which is about to block, if it may be the one that
    /// drives them. Then it applies a rule to the delay.
    pub fn before_blocking(&mut self, delay: i64, rule: &'static crate::tower::Rule) -> Step {
        self.effects.sweeping |= self.tracks_placement();
        let task = self.current();
        let drives =
            self.thread.worker && matches!(&self.state.heap[task], Object::Task(task) if task.placement.drives);
        if !drives || self.state.timers.is_empty() {
            return self.apply(rule, &[delay.into()]);
        }
        self.then(rule, &[Value::Int(delay)]);
        self.choose(2, &STALL_TIMERS, &[delay.into()])
    }
}
