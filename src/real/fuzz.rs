//! Differential fuzzing: generated programs on a real runtime, held against a model.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::bench::BATCH;
use super::{Attempt, Bench, Failure, Plan, Report, Script, Status, Verdict};
use crate::explore::{Limits, Outcome, OutcomeSet, quoted};
use crate::native::generate::{Recipe, writer};
use crate::native::{shrink, shrink_script};
use crate::syntax::{self, Error, Source, Syntax};
use crate::tower::{Clock, Language, Meaning};

/// One of several equal parts of a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    of: NonZeroUsize,
}

impl FromStr for Shard {
    type Err = &'static str;

    /// Reads `I/N`. Parts can be counted from 0 or from 1, as `0/N` is the same as `N/N`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(i, n)| Some(Self { index: i.parse().ok()?, of: n.parse().ok()? }));
        shard.filter(|shard| shard.index <= shard.of.get()).ok_or("expected I/N with I at most N, such as 1/4")
    }
}

/// Which programs to try.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// The seed that decides them all.
    pub seed: u64,
    /// How many there are, in all shards together. They are numbered from 1.
    pub count: usize,
    /// Which of them to try here.
    pub shard: Shard,
}

/// One generated program, and what came of it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Its number in the campaign.
    pub number: usize,
    /// Its text.
    pub source: String,
    /// How that is written.
    pub syntax: Syntax,
    /// What came of it.
    pub attempt: Attempt,
}

impl Trial {
    /// The program as a test that the model fails until it allows what the runtime did.
    fn as_test(&self, bench: &Bench, clock: Clock) -> String {
        let outside = self.attempt.report().into_iter().flat_map(Report::outside);
        // The ending is always written, as a test that leaves it out accepts any.
        let written = |Outcome { output, ending }: &Outcome| {
            format!(
                "{} {}",
                quoted(output),
                if self.syntax.is_real() { ending.name().into() } else { ending.notation() }
            )
        };
        let outside: Vec<_> = outside.map(|seen| written(&seen.outcome)).collect();
        let (runtime, mark) = (bench.toolchain(), self.syntax.comment_start());
        // Rust that uses no runtime is tried on each, but a test of it can name only its own model.
        let reading = Source::new("main", &*self.source, self.syntax).read().ok().and_then(|program| program.reading);
        let model = reading.map_or(bench.language.name.to_string(), |own| own.model.to_string());
        format!(
            "{mark} Seen on {} ({}), and not in the {model} model.\n{mark} expect {model} {} possible: {}\n\n{}",
            runtime.target.name(),
            runtime.version,
            clock.name(),
            outside.join(", "),
            self.source,
        )
    }

    /// Saves [`Trial::as_test`] in a folder, under a name that nothing there has, and gives the path.
    fn save(&self, bench: &Bench, clock: Clock, folder: &Path) -> Result<PathBuf, Failure> {
        let stem = format!("mismatch-{}-{}", bench.toolchain().target.name(), self.number);
        save_new(folder, &stem, self.syntax.extension(), &self.as_test(bench, clock))
            .map_err(|cause| Failure::io("save a test in", folder, cause))
    }
}

fn save_new(folder: &Path, stem: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (mut path, mut copy) = (folder.join(format!("{stem}.{extension}")), 1);
    loop {
        match fs::File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            file => return file?.write_all(text.as_bytes()).map(|()| path),
        }
        path = folder.join(format!("{stem}-{copy}.{extension}"));
    }
}

/// The sum of a campaign on one runtime.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// How many programs were tried.
    pub programs: usize,
    /// How many runs they had.
    pub runs: usize,
    /// The programs that were undecided, or could not be run.
    pub undecided: Vec<Trial>,
    /// The programs with a run outside the model.
    pub mismatches: Vec<Trial>,
    /// Some of those, shrunk, each with where it was saved.
    pub shrunk: Vec<(Trial, Result<PathBuf, Failure>)>,
    /// The model's rules by name, each with whether some program exercised it.
    /// Those that belong only to [`Summary::unused_forms`] are left out.
    pub rules: BTreeMap<&'static str, bool>,
    /// The model's forms that no program used, and so that the campaign says nothing about.
    pub unused_forms: BTreeSet<&'static str>,
    /// For each program that was explored completely, the share of its on-time outcomes and of all that were seen.
    shares: Vec<[f64; 2]>,
}

