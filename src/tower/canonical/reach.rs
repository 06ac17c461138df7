//! Which moves of a state can interfere with a step: the facts behind partial-order reduction.
//!
//! Whatever a thread or a timer does from now on, by itself or through the tasks that it wakes, it does to objects that
//! it can reach now. So a step commutes with the whole future of every move that reaches nothing which the step touched.
//!
//! Whoever holds a task's handle could cancel it, and the end of main cuts every task off, which leaves little that
//! commutes. Yet many programs do no more with a task than join it. A *trusting* search assumes that of every task, and
//! is told by [`Effects::meddled`] if it is wrong. The first step to break the assumption depends only on steps that
//! kept it, so the search cannot miss that step.

use super::references;
use crate::tower::platform::UNHANDLED;
use crate::tower::{Effects, Job, Move, Object, Ref, Roll, State, System};

/// The two parts of a task or a scope. Other objects have only the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// What a handle gives: the result, and the waiters. Of a scope, its tasks and its error.
    Outside,
    /// The stack and the rest, for whoever runs or wakes the task. Of a scope, whether it is cancelled.
    Inside,
}

/// For one state, sets of its moves, as bits.
pub(crate) struct Interference {
    /// For each part of each object, the moves whose futures may touch it.
    reach: Vec<[u64; 2]>,
    /// The moves whose futures may print, fault or use a top-level variable.
    visible: u64,
    /// The moves that bring the root nearer to cutting tasks off, which concerns every step.
    root: u64,
}

/// Parts of objects that are yet to be visited.
#[derive(Default)]
struct Pending {
    outsides: Vec<Ref>,
    insides: Vec<Ref>,
}

impl Pending {
    /// A group cannot tell when a member ends that it has joined in advance.
    fn add_roll(&mut self, state: &State, roll: &Roll) {
        let is_unseen =
            |member: Ref| state.task(member).is_some_and(|task| task.joined && task.future.result.is_none());
        self.outsides.extend(roll.0.iter().filter(|&&member| !is_unseen(member)));
    }

    fn add_job(&mut self, job: &Job) {
        match job {
            Job::Resume(task) => self.insides.push(*task),
            Job::Call(_, operands) => self.outsides.extend(operands.iter().filter_map(|operand| operand.reference())),
        }
    }
}

impl System {
    /// False where order matters in ways that reach does not show: in a queue, for scarce workers, on the clock, to
    /// whoever drops a handle last, or to an error that waits for every thread to be idle.
    pub(crate) fn has_commuting_steps(&self) -> bool {
        let scheduler = &self.language.scheduler;
        let has_no_order =
            self.is_loose || scheduler.is_unbounded() && !scheduler.keeps_timer_order && !self.code.owning;
        has_no_order && !self.code.reads_clock && self.answer(&UNHANDLED).is_none()
    }

    /// Whether reach shows all that a move can interfere with. It does not show that jobs vie for threads.
    pub(crate) fn may_commute(&self, state: &State, choice: Move) -> bool {
        match choice {
            Move::Fire(timer) if self.is_loose => {
                // A value that it carries could hold a handle, whose last holder it would then change.
                let mut carried = state.timers[timer as usize].job.operands().iter().skip(1);
                !self.code.owning || carried.all(|own| own.reference().is_none())
            }
            Move::Dispatch(_) => false,
            _ => !self.takes_whole_turns(),
        }
    }
}

