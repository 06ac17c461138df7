//! Runs a file of real code as it is, with no harness, and holds what it prints against its model.
//!
//! Python's output is unbuffered, unless the program has threads and cannot hang, since that lets threads tear each
//! other's lines. A caveat lets some numbers differ: addresses; for a clock, those with a fraction, a colon, a unit of
//! time or three digits; and for a sample, all.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::binary::{Binary, compile};
use super::process::{Child, Heard, OUTPUT_LIMIT, tether};
use super::rust_output::{complaint_of, without_harness};
use super::{Bench, Failure, Observation, Plan, Prediction, Report, Toolchain, Verdict};
use crate::explore::trace::plainest;
use crate::explore::{Budget, Execution, Limits, Outcome, Run, Stop, run, survey};
use crate::native::Target;
use crate::syntax::{Error, Program, Source, Syntax};
use crate::tower::{Caveats, Clock, Data, Ending, Language, Settings, System};

/// How many runs are under way at once. They mostly sleep.
const OVERLAP: usize = 4;
/// How many random runs of the model say how long a real one may take, and how long they may take themselves.
const TIMED_RUNS: u64 = 6;
const TIMING: Duration = Duration::from_secs(2);
/// What is added to the model's time before a run counts as hung, where the model can hang there, and where it cannot.
const EXPECTED_SLACK: Duration = Duration::from_secs(1);
const UNEXPECTED_SLACK: Duration = Duration::from_secs(5);
/// How often a run that is overdue is held against the model's hangs.
const LOOK: Duration = Duration::from_millis(250);
/// How much of an endless run's output is searched for the point at which it became endless.
const LONGEST_WAY_IN: usize = 16 << 10;
/// Settings of the interpreter that would make it another runtime than the one that is modelled.
const UNSET: [&str; 10] = [
    "FORCE_COLOR",
    "NODE_OPTIONS",
    "PYTHONASYNCIODEBUG",
    "PYTHONDEVMODE",
    "PYTHONHASHSEED",
    "PYTHONINSPECT",
    "PYTHONIOENCODING",
    "PYTHONOPTIMIZE",
    "PYTHONUNBUFFERED",
    "PYTHONWARNINGS",
];

/// A file of real code that has been explored to the end or to a limit, and met nothing that is not modelled.
/// There is no other way to have one run.
pub struct Script {
    source: Source,
    /// The runtime that it needs.
    pub target: Option<Target>,
    prediction: Prediction,
    /// The longest that a run of the model took, by the model's clock, to end or to hang.
    horizon: Duration,
    has_threads: bool,
}

impl Script {
    /// Explores a program. The error is a refusal.
    pub fn new(
        source: &Source,
        program: &Program,
        model: &Language,
        clock: Clock,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (budget, settings) = (&limits.start().afresh(), Settings { clock, workers: None });
        let found = survey(program, model, settings, budget)?;
        let system = System::new(model, program, Settings { clock: Clock::Busy, ..settings })?;
        let horizon = horizon(&system, &budget.afterwards().within(TIMING));
        let caveats = Some(budget.met(program)?);
        let has_threads = program.reading.as_ref().is_some_and(|own| own.has_threads);
        let prediction = Prediction {
            late: found.outcomes,
            on_time: found.on_time,
            stop: found.stop,
            caveats,
            ..Prediction::default()
        };
        Ok(Self { source: source.clone(), target: Target::of(model), prediction, horizon, has_threads })
    }

    /// Whether its search came to an end, and found no run that does not.
    pub(super) fn is_finite(&self) -> bool {
        self.prediction.stop.is_none() && !self.prediction.is_endless()
    }

    /// One run of what it was compiled to.
    fn run_binary(&self, binary: &Binary, limits: &Limits) -> Result<Outcome, Failure> {
        let empty = tempfile::tempdir().map_err(unmade)?;
        let own = |output: &str| if binary.is_test { without_harness(output) } else { output.into() };
        self.watch(binary.command().current_dir(empty.path()), &own, complaint_of, limits)
    }