impl Summary {
    fn add(&mut self, trial: Trial) {
        self.programs += 1;
        if let Some(report @ Report { prediction, .. }) = trial.attempt.report() {
            self.runs += report.runs();
            self.rules.extend(prediction.rules.iter().map(|&rule| (rule, true)));
            let size = |set: &OutcomeSet| set.count().to_string().parse().unwrap_or(f64::INFINITY);
            if prediction.stop.is_none() && report.failure.is_none() {
                let sets = [(&prediction.on_time, Verdict::OnTime), (&prediction.late, Verdict::Late)];
                self.shares.push(sets.map(|(set, worst)| report.seen(&worst) as f64 / size(set)));
            }
        }
        match trial.attempt.status() {
            Some(Status::Pass) => {}
            Some(Status::Mismatch) => self.mismatches.push(trial),
            Some(Status::Undecided) | None => self.undecided.push(trial),
        }
    }

    /// Adds what the programs left out to the rules that they exercised.
    fn add_gaps(&mut self, language: &Language) {
        let is_used = |meaning: &Meaning| self.rules.contains_key(meaning.rule.name);
        self.unused_forms = language.meanings().filter(|own| !is_used(own)).map(|own| own.form).collect();
        for rule in language.rules_given(is_used) {
            self.rules.entry(rule.name).or_insert(false);
        }
    }

    /// The worst status of a program.
    pub fn status(&self) -> Status {
        match (&self.mismatches[..], &self.undecided[..]) {
            ([], []) => Status::Pass,
            ([], _) => Status::Undecided,
            _ => Status::Mismatch,
        }
    }

    /// The rules that some program exercised.
    pub fn exercised(&self) -> impl Iterator<Item = &'static str> {
        self.rules.iter().filter_map(|(&rule, &used)| used.then_some(rule))
    }

    /// The rules that no program exercised.
    pub fn idle(&self) -> impl Iterator<Item = &'static str> {
        self.rules.iter().filter_map(|(&rule, &used)| (!used).then_some(rule))
    }

    /// Shrinks this many mismatches, and saves them in a folder. Those that showed most often shrink best.
    pub fn shrink(&mut self, most: usize, bench: &Bench, plan: &Plan, folder: &Path) {
        let outside = |report: &Report| report.outside().map(|seen| seen.count).sum::<usize>();
        self.mismatches.sort_by_key(|trial| (Reverse(trial.attempt.report().map(outside)), trial.source.len()));
        for mismatch in self.mismatches.iter().take(most) {
            let small = if mismatch.syntax.is_real() { minimize_script } else { minimize }(mismatch, bench, plan);
            let saved = small.save(bench, plan.clock, folder);
            self.shrunk.push((small, saved));
        }
    }

    /// How tight the model is: the share of a program's on-time outcomes that were seen, and of all its outcomes,
    /// each as the mean over programs.
    pub fn tightness(&self) -> Option<[f64; 2]> {
        let mean =
            |which: usize| self.shares.iter().map(|shares| shares[which]).sum::<f64>() / self.shares.len() as f64;
        (!self.shares.is_empty()).then(|| [mean(0), mean(1)])
    }
}

impl Campaign {
    /// The numbers of the programs in its shard.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        let Shard { index, of } = self.shard;
        (if index == 0 { of.get() } else { index } - 1..self.count).step_by(of.get()).map(|number| number + 1)
    }

    /// The program with this number.
    pub fn program(&self, recipe: &Recipe, number: usize) -> String {
        recipe.generate(self.seed_of(number))
    }

    fn seed_of(&self, number: usize) -> u64 {
        self.seed.rotate_left(32) ^ number as u64
    }

    /// Tries the programs. `progress` is called after each run, and `record` after each program.
    ///
    /// After an interrupt, the summary is of the programs that were finished.
    pub fn run(
        &self,
        recipe: &Recipe,
        bench: &Bench,
        plan: &Plan,
        progress: &(dyn Fn() + Sync),
        mut record: impl FnMut(&Trial),
    ) -> Summary {
        let (mut summary, mut numbers) = (Summary::default(), self.numbers());
        while numbers.len() > 0 && !plan.is_interrupted() {
            let batch: Vec<_> =
                numbers.by_ref().take(BATCH).map(|number| (number, self.program(recipe, number))).collect();
            let read =
                |(_, source): &(_, String)| syntax::read(source, Syntax::Await).expect("templates write pseudocode");
            let plan = Plan { seed: plan.seed ^ batch[0].0 as u64, ..plan.clone() };
            let attempts = bench.run(&Vec::from_iter(batch.iter().map(read)), &plan, progress);
            for ((number, source), attempt) in batch.into_iter().zip(attempts) {
                if !plan.is_interrupted() || attempt.status() != Some(Status::Undecided) {
                    let trial = Trial { number, source, syntax: Syntax::Await, attempt };
                    record(&trial);
                    summary.add(trial);
                }
            }
        }
        summary.add_gaps(&bench.language);
        summary
    }

    /// The same for programs in the runtime's own language. There are none unless that is read.
    pub fn run_scripts(
        &self,
        bench: &Bench,
        plan: &Plan,
        progress: &(dyn Fn() + Sync),
        mut record: impl FnMut(&Trial),
    ) -> Summary {
        let mut summary = Summary::default();
        let Some((syntax, write)) = writer(bench.toolchain().target) else { return summary };
        // Starting the compiler and linking take longer than a program's own code does, so programs share them.
        let (size, mut numbers) = (if syntax == Syntax::Rust { BATCH } else { 1 }, self.numbers());
        while numbers.len() > 0 && !plan.is_interrupted() {
            let batch = Vec::from_iter(numbers.by_ref().take(size).map(|number| (number, write(self.seed_of(number)))));
            let scripts = Vec::from_iter(batch.iter().map(|(_, source)| script(source, syntax, bench, plan)));
            let read = Vec::from_iter(scripts.iter().flatten());
            let mut reports = bench.run_scripts(&read, size, plan, progress).into_iter();
            if plan.is_interrupted() {
                break;
            }
            for ((number, source), script) in batch.into_iter().zip(scripts) {
                let attempt = match script {
                    Ok(_) => Attempt::Ran(reports.next().expect("each script has a report")),
                    Err(refusal) => Attempt::Refused(refusal),
                };
                let trial = Trial { number, source, syntax, attempt };
                record(&trial);
                summary.add(trial);
            }
        }
        summary
    }
}

