//! `awaitlab trace`.

use clap::Args;

use super::args::{Format, Model, Platform, at_least_one};
use super::cancel::Injection;
use super::input::Input;
use super::limits::SearchLimits;
use super::run::{replay_command, replayed};
use super::{Catalogue, Failure, Status, output};
use crate::explore::trace::{self, simplest};
use crate::explore::{self, Can};
use crate::tower::Ending;
use crate::view::text::{self, FAINT, paint};
use crate::view::trace::{Detail, Frame, Told};
use crate::view::{self, json};

/// Explain one execution, step by step or as a timeline
#[derive(Args)]
#[command(after_help = "\
Unless told which, it shows the plainest run: tasks go in order, and timers are on time.
In a lane, ┃ is running, │ is ready and ┊ is waiting.

Examples:
  awaitlab trace spawn-outlives-function --model tokio --output CAB
  awaitlab trace cancel-chain --model asyncio --svg >timeline.svg")]
pub struct Trace {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// The simplest run that prints exactly this
    #[arg(long, value_name = "TEXT", group = "which", allow_hyphen_values = true)]
    output: Option<String>,
    /// The run that `run` makes from this seed
    #[arg(long, value_name = "N", group = "which")]
    seed: Option<u64>,
    /// The run that another command gave this schedule for
    #[arg(long, value_name = "S", group = "which", allow_hyphen_values = true)]
    schedule: Option<String>,
    /// Show the whole configuration (t σ Q T P) after each step
    #[arg(long, short, conflicts_with = "svg")]
    configuration: bool,
    /// Show the runtime's own steps too
    #[arg(long, short, conflicts_with = "svg")]
    all: bool,
    /// Print a timeline as SVG
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Show no more steps than this
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one)]
    max_steps: usize,
    #[command(flatten)]
    injection: Injection,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Trace {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let system = self.injection.system(&loaded, &language, self.platform.settings())?;
        let run = match (&self.output, self.seed, &self.schedule) {
            (Some(wanted), ..) => match self.limits.watch(|budget| simplest(&system, wanted, budget)) {
                Can::Yes(run) => run,
                answer => {
                    if self.format.json {
                        let subject = json::subject(&language.name, self.platform.settings());
                        output::print_json(&json::merged(subject, json::can(&loaded.source, wanted, &answer)))?;
                    } else {
                        output::remark(view::can(&loaded.source, &language.name, wanted, &answer, |_| String::new()));
                    }
                    return Ok(if matches!(answer, Can::No { .. }) { Status::No } else { Status::Incomplete });
                }
            },
            (_, Some(seed), _) => self.limits.watch(|budget| explore::run(&system, seed, budget)),
            (.., Some(schedule)) => replayed(&system, schedule, &self.limits)?,
            _ => self.limits.watch(|budget| trace::plainest(&system, budget)),
        };

        let trace = trace::Trace::of(&system, &run, self.max_steps);
        let (told, stop) = (Told::new(&loaded.source, &trace), run.ending.as_ref().err().copied());
        if self.format.json {
            output::print_json(&json::merged(json::completeness(stop), told.json(self.configuration)))?;
        } else if self.svg {
            output::print_verbatim(told.timeline(Frame::Whole).svg)?;
        } else {
            output::print(told.lanes(Detail { every_step: self.all, configurations: self.configuration }))?;
            if let Some(stop) = stop {
                output::print(text::incomplete(stop))?;
            } else if !trace.goes_on {
                let choices = self.injection.flags().chain(["--schedule".into(), run.schedule.to_string()]);
                let replay = replay_command(&self.input, &self.model, &self.platform, choices);
                output::print(format_args!("{} {}\n", paint(FAINT, "replay:"), text::safe(&replay)))?;
            }
        }
        let cut_short = trace.goes_on && trace.ending != Some(Ending::Forever);
        Ok(if cut_short { Status::Incomplete } else { Status::done(stop) })
    }
}