    /// One run, of a copy: beside the file itself there may be modules that would stand in for the standard ones.
    fn interpret(&self, toolchain: &Toolchain, limits: &Limits) -> Result<Outcome, Failure> {
        let folder = tempfile::tempdir().map_err(unmade)?;
        let root = folder.path().canonicalize().map_err(unmade)?;
        let name = Path::new(&self.source.name).file_name().filter(|name| Path::new(name).extension().is_some());
        let (file, empty) = (
            name.map_or(root.join("main").with_extension(self.source.syntax.extension()), |own| root.join(own)),
            root.join("empty"),
        );
        fs::create_dir(&empty).and_then(|()| fs::write(&file, &self.source.text)).map_err(unmade)?;

        let mut command = toolchain.command();
        UNSET.into_iter().fold(&mut command, Command::env_remove);
        // Only unbuffered output shows how far a run got before it hung, but it lets threads tear each other's lines.
        let may_hang = !self.is_finite() || self.prediction.late.endings().contains(&&Ending::Deadlock);
        let is_python = self.source.syntax == Syntax::Python;
        if is_python {
            command.args((may_hang || !self.has_threads).then_some("-u")).args(["-X", "utf8", "-P"]);
        }
        command.arg(&file).current_dir(empty);
        let named = |output: &str| {
            let output = if is_python { without_installation(output) } else { Caveats::without_frames(output) };
            output.replace(&*file.to_string_lossy(), &self.source.name)
        };
        self.watch(&mut command, &named, |complaint| error_in(complaint).map(String::from), limits)
    }

    /// The outcome of a command. `named` puts its output as the model would, and `error` reads its standard error.
    fn watch(
        &self,
        command: &mut Command,
        named: &dyn Fn(&str) -> String,
        error: fn(&str) -> Option<String>,
        limits: &Limits,
    ) -> Result<Outcome, Failure> {
        let mut child = Child::spawn(tether(command))?;
        child.close_input();
        let (mut output, cut_off) = self.listen(&mut child, named, limits)?;
        let (status, complaint) = child.finish_into(&mut output);
        let ending = cut_off.unwrap_or_else(|| match status {
            Some(status) if status.success() => Ending::Value(Data::Void),
            _ => Ending::Error(error(&complaint).map_or(Data::Void, Data::Str)),
        });
        Ok(Outcome { output: named(&output), ending })
    }

    /// What a process prints until it exits, or else until it is taken to hang, in this way.
    fn listen(
        &self,
        child: &mut Child,
        named: &dyn Fn(&str) -> String,
        limits: &Limits,
    ) -> Result<(String, Option<Ending>), Failure> {
        let (mut watch, mut output, mut heard) = (child.stopwatch(), String::new(), Duration::ZERO);
        let (mut next_look, overdue) = (self.horizon + EXPECTED_SLACK, 2 * self.horizon + UNEXPECTED_SLACK);
        loop {
            match child.listen(&limits.interrupt)? {
                Heard::Line(line) => (heard, output) = (watch.elapsed, output + &line),
                Heard::Closed | Heard::Nothing if child.has_exited() => return Ok((output, None)),
                Heard::Closed | Heard::Nothing => {}
            }
            watch.update();
            if watch.elapsed > limits.time || output.len() > OUTPUT_LIMIT {
                return Ok((output, Some(Ending::Forever)));
            }
            if watch.elapsed > next_look {
                next_look = watch.elapsed + LOOK;
                let is_asleep = !watch.busy && watch.elapsed - heard > LOOK;
                let ending = if is_asleep { Ending::Deadlock } else { Ending::Forever };
                let so_far = Outcome { output: named(&output), ending };
                match self.counterpart(&so_far) {
                    Some((own, _)) => return Ok((output, Some(own.ending))),
                    None if watch.elapsed > overdue => return Ok((output, Some(so_far.ending))),
                    None => {}
                }
            }
        }
    }