fn script(text: &str, syntax: Syntax, bench: &Bench, plan: &Plan) -> Result<Script, Error> {
    let source = Source::new(format!("main.{}", syntax.extension()), text, syntax);
    Script::new(&source, &source.read()?, &bench.language, plan.clock, &plan.limits)
}

/// [`minimize`] for real code.
fn minimize_script(mismatch: &Trial, bench: &Bench, plan: &Plan) -> Trial {
    let (mut smallest, patience) = (mismatch.clone(), plan.limits.start());
    let plan = Plan {
        limits: Limits { time: plan.limits.time.min(Duration::from_secs(8)), ..plan.limits.clone() },
        ..plan.clone()
    };
    shrink_script(&mismatch.source, if mismatch.syntax == Syntax::Python { "pass" } else { ";" }, |candidates| {
        let mut candidates = candidates.iter().take_while(|_| patience.in_time().is_ok());
        candidates.position(|source| {
            let Some(script) = script(source, mismatch.syntax, bench, &plan).ok().filter(Script::is_finite) else {
                return false;
            };
            let report = bench.run_scripts(&[&script], 1, &plan, &|| ()).remove(0);
            let differs = report.status() == Status::Mismatch;
            if differs {
                (smallest.source, smallest.attempt) = (source.clone(), Attempt::Ran(report));
            }
            differs
        })
    });
    smallest
}

/// The smallest program that can be cut from a mismatch and still has a run outside the model.
fn minimize(mismatch: &Trial, bench: &Bench, plan: &Plan) -> Trial {
    // An edit can make a loop endless, and such a program is not worth waiting for.
    let limits = Limits { time: plan.limits.time.min(Duration::from_secs(2)), ..plan.limits.clone() };
    let plan = Plan { stop_at_mismatch: true, ..plan.clone() };
    let mut smallest = mismatch.clone();
    shrink(&mismatch.source, |candidates| {
        let mut usable = candidates.iter().enumerate().filter_map(|(index, source)| {
            let case = bench.case(&syntax::read(source, Syntax::Await).ok()?, plan.clock, &limits).ok()?;
            (case.prediction.stop.is_none() && !case.prediction.is_endless()).then_some((index, case))
        });
        loop {
            let (indices, cases): (Vec<_>, Vec<_>) = usable.by_ref().take(BATCH / 4).unzip();
            if cases.is_empty() {
                return None;
            }
            let mut reports = indices.into_iter().zip(bench.run_cases(cases, &plan, &|| ()));
            if let Some((index, report)) = reports.find(|(_, report)| report.status() == Status::Mismatch) {
                (smallest.source, smallest.attempt) = (candidates[index].clone(), Attempt::Ran(report));
                return Some(index);
            }
        }
    });
    smallest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(shard: &str) -> Vec<usize> {
        Campaign { seed: 0, count: 7, shard: shard.parse().unwrap() }.numbers().collect()
    }

    #[test]
    fn saving_never_overwrites() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["one", "two"].map(|text| save_new(folder.path(), "a", "await", text).unwrap());
        assert_eq!(paths, ["a.await", "a-2.await"].map(|name| folder.path().join(name)));
        assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["one", "two"]);
    }

    #[test]
    fn shards_split_a_campaign() {
        assert_eq!(["1/3", "2/3", "3/3"].map(numbers), [vec![1, 4, 7], vec![2, 5], vec![3, 6]]);
        assert_eq!(numbers("0/3"), numbers("3/3"));
        for bad in ["4/3", "1/0", "1", "-1/2", ""] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
