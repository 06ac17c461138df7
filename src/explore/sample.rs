//! Random runs, for programs that are too large to search.
//!
//! Most runs follow PCT (Burckhardt and others, "A Randomized Scheduler with Probabilistic Guarantees of Finding Bugs",
//! ASPLOS 2010): each task and timer gets a random priority, the highest that can move does, and at a few random points
//! it drops below all the others. So one task can get far ahead, which even choices almost never allow.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::{Budget, Execution, Limits, Outcome, Progress, Schedule, Stop};
use crate::tower::{Ending, Job, Move, Ref, State, System};

/// One run in this many makes even choices. Those runs show how many choices a run has.
const EVEN_EVERY: usize = 4;
/// How long the runs that add to a stopped search may take in all, and how much memory.
const GLIMPSE: Duration = Duration::from_millis(200);
const GLIMPSE_MEMORY: usize = 64 << 20;
/// Which runs those are.
pub(super) const GLIMPSED: Sampling = Sampling { runs: 64, seed: 0, depth: 3 };

/// Which runs to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// How many.
    pub runs: usize,
    /// The seed that decides them all.
    pub seed: u64,
    /// The most orderings between steps that an outcome may need. A run changes priorities one time fewer.
    pub depth: usize,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { runs: 1000, seed: 0, depth: 3 }
    }
}

/// An outcome that some runs had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The outcome.
    pub outcome: Outcome,
    /// How many runs had it.
    pub count: usize,
    /// The shortest of their schedules.
    pub schedule: Schedule,
}

/// What some random runs did. The program can do all of this, and perhaps much more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// The distinct outcomes, in order, but with those that end in a value last.
    pub seen: Vec<Sighting>,
    /// How many runs were given up before they ended.
    pub unfinished: usize,
    /// Why some run was given up or never begun, if one was.
    pub stop: Option<Stop>,
}

impl Sample {
    /// How many runs came to an outcome.
    pub fn runs(&self) -> usize {
        self.seen.iter().map(|sighting| sighting.count).sum()
    }
}

/// Runs a program many times, on schedules that favour rare orders. Unless it is stopped, the seed decides the result.
///
/// ```
/// use awaitlab::explore::{Budget, Sampling, replay, sample};
/// use awaitlab::syntax::{Syntax, read};
/// use awaitlab::tower::{Settings, System};
///
/// let text = "async fn main():\n  spawn say()\n  print('B')\nasync fn say():\n  print('A')\n";
/// let system = System::new(&awaitlab::models::tokio::language(), &read(text, Syntax::Await)?, Settings::default())?;
/// let found = sample(&system, Sampling { runs: 100, ..Sampling::default() }, &Budget::default());
/// assert_eq!(replay(&system, &found.seen[0].schedule, &Budget::default())?.output, "B");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sample(system: &System, sampling: Sampling, budget: &Budget) -> Sample {
    sample_from(&Execution::new(system), sampling, budget)
}

/// The outcomes of a few quick runs from a state.
pub(super) fn glimpse(system: &System, start: &State, budget: &Budget) -> Vec<Outcome> {
    let mut from = Execution::new(system);
    from.state = State { output: String::new(), ..start.clone() };
    let (time, memory) = (GLIMPSE.min(budget.remaining() / 2), GLIMPSE_MEMORY.min(budget.limits.memory / 4));
    let budget = Limits { time, memory, progress: None, is_out_of_memory: None, ..budget.limits.clone() }.start();
    let found = sample_from(&from, GLIMPSED, &budget);
    found.seen.into_iter().map(|sighting| sighting.outcome).collect()
}

