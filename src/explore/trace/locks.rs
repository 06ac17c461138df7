//! Who holds each lock and who waits for it, as a run goes.

use super::{Act, Happening};
use crate::syntax::Span;
use crate::tower::Ref;
use crate::tower::inspect::TaskId;

/// A task's hold on a lock or a permit, or its place in the line for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The task.
    pub task: TaskId,
    /// Where the program names the lock.
    pub name: Span,
    /// The call that led there, if it had to wait.
    pub caller: Option<Span>,
    /// How far it has got.
    pub stage: Stage,
}

/// How far a claim on a lock has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It is in line.
    Waiting,
    /// Another has handed it the lock.
    Handed,
    /// It has taken the lock itself.
    Taken,
}

/// A lock that a task cannot have yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    /// Where the program names it.
    pub name: Span,
    /// Those who have it, and the task's own earlier places in the line.
    pub ahead: Vec<Claim>,
}

#[derive(Clone, Copy)]
struct Entry {
    lock: Ref,
    ticket: Option<Ref>,
    claim: Claim,
}

/// The claims on the locks that the program names, oldest first.
#[derive(Clone, Default)]
pub(super) struct Locks(Vec<Entry>);

impl Locks {
    pub fn acquire(&mut self, lock: Ref, task: TaskId, name: Span) -> Act {
        let at = |stage| {
            let is_its = |own: &Entry| (own.lock, own.claim.task, own.claim.name) == (lock, task, name);
            self.0.iter().position(|own| is_its(own) && own.claim.stage == stage)
        };
        let caller = at(Stage::Handed).or(at(Stage::Waiting)).and_then(|at| self.0.remove(at).claim.caller);
        self.0.push(Entry { lock, ticket: None, claim: Claim { task, name, caller, stage: Stage::Taken } });
        Act::Acquires(name)
    }

    /// Gives the place where the lock was named as it was taken. One task may give back what another took.
    pub fn release(&mut self, lock: Ref, task: Option<TaskId>) -> Option<Span> {
        let holds = |own: &Entry| own.lock == lock && own.claim.stage != Stage::Waiting;
        let own = self.0.iter().position(|own| holds(own) && Some(own.claim.task) == task);
        let at = own.or_else(|| self.0.iter().position(holds))?;
        Some(self.0.remove(at).claim.name)
    }

    pub fn line_up(&mut self, lock: Ref, ticket: Ref, claim: Claim) -> Act {
        self.0.push(Entry { lock, ticket: Some(ticket), claim });
        Act::LinesUp
    }

    pub fn leave(&mut self, ticket: Ref) -> Option<Claim> {
        let at = self.0.iter().rposition(|own| own.ticket == Some(ticket))?;
        Some(self.0.remove(at).claim)
    }

    pub fn hand_over(&mut self, ticket: Ref) -> Option<Act> {
        let entry = self.0.iter_mut().rfind(|own| own.ticket == Some(ticket))?;
        entry.claim.stage = Stage::Handed;
        let entry = *entry;
        // Which of its calls gets the lock matters only if the task has several that want it.
        let caller = entry.claim.caller.filter(|_| self.has_twin(&entry));
        Some(Act::HandsOver(Claim { caller, ..entry.claim }))
    }

    /// Whether its task has come to the same place for the same lock by another call.
    fn has_twin(&self, entry: &Entry) -> bool {
        let place = |own: &Entry| (own.lock, own.claim.task, own.claim.name);
        self.0.iter().any(|other| place(other) == place(entry) && other.claim.caller != entry.claim.caller)
    }

    /// Adds who is ahead to a happening at a lock's name. `awaited` is the lock, if its line issues no tickets.
    pub fn explain(&self, happening: &mut Happening, name: Span, awaited: Option<Ref>) {
        let is_its = |own: &Entry| Some(own.claim.task) == happening.task && own.claim.stage == Stage::Waiting;
        let own = self.0.iter().rposition(|own| is_its(own) && own.claim.name == name);
        let Some(lock) = own.map(|at| self.0[at].lock).or(awaited) else { return };
        let is_ahead = |&(at, other): &(usize, &Entry)| {
            other.lock == lock && (other.claim.stage != Stage::Waiting || is_its(other) && Some(at) < own)
        };
        let ahead = Vec::from_iter(self.0.iter().enumerate().filter(is_ahead).map(|(_, other)| other.claim));
        happening.contest = (own.is_some() || !ahead.is_empty()).then_some(Contest { name, ahead });
        // Two calls of one function wait at the same line, so the line of the call says more.
        if let Some(entry) = own.map(|at| &self.0[at]).filter(|own| self.has_twin(own)) {
            happening.span = entry.claim.caller.or(happening.span);
        }
    }
}
