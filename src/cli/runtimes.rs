//! What `real` and `fuzz` share: which runtimes to run, against which models, and how often.

use std::thread;

use clap::Args;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::args::{Models, Resolve, at_least_one, clock_among};
use super::limits::{INTERRUPT, SearchLimits};
use super::{Catalogue, Problem, Status};
use crate::explore::Stop;
use crate::native::Target;
use crate::real::{Bench, Cache, Plan};
use crate::syntax::Syntax;
use crate::tower::{Clock, Language, Settings};
use crate::view::real::OnRuntime;
use crate::view::text;

/// Real code sleeps for as long as it says, and nothing disturbs it, so a few runs show all that many would.
const RUNS_OF_REAL_CODE: usize = 4;

// Real runtimes, and how to run programs on them.
#[derive(Args)]
pub struct Runtimes {
    #[command(flatten)]
    models: Models,
    /// Hold the runtimes against this model, in place of their own
    #[arg(long, value_name = "M2")]
    against: Option<String>,
    /// late: pause the threads and delay the timers; busy: only pause the threads. Real code is never disturbed, and is only held against this clock [default: late, or busy for real code]
    #[arg(long, hide_possible_values = true, value_parser = clock_among(&[Clock::Late, Clock::Busy]))]
    clock: Option<Clock>,
    /// How many times to run each program [default: 100, or 4 for real code]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    runs: Option<usize>,
    /// The seed of all that is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// A report under a line that says it is incomplete, if that is its status.
pub fn headed(status: Status, report: String) -> String {
    let warning = || match INTERRUPT.load(std::sync::atomic::Ordering::Relaxed) {
        true => text::stopped(Stop::Interrupted),
        false => text::incomplete_because("some programs could not be decided"),
    };
    text::headed((status == Status::Incomplete).then(warning), report)
}

impl Runtimes {
    /// Whether the user has named the runtimes.
    pub fn are_named(&self) -> bool {
        !self.models.models.is_empty()
    }

    /// The models that are named, for programs in a syntax.
    pub fn named(&self, catalogue: &Catalogue, syntax: Syntax) -> Result<Vec<Language>, Problem> {
        if syntax.is_real() && self.against.is_some() {
            return Err(Problem::new("real code runs only under its own model, so --against makes no sense for it"));
        }
        Ok(self.models.named(catalogue)?.unwrap_or_default())
    }

    /// How to run programs in a syntax. Pseudocode gets so many `runs` unless the user says otherwise.
    pub fn plan(&self, limits: &SearchLimits, syntax: Syntax, runs: usize, keep_builds: bool) -> Plan {
        Plan {
            runs: self.runs.unwrap_or(if syntax.is_real() { RUNS_OF_REAL_CODE } else { runs }),
            clock: self.clock.unwrap_or(Settings::for_syntax(syntax).clock),
            seed: self.seed,
            limits: limits.for_each_search(),
            keep_builds,
            stop_at_mismatch: false,
        }
    }

    /// Does some work on all the runtimes at once. It is given the runtime's own model, and a bar that counts runs.
    pub fn each<T: Send>(
        &self,
        catalogue: &Catalogue,
        targets: &[(Target, Language)],
        runs: usize,
        work: impl Fn(&Bench, &Language, &ProgressBar) -> T + Sync,
    ) -> Result<Vec<OnRuntime<T>>, Problem> {
        let against = self.against.as_deref().map(|name| catalogue.model(name)).transpose()?;
        let cache = Cache::of_user().map_err(Problem::new)?;
        let style = ProgressStyle::with_template("{prefix:10} {bar:30} {human_pos}/{human_len} runs  {wide_msg}");
        let (style, bars) = (style.expect("the template is fixed"), MultiProgress::new());
        let on = |target: Target, own: &Language, bar: ProgressBar| {
            bar.set_message("getting ready");
            let language = against.as_ref().unwrap_or(own);
            let result = Bench::new(target, language.clone(), &cache, &INTERRUPT).map(|bench| {
                bar.set_message("");
                (bench.toolchain().clone(), work(&bench, own, &bar))
            });
            bar.abandon_with_message(if result.is_ok() { "done" } else { "not available" });
            OnRuntime { target, model: language.name.clone(), result }
        };
        let results = thread::scope(|scope| {
            let threads = Vec::from_iter(targets.iter().map(|(target, own)| {
                let bar = ProgressBar::new(runs as u64).with_style(style.clone());
                let bar = bars.add(bar.with_prefix(target.name()));
                scope.spawn(|| on(*target, own, bar))
            }));
            threads.into_iter().map(|thread| thread.join().expect("no work panics")).collect()
        });
        // If the bars cannot be cleared, they stay.
        let _ = bars.clear();
        Ok(results)
    }
}
