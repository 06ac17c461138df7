//! `awaitlab trace`.

use clap::Args;

use super::args::{Format, Model, Platform, at_least_one};
use super::cancel::Injection;
use super::input::Input;
use super::limits::SearchLimits;
use super::run::{replay_command, replayed};
use super::{Catalogue, Failure, Status, output};
use crate::explore::trace::{self, simplest};
use crate::explore::{self, Budget, Can};
use crate::tower::{Ending, System};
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
        let trace = match self.limits.watch(|budget| self.trace(&system, budget))? {
            Ok(trace) => trace,
            Err(answer) => {
                let wanted = self.output.as_deref().unwrap_or_default();
                if self.format.json {
                    let subject = json::subject(&language.name, self.platform.settings());
                    output::print_json(&json::merged(subject, json::can(&loaded.source, wanted, &answer)))?;
                } else {
                    output::remark(view::can(&loaded.source, &language.name, wanted, &answer, |_| String::new()));
                }
                return Ok(if matches!(answer, Can::No { .. }) { Status::No } else { Status::Incomplete });
            }
        };

        let (told, warning) = (Told::new(&loaded.source, &trace), self.warning(&trace));
        if self.format.json {
            output::print_json(&json::merged(json::completeness(trace.stop), told.json(self.configuration)))?;
        } else if self.svg {
            let svg = told.timeline(Frame::Whole).svg;
            output::remark(warning.as_deref().unwrap_or_default());
            output::print_verbatim(svg)?;
        } else {
            let lanes = told.lanes(Detail { every_step: self.all, configurations: self.configuration });
            output::print(text::headed(warning.clone(), lanes))?;
            output::print(view::findings::idle_exit(&language, &trace.ending))?;
            if !trace.goes_on {
                let choices = self.injection.flags().chain(["--schedule".into(), trace.schedule.to_string()]);
                let replay = replay_command(&self.input, &self.model, &self.platform, choices);
                output::print(format_args!("{} {}\n", paint(FAINT, "replay:"), text::safe(&replay)))?;
            }
        }
        Ok(if warning.is_some() { Status::Incomplete } else { Status::Yes })
    }

    /// The trace that was asked for, or why no run has the output.
    fn trace(&self, system: &System, budget: &Budget) -> Result<Result<trace::Trace, Can>, Failure> {
        let run = match (&self.output, self.seed, &self.schedule) {
            (Some(wanted), ..) => match simplest(system, wanted, budget) {
                Can::Yes(run) => run,
                answer => return Ok(Err(answer)),
            },
            (_, Some(seed), _) => explore::run(system, seed, budget),
            (.., Some(schedule)) => replayed(system, schedule, budget)?,
            _ => trace::plainest(system, budget),
        };
        Ok(Ok(trace::Trace::within(system, &run, self.max_steps, budget)))
    }

    /// What cut a trace short, if something did.
    fn warning(&self, trace: &trace::Trace) -> Option<String> {
        let cause = match trace.stop {
            Some(stop) => return Some(text::stopped(stop)),
            None if !trace.goes_on || trace.ending == Some(Ending::Forever) => return None,
            None if trace.steps.len() == self.max_steps => "the run has more steps; --max-steps raises the limit",
            None => "the run is too large to show in full",
        };
        Some(text::incomplete_because(cause))
    }
}
