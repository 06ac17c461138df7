//! `awaitlab why`.

use clap::Args;

use super::args::{Format, Pair, Platform};
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::design::why;
use crate::view::{self, json};

/// Find the design choices that make two models disagree on a program
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab why discarded-handle --model tokio --against smol --clock exact
  awaitlab why mine.await --model javascript --against csharp")]
pub struct Why {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    pair: Pair,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Why {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let ([first, second], loaded) = (self.pair.resolve(catalogue)?, self.input.load(catalogue)?);
        let settings = self.platform.settings();
        let found = self.limits.watch(|budget| why(&loaded.program, &first, &second, settings, budget));
        let (found, names) = (found.map_err(|error| loaded.failure(&error))?, [&*first.name, &*second.name]);
        if self.format.json {
            let answer = view::why_json(&loaded.source, names, &found);
            output::print_json(&json::merged(answer, json::subject(&first.name, settings)))?;
        } else {
            output::print(view::why(&loaded.source, names, &found, output::width()))?;
        }
        Ok(Status::done(found.stop))
    }
}
