//! `awaitlab diff`.

use std::path::PathBuf;

use clap::Args;

use super::args::{Format, Limit, Model, Platform};
use super::input::{Input, is_stdin};
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::explore::diff;
use crate::view::{self, json};

/// Ask whether two programs, or two models, have the same outcomes
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab diff discarded-handle --model tokio --against smol
  awaitlab diff bug.await fix.await --model asyncio")]
pub struct Diff {
    #[command(flatten)]
    input: Input,
    /// The program on the other side [default: the same]
    file2: Option<PathBuf>,
    #[command(flatten)]
    model: Model,
    /// The model on the other side [default: the same]
    #[arg(long, value_name = "M2")]
    against: Option<String>,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Diff {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        if self.file2.is_none() && self.against.is_none() {
            return Err(Failure::new("there is nothing on the other side; give a second file, or --against M2"));
        }
        if is_stdin(&self.input.path) && self.file2.as_deref().is_some_and(is_stdin) {
            return Err(Failure::new("only one of the two programs can come from standard input"));
        }
        let languages =
            [self.model.resolve(catalogue)?, catalogue.model(self.against.as_ref().unwrap_or(&self.model.model))?];
        let first = self.input.load(catalogue)?;
        let second = self.file2.as_ref().map(|path| self.input.syntax.load(path, catalogue)).transpose()?;
        let programs = [&first, second.as_ref().unwrap_or(&first)];
        let [left, right] = [0, 1].map(|side| programs[side].system(&languages[side], self.platform.settings()));
        let (left, right) = (left?, right?);
        let difference = self.limits.watch(|budget| diff(&left, &right, budget));

        let sides = [0, 1].map(|side| (languages[side].name.as_str(), &programs[side].source));
        if self.format.json {
            output::print_json(&json::difference(sides, &difference, self.limit.in_tables()))?;
        } else {
            output::print(view::difference(sides, &difference, self.limit.in_tables(), output::width()))?;
        }
        Ok(Status::answer(difference.equal()))
    }
}
