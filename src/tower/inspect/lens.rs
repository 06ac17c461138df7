//! The questions that traces and findings put to the language of a program.

use super::javascript::JavaScript;
use super::pseudocode::Pseudocode;
use super::python::Python;
use super::rust::Rust;
use super::{Roster, TaskId, Variable, Wait, Work};
use crate::syntax::{Span, Syntax};
use crate::tower::javascript::Objects;
use crate::tower::rust::Memory;
use crate::tower::{Event, Ref, Rule, Stack, State, System, Value};

/// How a task has ended, in a few words: with a value, unless that is nothing, or an error, unless that is a cancellation.
pub(crate) type End = Result<Option<String>, Option<String>>;

/// A state, as one language sees it. It runs none of the program's code.
pub(crate) trait Lens {
    /// A value as the language writes it, inside so many others.
    fn value(&self, value: Value, depth: usize) -> String;

    /// Whether a variable is worth listing: it is the program's own, and holds no function.
    fn is_data(&self, name: &str, value: Value) -> bool;

    /// What a task waits for that has parked, perhaps on an object.
    fn wait(&self, on: Option<Ref>) -> Wait;

    /// How a task that has just finished did, unless an earlier event has said so.
    fn end(&self, task: Ref) -> Option<End>;

    fn is_error(&self, _value: Value) -> bool {
        false
    }

    /// Whether an error is how the runtime cancels a task.
    fn is_cancellation(&self, _error: Value) -> bool {
        false
    }

    /// Where in the program an error was first raised.
    fn raised_at(&self, _error: Value) -> Option<Span> {
        None
    }

    /// The errors in a group, and in the groups that it holds.
    fn leaves(&self, _group: Value) -> Vec<Value> {
        Vec::new()
    }

    /// Whether an event of some task's is worth telling of.
    fn tells(&self, _event: Event, _actor: Option<TaskId>) -> bool {
        true
    }

    /// What to call a new task, if not after the function that it begins with. `work` is what it was made for.
    fn name(&self, _task: Ref, _work: Value) -> Option<String> {
        None
    }

    fn is_thread(&self, _task: Ref) -> bool {
        false
    }

    /// Whether a new task, which begins with this function of a library's, is the runtime's own business.
    fn is_internal(&self, _task: Ref, _function: &str, _maker: Option<TaskId>) -> bool {
        false
    }

    /// Where a callback is written, if that is in the program.
    fn source_of(&self, _callback: Value) -> Option<Span> {
        None
    }

    /// The callbacks that wait in a library's own queues.
    fn queued(&self) -> Vec<Work> {
        Vec::new()
    }

    /// Whether a rule is one by which the loop wakes itself, on a timer that is none of the program's.
    fn wakes_loop(&self, _rule: &Rule) -> bool {
        false
    }

    /// Where a task is, the functions that it is inside and their variables, if its stack alone does not say.
    fn whereabouts(&self, _stack: &Stack) -> Option<(Option<Span>, Vec<String>, Vec<Variable>)> {
        None
    }

    /// Whether its programmers think in one call stack, rather than in tasks.
    fn has_call_stack(&self) -> bool {
        false
    }

    /// The books of its libraries, if tasks wait at their objects and not at the kernel's.
    fn obstacles(&self) -> Option<&dyn Obstacles> {
        None
    }
}

/// What a language's libraries know of who waits for what.
pub(crate) trait Obstacles {
    /// What a task waits for that has parked on an object which stands for no task.
    fn line(&self, on: Ref, waiter: TaskId) -> Obstacle;

    /// What holds up the thread that a task is on.
    fn blockage(&self, task: TaskId) -> Obstacle;

    /// Where a callback holds up the loop's thread, and what for.
    fn blocked_callback(&self) -> Option<(Span, Obstacle)>;

    /// Each task that has ended in an error which nothing has retrieved, with that error, oldest first.
    fn unretrieved(&self) -> Vec<(TaskId, Value)>;

    /// Whether a task has been asked to end, and nothing has taken that back.
    fn is_cancelling(&self, task: TaskId) -> bool;
}

/// What a task or a thread waits for.
pub(crate) struct Obstacle {
    /// What findings call it.
    pub kind: &'static str,
    /// The lock, the queue or whatever else it is.
    pub object: Option<Ref>,
    /// The tasks that it stands for, or that its own books say hold it.
    pub tasks: Vec<TaskId>,
}

impl Obstacle {
    pub fn of_kind(kind: &'static str) -> Self {
        Self { kind, object: None, tasks: Vec::new() }
    }
}

impl Roster {
    /// The way to read a state of this system.
    pub(crate) fn lens<'a>(&'a self, system: &'a System, state: &'a State) -> Box<dyn Lens + 'a> {
        match system.program.reading.as_ref().map(|own| own.source.syntax) {
            None => Box::new(Pseudocode { system, state, roster: self }),
            Some(Syntax::Python) => Box::new(Python { system, state, roster: self }),
            Some(Syntax::Rust) => {
                Box::new(Rust { memory: Memory { system, state, tables: Memory::tables_of(system) }, roster: self })
            }
            Some(_) => Box::new(JavaScript { objects: Objects { system, state }, roster: self }),
        }
    }
}
