//! An execution that is taken forwards and back, one step at a time.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::account::Taken;
use super::locks::Locks;
use super::plain::plain;
use super::{Act, Earlier, Sites, Step, Trace};
use crate::explore::{Budget, Exploration, Limits, Outcome, Reductions, Schedule, ScheduleError, Stop, explore_with};
use crate::tower::inspect::{Roster, TaskId};
use crate::tower::{Effects, Ending, Grain, Move, State, System};

/// The most that a trace holds, in happenings and in the entries of its configurations.
const HEAVIEST: usize = 100_000;
/// What each of those takes, by the time that it is shown.
const BYTES_OF_AN_ENTRY: usize = 2048;
/// How many copies of the state there may be, while its moves are looked ahead from.
const COPIES_OF_THE_STATE: usize = 8;

/// An execution that is taken forwards and back, one step at a time, and that keeps its [`Trace`].
pub struct Stepper<'s> {
    system: &'s System,
    timed: System,
    guide: Schedule,
    budget: Budget,
    /// Whether its picks so far are the guide's.
    on_course: bool,
    /// Whether a step was given up, so that there is no going on but by going back.
    is_in_mid_step: bool,
    now: Moment,
    trace: Trace,
    weight: usize,
}

#[derive(Clone)]
struct Moment {
    state: State,
    roster: Roster,
    started: FxHashSet<TaskId>,
    locks: Locks,
    sites: Arc<Sites>,
}

/// The outcomes that a run can still have.
#[derive(Clone, Debug)]
pub struct Reachable {
    /// What it has printed so far.
    pub printed: String,
    /// What can follow that.
    pub rest: Exploration,
}

impl Reachable {
    /// The outcomes, each with its whole output.
    pub fn iter(&self) -> impl Iterator<Item = Outcome> {
        self.rest.outcomes.iter().map(|rest| Outcome { output: self.printed.clone() + &rest.output, ..rest })
    }
}

impl<'s> Stepper<'s> {
    /// How many of a state's moves are looked ahead from.
    pub const MOST_MOVES: u32 = 40;

    /// An execution that has taken no step.
    pub fn new(system: &'s System) -> Self {
        Self::guided(system, Schedule::default())
    }

    /// The same, whose [suggestions](Self::suggestion) are those of a schedule for as long as it keeps to that.
    pub fn guided(system: &'s System, guide: Schedule) -> Self {
        let state = system.start();
        let roster = Roster::new(&state);
        let trace = Trace {
            model: system.language().name.clone(),
            settings: system.settings(),
            tasks: roster.members().to_vec(),
            earlier: Earlier::default(),
            start: roster.configuration(system, &state),
            steps: Vec::new(),
            output: String::new(),
            ending: None,
            schedule: Schedule::default(),
            goes_on: true,
            has_more: false,
            stop: None,
        };
        let sites = Sites::of(&system.program).into();
        let now =
            Moment { state, roster, started: [TaskId::ROOT].into_iter().collect(), locks: Locks::default(), sites };
        let budget = Limits { time: Duration::MAX, ..Limits::default() }.start();
        Self {
            system,
            timed: system.keeping_time(),
            guide,
            budget,
            on_course: true,
            is_in_mid_step: false,
            now,
            trace,
            weight: 0,
        }
    }

    /// Holds its steps to a budget from now on. If that stops it, the trace says why.
    pub fn hold_to(&mut self, budget: &Budget) {
        self.budget = budget.clone();
        if !self.is_in_mid_step {
            self.trace.stop = None;
        }
    }

    /// The steps so far.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The same, for keeps.
    pub fn into_trace(self) -> Trace {
        self.trace
    }

    /// How many moves are possible now.
    pub fn moves(&self) -> usize {
        self.system.moves(&self.now.state).len()
    }

    /// Whether there is a next step, and room for it in a trace of at most this many.
    pub fn has_room(&self, most: usize) -> bool {
        self.trace.steps.len() < most && self.weight < HEAVIEST && self.can_go_on()
    }

    pub(super) fn can_go_on(&self) -> bool {
        self.trace.stop.is_none() && self.moves() > 0
    }

