//! `awaitlab real`.

use std::path::PathBuf;

use clap::Args;

use super::args::{Format, Limit, Platform};
use super::input::{SyntaxFlag, programs_under};
use super::limits::SearchLimits;
use super::runtimes::{Runtimes, headed};
use super::{Catalogue, Problem, Status};
use crate::answers::runtimes;
use crate::syntax::Syntax;
use crate::view::real::runs;

#[derive(Args)]
#[command(after_help = "\
Real code is run as it is, in an empty folder, unless it does something that is not modelled.
A .rs file is compiled with tokio, tokio-util, futures, smol, event-listener and anyhow, and as tests if it has no main.

Examples:
  awaitlab real bug.py
  awaitlab real main.rs
  awaitlab real spawn-outlives-function
  awaitlab real mine.await --model tokio --runs 1000
  awaitlab real programs --runs 20")]
pub struct Real {
    /// Files, folders to search for programs, built-in examples, or - for standard input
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
        let load = |path: &PathBuf| self.syntax.load(path, catalogue, &Platform::default());
        let programs = paths.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let sources = Vec::from_iter(programs.iter().map(|asked| asked.source.clone()));
        let syntax = sources.iter().map(|source| source.syntax).find(|own| own.is_real()).unwrap_or(Syntax::Await);
        let targets = runtimes(catalogue, &self.runtimes.named(catalogue, syntax)?, &programs)?;
        let plan = self.runtimes.plan(&self.limits, syntax, 100, true);
        let entrants = programs.iter().map(|asked| asked.entrant(&plan)).collect::<Result<Vec<_>, _>>()?;
        let results =
            self.runtimes.each(catalogue, &targets, entrants.len().saturating_mul(plan.runs), |bench, _, bar| {
                bench.run_mixed(&entrants, &plan, &|| bar.inc(1))
            })?;

        let is_needed = self.runtimes.are_named() || sources.iter().all(|source| source.syntax.is_real());
        let status = runs::status(&results, is_needed, plan.is_interrupted());
        let (page, limit) = (self.format.page(), self.limit.get().in_tables());
        let text = || headed(status, runs::text(&sources, &results, limit, page.width));
        page.either(|| runs::json(&sources, &results, limit), text)?;
        Ok(status)
    }
}
