//! Which moves of a state can interfere with a step: the facts behind partial-order reduction.
//!
//! Whatever a thread or a timer does from now on, by itself or through the tasks that it wakes, it does to objects that
//! it can reach now. So a step commutes with the whole future of every move that reaches nothing which the step touched.

use super::references;
use crate::tower::{Effects, Move, Object, Ref, State, System};

/// For one state, sets of its moves, as bits.
pub(crate) struct Interference {
    /// For each object, the moves whose futures may touch it.
    reach: Vec<u64>,
    /// The moves whose futures may print, fault or use a top-level variable.
    loud: u64,
    /// The moves that bring the root nearer to shutting the runtime down, which concerns every step.
    root: u64,
}

impl Interference {
    /// None where order matters in ways that reach does not show: in a queue, for scarce workers, on the clock, or to
    /// whoever drops a handle last.
    pub fn of(system: &System, state: &State, moves: &[Move]) -> Option<Self> {
        let code = &system.code;
        let ordered = !system.language.scheduler.is_unbounded() || system.language.scheduler.keeps_timer_order;
        if ordered || code.reads_clock || code.owning || !state.queue.is_empty() || !(2..=64).contains(&moves.len()) {
            return None;
        }
        // Reach does not show that a move can let a blocked thread go on.
        if state.threads.iter().any(|thread| state.holds_up(thread)) {
            return None;
        }
        let mut found = Self { reach: vec![0; state.heap.objects.len()], loud: 0, root: 0 };
        let mut roots = Vec::new();
        for (index, &choice) in moves.iter().enumerate() {
            let silent = match choice {
                Move::Run(thread, _) => {
                    let thread = &state.threads[thread as usize];
                    references(&thread.activations, code, &mut roots);
                    system.is_silent(thread)
                }
                Move::Fire(timer) => {
                    let job = &state.timers[timer as usize].job;
                    references(job, code, &mut roots);
                    job.operands()
                        .first()
                        .is_some_and(|&first| matches!(state.heap.get(first), Some(Object::Future(_))))
                }
                _ => return None,
            };
            found.loud |= u64::from(!silent) << index;
            found.spread(system, state, &mut roots, 1 << index);
        }
        let suspended =
            state.tasks.iter().chain([&state.root]).filter(|&&task| state.task(task).is_some_and(|task| task.waiting));
        found.loud |= suspended.fold(0, |moves, task| moves | found.reach[task.index()]);
        references(&state.globals, code, &mut roots);
        found.spread(system, state, &mut roots, found.loud);
        found.root = found.reach[state.root.index()];
        Some(found)
    }

    fn spread(&mut self, system: &System, state: &State, pending: &mut Vec<Ref>, moves: u64) {
        while let Some(object) = pending.pop() {
            let reach = &mut self.reach[object.index()];
            if *reach & moves != moves {
                *reach |= moves;
                references(&state.heap[object], &system.code, pending);
            }
        }
    }

    /// The moves that must be tried as well, if the step that had these effects is.
    pub fn with(&self, effects: &Effects) -> u64 {
        if effects.sweeping {
            return u64::MAX;
        }
        let touched = effects.touched.iter().filter_map(|object| self.reach.get(object.index()));
        touched.fold(self.root | if effects.loud { self.loud } else { 0 }, |moves, reach| moves | reach)
    }
}
