//! The parties to a finding in real code: who waits for what, who holds that, and who has raised which exception.

use std::collections::BTreeMap;

use super::parties::{Party, Reenactment, Role};
use crate::syntax::Span;
use crate::tower::inspect::{Obstacle, Obstacles, Status, TaskId, TaskView, Wait, Work};
use crate::tower::{Event, Ref, Value};

/// What a run of real code has done, that its state does not show.
#[derive(Default)]
pub(super) struct Books {
    /// Oldest first.
    held: Vec<Hold>,
    /// Each exception that has been raised or has ended a task, with that task and the place.
    raised: Vec<(Value, TaskId, Option<Span>)>,
    /// Those that have ended threads.
    deaths: Vec<(TaskId, Value)>,
    /// Where each task last caught a cancellation.
    caught: BTreeMap<TaskId, Option<Span>>,
    /// The one that has ended the process.
    fatal: Option<Value>,
}

/// A lock or a permit that has been taken, and not yet given back.
struct Hold {
    lock: Ref,
    task: TaskId,
    span: Option<Span>,
}

impl Reenactment<'_> {
    /// Takes note of the locks and the exceptions of the last step.
    pub(super) fn keep_books(&mut self) {
        let lens = self.roster.lens(self.system, &self.execution.state);
        let (mut actor, mut place) = (None, None);
        for &event in &self.execution.effects.events {
            match event {
                Event::Applied { task, span, .. } => (actor, place) = (task.and_then(|own| self.roster.id(own)), span),
                Event::Acquired(lock) => {
                    let span = place.filter(|own| !own.is_in_library());
                    self.books.held.extend(actor.map(|task| Hold { lock, task, span }));
                }
                Event::Released(lock) => {
                    // One task may give back what another took.
                    let own = self.books.held.iter().rposition(|hold| hold.lock == lock && Some(hold.task) == actor);
                    if let Some(index) = own.or_else(|| self.books.held.iter().position(|hold| hold.lock == lock)) {
                        self.books.held.remove(index);
                    }
                }
                Event::Caught(error) if lens.is_cancellation(error) => self.books.caught.extend(actor.zip(Some(place))),
                Event::Failed(error) if actor.is_some_and(|task| self.roster.members()[task.0].is_thread) => {
                    self.books.deaths.extend(actor.zip(Some(error)));
                }
                Event::Raised(error) | Event::Failed(error) => {
                    self.books.raised.extend(actor.map(|task| (error, task, place)))
                }
                Event::Fatal(error) => self.books.fatal = Some(error),
                _ => {}
            }
        }
    }

    /// Where the error that has ended the run arose. One that is no object cannot say so itself.
    pub(super) fn thrown(&self) -> Option<Span> {
        let fatal = self.books.raised.iter().filter(|own| Some(own.0) == self.books.fatal);
        let observed = self.execution.effects.observed.filter(|span| span.start < span.end);
        observed.or_else(|| fatal.filter_map(|own| own.2).find(|span| !span.is_in_library()))
    }

    /// If an exception group has ended the run, the tasks that raised what is in it.
    pub(super) fn raisers(&self) -> Vec<Party> {
        let state = &self.execution.state;
        let lens = self.roster.lens(self.system, state);
        let raiser = |error| {
            let &(_, task, _) = self.books.raised.iter().find(|own| own.0 == error)?;
            let role = Role::Raises { error: self.roster.value(self.system, state, error) };
            Some(self.party(task, lens.raised_at(error), role))
        };
        self.books.fatal.into_iter().flat_map(|group| lens.leaves(group)).filter_map(raiser).collect()
    }

    /// What these tasks wait for, and after them the holders of those locks, and the tasks that should have ended or should not.
    pub(super) fn real_waits(&self, obstacles: &dyn Obstacles, tasks: &[TaskView]) -> Vec<Party> {
        let now = self.roster.configuration(self.system, &self.execution.state);
        let has_ended = |task: &TaskId| now.task(*task).is_none();
        let has_timer = |view: &TaskView| {
            let mut origins =
                now.timers.iter().filter_map(|own| if let Work::Job(_, origin) = own.work { origin } else { None });
            origins.any(|origin| origin.task == view.task && origin.span == view.span)
        };
        let (mut parties, mut wanted) = (Vec::new(), Vec::new());
        let mut role_at = |Obstacle { kind, object, mut tasks }, blocks: bool| {
            wanted.extend(object.map(|lock| (lock, kind)));
            tasks.extend(self.books.held.iter().filter(|hold| Some(hold.lock) == object).map(|hold| hold.task));
            tasks.sort();
            tasks.dedup();
            let on = if kind == "lock" && tasks.iter().any(has_ended) { "abandoned lock" } else { kind };
            if blocks { Role::Blocks { on: Some(on), tasks: self.names(&tasks) } } else { self.waits_for(on, &tasks) }
        };

        let callback = obstacles.blocked_callback();
        let loop_is_idle = callback.is_none();
        parties.extend(callback.map(|(span, obstacle)| Party {
            task: "a callback".into(),
            ..self.party(TaskId::ROOT, Some(span), role_at(obstacle, true))
        }));
        for view in tasks {
            let is_on_loop = view.task != TaskId::ROOT && !self.roster.members()[view.task.0].is_thread;
            let role = match view.status {
                Status::Waiting(Wait::Object(_) | Wait::Io) if has_timer(view) => Role::Starves,
                Status::Waiting(Wait::Object(on)) => role_at(obstacles.line(on, view.task), false),
                Status::Waiting(Wait::Io) => self.waits_for("nothing", &[]),
                Status::Waiting(Wait::Runtime) if loop_is_idle => self.waits_for("stop", &[]),
                Status::Waiting(Wait::Runtime) => continue,
                Status::Running(_) if view.blocks => match obstacles.blockage(view.task) {
                    Obstacle { kind: "task", tasks, .. } if view.task == TaskId::ROOT && view.span.is_none() => {
                        self.waits_for("exit", &tasks)
                    }
                    obstacle => role_at(obstacle, is_on_loop),
                },
                ref other => self.role(other),
            };
            parties.push(self.party(view.task, view.span, role));
        }

        for Hold { lock, task, span } in &self.books.held {
            if let Some(&(_, of)) = wanted.iter().find(|(own, _)| own == lock) {
                let role = if has_ended(task) { Role::Leaks { of } } else { Role::Holds { of, polled: true } };
                parties.push(self.party(*task, *span, role));
            }
        }
        parties.dedup();
        let defiant = self.books.caught.iter().filter(|&(task, _)| !has_ended(task) && obstacles.is_cancelling(*task));
        parties.extend(defiant.map(|(&task, &span)| self.party(task, span, Role::Outlives)));
        parties.extend([&obstacles.unretrieved()[..], &self.books.deaths].concat().into_iter().map(|(task, error)| {
            let role = Role::Failed { error: self.roster.value(self.system, &self.execution.state, error) };
            self.party(task, self.roster.lens(self.system, &self.execution.state).raised_at(error), role)
        }));
        parties
    }
}
