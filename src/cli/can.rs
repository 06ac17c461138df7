//! `awaitlab can`.

use clap::Args;

use super::args::{Format, Model, Platform};
use super::input::Input;
use super::limits::SearchLimits;
use super::run::replay_command;
use super::{Catalogue, Failure, Status, output};
use crate::explore::{self, Run};
use crate::view::{self, json};

/// Ask whether the program can end having printed a text
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab can spawn-outlives-function --model tokio --output CAB
  awaitlab can mine.await --model asyncio --output $'one\\ntwo\\n'")]
pub struct Can {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// The whole output, exactly
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    output: String,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Can {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let system = loaded.system(&language, self.platform.settings())?;
        let answer = self.limits.watch(|budget| explore::can(&system, &self.output, budget));

        if self.format.json {
            let subject = json::subject(&language.name, self.platform.settings());
            output::print_json(&json::merged(subject, json::can(&loaded.source, &self.output, &answer)))?;
        } else {
            let replay = |run: &Run| {
                replay_command(
                    &self.input,
                    &self.model,
                    &self.platform,
                    ["--schedule".into(), run.schedule.to_string()],
                )
            };
            output::print(view::can(&loaded.source, &language.name, &self.output, &answer, replay))?;
            if let explore::Can::Yes(run) = &answer {
                output::print(view::findings::idle_exit(&language, &run.ending))?;
            }
        }
        Ok(match answer {
            explore::Can::Yes(_) => Status::Yes,
            explore::Can::No { .. } => Status::No,
            explore::Can::Unknown { .. } => Status::Incomplete,
        })
    }
}
