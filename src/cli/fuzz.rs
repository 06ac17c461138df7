//! `awaitlab fuzz`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::Args;

use super::args::{Format, at_least_one};
use super::input::syntaxes;
use super::limits::SearchLimits;
use super::runtimes::{Runtimes, headed};
use super::{Catalogue, Problem, Status};
use crate::answers::fuzzed_runtimes;
use crate::native::generate::Recipe;
use crate::real::fuzz::{Campaign, Shard, Trial};
use crate::syntax::Syntax;
use crate::view;
use crate::view::real::fuzz;

#[derive(Args)]
#[command(mut_arg("runs", |runs| runs.help("How many times to run each program [default: 50, or 4 for real code]")), after_help = "\
The limits apply to the search of each program.

Examples:
  awaitlab fuzz --count 50 --runs 50
  awaitlab fuzz --model tokio --count 1000 --shard 1/4 --records tokio-1.jsonl
  awaitlab fuzz --model tokio --against smol
  awaitlab fuzz --syntax python --model trio --runs 1
  awaitlab fuzz --syntax rust --model tokio --count 2000 --runs 1")]
pub struct Fuzz {
    #[command(flatten)]
    runtimes: Runtimes,
    /// What to write the programs in: pseudocode, which is emitted, or Python, JavaScript or Rust, which runs as it is
    #[arg(long, default_value = "await", value_parser = syntaxes())]
    syntax: Syntax,
    /// How many programs for each runtime, over all shards
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = at_least_one)]
    count: usize,
    /// Try only the Ith of N equal parts of the programs
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Write a line of JSON for each program to this file, which must be new
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// How many of each runtime's mismatches to shrink and save
    #[arg(long, value_name = "N", default_value_t = 1)]
    shrink: usize,
    /// The folder in which to save them, as tests
    #[arg(long, value_name = "FOLDER", default_value = "mismatches")]
    save: PathBuf,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Fuzz {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        let plan = self.runtimes.plan(&self.limits, self.syntax, 50, false);
        let targets = fuzzed_runtimes(catalogue, &self.runtimes.named(catalogue, self.syntax)?, self.syntax)?;
        let campaign = Campaign { seed: plan.seed, count: self.count, shard: self.shard };
        let cannot_record = |error| {
            Problem::new(format!("cannot write {}: {error}", self.records.as_deref().unwrap_or("".as_ref()).display()))
        };
        let records = self.records.as_ref().map(|path| File::options().append(true).create_new(true).open(path));
        let (records, lost) = (records.transpose().map_err(cannot_record)?, OnceLock::new());

        let results = self.runtimes.each(
            catalogue,
            &targets,
            campaign.numbers().len().saturating_mul(plan.runs),
            |bench, own, bar| {
                let record = |trial: &Trial| {
                    let line = || format!("{}\n", fuzz::record(&campaign, bench, trial));
                    if let Some(Err(error)) = records.as_ref().map(|mut file| file.write_all(line().as_bytes())) {
                        lost.get_or_init(|| error);
                    }
                };
                let mut summary = match self.syntax.is_real() {
                    true => campaign.run_scripts(bench, &plan, &|| bar.inc(1), record),
                    false => campaign.run(
                        &Recipe::for_languages(&[own, &bench.language]),
                        bench,
                        &plan,
                        &|| bar.inc(1),
                        record,
                    ),
                };
                bar.set_message("shrinking");
                summary.shrink(self.shrink, bench, &plan, &self.save);
                summary
            },
        )?;

        let status = view::real::status(&results, self.runtimes.are_named(), plan.is_interrupted(), |summary| {
            Some(summary.status())
        });
        let page = self.format.page();
        page.either(
            || fuzz::json(&campaign, &results),
            || headed(status, fuzz::text(&campaign, &results, page.width)),
        )?;
        lost.into_inner().map_or(Ok(status), |error| Err(cannot_record(error)))
    }
}
