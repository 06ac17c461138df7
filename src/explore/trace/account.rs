//! Turns the events of a step into an account of it.

use std::collections::HashMap;

use rustc_hash::FxHashSet;

use super::{Act, Happening};
use crate::syntax::Span;
use crate::tower::inspect::{Configuration, Roster, Status, TaskId, Work};
use crate::tower::platform::{MARKED, RESUME};
use crate::tower::{Effects, Ending, Event, Object, Ref, Sharing, State, System, exn, lc};

/// A step that has just been taken.
pub(super) struct Taken<'a> {
    pub system: &'a System,
    pub state: &'a State,
    pub roster: &'a Roster,
    pub after: &'a Configuration,
    pub library_calls: &'a HashMap<Span, String>,
    /// What it took up or went on with, and whether that was a timer.
    pub work: Option<Work>,
    pub fired: bool,
    /// How long the output was before it.
    pub printed: usize,
    /// The clock before it.
    pub clock: i64,
}

impl Taken<'_> {
    /// What happened. `started` holds the tasks that have run.
    pub fn happenings(&self, effects: &Effects, started: &mut FxHashSet<TaskId>) -> Vec<Happening> {
        let (mut all, mut printed) = (Vec::<Happening>::new(), self.printed);
        let task = if let Some(Work::Task(task)) = self.work { Some(task) } else { None };
        let mut now = Happening { task, span: None, rule: &lc::EVALUATE, act: Act::Applies };
        let (mut first, mut shared) = (None, now.rule);
        for &event in &effects.events {
            if let Event::Applied { rule, task, span } = event {
                now = Happening { task: task.and_then(|task| self.roster.id(task)), span, rule, act: Act::Applies };
                first.get_or_insert_with(|| now.clone());
                shared = if rule.sharing == Sharing::Local { shared } else { rule };
            }
            let act = match event {
                Event::Applied { rule, .. } if rule == &RESUME => {
                    let task = now.task.unwrap_or_default();
                    now.span = now.span.or(self.roster.members()[task.0].entry.filter(|_| !started.contains(&task)));
                    Some(if started.insert(task) { Act::Starts } else { Act::Resumes })
                }
                Event::Applied { rule, .. } if Some(rule) == self.system.answer(&MARKED) => {
                    all.pop_if(|last| matches!(last.act, Act::Starts | Act::Resumes));
                    Some(Act::IsStopped)
                }
                Event::Woken(task) => {
                    // A rule that concerns only its own stack wakes nobody: it was a detour of the one that did.
                    now.rule = shared;
                    self.woken(task, &mut all)
                }
                Event::Printed(bytes) => {
                    printed += bytes;
                    Some(Act::Prints(self.state.output[printed - bytes..printed].into()))
                }
                event => self.act(event),
            };
            all.extend(act.map(|act| Happening { act, ..now.clone() }));
        }
        started.extend(all.iter().filter_map(|one| if let Act::Calls(task) = one.act { Some(task) } else { None }));

        let first = first.unwrap_or_else(|| now.clone());
        if now.task.and_then(|task| self.after.task(task)).is_some_and(|view| view.blocks) {
            all.push(Happening { act: Act::Blocks, ..now.clone() });
        } else if first.task.is_some() && self.after.clock > self.clock && !self.fired {
            all.insert(0, Happening { act: Act::Takes(self.after.clock - self.clock), ..first.clone() });
        }
        let kind =
            |&(at, _): &(Ref, _)| if let Object::Record(kind, _) = self.state.heap[at] { Some(kind) } else { None };
        let says_little = first.task.is_some() && all.iter().all(|one| matches!(one.act, Act::Wakes(_)));
        if let Some(kind) = effects.touched.iter().find_map(kind).filter(|_| says_little) {
            let call = first.span.and_then(|span| self.library_calls.get(&span));
            let act = call.map_or(Act::Uses(kind), |function| Act::Works(function.clone()));
            all.insert(0, Happening { act, ..first.clone() });
        }
        if let Some(timer) = self.work.filter(|_| self.fired) {
            let span = if let Work::Job(_, Some(origin)) = timer { origin.span } else { None };
            all.insert(0, Happening { task: None, span, rule: first.rule, act: Act::Fires(timer) });
        }
        if let Some(ending) = &self.state.ending {
            let act = if matches!(ending, Ending::Value(_)) { Act::Exits } else { Act::Aborts };
            all.push(Happening { act, ..now });
        }
        if all.is_empty() { vec![first] } else { all }
    }

    fn act(&self, event: Event) -> Option<Act> {
        let &Self { system, state, roster, .. } = self;
        Some(match event {
            Event::Applied { rule, .. } if rule == &exn::THROW => Act::Throws,
            Event::Created(task) => Act::Calls(roster.id(task)?),
            Event::Cancelled(task) => Act::Cancels(roster.id(task)?),
            Event::Read(index, value) => Act::Reads(roster.global(system, state, index, value)?),
            Event::Wrote(index, value) => Act::Writes(roster.global(system, state, index, value)?),
            Event::Caught(error) => Act::Catches(roster.value(system, state, error)),
            Event::TimerSet { delay, .. } => Act::SetsTimer(delay),
            Event::Parked(task) => match self.after.task(roster.id(task)?).map(|view| &view.status) {
                Some(Status::Waiting(wait)) => Act::Waits(wait.clone()),
                _ => Act::Yields,
            },
            Event::Finished(task) => match roster.result(system, state, task).transpose() {
                Ok(value) => Act::Returns(value.filter(|value| value != "void")),
                Err(error) => Act::Fails(error),
            },
            _ => return None,
        })
    }

    /// Waking a task that has just been made is spawning it, and waking one that has just suspended is its yielding.
    fn woken(&self, task: Ref, earlier: &mut [Happening]) -> Option<Act> {
        let task = self.roster.id(task)?;
        for happening in earlier.iter_mut().rev() {
            match happening.act {
                Act::Calls(made) if made == task => happening.act = Act::Spawns(task),
                Act::Yields if happening.task == Some(task) => {}
                _ => continue,
            }
            return None;
        }
        Some(Act::Wakes(task))
    }
}
