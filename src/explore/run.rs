//! One execution: at random, or by a schedule.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::search::{Search, search};
use super::{Budget, Limits, Outcome, Progress, Reductions, Schedule, ScheduleError, Stop};
use crate::tower::{Effects, Ending, Grain, Move, State, System};

/// How much work is done before the first look at the budget, and for a trap.
const FIRST_CHECK: usize = 4096;
/// Roughly how many times a state's own size a search from it can take before it first checks its budget.
const COPIES_IN_A_SEARCH: usize = 32;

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
    /// The present state.
    pub state: State,
    /// What the last step did.
    pub effects: Effects,
    /// The picks so far.
    pub schedule: Schedule,
}

impl<'s> Execution<'s> {
    /// An execution that has taken no step.
    pub fn new(system: &'s System) -> Self {
        Self { system, state: system.start(), effects: Effects::default(), schedule: Schedule::default() }
    }

    /// Takes a step, and gives its move. `pick` gets the moves if there are several, and gives an index into them.
    /// There is no step if the run is over.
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
        self.system.step(&mut self.state, choice, Grain::Collapsed, &mut self.effects);
        Ok(Some(choice))
    }

    /// Takes the step that a schedule has next.
    pub fn follow(&mut self, schedule: &Schedule) -> Result<Option<Move>, ScheduleError> {
        let next = schedule.picks.get(self.schedule.picks.len()).copied();
        self.step(|_| next.ok_or(ScheduleError::TooShort))
    }

    fn into_run(self, ending: Result<Ending, Stop>) -> Run {
        let endless = ending == Ok(Ending::Forever);
        Run { output: self.state.output, ending, schedule: Schedule { endless, ..self.schedule } }
    }

    /// Runs to the end, or until it is certain that there is none.
    pub(super) fn finish(
        mut self,
        mut pick: impl FnMut(&Self, &[Move]) -> Result<u32, ScheduleError>,
        budget: &Budget,
    ) -> Result<Run, ScheduleError> {
        let (first, started) = (self.clone(), Instant::now());
        let (mut work, mut next_check, mut next_look) = (0, FIRST_CHECK, FIRST_CHECK);
        let mut most_objects = FIRST_CHECK;
        loop {
            let picked = self.schedule.picks.len();
            if self.step_seeing(&mut pick)?.is_none() {
                if self.state.starving {
                    return Err(ScheduleError::Impossible(picked));
                }
                let ending = self.state.ending.clone().unwrap_or(Ending::Deadlock);
                return Ok(self.into_run(Ok(ending)));
            }
            if self.effects.too_large {
                return Ok(self.into_run(Err(Stop::Memory)));
            }
            work += self.effects.work;
            if work < next_check && self.state.heap.objects.len() < most_objects {
                continue;
            }
            self.system.collect_garbage(&mut self.state);
            let weight = self.state.weight();
            next_check = work + FIRST_CHECK.max(weight / 64);
            // A little work can make many tasks.
            most_objects = FIRST_CHECK + self.state.heap.objects.len() * 5 / 4;
            if let Err(stop) = budget.check(Progress { states: 1, memory: 4 * (weight + self.schedule.picks.len()) }) {
                return Ok(self.into_run(Err(stop)));
            }
            if work >= next_look && self.system.code.may_loop && weight < budget.limits.memory / COPIES_IN_A_SEARCH {
                next_look = 4 * work;
                // Looking never takes much longer than running has.
                let limits = Limits {
                    time: started.elapsed() / 2 + Duration::from_millis(2),
                    memory: budget.limits.memory / 8,
                    progress: None,
                    ..budget.limits.clone()
                };
                let mut ahead = search(self.system, &self.state, Reductions::ALL, &limits.start());
                if ahead.walk.stop.is_none() && is_trapped(&mut ahead, &self.state) {
                    return first.until_trapped(&mut ahead, &self.schedule);
                }
            }
        }
    }

    /// Follows a schedule only as far as the first state from which nothing more counts as printed.
    fn until_trapped(mut self, ahead: &mut Search, schedule: &Schedule) -> Result<Run, ScheduleError> {
        while !is_trapped(ahead, &self.state) && self.follow(schedule)?.is_some() {
            if self.state.heap.free.is_empty() && self.state.heap.objects.len().is_power_of_two() {
                self.system.collect_garbage(&mut self.state);
            }
        }
        Ok(self.into_run(Ok(Ending::Forever)))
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

/// Runs a program as a schedule says.
pub fn replay(system: &System, schedule: &Schedule, budget: &Budget) -> Result<Run, ScheduleError> {
    let mut otherwise = random(0);
    let pick = |run: &Execution, moves: &[Move]| match schedule.picks.get(run.schedule.picks.len()) {
        Some(&pick) => Ok(pick),
        None if schedule.endless => otherwise(run, moves),
        None => Err(ScheduleError::TooShort),
    };
    let run = Execution::new(system).finish(pick, budget)?;
    match run.ending {
        Ok(Ending::Forever) | Err(_) => Ok(run),
        _ if schedule.endless || run.schedule.picks.len() < schedule.picks.len() => Err(ScheduleError::TooLong),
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
        run.schedule = Schedule { endless: true, ..start.clone() };
    }
    run
}
