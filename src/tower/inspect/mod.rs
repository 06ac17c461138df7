//! A state as people read it: (t σ Q T P), with names in place of addresses.
//!
//! Names come from a run's history, so a [`Roster`] follows the run step by step, and can then read its state.
//!
//! ```
//! use awaitlab::explore::Execution;
//! use awaitlab::syntax::{Syntax, read};
//! use awaitlab::tower::inspect::{Roster, Status, Wait};
//! use awaitlab::tower::{Settings, System};
//!
//! let program = read("async fn main():\n  await sleep(1)\n", Syntax::Await)?;
//! let system = System::new(&awaitlab::models::asyncio::language(), &program, Settings::default())?;
//! let mut run = Execution::new(&system);
//! let mut roster = Roster::new(&run.state);
//! while !roster.configuration(&system, &run.state).threads.is_empty() {
//!     run.step(|_| Ok(0)).expect("the first move is possible");
//!     roster.observe(&system, &run.state, &run.effects.events);
//! }
//! let main = &roster.configuration(&system, &run.state).tasks[1];
//! assert_eq!((roster.name(main.task), &main.status), ("main", &Status::Waiting(Wait::Io)));
//! # Ok::<(), awaitlab::syntax::Error>(())
//! ```

mod javascript;
mod lens;
mod pseudocode;
mod python;
mod read;
mod roster;
mod rust;
mod sizes;
mod values;

use std::fmt;

pub(crate) use self::lens::{End, Lens, Obstacle, Obstacles};
pub use self::roster::{Member, Roster};
pub use self::sizes::Quantity;
use super::{Ref, Rule};
use crate::syntax::Span;

/// A task, by the order in which a run made it. Unlike a [`Ref`], it is never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct TaskId(pub usize);

impl TaskId {
    /// The top level of the program.
    pub const ROOT: Self = Self(0);
}

/// One state.
#[derive(Clone, Debug, Default)]
pub struct Configuration {
    /// t. The late clock stays at 0 unless the program reads it or the system is
    /// [keeping time](super::System::keeping_time).
    pub clock: i64,
    /// σ: the top-level variables, apart from functions. Each task has its own variables too.
    pub store: Vec<Variable>,
    /// Q, front first.
    pub queue: Vec<Work>,
    /// T, in the order that [`Move::Fire`](super::Move::Fire) counts them.
    pub timers: Vec<Alarm>,
    /// P: the threads that are in the middle of something.
    pub threads: Vec<Busy>,
    /// The unfinished tasks, oldest first.
    pub tasks: Vec<TaskView>,
    /// In JavaScript, the program's functions that are on the call stack, outermost first.
    pub stack: Vec<String>,
}

impl Configuration {
    /// A task, unless it has ended.
    pub fn task(&self, task: TaskId) -> Option<&TaskView> {
        self.tasks.binary_search_by_key(&task, |view| view.task).ok().map(|index| &self.tasks[index])
    }

    /// How many things are listed in it.
    pub fn entries(&self) -> usize {
        let tasks: usize = self.tasks.iter().map(|task| 1 + task.calls.len() + task.variables.len()).sum();
        self.store.len() + self.queue.len() + self.timers.len() + self.threads.len() + tasks
    }
}

/// A variable, and its value in a few words.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
}

/// Something for a thread to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Run a task.
    Task(TaskId),
    /// Apply one of the runtime's own rules, perhaps for a timer that has fired.
    Job(&'static Rule, Option<Origin>),
    /// The same, in the queue and for a task.
    Chore(&'static Rule, TaskId),
}

impl Work {
    /// A rule that runs a callback, which may be written in the program.
    fn callback(rule: &'static Rule, source: Option<Span>) -> Self {
        Self::Job(rule, source.map(|span| Origin { task: TaskId::ROOT, span: Some(span) }))
    }

    /// The task that it runs or is for, or that set its timer.
    pub fn task(&self) -> Option<TaskId> {
        match *self {
            Self::Task(task) | Self::Chore(_, task) => Some(task),
            Self::Job(_, origin) => origin.map(|origin| origin.task),
        }
    }
}

/// Who set a timer, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The task.
    pub task: TaskId,
    /// The place.
    pub span: Option<Span>,
}

/// A pending timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alarm {
    /// When it is due.
    pub deadline: i64,
    /// What it does then.
    pub work: Work,
}

/// A thread that is in the middle of something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Busy {
    /// Which thread.
    pub thread: ThreadName,
    /// What it is doing, innermost last. An eager call runs above its caller.
    pub work: Vec<Work>,
}

/// What to call a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreadName {
    /// The one that the program started on.
    Root,
    /// One of the pool's, from 1. A task that is taken up gets the lowest that is free.
    Worker(usize),
    /// The one that delivers timers, in a runtime with several threads.
    Timer,
}

impl fmt::Display for ThreadName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("root"),
            Self::Worker(number) => write!(f, "worker {number}"),
            Self::Timer => f.write_str("timer"),
        }
    }
}

/// An unfinished task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskView {
    /// Which task.
    pub task: TaskId,
    /// What it is doing.
    pub status: Status,
    /// Whether it is holding up its thread until something happens.
    pub blocks: bool,
    /// Whether a cancellation is pending on it, or stands against it.
    pub cancelled: bool,
    /// Where it is in the source, unless it has yet to start or is only ending.
    pub span: Option<Span>,
    /// The named functions that it is inside, outermost first. Only the innermost few are listed.
    pub calls: Vec<String>,
    /// The variables of those calls that it may still use.
    pub variables: Vec<Variable>,
}

/// What an unfinished task is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has a thread.
    Running(ThreadName),
    /// It made an eager call, which has its thread for now.
    Calling(TaskId),
    /// It needs only a thread.
    Ready,
    /// It is suspended.
    Waiting(Wait),
}

/// What a suspended task waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Another task.
    Task(TaskId),
    /// The unfinished tasks of one of its scopes.
    Children(Vec<TaskId>),
    /// I/O.
    Io,
    /// Some other object in the store. The task's place in the source says more.
    Object(Ref),
    /// The runtime, as the top level does while that shuts down.
    Runtime,
}
