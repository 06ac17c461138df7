//! What `real` and `fuzz` share: which runtimes to run, against which models, and how often.

use std::thread;

use clap::Args;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::args::{Models, Resolve, at_least_one, clock_among};
use super::limits::{INTERRUPT, SearchLimits};
use super::{Catalogue, Problem, Status};
use crate::answers::target;
use crate::explore::Stop;
use crate::native::Target;
use crate::real::{self, Bench, Cache, Plan};
use crate::tower::{Clock, Language};
use crate::view::real::OnRuntime;
use crate::view::text;

/// Real runtimes, and how to run programs on them.
#[derive(Args)]
pub struct Runtimes {
    #[command(flatten)]
    models: Models,
    /// Hold the runtimes against this model, in place of their own
    #[arg(long, value_name = "M2")]
    against: Option<String>,
    /// late: pause the threads and delay the timers; busy: only pause the threads
    #[arg(long, default_value = "late", hide_possible_values = true, value_parser = clock_among(&[Clock::Late, Clock::Busy]))]
    clock: Clock,
    /// How many times to run each program
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one)]
    runs: usize,
    /// The seed of all that is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// The chosen models, each with its real runtime. One that has none is an error only if it was asked for.
pub fn targets(models: &Models, catalogue: &Catalogue) -> Result<Vec<(Target, Language)>, Problem> {
    let mut targets = Vec::new();
    for language in models.resolve(catalogue)? {
        match target(&language) {
            Ok(target) => targets.push((target, language)),
            Err(_) if models.models.is_empty() => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(targets)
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
    pub fn plan(&self, limits: &SearchLimits, keep_builds: bool) -> Plan {
        Plan {
            runs: self.runs,
            clock: self.clock,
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
        programs: usize,
        work: impl Fn(&Bench, &Language, &ProgressBar) -> T + Sync,
    ) -> Result<Vec<OnRuntime<T>>, Problem> {
        let targets = targets(&self.models, catalogue)?;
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
                let bar = ProgressBar::new(programs.saturating_mul(self.runs) as u64).with_style(style.clone());
                let bar = bars.add(bar.with_prefix(target.name()));
                scope.spawn(|| on(*target, own, bar))
            }));
            threads.into_iter().map(|thread| thread.join().expect("no work panics")).collect()
        });
        // If the bars cannot be cleared, they stay.
        let _ = bars.clear();
        Ok(results)
    }

    /// The exit code, given the worst status that the work on a runtime came to, if it ran anything.
    pub fn status<T>(&self, results: &[OnRuntime<T>], worst: impl Fn(&T) -> Option<real::Status>) -> Status {
        let worst = results.iter().filter_map(|on| worst(&on.result.as_ref().ok()?.1)).max();
        // A runtime that is merely absent is no error unless it was asked for. One that is broken always is.
        let excused = |failure: &_| matches!(failure, real::Failure::Missing(_)) && self.models.models.is_empty();
        let lacking = results.iter().any(|on| on.result.as_ref().is_err_and(|failure| !excused(failure)));
        match worst {
            Some(real::Status::Mismatch) => Status::No,
            _ if INTERRUPT.load(std::sync::atomic::Ordering::Relaxed) => Status::Incomplete,
            Some(real::Status::Undecided) if !lacking => Status::Incomplete,
            Some(real::Status::Pass) if !lacking => Status::Yes,
            _ => Status::BadInput,
        }
    }
}
