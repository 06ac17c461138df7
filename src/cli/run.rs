//! `awaitlab run`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};

use clap::Args;
use serde_json::json;

use super::args::{Format, Model, Platform};
use super::cancel::Injection;
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::explore::{self, Budget, Schedule};
use crate::tower::{Ending, System};
use crate::view::{self, json, text};

/// Run the program once, and say how to replay that run
#[derive(Args)]
#[command(after_help = "\
The program's output goes to standard output, and the rest to standard error.

Examples:
  awaitlab run three-tasks --model tokio
  awaitlab run three-tasks --model tokio --seed 7")]
pub struct Run {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// Make the run's choices from this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make the choices of an earlier run
    #[arg(long, value_name = "S", conflicts_with = "seed", allow_hyphen_values = true)]
    schedule: Option<String>,
    #[command(flatten)]
    injection: Injection,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Run {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let system = self.injection.system(&loaded, &language, self.platform.settings())?;
        let (run, seed) = match &self.schedule {
            Some(schedule) => (self.limits.watch(|budget| replayed(&system, schedule, budget))?, None),
            None => {
                // It is small enough for every reader of JSON to keep exact.
                let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
                (self.limits.watch(|budget| explore::run(&system, seed, budget)), Some(seed))
            }
        };

        if self.format.json {
            let subject = json::merged(json::subject(&language.name, self.platform.settings()), json!({"seed": seed}));
            output::print_json(&json::merged(subject, json::run(&loaded.source, &run)))?;
        } else {
            output::remark(run.ending.as_ref().err().map_or(String::new(), |&stop| text::stopped(stop)));
            let verbatim = run.ending.is_ok() && !io::stdout().is_terminal();
            if verbatim { output::print_verbatim(&run.output) } else { output::print(text::screenful(&run.output)) }?;
            let choices = match (run.schedule.to_string(), seed) {
                (schedule, Some(seed)) if schedule.len() > Schedule::LONGEST_SHOWN => {
                    ["--seed".to_owned(), seed.to_string()]
                }
                (schedule, _) => ["--schedule".to_owned(), schedule],
            };
            let replay =
                replay_command(&self.input, &self.model, &self.platform, self.injection.flags().chain(choices));
            let newline = if run.output.is_empty() || run.output.ends_with('\n') { "" } else { "\n" };
            output::remark(format_args!("{newline}{}", view::run_ending(&loaded.source, &run, &replay)));
            output::remark(view::findings::idle_exit(&language, &run.ending));
        }
        Ok(Status::answer(run.ending.map(|ending| matches!(ending, Ending::Value(_)))))
    }
}

/// The run that a schedule, as the user typed it, stands for.
pub fn replayed(system: &System, schedule: &str, budget: &Budget) -> Result<explore::Run, Failure> {
    let replay = |schedule: Schedule| explore::replay(system, &schedule, budget);
    schedule.parse().and_then(replay).map_err(|error| Failure::new(format!("cannot replay this schedule: {error}")))
}

/// The `run` command, quoted for a shell, with the flags that fix the run's `choices`.
pub fn replay_command(
    input: &Input,
    model: &Model,
    platform: &Platform,
    choices: impl IntoIterator<Item = String>,
) -> String {
    let path = input.path.display().to_string();
    let path = if path.starts_with('-') && path != "-" { format!("./{path}") } else { path };
    let flags = [
        ("--syntax", input.syntax.syntax.map(|syntax| syntax.name().to_owned())),
        ("--model", Some(model.model.clone())),
        ("--clock", platform.clock.map(|clock| clock.name().to_owned())),
        ("--workers", platform.workers.map(|count| count.to_string())),
    ];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
    let words: Vec<_> =
        [super::program_name(), "run".to_owned(), path].into_iter().chain(flags).chain(choices).collect();
    shlex::try_join(words.iter().map(String::as_str)).expect("arguments hold no NUL")
}
