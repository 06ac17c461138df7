//! Runs programs on one real runtime, and holds what they do against a model.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::build::Builder;
use super::noise::{Noise, longest_tick};
use super::runner::Runner;
use super::verdict::real_settings;
use super::{Attempt, Cache, Failure, Prediction, Report, Script, Toolchain, Verdict};
use crate::explore::{Limits, Outcome};
use crate::native::{Target, emit};
use crate::syntax::{Error, Program, Span};
use crate::tower::{Clock, Ending, Language, System};

/// The most programs in one build.
pub(super) const BATCH: usize = 64;
/// How many runs are under way at once. They mostly sleep, so this need not follow the number of processors.
const OVERLAP: usize = 6;
/// After this many runs of a program went on for ever, it is run no more.
const ENDLESS_RUNS: usize = 3;

/// How programs are run.
#[derive(Clone)]
pub struct Plan {
    /// How many times each.
    pub runs: usize,
    /// The clock that runs are held against. On the busy one they are only paused, and no timer is delayed.
    pub clock: Clock,
    /// The seed of the pauses and delays.
    pub seed: u64,
    /// The limits of each search. Its interrupt stops builds and runs too.
    pub limits: Limits,
    /// Whether builds stay in the cache.
    pub keep_builds: bool,
    /// Whether to skip all runs after the first that is outside the model.
    pub stop_at_mismatch: bool,
}

impl Plan {
    /// Whether the user has asked to stop.
    pub fn is_interrupted(&self) -> bool {
        self.limits.interrupt.load(Relaxed)
    }
}

/// A program to run.
pub enum Entrant {
    /// One that has to be emitted first.
    Pseudocode(Program),
    /// One that runs as it is.
    Real(Box<Script>),
}

/// A real runtime, ready for use, and the model to hold it against.
pub struct Bench {
    /// The model.
    pub language: Language,
    builder: Builder,
    pub(super) cache: Cache,
}

/// A program that both the model and the runtime accept.
pub(super) struct Case {
    program: Program,
    late: System,
    pub prediction: Prediction,
}

#[derive(Default)]
struct Tally {
    counts: BTreeMap<Outcome, usize>,
    endless: usize,
    failure: Option<Failure>,
}

impl Bench {
    /// Finds a runtime and gets it ready.
    pub fn new(target: Target, language: Language, cache: &Cache, interrupt: &AtomicBool) -> Result<Self, Failure> {
        let builder = Builder::new(Toolchain::find(target, interrupt)?, cache, interrupt)?;
        Ok(Self { language, builder, cache: cache.clone() })
    }

    /// The runtime.
    pub fn toolchain(&self) -> &Toolchain {
        &self.builder.toolchain
    }

    /// Explores, builds and runs programs, and says what came of each. `progress` is called after each run.
    pub fn run(&self, programs: &[Program], plan: &Plan, progress: &(dyn Fn() + Sync)) -> Vec<Attempt> {
        let mut cases = Vec::new();
        let admit = |program| self.case(program, plan.clock, &plan.limits).map(|case| cases.push(case));
        let admitted: Vec<_> = programs.iter().map(admit).collect();
        let mut ran = self.run_cases(cases, plan, progress).into_iter().map(Attempt::Ran);
        admitted
            .into_iter()
            .map(|case| case.err().map(|attempt| *attempt).or_else(|| ran.next()).expect("each case has a report"))
            .collect()
    }

    /// The same for programs of which some are real code. One that needs another runtime is not run.
    pub fn run_mixed(&self, entrants: &[Entrant], plan: &Plan, progress: &(dyn Fn() + Sync)) -> Vec<Attempt> {
        let target = self.toolchain().target;
        let (mut programs, mut scripts) = (Vec::new(), Vec::new());
        for entrant in entrants {
            match entrant {
                Entrant::Pseudocode(program) => programs.push(program.clone()),
                Entrant::Real(script) => scripts.extend(Some(&**script).filter(|own| own.target == Some(target))),
            }
        }
        let mut emitted = self.run(&programs, plan, progress).into_iter();
        let mut ran = self.run_scripts(&scripts, 1, plan, progress).into_iter();
        let attempt = |entrant: &Entrant| match entrant {
            Entrant::Pseudocode(_) => emitted.next(),
            Entrant::Real(script) if script.target == Some(target) => ran.next().map(Attempt::Ran),
            Entrant::Real(_) => Some(Attempt::Unsupported(Error::new(Span::default(), "it needs another runtime"))),
        };
        entrants.iter().filter_map(attempt).collect()
    }

