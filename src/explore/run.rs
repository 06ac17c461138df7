//! One execution: at random, or by a schedule.

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::search::{Search, search};
use super::{Budget, Limits, Outcome, Progress, Schedule, ScheduleError, Stop};
use crate::tower::{Effects, Ending, Grain, Move, State, System};

/// How much work is done before the state is first weighed, and before the first look for a trap.
const FIRST_CHECK: usize = 4096;
/// Roughly how many times a state's own size a search from it can take before it first checks its budget.
const COPIES_IN_A_SEARCH: usize = 32;
/// The most bytes of output, and the most picks, that a run keeps if it is stopped. Little time is left to show them.
const KEPT_OF_A_STOPPED_RUN: usize = 4 << 20;

/// One execution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// What it printed.
    pub output: String,
    /// How it ended, or why it was stopped first.
    pub ending: Result<Ending, Stop>,
    /// How to replay it.
    pub schedule: Schedule,
}

impl Run {
    /// Its outcome, unless it was stopped.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome { output: self.output.clone(), ending: self.ending.clone().ok()? })
    }
}

/// An execution under way, which whoever picks its moves drives one step at a time.
#[derive(Clone, Debug)]
pub struct Execution<'s> {
    system: &'s System,
    budget: Budget,
    /// The present state.
    pub state: State,
    /// What the last step did.
    pub effects: Effects,
    /// The picks so far.
    pub schedule: Schedule,
    /// Why it takes no more steps, if a limit has stopped it.
    pub stop: Option<Stop>,
    /// The work so far, and the size of the state when it was last weighed.
    pub(super) work: usize,
    weight: usize,
    /// The work, and the number of objects, at which to weigh it again.
    next_weighing: (usize, usize),
}

impl<'s> Execution<'s> {
    /// An execution that has taken no step.
    pub fn new(system: &'s System) -> Self {
        Self::within(system, &Budget::unlimited())
    }

    /// The same, which goes only as far as a budget allows.
    pub fn within(system: &'s System, budget: &Budget) -> Self {
        let (effects, schedule, stop, work, weight) = Default::default();
        let (budget, state, next_weighing) = (budget.clone(), system.start(), (FIRST_CHECK, FIRST_CHECK));
        Self { system, budget, state, effects, schedule, stop, work, weight, next_weighing }
    }

    /// Takes a step, and gives its move. `pick` gets the moves if there are several, and gives an index into them.
    /// There is no step if the run is over, or has been [stopped](Self::stop).
    pub fn step(
        &mut self,
        pick: impl FnOnce(&[Move]) -> Result<u32, ScheduleError>,
    ) -> Result<Option<Move>, ScheduleError> {
        self.step_seeing(|_, moves| pick(moves))
    }

    fn step_seeing(
        &mut self,
        pick: impl FnOnce(&Self, &[Move]) -> Result<u32, ScheduleError>,
    ) -> Result<Option<Move>, ScheduleError> {
        let moves = self.system.moves(&self.state);
        let choice = match moves[..] {
            _ if self.stop.is_some() => return Ok(None),
            [] => return Ok(None),
            [only] => only,
            _ => {
                let pick = pick(self, &moves)?;
                self.schedule.picks.push(pick);
                let impossible = ScheduleError::Impossible(self.schedule.picks.len());
                self.system.picked(&self.state, &moves, pick).ok_or(impossible)?
            }
        };
        self.effects.clear();
        self.stop = self.budget.step(self.system, &mut self.state, choice, Grain::Collapsed, &mut self.effects).err();
        self.work += self.effects.work;
        Ok(self.stop.is_none().then_some(choice))
    }

    /// Takes the step that a schedule has next.
    pub fn follow(&mut self, schedule: &Schedule) -> Result<Option<Move>, ScheduleError> {
        let next = schedule.picks.get(self.schedule.picks.len()).copied();
        self.step(|_| next.ok_or(ScheduleError::TooShort))
    }

    /// Now and then collects garbage, and holds what is left to the budget. Gives whether it did.
    pub(super) fn tidy(&mut self) -> bool {
        if self.work < self.next_weighing.0 && self.state.heap.objects.len() < self.next_weighing.1 {
            return false;
        }
        self.system.collect_garbage(&mut self.state);
        self.weight = self.state.weight();
        // A little work can make many tasks.
        let most_objects = FIRST_CHECK + self.state.heap.objects.len() * 5 / 4;
        self.next_weighing = (self.work + FIRST_CHECK.max(self.weight / 64), most_objects);
        let progress = Progress { states: 1, memory: 4 * (self.weight + self.schedule.picks.len()) };
        self.stop = self.stop.or(self.budget.check(progress).err());
        true
    }

