//! `awaitlab distinguish`.

use clap::Args;

use super::args::{Format, Pair, Platform};
use super::limits::SearchLimits;
use super::{Catalogue, Failure, Status, output};
use crate::design::distinguish;
use crate::view::{self, json, text};

/// Print a smallest program on which two models disagree
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab distinguish --model tokio --against smol
  awaitlab distinguish --model mine.toml --against trio > probe.await")]
pub struct Distinguish {
    #[command(flatten)]
    pair: Pair,
    #[command(flatten)]
    platform: Platform,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Distinguish {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Failure> {
        let ([first, second], settings) = (self.pair.resolve(catalogue)?, self.platform.settings());
        if let Some(floor) = [&first, &second].into_iter().find(|language| language.choices().is_empty()) {
            return Err(Failure::new(format!("{} has no tasks, so it runs no async program", floor.name)));
        }
        let search = self.limits.watch(|budget| distinguish(&first, &second, settings, budget));
        let names = [&*first.name, &*second.name];
        if self.format.json {
            let answer = view::distinction_json(names, &search);
            output::print_json(&json::merged(json::subject(&first.name, settings), answer))?;
        } else {
            output::remark(search.stop.map(text::stopped).unwrap_or_default());
            output::print_verbatim(search.found.as_ref().map_or("", |found| &found.program))?;
            output::remark(view::distinction(names, &search));
        }
        Ok(Status::answer(search.stop.map_or(Ok(search.found.is_some()), Err)))
    }
}
