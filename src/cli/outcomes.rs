//! `awaitlab outcomes`.

use clap::Args;

use super::args::{Format, Limit, Model, Platform};
use super::input::Input;
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::explore::survey;
use crate::view::{self, Listing, json};

/// Count and list one model's outcomes
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab outcomes three-tasks --model tokio
  awaitlab outcomes mine.await --model asyncio --limit 0 --json")]
pub struct Outcomes {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Outcomes {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let (found, budget) = self.limits.watch(|budget| {
            (survey(&loaded.program, &language, self.platform.settings(), budget), budget.afterwards())
        });
        let found = found.map_err(|error| loaded.failure(&error))?;

        let listing = Listing::new(self.limit.in_lists([&found].into_iter()), budget);
        if self.format.json {
            output::print_json(&json::survey(&loaded.source, &language.name, Ok(&found), &listing))?;
        } else {
            output::stream(|out| view::survey(out, &loaded.source, &language.name, &found, &listing))?;
            output::print(view::findings::idle_exit(&language, found.outcomes.endings()))?;
        }
        Ok(Status::done(found.stop.or(listing.stop())))
    }
}
