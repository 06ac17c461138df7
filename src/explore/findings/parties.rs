//! Follows a run again, to name the tasks that are involved in what goes wrong.

use super::real_code::Books;
use super::rust::Futures;
use crate::explore::trace::{Site, Sites};
use crate::explore::{Budget, Execution, Run, Stop};
use crate::syntax::Span;
use crate::tower::inspect::{Roster, Status, TaskId, TaskView};
use crate::tower::{Effects, Ending, Lapse, Note, Ref, System};

/// How far a run without end is followed once it has no pick left, for the details of what it lets slip.
const STEPS_PAST_THE_PICKS: usize = 256;

/// A task's part in a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// Its name, as a trace of the run has it.
    pub task: String,
    /// Where it is in the source, unless it has yet to start.
    pub span: Option<Span>,
    /// Where it was spawned.
    pub spawned: Option<Span>,
    /// What is written there.
    pub site: Option<Site>,
    /// What it does.
    pub role: Role,
}

/// What a task does in a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// It waits for good.
    Waits {
        /// The kind of thing that it waits for: `task`, `children`, or a line such as `lock`, `event` or `receivers`.
        on: &'static str,
        /// The tasks that it waits for, or that hold what it waits for.
        tasks: Vec<String>,
    },
    /// It keeps its thread from all other work, while it waits for good.
    Blocks {
        /// In real code, the kind of thing that it waits for.
        on: Option<&'static str>,
        /// The tasks that it waits for.
        tasks: Vec<String>,
    },
    /// It holds a lock that another waits for, or a permit of a semaphore.
    Holds {
        /// `lock` or `semaphore`, or in real Rust a channel's `sender` or `receiver`.
        of: &'static str,
        /// False if the lock is with a future that the task has started and no longer polls.
        polled: bool,
    },
    /// It has ended without giving back a lock or a permit that another waits for.
    Leaks {
        /// `lock` or `semaphore`.
        of: &'static str,
    },
    /// It has ended in an exception that nothing has retrieved, which may be why others wait.
    Failed {
        /// That exception, in a few words.
        error: String,
    },
    /// It has caught a cancellation that still stands, and has not ended.
    Outlives,
    /// It raises one of the exceptions in the group that ends the program.
    Raises {
        /// That exception, in a few words.
        error: String,
    },
    /// It runs for ever, and never suspends.
    Spins,
    /// It could go on, or its I/O could complete, but that never gets a turn.
    Starves,
    /// A timer that it set, such as a timeout's, never gets to fire.
    TimerStarves,
    /// It suspends and is woken, for ever.
    Loops,
    /// It is stopped here.
    CutOff,
    /// In real Rust, it does something to the future that a finding turns on.
    Handles(Stage),
}

/// Something that happens to a Rust future.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// It is made.
    Made,
    /// It is lent to something that polls it.
    Borrowed,
    /// It is polled for the last time, and not dropped.
    Left,
    /// It takes an item from a channel.
    Received,
    /// It has got this far when it is dropped.
    Waiting,
    /// It is dropped.
    Dropped,
}

/// The task that a note is about, or its error in a few words.
type Lost = (Vec<Party>, Option<String>);

/// A run under way, with the names of its tasks.
pub(super) struct Reenactment<'s> {
    pub system: &'s System,
    pub execution: Execution<'s>,
    pub roster: Roster,
    pub books: Books,
    pub futures: Futures,
    sites: Sites,
}

impl<'s> Reenactment<'s> {
    fn new(system: &'s System, budget: &Budget) -> Self {
        let execution = Execution::within(system, &budget.afterwards());
        Self {
            system,
            roster: Roster::new(&execution.state),
            execution,
            books: Books::default(),
            futures: Futures::default(),
            sites: Sites::of(&system.program),
        }
    }

    /// Follows a run to its end, or if it has none, through its last pick.
    pub fn of(system: &'s System, run: &Run, budget: &Budget) -> Result<Self, Stop> {
        let mut this = Self::new(system, budget);
        while !this.has_finished(run) && this.follow(run) {}
        this.execution.stop.map_or(Ok(this), Err)
    }

    fn has_finished(&self, run: &Run) -> bool {
        let endless = matches!(run.ending, Ok(Ending::Forever) | Err(_));
        endless && self.execution.schedule.picks.len() == run.schedule.picks.len()
    }

    fn follow(&mut self, run: &Run) -> bool {
        let moved = matches!(self.execution.follow(&run.schedule), Ok(Some(_)));
        if moved {
            self.observe();
        }
        moved
    }

    /// Takes note of the step that the execution has just taken.
    pub fn observe(&mut self) {
        let Execution { state, effects, .. } = &self.execution;
        self.roster.observe(self.system, state, &effects.events);
        self.keep_books();
        self.follow_futures();
    }

    /// The task that is cut off, or the error that is lost, in a run of a watching system, if that has a note.
    pub fn of_note(system: &'s System, run: &Run, note: Note, budget: &Budget) -> Result<Option<Lost>, Stop> {
        let (mut this, mut stock) = (Self::new(system, budget), Effects::default());
        let (mut spare, mut lost) = (STEPS_PAST_THE_PICKS, None);
        while spare > 0 && this.follow(run) {
            spare -= usize::from(this.has_finished(run));
            let is_noted = this.execution.effects.notes.iter().any(|own| own.0 == note);
            lost = lost.or_else(|| is_noted.then(|| this.futures.lost.clone()));
            stock.notes.append(&mut this.execution.effects.notes);
            stock.unwound.append(&mut this.execution.effects.unwound);
        }
        this.execution.stop.map_or(Ok(()), Err)?;
        // Nothing has been collected, so all that was lost on the way is still in the store.
        system.take_stock(&mut this.execution.state, &mut stock);
        let subject = stock.notes.iter().find(|&&(own, _)| own == note).map(|&(_, subject)| subject);
        Ok(subject.map(|subject| match (note.lapse, subject) {
            (Lapse::UnobservedError | Lapse::FailedAssertion, Some(error)) => {
                (lost.unwrap_or_default(), Some(this.roster.value(system, &this.execution.state, error)))
            }
            _ => (subject.and_then(|task| this.cut_off(task.reference()?, &stock.unwound)).into_iter().collect(), None),
        }))
    }

    fn cut_off(&self, task: Ref, unwound: &[(Ref, Span)]) -> Option<Party> {
        let id = self.roster.id(task)?;
        let cancelled = unwound.iter().find(|&&(own, _)| own == task).map(|&(_, span)| span);
        let unfinished = || self.tasks().into_iter().find(|view| view.task == id)?.span;
        Some(self.party(id, cancelled.or_else(unfinished), Role::CutOff))
    }

    /// The unfinished tasks. The top level is left out where it only waits for another.
    pub fn tasks(&self) -> Vec<TaskView> {
        let mut tasks = self.roster.configuration(self.system, &self.execution.state).tasks;
        if tasks.len() > 1 {
            tasks.retain(|view| {
                view.task != TaskId::ROOT || !matches!(view.status, Status::Waiting(_) | Status::Calling(_))
            });
        }
        tasks
    }

    pub fn party(&self, task: TaskId, span: Option<Span>, role: Role) -> Party {
        let member = &self.roster.members()[task.0];
        let before = self
            .system
            .program
            .reading
            .as_ref()
            .zip(span)
            .and_then(|(own, span)| own.source.text.get(..span.start as usize));
        let is_loop = before.is_some_and(|text| text.trim_end().ends_with("async for"));
        let site = self.sites.at(span).cloned().or(is_loop.then_some(Site::Loop));
        Party { task: member.name.clone(), span, spawned: member.span, site, role }
    }
}
