//! `awaitlab real`.

use std::path::PathBuf;

use clap::Args;

use super::args::{Format, Limit};
use super::input::{SyntaxFlag, programs_under};
use super::limits::SearchLimits;
use super::runtimes::{Runtimes, headed};
use super::{Catalogue, Problem, Status};
use crate::real::Attempt;
use crate::view::real::runs;

/// Run programs on the real runtimes, and hold what they do against the models
#[derive(Args)]
#[command(after_help = "\
Examples:
  awaitlab real spawn-outlives-function
  awaitlab real mine.await --model tokio --runs 1000
  awaitlab real programs --runs 20")]
pub struct Real {
    /// Files, folders to search for .await and .sexp files, built-in examples, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    syntax: SyntaxFlag,
    #[command(flatten)]
    runtimes: Runtimes,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Real {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        let paths = programs_under(&self.paths)?;
        let load = |path: &PathBuf| self.syntax.load(path, catalogue, Default::default());
        let loaded = paths.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let (sources, programs): (Vec<_>, Vec<_>) = loaded.into_iter().map(|one| (one.source, one.program)).unzip();
        let plan = self.runtimes.plan(&self.limits, true);
        let results = self
            .runtimes
            .each(catalogue, programs.len(), |bench, _, bar| bench.run(&programs, &plan, &|| bar.inc(1)))?;

        let attempts = || results.iter().flat_map(|on| &on.result).flat_map(|(_, attempts)| attempts);
        let ran_nothing = attempts().all(|attempt| attempt.report().is_none()) && !plan.is_interrupted();
        let status = match self.runtimes.status(&results, |attempts| attempts.iter().filter_map(Attempt::status).max())
        {
            Status::Incomplete if ran_nothing => Status::BadInput,
            status => status,
        };
        let (page, limit) = (self.format.page(), self.limit.get().in_tables());
        let text = || headed(status, runs::text(&sources, &results, limit, page.width));
        page.either(|| runs::json(&sources, &results, limit), text)?;
        Ok(status)
    }
}
