//! `awaitlab audit`.

use clap::Args;

use super::args::{Format, Model, Models, Platform};
use super::input::Input;
use super::limits::SearchLimits;
use super::run::replay_command;
use super::{Catalogue, Failure, Status, output};
use crate::explore::findings::{Audit as Report, all_pass, audit};
use crate::view::findings;

/// Find hangs, failing assertions, and what goes unnoticed
#[derive(Args)]
#[command(after_help = "\
It exits with 1 if some run hangs or faults, and with 3 if the search was stopped before it found one.

Examples:
  awaitlab audit propagation
  awaitlab audit mine.await --model tokio --strict")]
pub struct Audit {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    models: Models,
    /// Exit with 1 on any finding, even one that is no hang or fault
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Audit {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let languages = self.models.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let audits = self.limits.watch(|budget| audit(&loaded.program, &languages, self.platform.settings(), budget));
        let audits: Vec<_> = languages.iter().map(|language| language.name.as_str()).zip(audits).collect();
        let supported = loaded.supported(&audits)?;

        if self.format.json {
            output::print_json(&findings::json::audit(&loaded.source, &audits))?;
        } else {
            let replay = |index: usize, workers: Option<usize>, schedule| {
                let model = Model { model: self.models.name(index, &languages) };
                let platform = Platform { workers: workers.or(self.platform.workers), ..self.platform };
                replay_command(&self.input, &model, &platform, ["--schedule".into(), schedule])
            };
            output::print(findings::audit(&loaded.source, &audits, replay, output::width()))?;
        }
        let passes = |audit: &Report| if self.strict { audit.can(|_| true).map(|any| !any) } else { audit.passes() };
        Ok(Status::answer(all_pass(supported.into_iter().map(passes))))
    }
}
