//! Results that are yet to come, those who wait for them, and the scopes that tasks run in.

use crate::hooks;
use std::mem;

use super::{Job, Roll};
use crate::tower::canonical::Part;
use crate::tower::{Attributes, Machine, Object, Ref, Trait, Value};

hooks! {
    /// A future, other than a turn, that has just settled. The rule is a step of its own, which sees to the waiters and
    /// passes its input on. Without one, they are scheduled at once.
    pub SETTLED(future: Ref) = "waking a future's waiters";
    /// A task, or I/O, has come to a value.
    pub RESOLVE(future: Ref, value: Value) = "completing a task";
    /// A future that is no task has come to an error. Without a rule it simply settles.
    pub REJECT(future: Ref, error: Value) = "failing a combinator";
}

/// The role of a job by which one future follows another.
pub static REACTION: Trait = Trait::new("reaction");

/// A result that may be yet to come.
#[derive(Clone, Debug, Default)]
pub struct Future {
    /// What will settle it.
    pub source: Source,
    /// Its value or error, once it has settled.
    pub result: Option<Result<Value, Value>>,
    /// Its dependents: what to schedule, in order, when it settles.
    pub waiters: Vec<Job>,
}

/// What settles a [`Future`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// The task that it is part of.
    #[default]
    Task,
    /// A timer.
    Io,
    /// Nothing: it is I/O that is complete from the start, but that yields when it is awaited.
    Yield,
    /// Some rule.
    Promise,
    /// The lock, channel or signal that gave it to one waiter.
    Turn,
    /// The gathering, signal or object whose own future it is, for all who wait.
    Record(Ref),
}

/// A region of a task that owns other tasks, or that can be cancelled as a whole.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The task whose stack it is on.
    pub owner: Ref,
    /// The scope around it, which may be in the task that spawned its owner.
    pub parent: Option<Ref>,
    /// Whether tasks that are spawned inside it belong to it.
    pub adopts: bool,
    /// Its unfinished tasks.
    pub children: Roll,
    /// Whether it has been [cancelled](Machine::set_cancelled).
    pub cancelled: bool,
    /// The error to raise where it ends.
    pub error: Option<Value>,
    /// What choices keep about it.
    pub attributes: Attributes,
}

impl Object {
    /// The future that it is, or that is part of it.
    pub fn future(&self) -> Option<&Future> {
        match self {
            Self::Future(future) => Some(future),
            Self::Task(task) => Some(&task.future),
            _ => None,
        }
    }
}

