//! `awaitlab doctor`.

use clap::Args;

use super::args::{Format, Models};
use super::limits::INTERRUPT;
use super::runtimes::targets;
use super::{Catalogue, Failure, Status, output};
use crate::real::Toolchain;
use crate::view::real::doctor;

/// Show which real runtimes are installed, and how to get the others
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab doctor
  awaitlab doctor --model swift    Exits with 2 if Swift is missing")]
pub struct Doctor {
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    format: Format,
}

impl Doctor {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let targets = targets(&self.models, catalogue)?.into_iter();
        let found: Vec<_> = targets.map(|(target, _)| (target, Toolchain::find(target, &INTERRUPT))).collect();
        if self.format.json {
            output::print_json(&doctor::json(&found))?;
        } else {
            output::print(doctor::text(&found, output::width()))?;
        }
        let lacking = !self.models.models.is_empty() && found.iter().any(|(_, found)| found.is_err());
        Ok(if lacking { Status::BadInput } else { Status::Yes })
    }
}