    pub(super) fn case(&self, program: &Program, clock: Clock, limits: &Limits) -> Result<Case, Box<Attempt>> {
        let late = System::new(&self.language, program, real_settings(&self.language, program, clock))
            .map_err(Attempt::Unsupported)?;
        emit::unit(program, self.toolchain().target, 0).map_err(Attempt::Refused)?;
        let prediction = Prediction::new(&self.language, program, clock, limits).map_err(Attempt::Unsupported)?;
        Ok(Case { prediction, late, program: program.clone() })
    }

    pub(super) fn run_cases(&self, cases: Vec<Case>, plan: &Plan, progress: &(dyn Fn() + Sync)) -> Vec<Report> {
        let tallies = cases.chunks(BATCH).flat_map(|batch| self.batch(batch, plan, progress)).collect::<Vec<_>>();
        let report = |(Case { mut prediction, late, .. }, Tally { counts, failure, .. })| {
            Prediction::confirm(&mut prediction, &late, BTreeMap::keys(&counts), &plan.limits);
            Report { observations: Prediction::judge(&prediction, counts), prediction, failure }
        };
        cases.into_iter().zip(tallies).map(report).collect()
    }

    fn batch(&self, cases: &[Case], plan: &Plan, progress: &(dyn Fn() + Sync)) -> Vec<Tally> {
        let target = self.toolchain().target;
        let unit = |(index, case): (_, &Case)| emit::unit(&case.program, target, index).expect("a case can be emitted");
        let units: Vec<_> = cases.iter().enumerate().map(unit).collect();
        let files = self.builder.files(emit::batch(&units, target));
        let compile = |folder: &Path| self.builder.compile(folder, &plan.limits.interrupt);
        let run = |folder: &Path| self.runs(folder, cases, plan, progress);
        let tallies = if plan.keep_builds {
            self.cache.built(&self.builder.identity(), &files, compile).map(|folder| run(&folder))
        } else {
            self.cache.scratch(&files).and_then(|folder| compile(folder.path()).map(|()| run(folder.path())))
        };
        tallies.unwrap_or_else(|failure| match failure {
            // Halving finds the programs that the compiler refuses, and saves the others.
            Failure::Tool { .. } if cases.len() > 1 => {
                cases.chunks(cases.len().div_ceil(2)).flat_map(|half| self.batch(half, plan, progress)).collect()
            }
            _ => cases.iter().map(|_| Tally { failure: Some(failure.clone()), ..Tally::default() }).collect(),
        })
    }

    fn runs(&self, folder: &Path, cases: &[Case], plan: &Plan, progress: &(dyn Fn() + Sync)) -> Vec<Tally> {
        let tallies: Vec<Mutex<Tally>> = cases.iter().map(|_| Mutex::default()).collect();
        let tally = |index: usize| tallies[index].lock().expect("no worker panics");
        let ticks: Vec<_> = cases.iter().map(|case| longest_tick(&case.program)).collect();
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len().saturating_mul(plan.runs)));
        let work = || {
            let mut runner = Runner::new(self.builder.command(folder), &plan.limits.interrupt);
            while let Some(job) = Some(next.fetch_add(1, Relaxed)).filter(|&job| job < end.load(Relaxed)) {
                let (index, number) = (job / plan.runs, job % plan.runs);
                let prediction = &cases[index].prediction;
                let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
                random.set_stream(job as u64);
                let request = Noise::new(plan.clock, number, ticks[index], &mut random).request(index);
                let result = runner.run(&request, |outcome| prediction.allows(outcome));
                let mut tally = tally(index);
                match result.map(|outcome| prediction.normalize(outcome)) {
                    Ok(outcome) => {
                        if plan.stop_at_mismatch && prediction.verdict(&outcome) == Verdict::Outside {
                            end.store(0, Relaxed);
                        }
                        tally.endless += usize::from(outcome.ending == Ending::Forever);
                        *tally.counts.entry(outcome).or_default() += 1;
                    }
                    Err(failure) => tally.failure = Some(failure),
                }
                if tally.failure.is_some() || tally.endless >= ENDLESS_RUNS {
                    next.fetch_max((index + 1).saturating_mul(plan.runs), Relaxed);
                }
                progress();
            }
        };
        let workers = OVERLAP.min(end.load(Relaxed).div_ceil(16));
        std::thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
        tallies.into_iter().map(|tally| tally.into_inner().expect("no worker panics")).collect()
    }
}