    /// The outcome of the model that a real one stands for. A run that was cut off may stand for an endless one.
    fn counterpart(&self, real: &Outcome) -> Option<(Outcome, Verdict)> {
        let was_cut_off = matches!(real.ending, Ending::Deadlock | Ending::Forever);
        let ends = real.output.match_indices('\n').map(|(at, _)| at + 1).take_while(|&end| end < LONGEST_WAY_IN);
        let endless = || {
            let ends = Vec::from_iter([0].into_iter().chain(ends));
            let exact = self.prediction.normalize(Outcome { ending: Ending::Forever, ..real.clone() });
            let mut ways_in = ends.into_iter().rev().map(|end| &real.output[..end]).chain([&*exact.output]);
            ways_in.find_map(|output| self.alike(output, &Ending::Forever))
        };
        self.alike(&real.output, &real.ending)
            .or_else(|| (was_cut_off && self.prediction.is_endless()).then(endless)?)
    }

    /// An outcome with this output, as far as the caveats let that be checked, and an ending of this kind.
    fn alike(&self, output: &str, ending: &Ending) -> Option<(Outcome, Verdict)> {
        let Prediction { on_time, late, caveats, .. } = &self.prediction;
        let (sets, wanted) =
            ([(on_time, Verdict::OnTime), (late, Verdict::Late)], |own: &Ending| own.name() == ending.name());
        let exact = sets.iter().find_map(|(set, verdict)| {
            let own = set.endings_after(output).filter(|own| wanted(own)).max_by_key(|&own| own == ending)?;
            Some(((output, own.clone()).into(), verdict.clone()))
        });
        exact.or_else(|| {
            let caveats = caveats.filter(|&caveats| caveats != Caveats::default())?;
            sets.into_iter().find_map(|(set, verdict)| Some((set.resembling(output, caveats, wanted)?, verdict)))
        })
    }

    /// The verdict on a real outcome that the model has nothing like.
    fn stranger(&self, real: &Outcome) -> Verdict {
        Verdict::Undecided(match self.prediction.stop {
            _ if real.ending == Ending::Forever => "the run was cut off at a limit of time or of output".into(),
            Some(Stop::Sample) => "the model has only a sample of the random values".into(),
            Some(stop) => format!("the search is incomplete: {stop}"),
            None if self.prediction.caveats.is_some_and(|own| own.reads_clock) => {
                "the program reads the clock, which the model only bounds".into()
            }
            None => return Verdict::Outside,
        })
    }

    fn report(&self, runs: Vec<Result<Outcome, Failure>>) -> Report {
        let failure = runs.iter().find_map(|run| run.as_ref().err().cloned());
        let mut observations = Vec::<Observation>::new();
        for outcome in runs.into_iter().flatten() {
            let (counterpart, verdict) = self.counterpart(&outcome).unzip();
            let is_same = |seen: &&mut Observation| {
                seen.counterpart == counterpart && (counterpart.is_some() || seen.outcome == outcome)
            };
            match observations.iter_mut().find(is_same) {
                Some(seen) => seen.count += 1,
                None => {
                    let verdict = verdict.unwrap_or_else(|| self.stranger(&outcome));
                    observations.push(Observation { outcome, counterpart, count: 1, verdict });
                }
            }
        }
        observations.sort_by(|a, b| a.verdict.cmp(&b.verdict).then(b.count.cmp(&a.count)));
        Report { prediction: self.prediction.clone(), observations, failure }
    }
}