impl Interference {
    pub fn of(system: &System, state: &State, moves: &[Move], trusting: bool) -> Option<Self> {
        if !system.has_commuting_steps()
            || !(state.queue.is_empty() || system.is_loose)
            || !(2..=64).contains(&moves.len())
        {
            return None;
        }
        // As a loop shuts down, its own jobs wake the root without holding it.
        let is_shutting_down = || state.task(state.root).is_some_and(|root| root.waiting_on.is_none());
        if system.is_loose && (!trusting || is_shutting_down()) {
            return None;
        }
        // Reach does not show that a move can let a blocked thread go on, or a timer fire.
        if state.threads.iter().any(|thread| state.holds_up(thread)) || state.holds_timer_back() {
            return None;
        }
        let mut found = Self { reach: vec![[0; 2]; state.heap.objects.len()], visible: 0, root: 0 };
        let (code, mut pending) = (&system.code, Pending::default());
        for (index, &choice) in moves.iter().enumerate() {
            let silent = match choice {
                Move::Run(thread, _) => {
                    let thread = &state.threads[thread as usize];
                    references(&thread.activations, code, &mut pending.outsides);
                    pending.insides.extend(thread.activations.iter().filter_map(|activation| activation.owner));
                    system.is_silent(thread)
                }
                Move::Fire(timer) => {
                    let job = &state.timers[timer as usize].job;
                    pending.add_job(job);
                    job.operands()
                        .first()
                        .is_some_and(|&first| matches!(state.heap.get(first), Some(Object::Future(_))))
                }
                Move::Dispatch(_) => false,
                _ => return None,
            };
            found.visible |= u64::from(!silent) << index;
            found.spread(system, state, &mut pending, 1 << index, trusting);
        }
        // A job that waits for a thread is part of the future of whatever frees one, or takes it.
        if !state.queue.is_empty() {
            let has_thread = |own: &Move| match *own {
                Move::Run(index, _) => state.threads[index as usize].worker,
                _ => matches!(own, Move::Dispatch(_)),
            };
            let others = moves.iter().rfold(0, |bits, own| bits << 1 | u64::from(has_thread(own)));
            state.queue.iter().for_each(|job| pending.add_job(job));
            found.visible |= others;
            found.spread(system, state, &mut pending, others, trusting);
        }
        let waits = |task: &&Ref| state.task(**task).is_some_and(|task| task.waiting);
        let wakers = |task: &Ref| found.reach[task.index()][Part::Inside as usize];
        found.visible |=
            state.tasks.iter().chain([&state.root]).filter(waits).fold(0, |moves, task| moves | wakers(task));
        references(&state.globals, code, &mut pending.outsides);
        found.spread(system, state, &mut pending, found.visible, trusting);
        // Main may be waiting on something that others reach only through a top-level variable.
        found.root = if trusting { 0 } else { found.reach[state.root.index()][Part::Inside as usize] };
        Some(found)
    }

    fn spread(&mut self, system: &System, state: &State, pending: &mut Pending, moves: u64, trusting: bool) {
        loop {
            let inside = pending.insides.pop().map(|task| (task, Part::Inside));
            let Some((object, part)) = inside.or_else(|| Some((pending.outsides.pop()?, Part::Outside))) else {
                return;
            };
            let reach = &mut self.reach[object.index()][part as usize];
            if *reach & moves == moves {
                continue;
            }
            *reach |= moves;
            let whole = &state.heap[object];
            match (part, whole.future()) {
                (Part::Outside, Some(future)) => {
                    references(&future.result, &system.code, &mut pending.outsides);
                    references(&future.source, &system.code, &mut pending.outsides);
                    future.waiters.iter().for_each(|waiter| pending.add_job(waiter));
                    pending.insides.extend((!trusting).then_some(object));
                }
                (Part::Outside, None) => match whole {
                    Object::Roll(roll) => pending.add_roll(state, roll),
                    Object::Scope(scope) => {
                        pending.add_roll(state, &scope.children);
                        pending.outsides.extend(scope.parent.into_iter().chain([scope.owner]));
                        references(&scope.error, &system.code, &mut pending.outsides);
                        references(&scope.attributes, &system.code, &mut pending.outsides);
                        let is_woken = state.task(scope.owner).is_some_and(|own| own.waiting_on == Some(object));
                        pending.insides.extend(is_woken.then_some(scope.owner));
                        pending.insides.extend((!trusting).then_some(object));
                    }
                    _ => references(whole, &system.code, &mut pending.outsides),
                },
                (Part::Inside, _) => {
                    references(whole, &system.code, &mut pending.outsides);
                    pending.outsides.push(object);
                }
            }
        }
    }

    /// The moves that must be tried as well, if the step that had these effects is.
    pub fn with(&self, effects: &Effects) -> u64 {
        if effects.affects_all {
            return u64::MAX;
        }
        let touched =
            effects.touched.iter().filter_map(|&(object, part)| Some(self.reach.get(object.index())?[part as usize]));
        touched.fold(self.root | if effects.visible { self.visible } else { 0 }, |moves, reach| moves | reach)
    }
}
