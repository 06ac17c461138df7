//! `awaitlab sample`.

use clap::Args;

use super::args::{Format, Limit, Model, Platform, at_least_one};
use super::input::Input;
use super::limits::SearchLimits;
use super::run::replay_command;
use super::{Catalogue, Failure, Status, output};
use crate::explore::{Sampling, sample};
use crate::view::{self, Listing, json};

/// Try many random runs of a program that is too large to search
#[derive(Args)]
#[command(after_help = "\
Every outcome that it shows is real. One that it does not show may still be possible.

Examples:
  awaitlab sample lost-update --model tokio
  awaitlab sample large.await --model tokio --runs 100000 --seed 7")]
pub struct Sample {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    model: Model,
    /// How many runs
    #[arg(long, value_name = "N", default_value_t = Sampling::default().runs, value_parser = at_least_one)]
    runs: usize,
    /// The seed that decides them all
    #[arg(long, value_name = "N", default_value_t = Sampling::default().seed)]
    seed: u64,
    /// Aim at outcomes that need up to N steps to come before certain others
    #[arg(long, value_name = "N", default_value_t = Sampling::default().depth, value_parser = at_least_one)]
    depth: usize,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Sample {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let language = self.model.resolve(catalogue)?;
        let loaded = self.input.load(catalogue)?;
        let system = loaded.system(&language, self.platform.settings())?;
        let sampling = Sampling { runs: self.runs, seed: self.seed, depth: self.depth };
        let (found, budget) = self.limits.watch(|budget| (sample(&system, sampling, budget), budget.afterwards()));

        let listing = Listing::new(self.limit.in_lists(std::iter::empty()), budget);
        if self.format.json {
            let subject = json::subject(&language.name, self.platform.settings());
            output::print_json(&json::sample(&loaded.source, subject, sampling, &found, &listing))?;
        } else {
            let replay =
                replay_command(&self.input, &self.model, &self.platform, ["--schedule", "S"].map(String::from));
            output::print(view::sample(&loaded.source, &system, &found, &listing, &replay))?;
        }
        Ok(Status::done(found.stop.or(listing.stop())))
    }
}