/// Futures and scopes.
impl Machine<'_> {
    /// Makes a future that has not settled.
    pub fn new_future(&mut self, source: Source) -> Ref {
        self.allocate(Object::Future(Future { source, ..Future::default() }))
    }

    /// The future or task that a value is, if it is one.
    pub fn as_future(&self, value: Value) -> Option<Ref> {
        value.reference().filter(|&object| self.state.heap[object].future().is_some())
    }

    /// A future, or a task's. It panics on anything else, so check a program's values with [`Self::as_future`].
    pub fn future(&mut self, future: Ref) -> &mut Future {
        match self.object(future) {
            Object::Future(future) => future,
            Object::Task(task) => &mut task.future,
            other => panic!("a rule took {other:?} for a future"),
        }
    }

    /// Whether a future has settled.
    pub fn is_settled(&mut self, future: Ref) -> bool {
        self.future(future).result.is_some()
    }

    /// Gives a future its result and schedules its waiters, unless it has one.
    pub fn settle(&mut self, future: Ref, result: Result<Value, Value>) {
        let record = self.future(future);
        if record.result.is_some() {
            return;
        }
        record.result = Some(result);
        let has_dependents = !record.waiters.is_empty() && record.source != Source::Turn;
        let are_alike = record.waiters.len() == 1 || record.waiters.iter().all(|job| matches!(job, Job::Resume(_)));
        // To run a waiter on a thread that has nothing else to do is the same as to give it a thread of its own.
        let is_done = self.top.stack.frames.is_empty() && self.thread.activations.is_empty();
        let can_tell = has_dependents && !(are_alike && is_done && self.has_spare_workers());
        match can_tell.then(|| self.answer(&SETTLED)).flatten() {
            Some(rule) => self.then(rule, future),
            None => {
                for waiter in mem::take(&mut self.future(future).waiters) {
                    if let Job::Resume(task) = waiter { self.wake_waiter(task) } else { self.schedule(waiter) }
                }
            }
        }
    }

    /// Schedules a job when a future settles, or now if it has.
    pub fn subscribe(&mut self, future: Ref, job: Job) {
        match self.future(future) {
            Future { result: Some(_), .. } => {
                self.mark_handled(future);
                self.schedule(job);
            }
            Future { waiters, .. } => waiters.push(job),
        }
    }

    /// Has a pending future wake the current task when it settles.
    pub fn listen(&mut self, future: Ref) {
        let waiter = Job::Resume(self.current());
        let waiters = &mut self.future(future).waiters;
        if !waiters.contains(&waiter) {
            waiters.push(waiter);
        }
    }

    /// Keeps a future from waking a task.
    pub fn unlisten(&mut self, future: Ref, task: Ref) {
        self.future(future).waiters.retain(|waiter| *waiter != Job::Resume(task));
    }

    /// A scope. It panics on anything else.
    pub fn scope(&mut self, scope: Ref) -> &mut Scope {
        match self.object(scope) {
            Object::Scope(scope) => scope,
            other => panic!("a rule took {other:?} for a scope"),
        }
    }

    /// A scope, for a look at what only its cancellation changes: not at its tasks or its error.
    pub fn standing(&mut self, scope: Ref) -> &Scope {
        self.effects.touched.push((scope, Part::Inside));
        match &self.state.heap[scope] {
            Object::Scope(scope) => scope,
            other => panic!("a rule took {other:?} for a scope"),
        }
    }

    /// Says that a scope is cancelled, and gives whether it was already.
    pub fn set_cancelled(&mut self, scope: Ref) -> bool {
        self.effects.meddled = true;
        self.standing(scope);
        mem::replace(&mut self.scope(scope).cancelled, true)
    }

    /// Wakes the owner of a scope, if it is waiting for that.
    pub fn wake_owner(&mut self, scope: Ref) {
        let owner = self.scope(scope).owner;
        if self.inside(owner).waiting_on == Some(scope) {
            self.wake_waiter(owner);
        }
    }

    /// Opens a scope in the current task.
    pub fn open_scope(&mut self, adopts: bool) -> Ref {
        let owner = self.current();
        let parent = self.task(owner).scope;
        let scope = self.allocate(Object::Scope(Box::new(Scope { owner, parent, adopts, ..Scope::default() })));
        self.task(owner).scope = Some(scope);
        scope
    }

    /// Closes the innermost scope of its task.
    pub fn close_scope(&mut self, scope: Ref) {
        let &mut Scope { owner, parent, .. } = self.scope(scope);
        self.task(owner).scope = parent;
    }

    /// The innermost scope around a task, in it or in those above it, that passes a test.
    pub fn find_scope(&mut self, task: Ref, mut test: impl FnMut(&mut Self, Ref) -> bool) -> Option<Ref> {
        let mut next = self.task(task).scope;
        while let Some(scope) = next {
            if test(self, scope) {
                break;
            }
            // Scopes nest as deep as calls do, so the walk counts towards the next look at the limits.
            self.fuel -= 1;
            next = self.standing(scope).parent;
        }
        next
    }

    /// The scopes on a task's own stack, innermost first.
    pub fn own_scopes(&mut self, task: Ref) -> Vec<Ref> {
        let mut own = Vec::new();
        self.find_scope(task, |m, scope| {
            let is_own = m.scope(scope).owner == task;
            own.extend(is_own.then_some(scope));
            !is_own
        });
        own
    }
}