    /// How many steps it has taken, with those that it has forgotten.
    pub(crate) fn taken(&self) -> usize {
        self.trace.earlier.steps + self.trace.steps.len()
    }

    /// As [`has_room`](Self::has_room), but a full trace forgets its older half. There is then no rewinding.
    pub(crate) fn make_room(&mut self, most: usize) -> bool {
        while self.can_go_on() && !self.has_room(most) && !self.trace.steps.is_empty() {
            let Trace { earlier, start, steps, .. } = &mut self.trace;
            for step in steps.drain(..steps.len().div_ceil(2)) {
                for happening in &step.happenings {
                    if let Act::Prints(text) = &happening.act {
                        earlier.output += text;
                    }
                }
                (earlier.steps, *start) = (earlier.steps + 1, step.after);
            }
            self.weight = steps.iter().map(weight).sum();
        }
        self.has_room(most)
    }

    /// The guide's next pick, or else the one that the [plainest](super::plainest) run would make.
    pub fn suggestion(&self) -> u32 {
        let (state, picked) = (&self.now.state, self.trace.schedule.picks.len());
        let moves = self.system.moves(state);
        let guided = self.guide.picks.get(picked).copied().filter(|_| self.on_course && moves.len() > 1);
        let possible = guided.filter(|&pick| self.system.picked(state, &moves, pick).is_some());
        possible.unwrap_or_else(|| plain(self.system, state, &moves, picked))
    }

    /// Makes the suggested move, unless the run is over.
    pub fn go_on(&mut self) {
        let _over = self.take(self.suggestion());
    }

    /// Makes one of the possible moves, unless the budget stops it.
    pub fn take(&mut self, pick: u32) -> Result<(), ScheduleError> {
        let impossible = ScheduleError::Impossible(self.trace.schedule.picks.len() + 1);
        self.trace.stop = self.trace.stop.or(self.budget.holds(self.weight * BYTES_OF_AN_ENTRY).err());
        if self.trace.stop.is_some() {
            return Ok(());
        }
        let step = match self.now.advance(&self.timed, pick, &self.budget).ok_or(impossible)? {
            Ok(step) => step,
            Err(stop) => {
                (self.trace.stop, self.is_in_mid_step) = (Some(stop), true);
                return Ok(());
            }
        };
        let (state, over) = (&self.now.state, self.moves() == 0);
        let (trace, printed) = (&mut self.trace, state.output.len());
        self.weight += weight(&step) + (printed - trace.output.len()) / 64;
        trace.output.push_str(&state.output[trace.output.len()..]);
        trace.tasks[0].name.clone_from(&self.now.roster.members()[0].name);
        trace.tasks.extend_from_slice(&self.now.roster.members()[trace.tasks.len()..]);
        if step.moves > 1 {
            self.on_course &= self.guide.picks.get(trace.schedule.picks.len()) == Some(&pick);
            trace.schedule.picks.push(pick);
        }
        trace.ending = state.ending.clone().or((over && !state.is_starving()).then_some(Ending::Deadlock));
        trace.goes_on = trace.ending.is_none();
        if let Some(ending) = &trace.ending {
            trace.schedule = std::mem::take(&mut trace.schedule).sealed(&trace.output, ending);
        }
        trace.steps.push(step);
        Ok(())
    }

    /// Goes back to where it was after this many steps.
    pub fn rewind(&mut self, steps: usize) {
        let fresh = Self { budget: self.budget.clone(), ..Self::guided(self.system, self.guide.clone()) };
        let taken = std::mem::replace(self, fresh).trace.steps;
        for step in taken.iter().take(steps) {
            self.take(step.pick).expect("the same picks lead through the same states");
        }
    }

    /// For each of the first moves, a trace of only the step that it would take.
    pub fn previews(&self) -> Vec<Trace> {
        let mut weight = 0;
        let fits = |preview: &Trace| {
            weight += preview.start.entries() + preview.tasks.len() + preview.output.len() / 64;
            self.budget.holds(weight * BYTES_OF_AN_ENTRY / 4).is_ok()
        };
        let picks = 0..if self.trace.stop.is_none() { Self::MOST_MOVES } else { 0 };
        picks.map_while(|pick| self.preview(pick)).take_while(fits).collect()
    }