impl Bench {
    /// Runs each script as often as a plan says. `progress` is called after each run.
    ///
    /// Rust is compiled first, `per_binary` files together. Only a file that is alone is compiled unchanged.
    pub(super) fn run_scripts(
        &self,
        scripts: &[&Script],
        per_binary: usize,
        plan: &Plan,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Report> {
        let rust = Vec::from_iter(scripts.iter().map(|own| &own.source).filter(|own| own.syntax == Syntax::Rust));
        // A runtime has one language, so there is a binary for every script or for none.
        let binaries = Vec::from_iter(rust.chunks(per_binary).flat_map(|batch| compile(batch, self, plan)));
        let (runs, next) = (Vec::from_iter(scripts.iter().map(|_| Mutex::new(Vec::new()))), AtomicUsize::new(0));
        let work = || {
            while let Some(index) = Some(next.fetch_add(1, Relaxed) / plan.runs).filter(|&index| index < scripts.len())
            {
                let run = match binaries.get(index) {
                    Some(Ok(binary)) => scripts[index].run_binary(binary, &plan.limits),
                    Some(Err(failure)) => Err(failure.clone()),
                    None => scripts[index].interpret(self.toolchain(), &plan.limits),
                };
                if run.is_err() {
                    next.fetch_max((index + 1).saturating_mul(plan.runs), Relaxed);
                }
                runs[index].lock().unwrap_or_else(PoisonError::into_inner).push(run);
                progress();
            }
        };
        std::thread::scope(|scope| (0..OVERLAP).for_each(|_| drop(scope.spawn(work))));
        let runs = runs.into_iter().map(|runs| runs.into_inner().unwrap_or_else(PoisonError::into_inner));
        scripts.iter().zip(runs).map(|(script, runs)| script.report(runs)).collect()
    }
}

fn unmade(cause: std::io::Error) -> Failure {
    Failure::io("make a folder in", std::env::temp_dir(), cause)
}

/// The latest that the model's clock gets in some runs. A tick of real code's is a microsecond.
fn horizon(system: &System, budget: &Budget) -> Duration {
    let timed = system.keeping_time();
    let end = |run: Run| {
        let mut again = Execution::within(&timed, budget);
        let has_arrived = |again: &Execution| {
            matches!(run.ending, Ok(Ending::Forever) | Err(_))
                && again.schedule.picks.len() >= run.schedule.picks.len()
                && again.state.output().len() >= run.output.len()
        };
        while !has_arrived(&again) && matches!(again.follow(&run.schedule), Ok(Some(_))) {}
        again.state.clock()
    };
    let part = || budget.within(budget.remaining() / 4);
    let runs = [plainest(system, &part())].into_iter().chain((0..TIMED_RUNS).map(|seed| run(system, seed, &part())));
    Duration::from_micros(runs.map(end).max().unwrap_or(0).unsigned_abs())
}

/// asyncio prints its own callbacks with their paths, which the model starts at the package.
fn without_installation(output: &str) -> String {
    let shortened = |part| match str::split_once(part, "/asyncio/") {
        Some((folder, _)) if folder.starts_with('/') && !folder.contains(['\n', '>']) => &part[folder.len() + 1..],
        _ => part,
    };
    Vec::from_iter(output.split("() at ").map(shortened)).join("() at ")
}

/// The line of a traceback that names the error.
fn error_in(complaint: &str) -> Option<&str> {
    let lines = complaint.lines().map(|line| line.strip_prefix("  | ").unwrap_or(line));
    let after_frames =
        lines.clone().zip(lines.skip(1)).filter(|(frame, next)| frame.starts_with("  ") && !next.starts_with(' '));
    after_frames.last().map(|(_, error)| error).filter(|error| !error.is_empty())
}

#[test]
fn the_paths_of_asyncios_callbacks_start_at_the_package() {
    let printed = |folder| {
        format!("<Task coro=<f() running at a.py:6> cb=[g() at /a.py:1>, h() at {folder}asyncio/tasks.py:825]>")
    };
    assert_eq!(without_installation(&printed("/usr/lib/python3.14/")), printed(""));
}

#[test]
fn a_traceback_names_its_error() {
    let plain = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    f()\nValueError: no\n";
    let group = "  + Exception Group Traceback (most recent call last):\n  |   File \"a.py\", line 1, in <module>\n  \
        | ExceptionGroup: all (1 sub-exception)\n  +-+---- 1 ----\n    | ValueError: no\n    +----\n";
    assert_eq!(
        [plain, group, "bye\n"].map(error_in),
        [Some("ValueError: no"), Some("ExceptionGroup: all (1 sub-exception)"), None]
    );
}
