//! `awaitlab compare`.

use clap::Args;

use super::args::{Format, Limit, Models, Platform};
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::explore::compare;
use crate::view::{self, Listing, json};

/// Show every model's outcomes side by side
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab compare spawn-outlives-function
  awaitlab compare mine.await --model tokio --model smol --clock exact")]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    models: Models,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Compare {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let languages = self.models.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let (comparison, budget) = self.limits.watch(|budget| {
            (compare(&loaded.program, &languages, self.platform.settings(), budget), budget.afterwards())
        });
        let surveys = || comparison.models.iter().filter_map(|(_, survey)| survey.as_ref().ok());

        let mut stop = comparison.stop;
        if self.format.json {
            let listing = Listing::new(self.limit.in_lists(surveys()), budget);
            output::print_json(&json::comparison(&loaded.source, &comparison, &listing))?;
            stop = stop.or(listing.stop());
        } else {
            output::print(view::comparison(&loaded.source, &comparison, self.limit.in_tables(), output::width()))?;
        }
        Ok(if surveys().next().is_none() { Status::BadInput } else { Status::done(stop) })
    }
}