fn sample_from(start: &Execution, sampling: Sampling, budget: &Budget) -> Sample {
    let (mut sample, mut seen) = (Sample::default(), BTreeMap::<Outcome, (usize, Schedule)>::new());
    let (mut progress, mut length, mut slowest) = (Progress { states: 0, memory: 0 }, 0, None);
    for number in 0..sampling.runs {
        if let Err(stop) = budget.check(progress) {
            // Runs that memory stopped use up the time, and more time would not help them.
            sample.stop = sample.stop.filter(|_| stop == Stop::Time).or(Some(stop));
            break;
        }
        let mut random = ChaCha8Rng::seed_from_u64(sampling.seed);
        random.set_stream(number as u64);
        let even = number % EVEN_EVERY == 0;
        let mut picker = Picker::new(random, if even { 0 } else { length }, sampling.depth);
        let own = Limits {
            time: allowance(budget, slowest),
            memory: budget.limits.memory - progress.memory,
            progress: None,
            ..budget.limits.clone()
        }
        .start();
        let run = start.clone().finish(|run, moves| Ok(picker.pick(run, moves)), &own);
        let run = run.expect("every pick is among the moves");
        progress.states += run.schedule.picks.len() + 1;
        match run.ending {
            Ok(ending) => {
                slowest = slowest.max(Some(own.elapsed()));
                length = length.max(if even { run.schedule.picks.len() } else { 0 });
                let bytes = 2 * size_of::<Sighting>() + run.output.capacity() + size_of_val(&run.schedule.picks[..]);
                // A report has its own copy.
                let bytes = 3 * (bytes + ending.weight());
                let (count, schedule) = seen.entry(Outcome { output: run.output, ending }).or_insert_with(|| {
                    progress.memory += bytes;
                    (0, run.schedule.clone())
                });
                *count += 1;
                if run.schedule.picks.len() < schedule.picks.len() {
                    *schedule = run.schedule;
                }
            }
            Err(stop) => (sample.unfinished, sample.stop) = (sample.unfinished + 1, sample.stop.or(Some(stop))),
        }
    }
    sample.seen = seen.into_iter().map(|(outcome, (count, schedule))| Sighting { outcome, count, schedule }).collect();
    sample.seen.sort_by_key(|sighting| matches!(sighting.outcome.ending, Ending::Value(_)));
    sample
}

/// How long one run may take, so that a few endless ones leave time for the others.
fn allowance(budget: &Budget, slowest: Option<Duration>) -> Duration {
    let whole = budget.limits.time;
    slowest.map_or(whole / 4, |slowest| slowest.saturating_mul(100).max(whole / 50)).min(budget.remaining())
}

/// What has a priority.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Actor {
    Task(Ref),
    /// A timer or a callback, by the object that it is about.
    Job(Option<Ref>),
    /// A thread that runs no task.
    Thread(u32),
    Runtime,
}

impl Actor {
    fn of(state: &State, choice: Move) -> Self {
        let job = |job: &Job| Self::Job(job.operands().first().and_then(|operand| operand.reference()));
        match choice {
            Move::Run(index, _) => {
                let thread = &state.threads[index as usize];
                thread.activations.first().and_then(|bottom| bottom.owner).map_or(Self::Thread(thread.id), Self::Task)
            }
            Move::Dispatch(index) => match &state.queue[index as usize] {
                &Job::Resume(task) => Self::Task(task),
                callback => job(callback),
            },
            Move::Fire(index) => match &state.timers[index as usize].job {
                &Job::Resume(task) => Self::Job(Some(task)),
                callback => job(callback),
            },
            Move::Tick | Move::Elapse | Move::Idle | Move::Collect(_) | Move::Starve => Self::Runtime,
        }
    }
}

/// Makes the choices of one run.
struct Picker {
    random: ChaCha8Rng,
    /// Positive at first. One that drops gets a negative number, below all before it.
    priorities: FxHashMap<Actor, i64>,
    /// The picks at which the leader drops, in order.
    changes: Vec<usize>,
    /// From this pick on, choices are even, or a leader that spins until another task acts would do so for ever.
    horizon: usize,
}

impl Picker {
    /// For a run of about `length` picks.
    fn new(mut random: ChaCha8Rng, length: usize, depth: usize) -> Self {
        let mut changes = rand::seq::index::sample(&mut random, length, depth.saturating_sub(1).min(length)).into_vec();
        changes.sort_unstable();
        Self { random, priorities: FxHashMap::default(), changes, horizon: 4 * length }
    }

    fn pick(&mut self, run: &Execution, moves: &[Move]) -> u32 {
        let picked = run.schedule.picks.len();
        if picked >= self.horizon {
            return self.random.random_range(0..moves.len() as u32);
        }
        let actors: Vec<_> = moves.iter().map(|&choice| Actor::of(&run.state, choice)).collect();
        if self.changes.binary_search(&picked).is_ok() {
            let leader = self.leader(&actors);
            self.priorities.insert(leader, -(picked as i64));
        }
        let leader = self.leader(&actors);
        let own: Vec<u32> = (0..).zip(actors).filter_map(|(pick, actor)| (actor == leader).then_some(pick)).collect();
        own[self.random.random_range(0..own.len() as u32) as usize]
    }

    fn leader(&mut self, actors: &[Actor]) -> Actor {
        let mut priority =
            |actor| *self.priorities.entry(actor).or_insert_with(|| self.random.random_range(1..i64::MAX));
        actors.iter().copied().max_by_key(|&actor| priority(actor)).expect("a choice has moves")
    }
}
