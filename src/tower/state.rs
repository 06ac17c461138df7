//! The configuration (t σ Q T P).

use std::collections::VecDeque;

use super::platform::Polling;
use super::target::{Log, Stage};
use super::value::Heap;
use super::{Ending, Job, Object, Ref, Stack, Task, Timer, Value};

/// A configuration of the machine: a clock, a store, a ready queue, a timer table and a pool of threads.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// t.
    pub(crate) clock: i64,
    /// σ.
    pub(crate) heap: Heap,
    pub(crate) globals: Vec<Value>,
    /// Q.
    pub(crate) queue: VecDeque<Job>,
    /// How many jobs at the front of the queue belong to the batch under way.
    pub(crate) batch: u32,
    /// What is known of the loops and recursions that may be polling.
    pub(crate) polling: Polling,
    /// T.
    pub(crate) timers: Vec<Timer>,
    /// P. A thread is here only while it has something to do.
    pub(crate) threads: Vec<Thread>,
    /// The top level of the program, which waits as a task does.
    pub(crate) root: Ref,
    /// The unfinished tasks, in no order that matters.
    pub(crate) tasks: Vec<Ref>,
    /// How many tasks nobody has joined yet, if a search is counting.
    pub(crate) unjoined: Option<u32>,
    pub(crate) phase: Phase,
    /// In a watching system, the place of each `try` whose `finally` clause has yet to end, in order.
    pub(crate) guards: Vec<u32>,
    /// How far the run has come with the system's target, if it has one.
    pub(crate) stage: Stage,
    /// What it has checked on the way, if its language keeps track.
    pub(crate) log: Option<Box<Log>>,
    pub(crate) ending: Option<Ending>,
    /// No rule reads the output, and states that differ only in it are the same to a search.
    pub(crate) output: String,
    pub(crate) threads_started: u32,
}

/// How far the runtime has shut down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Running,
    /// The root waits until nothing else can happen.
    Draining,
    /// New tasks start marked, and the root waits until none is left.
    Closing,
}

/// A thread with work to do: a stack of stacks, each labelled with its task.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub(crate) id: u32,
    /// Whether it is one of the pool's workers, or runs beside the thread of a single-threaded scheduler.
    pub(crate) worker: bool,
    /// The number of ways in which its next rule can go, if that rule chooses.
    pub(crate) branches: u32,
    /// The future that it is blocked on. It takes no step until that has settled.
    pub(crate) held_by: Option<Ref>,
    /// An eager call runs above its caller, until it suspends.
    pub(crate) activations: Vec<Activation>,
}

/// A stack that is running, and the task or coroutine that it goes back to when it suspends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Activation {
    pub owner: Option<Ref>,
    pub stack: Stack,
}

impl State {
    /// What the program has printed on the way to this state.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// How the run ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The clock.
    pub fn clock(&self) -> i64 {
        self.clock
    }

    pub(crate) fn task(&self, task: Ref) -> Option<&Task> {
        if let Object::Task(task) = &self.heap[task] { Some(task) } else { None }
    }

    /// Whether a thread is blocked on a future that has yet to settle.
    pub(crate) fn holds_up(&self, thread: &Thread) -> bool {
        thread.held_by.and_then(|future| self.heap[future].future()).is_some_and(|future| future.result.is_none())
    }

    pub(crate) fn start_thread(&mut self, worker: bool, owner: Option<Ref>, stack: Stack) {
        let activations = vec![Activation { owner, stack }];
        self.threads.push(Thread { id: self.threads_started, worker, branches: 0, held_by: None, activations });
        self.threads_started = self.threads_started.wrapping_add(1);
    }
}
