//! The names that one run's tasks, threads and timers have.

use rustc_hash::FxHashMap;

use super::{Origin, TaskId, ThreadName};
use crate::syntax::Span;
use crate::tower::code::Unit;
use crate::tower::real::{Lane, OWNER};
use crate::tower::stack::Work;
use crate::tower::{Event, Move, Ref, State, System, Thread, Value, platform};

/// A task that a run has made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The function that it began with, and from the second such task on a number: `save`, `save#2`.
    pub name: String,
    /// The task that made it, if one did.
    pub parent: Option<TaskId>,
    /// Where that was in the source.
    pub span: Option<Span>,
    /// Where its function starts, or if that is a library's, where it was made.
    pub entry: Option<Span>,
    /// Whether its function is a library's.
    pub in_library: bool,
    /// Whether it is a thread of real code.
    pub is_thread: bool,
    /// Whether it is a real task whose coroutine has ended, which may be a step before the task does.
    pub has_result: bool,
}

/// The names that one run's tasks, threads and timers have. It must [observe](Self::observe) every step.
#[derive(Clone, Debug)]
pub struct Roster {
    members: Vec<Member>,
    ids: FxHashMap<Ref, TaskId>,
    /// In real code, by the library's object for each.
    pub(super) owned: FxHashMap<Ref, TaskId>,
    namesakes: FxHashMap<String, usize>,
    /// By the subject of the timer's job.
    pub(super) origins: FxHashMap<Ref, Origin>,
    /// In real Rust, the places at which each task has found something pending since it was last polled.
    pub(super) pending: FxHashMap<TaskId, Vec<Span>>,
    /// The id of the thread that each worker is running.
    workers: Vec<Option<u32>>,
    /// The member that stands for each kind of callback that has run, by the name of that kind.
    lanes: Vec<(&'static str, TaskId)>,
    /// The kind that ran last, before the last step and after it.
    pub(crate) lane: [Option<TaskId>; 2],
}

impl Roster {
    /// The roster of a run that is about to start from this state.
    pub fn new(start: &State) -> Self {
        let members = vec![Member {
            name: "top level".into(),
            parent: None,
            span: None,
            entry: None,
            in_library: false,
            is_thread: false,
            has_result: false,
        }];
        let ids = [(start.root, TaskId::ROOT)].into_iter().collect();
        let (owned, namesakes, origins, pending, workers, lanes, lane) = Default::default();
        Self { members, ids, owned, namesakes, origins, pending, workers, lanes, lane }
    }

    /// Takes note of a step, from its events and the state that it led to.
    pub fn observe(&mut self, system: &System, state: &State, events: &[Event]) {
        let (mut actor, mut place, mut is_hidden) = (None, None, false);
        let mut work = Value::Void;
        self.lane[0] = self.lane[1];
        if system.program.reading.as_ref().is_some_and(|own| own.rust.is_some()) {
            "main".clone_into(&mut self.members[0].name);
        }
        for &event in events {
            match event {
                Event::Applied { task, span, rule } => {
                    (actor, place) = (task.and_then(|task| self.id(task)), span);
                    is_hidden = task.is_some() && actor.is_none();
                    self.lane[1] = system.lane(rule).map(|own| self.open_lane(own)).or(self.lane[1]);
                    actor = actor.filter(|&own| own != TaskId::ROOT).or(self.lane[1]).or(actor);
                }
                Event::Polls(_, true) => _ = actor.map(|task| self.pending.remove(&task)),
                Event::Awaits(..) if let Some((task, place)) = actor.zip(place) => {
                    let places = self.pending.entry(task).or_default();
                    places.extend((!places.contains(&place)).then_some(place));
                }
                Event::NamedAfter(own) => work = own,
                Event::Created(task) => {
                    let unit = state.task(task).and_then(|task| task.origin);
                    let function = unit.map(|unit| &system.code.units[unit as usize]);
                    let word = |unit: &Unit| {
                        unit.stands_for.map(|form| if unit.is_sleep() { "sleep" } else { form.spelling.word() })
                    };
                    let name = function.and_then(|unit| unit.name.as_deref().or(word(unit)));
                    let entry = function.map(|unit| system.code.spans[unit.entry as usize]);
                    let in_library = entry.is_some_and(Span::is_in_library);
                    let owner = system.program.reading.as_ref().map(|_| state.get(&OWNER, task).reference());
                    let name = name.map_or("task", |own| if own.is_empty() { "anonymous" } else { own });
                    let (is_thread, is_internal, name) = {
                        let lens = self.lens(system, state);
                        let is_internal = in_library && lens.is_internal(task, name, actor);
                        (lens.is_thread(task), is_internal, lens.name(task, work).unwrap_or_else(|| name.into()))
                    };
                    if is_internal || is_hidden && is_thread {
                        self.ids.remove(&task);
                        owner.flatten().and_then(|owner| self.owned.remove(&owner));
                        continue;
                    }
                    self.owned.extend(owner.flatten().map(|owner| (owner, TaskId(self.members.len()))));
                    let name = self.next_name(&name);
                    let entry = if in_library { place } else { entry };
                    self.ids.insert(task, TaskId(self.members.len()));
                    self.members.push(Member {
                        name,
                        parent: actor,
                        span: place,
                        entry,
                        in_library,
                        is_thread,
                        has_result: false,
                    });
                }
                Event::Returned(_) | Event::Failed(_) => {
                    actor.into_iter().for_each(|task| self.members[task.0].has_result = true)
                }
                Event::TimerSet { subject: Some(subject), .. } => match actor {
                    Some(task) => _ = self.origins.insert(subject, Origin { task, span: place }),
                    None if is_hidden && place.is_none_or(Span::is_in_library) => {
                        _ = self.origins.insert(subject, Origin { task: TaskId::ROOT, span: None })
                    }
                    None => _ = self.origins.remove(&subject),
                },
                _ => {}
            }
        }
        let busy = || state.threads.iter().filter(|thread| thread.worker && thread.has_begun()).map(|thread| thread.id);
        let lives = |id: &u32| state.threads.iter().any(|thread| thread.id == *id);
        self.workers.iter_mut().for_each(|worker| *worker = worker.filter(lives));
        for id in busy() {
            let index = self.worker(Some(id));
            self.workers.resize(self.workers.len().max(index + 1), None);
            self.workers[index] = Some(id);
        }
    }

