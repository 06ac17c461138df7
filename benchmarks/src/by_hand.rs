//! The questions as stateright models, each state packed by hand into one or two words.

use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use stateright::{Checker, Model, Property};

use crate::question::{Problem, deadlock, totals};

/// What the final states have shown so far. A process answers one question.
static FOUND: AtomicU64 = AtomicU64::new(0);

/// Tasks that each have at most one step to take.
trait Tasks: Send + Sync + 'static {
    type State: Copy + Default + PartialEq + Hash + Send + Sync;

    fn count(&self) -> usize;
    fn step(&self, state: Self::State, task: usize) -> Option<Self::State>;
    /// Notes a state in [`FOUND`], if it is a final one.
    fn visit(&self, state: Self::State);
}

struct Search<T>(T);

impl<T: Tasks> Model for Search<T> {
    type State = T::State;
    type Action = usize;

    fn init_states(&self) -> Vec<T::State> {
        vec![T::State::default()]
    }

    fn actions(&self, _: &T::State, actions: &mut Vec<usize>) {
        actions.extend(0..self.0.count());
    }

    fn next_state(&self, state: &T::State, task: usize) -> Option<T::State> {
        self.0.step(*state, task)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("visited", |search: &Self, state| {
            search.0.visit(*state);
            true
        })]
    }
}

/// The total, and for each task a byte: its completed rounds, and one more than what it has read, or 0.
struct Counter {
    tasks: usize,
    rounds: u8,
    sorted: bool,
}

impl Tasks for Counter {
    type State = u64;

    fn count(&self) -> usize {
        self.tasks
    }

    fn step(&self, state: u64, task: usize) -> Option<u64> {
        let mut bytes = state.to_le_bytes();
        let (done, read) = (bytes[task] >> 5, bytes[task] & 31);
        if done == self.rounds || self.sorted && task > 0 && bytes[task] == bytes[task - 1] {
            return None;
        }
        (bytes[task], bytes[7]) =
            if read == 0 { (bytes[task] | (bytes[7] + 1), bytes[7]) } else { ((done + 1) << 5, read) };
        if self.sorted {
            bytes[..self.tasks].sort_unstable();
        }
        Some(u64::from_le_bytes(bytes))
    }

    fn visit(&self, state: u64) {
        let bytes = state.to_le_bytes();
        if bytes[..self.tasks].iter().all(|task| task >> 5 == self.rounds) {
            FOUND.fetch_or(1 << bytes[7], Relaxed);
        }
    }
}

/// The output, four bits a letter, below two bits for each task that count its prints.
struct Fan(usize);

impl Tasks for Fan {
    type State = u64;

    fn count(&self) -> usize {
        self.0
    }

    fn step(&self, state: u64, task: usize) -> Option<u64> {
        let (output, counts) = (state % (1 << 48), state >> 48);
        let printed = counts >> (2 * task) & 3;
        (printed < 2).then(|| (counts + (1 << (2 * task))) << 48 | output << 4 | (1 + 2 * task as u64 + printed))
    }

    fn visit(&self, state: u64) {
        if (state >> 48 & 0xaaaa).count_ones() as usize == self.0 {
            FOUND.fetch_add(1, Relaxed);
        }
    }
}

/// A bit for each fork, below three bits for each philosopher: take left, take right, put right, put left, done.
struct Philosophers(usize);

impl Tasks for Philosophers {
    type State = u64;

    fn count(&self) -> usize {
        self.0
    }

    fn step(&self, state: u64, task: usize) -> Option<u64> {
        let (shift, left, right) = (16 + 3 * task, 1 << task, 1 << ((task + 1) % self.0));
        let (fork, takes) =
            *[(left, true), (right, true), (right, false), (left, false)].get((state >> shift & 7) as usize)?;
        (!takes || state & fork == 0).then_some((state ^ fork) + (1 << shift))
    }

    fn visit(&self, state: u64) {
        if state & 0xffff != 0 && (0..self.0).all(|task| self.step(state, task).is_none()) {
            FOUND.fetch_add(1, Relaxed);
        }
    }
}

fn search(tasks: impl Tasks) -> u64 {
    // The checker is left to the end of the process, which is quicker than freeing it.
    std::mem::forget(Search(tasks).checker().threads(1).spawn_dfs().join());
    FOUND.load(Relaxed)
}

pub fn answer(problem: Problem) -> String {
    match problem {
        Problem::Counter { tasks, rounds, sorted } => {
            let found = search(Counter { tasks, rounds: rounds as u8, sorted });
            totals((0..64).filter(|total| found >> total & 1 == 1))
        }
        Problem::Fan(tasks) => search(Fan(tasks)).to_string(),
        Problem::Philosophers(tasks) => deadlock(search(Philosophers(tasks)) > 0),
    }
}