    fn preview(&self, pick: u32) -> Option<Trace> {
        let mut next = self.now.clone();
        let steps = vec![next.advance(&self.timed, pick, &self.budget)?.ok()?];
        let (model, start) = (self.trace.model.clone(), self.trace.configuration(self.trace.steps.len()).clone());
        let (tasks, schedule) = (next.roster.members().to_vec(), Schedule::default());
        let (output, ending, settings) = (next.state.output, next.state.ending, self.trace.settings);
        let goes_on = ending.is_none();
        let (earlier, has_more, stop) = (Earlier::default(), false, None);
        Some(Trace { model, settings, tasks, earlier, start, steps, output, goes_on, has_more, ending, schedule, stop })
    }

    /// The outcomes that are still possible.
    pub fn reachable(&self, budget: &Budget) -> Reachable {
        self.reachable_from(self.now.clone(), self.trace.stop, budget)
    }

    /// The outcomes that are still possible after each of the first moves.
    pub fn reachable_by_move(&self, budget: &Budget) -> Vec<Reachable> {
        let picks: Vec<u32> = (0..Self::MOST_MOVES.min(self.moves() as u32)).collect();
        budget.share(&picks, |&pick, budget| {
            let mut next = self.now.clone();
            let stop = self.trace.stop.or_else(|| next.advance(&self.timed, pick, budget)?.err());
            let reachable = self.reachable_from(next, stop, budget);
            let stop = reachable.rest.stop;
            (reachable, stop)
        })
    }

    fn reachable_from(&self, mut moment: Moment, stop: Option<Stop>, budget: &Budget) -> Reachable {
        let printed = std::mem::take(&mut moment.state.output);
        let mut rest = match stop {
            None => explore_with(self.system, &moment.state, Reductions::ALL, budget),
            stop => Exploration { stop, ..Exploration::default() },
        };
        rest.stop = rest.stop.or(budget.sampled(&self.system.program));
        Reachable { printed, rest }
    }
}

fn weight(step: &Step) -> usize {
    step.happenings.len() + step.after.entries()
}

impl Moment {
    /// Takes a step, if the pick is possible.
    fn advance(&mut self, system: &System, pick: u32, budget: &Budget) -> Option<Result<Step, Stop>> {
        let moves = system.moves(&self.state);
        let choice = system.picked(&self.state, &moves, pick)?;
        Some(self.step(system, choice, budget).map(|step| Step { moves: moves.len(), pick, ..step }))
    }

    fn step(&mut self, system: &System, choice: Move, budget: &Budget) -> Result<Step, Stop> {
        let (thread, work) =
            (self.roster.thread_for(system, &self.state, choice), self.roster.work_for(&self.state, choice));
        let (printed, room, mut effects) = (self.state.output.len(), self.state.heap.objects.len(), Effects::default());
        let (clock, fired) = (self.state.clock, matches!(choice, Move::Fire(_)));
        let branch = match choice {
            Move::Run(thread, branch) if self.state.threads[thread as usize].branches > 0 => Some(branch),
            _ => None,
        };
        budget.step(system, &mut self.state, choice, Grain::Collapsed, &mut effects)?;
        self.roster.observe(system, &self.state, &effects.events);

        let after = self.roster.configuration(system, &self.state);
        let Self { state, roster, sites, started, locks } = self;
        let taken = Taken { system, state, roster, after: &after, sites, work, fired, branch, printed, clock };
        let happenings = taken.happenings(&effects, started, locks);
        let mut rules = Vec::new();
        for rule in effects.rules() {
            rules.extend((!rules.contains(&rule)).then_some(rule));
        }

        if self.state.heap.objects.len() > room.next_power_of_two() || effects.work > room {
            system.collect_garbage(&mut self.state);
            if COPIES_OF_THE_STATE * self.state.weight() > budget.limits.memory {
                return Err(Stop::Memory);
            }
        }
        Ok(Step { thread, work, moves: 1, pick: 0, rules, happenings, after })
    }
}
