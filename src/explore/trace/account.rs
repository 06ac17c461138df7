//! Turns the events of a step into an account of it.

use rustc_hash::FxHashSet;

use super::locks::Locks;
use super::sharing::supersedes;
use super::{Act, Happening, Site, Sites};
use crate::models::constructs::polling::POLL_FROM;
use crate::models::injection::is_injecting;
use crate::syntax::Span;
use crate::tower::inspect::{Configuration, End, Lens, Roster, Status, TaskId, Variable, Wait, Work};
use crate::tower::platform::{MARKED, RESUME};
use crate::tower::real::BLOCK;
use crate::tower::{Effects, Ending, Event, Object, Ref, Sharing, State, System, Value, exn, lc};

/// A step that has just been taken.
pub(super) struct Taken<'a> {
    pub system: &'a System,
    pub state: &'a State,
    pub roster: &'a Roster,
    pub after: &'a Configuration,
    pub sites: &'a Sites,
    /// What it took up or went on with, and whether that was a timer.
    pub work: Option<Work>,
    pub fired: bool,
    /// The branch that it took, if a rule had left one to be picked.
    pub branch: Option<u32>,
    /// How long the output was before it.
    pub printed: usize,
    /// The clock before it.
    pub clock: i64,
}

impl Taken<'_> {
    /// What happened. `started` holds the tasks that have run.
    pub fn happenings(&self, effects: &Effects, started: &mut FxHashSet<TaskId>, locks: &mut Locks) -> Vec<Happening> {
        let (mut all, mut printed) = (Vec::<Happening>::new(), self.printed);
        let task = if let Some(Work::Task(task)) = self.work { Some(task) } else { None };
        let mut now = Happening { task, span: None, rule: &lc::EVALUATE, act: Act::Applies, contest: None };
        let (mut first, mut shared, mut sleep) = (None, now.rule, None);
        let (lens, is_real) = (&*self.roster.lens(self.system, self.state), self.system.program.reading.is_some());
        let (mut lane, mut is_hidden) = (self.roster.lane[0], false);
        // Where real Rust has found something pending in the task that it is polling, and the last such thing.
        let (mut pending, mut awaited) = (Vec::new(), None);
        for &event in &effects.events {
            if let Event::Applied { rule, task, span } = event {
                // Callbacks run in no task, so each kind has a lane that stands for one.
                lane = self.system.lane(rule).and_then(|own| self.roster.lane_of(own)).or(lane);
                let own = task.and_then(|task| self.roster.id(task));
                let task_or_lane = own.filter(|&own| own != TaskId::ROOT).or(lane).or(own);
                now = Happening { task: task_or_lane, span, rule, act: Act::Applies, contest: None };
                is_hidden = is_real && task.is_some() && now.task.is_none();
                first.get_or_insert_with(|| now.clone());
                if rule == &BLOCK {
                    sleep.get_or_insert((all.len(), now.clone()));
                }
                shared = if rule.sharing == Sharing::Local { shared } else { rule };
            }
            let act = match event {
                Event::Applied { .. } | Event::TimerSet { .. } if is_hidden => None,
                Event::Returned(_) | Event::Failed(_) | Event::Finished(_) if is_hidden => None,
                Event::TimerSet { .. } if is_real && is_injecting(now.rule) => None,
                _ if !lens.tells(event, now.task) => None,
                Event::Queued(rule, callback) => self.system.lane(rule).map(|_| Act::Queues(lens.source_of(callback))),
                Event::Applied { rule, .. } if self.system.lane(rule).is_some_and(|own| own.rule != rule) => {
                    Some(Act::Runs(None))
                }
                Event::Runs(callback) => {
                    let source = lens.source_of(callback);
                    all.push(Happening { act: Act::Runs(source), span: source, ..now.clone() });
                    None
                }
                Event::Returned(value) => Some(self.end(lens, Ok(value)).into()),
                Event::Failed(error) => {
                    // An exception that came from another task was raised on a line of that one's.
                    let met = all.last().filter(|last| last.task == now.task && matches!(last.act, Act::Meets(_)));
                    let span = met.map_or_else(|| lens.raised_at(error), |met| met.span);
                    all.push(Happening { act: self.end(lens, Err(error)).into(), span, ..now.clone() });
                    None
                }
                Event::Finished(task) => lens.end(task).map(Act::from),
                Event::Raised(error) => {
                    if let Some(Happening { act: Act::Throws(shown), .. }) = all.last_mut() {
                        *shown = Some(self.roster.value(self.system, self.state, error));
                    }
                    None
                }
                Event::Acquired(_) | Event::Released(_) | Event::LinedUp { .. } | Event::Handed(_) | Event::Left(_) => {
                    self.at_lock(event, &now, locks)
                }
                Event::Applied { rule, span, .. } if let Some(act) = self.operation(rule, span) => Some(act),
                Event::Enqueued => self.subject_of(now.span, &["send", "unbounded_send"]).map(Act::Sends),
                Event::Dequeued => self.subject_of(now.span, &["recv", "next"]).map(Act::Receives),
                Event::Polls(_, true) => {
                    (pending, awaited) = Default::default();
                    None
                }
                Event::Awaits(_, object) => {
                    pending.extend((!pending.contains(&now.span)).then_some(now.span));
                    awaited = object.reference();
                    None
                }
                // The state after the step cannot say this, since the task may have been woken by then.
                Event::Parked(_) if !pending.is_empty() => {
                    now.span = pending.pop().filter(|_| pending.is_empty()).flatten();
                    pending.clear();
                    Some(Act::Waits(Wait::Io))
                }
                Event::Parked(_) if is_real && now.span.is_none_or(Span::is_in_library) => {
                    now.span = now.task.and_then(|task| self.after.task(task)?.span).or(now.span);
                    self.act(event)
                }
                Event::Stored(name, value) => Some(Act::Writes(self.attribute(name, value, now.span))),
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
            all.extend(act.map(|act| self.explained(Happening { act, ..now.clone() }, awaited, locks)));
        }
        let (passed, blocked) =
            (self.after.clock - self.clock, now.task.and_then(|task| self.after.task(task)).filter(|view| view.blocks));
        let takes_time = blocked.is_none() && passed > 0 && !self.fired;
        if let Some((index, at)) = sleep.as_ref().filter(|_| takes_time) {
            all.insert(*index, Happening { act: Act::Takes(passed), ..at.clone() });
        }
        if is_real {
            all.dedup_by(absorbs);
            self.place_at_timer(&mut all);
        }
        started.extend(all.iter().filter_map(|one| if let Act::Calls(task) = one.act { Some(task) } else { None }));

        let first = first.unwrap_or_else(|| now.clone());
        all.splice(..0, self.written(&first, effects).map(|act| Happening { act, ..first.clone() }));
        if let Some(view) = blocked {
            let span = if is_real { view.span } else { now.span };
            all.push(self.explained(Happening { act: Act::Blocks, span, ..now.clone() }, awaited, locks));
        } else if takes_time && first.task.is_some() && sleep.is_none() {
            all.insert(0, Happening { act: Act::Takes(passed), ..first.clone() });
        }
        let kind =
            |&(at, _): &(Ref, _)| if let Object::Record(kind, _) = self.state.heap[at] { Some(kind) } else { None };
        let says_little = first.task.is_some() && all.iter().all(|one| matches!(one.act, Act::Wakes(_)));
        if let Some(site @ Site::Library(_)) = self.sites.at(first.span).filter(|_| says_little)
            && let Some(kind) = effects.touched.iter().find_map(kind)
        {
            all.insert(0, Happening { act: Act::Uses(kind, site.clone()), ..first.clone() });
        }
        all.dedup_by(supersedes);
        if let Some(timer) =
            self.work.filter(|own| self.fired && !matches!(own, Work::Job(rule, _) if lens.wakes_loop(rule)))
        {
            let span = if let Work::Job(_, Some(origin)) = timer { origin.span } else { None };
            all.insert(0, Happening { task: None, span, rule: first.rule, act: Act::Fires(timer), contest: None });
        }
        if let Some(ending) = &self.state.ending {
            let act = if matches!(ending, Ending::Value(_)) { Act::Exits } else { Act::Aborts };
            all.push(Happening { act, task: if is_real { Some(TaskId::ROOT) } else { now.task }, ..now });
        }
        if all.is_empty() {
            // All that there is to say of real code that only goes on is how far it gets.
            let reached = first.task.and_then(|task| self.after.task(task)?.span).filter(|_| is_real);
            all.push(Happening { span: reached.or(first.span), ..first });
        }
        all
    }

    /// What a real timer does to a task is done where that timer was set.
    fn place_at_timer(&self, happenings: &mut [Happening]) {
        let Some(Work::Job(_, Some(origin))) = self.work else { return };
        for one in happenings.iter_mut().filter(|one| matches!(one.act, Act::Wakes(_) | Act::Cancels(_))) {
            one.span = one.span.filter(|span| !span.is_in_library()).or(origin.span.filter(|_| one.task.is_none()));
        }
    }

    /// How the coroutine of a real task ends.
    fn end(&self, lens: &dyn Lens, result: Result<Value, Value>) -> End {
        let shown = |value| self.roster.value(self.system, self.state, value);
        match result {
            Err(error) => Err((!lens.is_cancellation(error)).then(|| shown(error))),
            Ok(value) => Ok((value != Value::Void).then(|| shown(value))),
        }
    }

    /// An attribute that real code assigns at a place, as it is written there if that is simple.
    fn attribute(&self, name: u32, value: Value, place: Option<Span>) -> Variable {
        let name = format!(".{}", self.system.code.literals[name as usize]);
        let text = self
            .system
            .program
            .reading
            .as_ref()
            .zip(place)
            .and_then(|(own, place)| own.source.text.get(place.start as usize..));
        let target = text.and_then(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next());
        let name = target.filter(|target| target.ends_with(&name)).map_or(name, String::from);
        Variable { name, value: self.roster.value(self.system, self.state, value) }
    }

    /// What a step began with, if no event tells of that and its place in the program does.
    fn written(&self, first: &Happening, effects: &Effects) -> Option<Act> {
        let &Self { system, state, roster, .. } = self;
        match (self.sites.at(first.span)?, self.branch) {
            (Site::Form(form, operands), Some(branch)) if form.name == "choose" => {
                operands.get(branch as usize).copied().map(Act::Chooses)
            }
            (_, Some(branch)) if first.rule == &POLL_FROM => Some(Act::Tries(branch)),
            (Site::Field(name), _) if first.rule == &lc::READ || first.rule == &lc::WRITE => {
                let Object::Struct(shape, values) = &state.heap[effects.touched.first()?.0] else { return None };
                let names = system.code.shapes[*shape as usize].iter().map(|&own| &system.code.literals[own as usize]);
                let (_, &value) = names.zip(values).find(|(own, _)| *own == name)?;
                let field = Variable { name: format!(".{name}"), value: roster.value(system, state, value) };
                Some(if first.rule == &lc::READ { Act::Reads(field) } else { Act::Writes(field) })
            }
            _ => None,
        }
    }

    fn act(&self, event: Event) -> Option<Act> {
        let &Self { system, state, roster, .. } = self;
        Some(match event {
            Event::Applied { rule, .. } if rule == &exn::THROW => Act::Throws(None),
            Event::Created(task) => Act::Calls(roster.id(task)?),
            Event::Cancelled(task) => Act::Cancels(roster.id(task)?),
            Event::Read(index, value) => Act::Reads(roster.global(system, state, index, value)?),
            Event::Wrote(index, value) => Act::Writes(roster.global(system, state, index, value)?),
            Event::Caught(error) => Act::Catches(roster.value(system, state, error)),
            Event::Met(error) => Act::Meets(roster.value(system, state, error)),
            Event::TimerSet { delay, .. } => Act::SetsTimer(delay),
            Event::Parked(task) => match self.after.task(roster.id(task)?).map(|view| &view.status) {
                Some(Status::Waiting(wait)) => Act::Waits(wait.clone()),
                _ => Act::Yields,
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
                Act::Spawns(made) if made == task => {}
                Act::Yields if happening.task == Some(task) => {}
                _ => continue,
            }
            return None;
        }
        Some(Act::Wakes(task))
    }
}

impl From<End> for Act {
    fn from(end: End) -> Self {
        end.map_or_else(Self::Fails, Self::Returns)
    }
}

/// Joins the pieces of one call of `print`, and drops what only says again what has just been said.
fn absorbs(next: &mut Happening, last: &mut Happening) -> bool {
    match (&mut last.act, &next.act) {
        _ if last.task != next.task => false,
        (Act::Prints(text), Act::Prints(more)) if last.span == next.span && !text.ends_with('\n') => {
            text.push_str(more);
            true
        }
        (Act::Cancels(task), Act::Cancels(same) | Act::Wakes(same)) => task == same,
        (Act::Meets(error), Act::Meets(same)) => error == same,
        (Act::Throws(error), Act::Fails(same)) if error == same => {
            last.act = next.act.clone();
            true
        }
        _ => false,
    }
}