    /// The run, which has this ending unless it was stopped.
    fn into_run(self, ending: Ending) -> Run {
        let (ending, mut output, mut picks) =
            (self.stop.map_or(Ok(ending), Err), self.state.output, self.schedule.picks);
        if ending.is_err() {
            let kept = KEPT_OF_A_STOPPED_RUN.min(output.len());
            output.truncate((0..=kept).rfind(|&end| output.is_char_boundary(end)).unwrap_or(0));
            picks.truncate(KEPT_OF_A_STOPPED_RUN);
        }
        let schedule = Schedule::of(picks).sealed(&output, ending.as_ref().unwrap_or(&Ending::Forever));
        Run { output, ending, schedule }
    }

    /// Runs to the end, or until it is certain that there is none.
    pub(super) fn finish(
        mut self,
        mut pick: impl FnMut(&Self, &[Move]) -> Result<u32, ScheduleError>,
        budget: &Budget,
    ) -> Result<Run, ScheduleError> {
        (self.budget, self.effects.is_terse) = (budget.within(Duration::MAX), true);
        let (first, mut next_look) = (self.clone(), FIRST_CHECK);
        loop {
            let picked = self.schedule.picks.len();
            if self.step_seeing(&mut pick)?.is_none() {
                if self.state.is_starving() && self.stop.is_none() {
                    return Err(ScheduleError::Impossible(picked));
                }
                let ending = self.state.ending.take().unwrap_or(Ending::Deadlock);
                return Ok(self.into_run(ending));
            }
            let is_due = self.state.ending.is_none() && self.tidy() && self.work >= next_look;
            if is_due && self.system.code.may_loop && self.weight < budget.limits.memory / COPIES_IN_A_SEARCH {
                next_look = 4 * self.work;
                // Looking never takes much longer than running has.
                let time = (self.budget.elapsed() / 2 + Duration::from_millis(2)).min(budget.remaining());
                let limits = Limits { time, memory: budget.limits.memory / 8, progress: None, ..budget.limits.clone() };
                let mut ahead = search(self.system, &self.state, &limits.start());
                if ahead.walk.stop.is_none() && is_trapped(&mut ahead, &self.state) {
                    return first.until_trapped(&mut ahead, &self.schedule);
                }
            }
        }
    }

    /// Follows a schedule only as far as the first state from which nothing more counts as printed.
    fn until_trapped(mut self, ahead: &mut Search, schedule: &Schedule) -> Result<Run, ScheduleError> {
        while !is_trapped(ahead, &self.state) && self.follow(schedule)?.is_some() {
            self.tidy();
        }
        Ok(self.into_run(Ending::Forever))
    }
}

impl System {
    /// The move that a schedule's pick stands for, if it is possible.
    pub(super) fn picked(&self, state: &State, moves: &[Move], pick: u32) -> Option<Move> {
        let starve = (pick == Schedule::STARVE && self.may_starve(state)).then_some(Move::Starve);
        moves.get(pick as usize).copied().or(starve)
    }
}

fn is_trapped(search: &mut Search, state: &State) -> bool {
    search.walk.space.key(state).is_ok_and(|key| search.is_trapped(key))
}

fn random(seed: u64) -> impl FnMut(&Execution, &[Move]) -> Result<u32, ScheduleError> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    move |_, moves| Ok(random.random_range(0..moves.len() as u32))
}

/// Runs a program once, with its choices made at random.
pub fn run(system: &System, seed: u64, budget: &Budget) -> Run {
    Execution::new(system).finish(random(seed), budget).expect("a random pick is always possible")
}

/// Runs a program as a schedule says. Past the picks of one that does not end, it goes on in a way that is fixed.
pub fn replay(system: &System, schedule: &Schedule, budget: &Budget) -> Result<Run, ScheduleError> {
    let (schedule, mut otherwise) = (schedule.clone().upgraded(system, budget)?, random(0));
    let pick = |run: &Execution, moves: &[Move]| match schedule.picks.get(run.schedule.picks.len()) {
        Some(&pick) => Ok(pick),
        None if schedule.endless => otherwise(run, moves),
        None => Err(ScheduleError::TooShort),
    };
    let run = Execution::new(system).finish(pick, budget)?;
    match run.ending {
        Ok(_) if schedule.seal.is_some() && schedule.seal != run.schedule.seal => Err(ScheduleError::Stale),
        Ok(Ending::Forever) | Err(_) => Ok(run),
        _ if run.schedule.picks.len() < schedule.picks.len() => Err(ScheduleError::TooLong),
        _ => Ok(run),
    }
}

/// Runs a program by the picks of a schedule's start, and from there on as [`replay`] would an endless one.
pub(super) fn complete(system: &System, start: &Schedule, budget: &Budget) -> Run {
    let mut otherwise = random(0);
    let pick = |run: &Execution, moves: &[Move]| {
        start.picks.get(run.schedule.picks.len()).map_or_else(|| otherwise(run, moves), |&own| Ok(own))
    };
    let mut run = Execution::new(system).finish(pick, budget).expect("the picks are those of a run");
    // A run that never ends may have been cut back to where it became certain of that.
    if matches!(run.ending, Err(_) | Ok(Ending::Forever)) {
        run.schedule = Schedule { endless: true, seal: None, ..start.clone() };
    }
    run
}