    /// The member for a kind of callback, if one has run.
    pub(crate) fn lane_of(&self, lane: &Lane) -> Option<TaskId> {
        self.lanes.iter().find(|&&(name, _)| name == lane.name).map(|&(_, member)| member)
    }

    fn open_lane(&mut self, lane: &Lane) -> TaskId {
        self.lane_of(lane).unwrap_or_else(|| {
            let member = TaskId(self.members.len());
            self.lanes.push((lane.name, member));
            self.members.push(Member { name: lane.name.into(), has_result: true, ..self.members[0].clone() });
            member
        })
    }

    fn next_name(&mut self, function: &str) -> String {
        let count = self.namesakes.entry(function.into()).or_default();
        *count += 1;
        if *count == 1 { function.into() } else { format!("{function}#{count}") }
    }

    /// Every task so far. A [`TaskId`] is an index into this.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The task that is at a place in the store.
    pub fn id(&self, task: Ref) -> Option<TaskId> {
        self.ids.get(&task).copied()
    }

    /// A task's name.
    pub fn name(&self, task: TaskId) -> &str {
        &self.members[task.0].name
    }

    /// The thread that would make a move, unless it is only the clock's.
    pub fn thread_for(&self, system: &System, state: &State, choice: Move) -> Option<ThreadName> {
        let name = match choice {
            Move::Run(index, _) => self.thread_name(system, &state.threads[index as usize]),
            Move::Tick | Move::Elapse | Move::Starve => return None,
            Move::Fire(index) if state.timers[index as usize].is_alarm() => ThreadName::Timer,
            _ if system.language.scheduler.single_threaded => ThreadName::Root,
            Move::Idle | Move::Collect(_) => ThreadName::Root,
            Move::Dispatch(_) => ThreadName::Worker(self.worker(None) + 1),
            Move::Fire(_) => ThreadName::Timer,
        };
        Some(name)
    }

    pub(super) fn thread_name(&self, system: &System, thread: &Thread) -> ThreadName {
        match thread.activations[0].owner {
            _ if system.language.scheduler.single_threaded && !thread.worker => ThreadName::Root,
            // One that blocks may have left the pool, and keeps its name.
            _ if thread.worker || self.workers.contains(&Some(thread.id)) => {
                ThreadName::Worker(self.worker(Some(thread.id)) + 1)
            }
            Some(_) => ThreadName::Root,
            None => ThreadName::Timer,
        }
    }

    /// The worker that runs a thread, or else the first that is free.
    fn worker(&self, thread: Option<u32>) -> usize {
        let find = |wanted| self.workers.iter().position(|&worker| worker == wanted);
        find(thread).or_else(|| find(None)).unwrap_or(self.workers.len())
    }
}

impl Thread {
    /// Whether it has done anything. One that has not stands for a ready job, which a spare worker can take at once.
    pub(super) fn has_begun(&self) -> bool {
        let [only] = &self.activations[..] else { return true };
        match &only.stack.frames[..] {
            [.., top] if top.work == Work::Rule(&platform::RESUME) => false,
            [_] => only.owner.is_some() || !self.worker,
            _ => true,
        }
    }
}
