//! Groups of arguments that several commands share.

use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Catalogue, Failure, output};
use crate::explore::{Count, Survey};
use crate::tower::{Clock, Language, Settings};

/// One model.
#[derive(Args)]
pub struct Model {
    /// The model, such as asyncio or tokio, or a model file (see `awaitlab models`)
    #[arg(long, short, value_name = "M")]
    pub model: String,
}

impl Model {
    pub fn resolve(&self, catalogue: &Catalogue) -> Result<Language, Failure> {
        catalogue.model(&self.model)
    }
}

/// Two models.
#[derive(Args)]
pub struct Pair {
    #[command(flatten)]
    model: Model,
    /// The other model
    #[arg(long, value_name = "M2")]
    against: String,
}

impl Pair {
    pub fn resolve(&self, catalogue: &Catalogue) -> Result<[Language; 2], Failure> {
        Ok([self.model.resolve(catalogue)?, catalogue.model(&self.against)?])
    }
}

/// Any number of models.
#[derive(Args)]
pub struct Models {
    /// Only this model; repeat it for more [default: all the runtimes]
    #[arg(long = "model", short, value_name = "M", value_delimiter = ',')]
    pub models: Vec<String>,
}

impl Models {
    pub fn resolve(&self, catalogue: &Catalogue) -> Result<Vec<Language>, Failure> {
        catalogue.models(&self.models)
    }

    /// What `--model` takes for one of the languages that they resolved to.
    pub fn name(&self, index: usize, languages: &[Language]) -> String {
        let mut firsts = self.models.iter().enumerate().filter(|&(at, name)| !self.models[..at].contains(name));
        firsts.nth(index).map_or(&languages[index].name, |(_, name)| name).clone()
    }
}

/// The clock and the workers.
#[derive(Args)]
pub struct Platform {
    /// exact: an idle machine; busy: one that may stall, with timers in order; late: each sleep is I/O that may take any
    /// time longer [default: late]
    #[arg(long, hide_possible_values = true, value_parser = clock_among(&Clock::ALL))]
    pub clock: Option<Clock>,
    /// The size of the thread pool, where the model has one [default: no bound]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub workers: Option<usize>,
}

impl Platform {
    pub fn settings(&self) -> Settings {
        Settings { clock: self.clock.unwrap_or_default(), workers: self.workers }
    }
}

pub fn clock_among(clocks: &[Clock]) -> impl TypedValueParser<Value = Clock> + use<> {
    PossibleValuesParser::new(clocks.iter().map(|clock| clock.name()))
        .try_map(|name| Clock::from_name(&name).ok_or("no such clock"))
}

/// Text or JSON.
#[derive(Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// How many outcomes to list.
#[derive(Args)]
pub struct Limit {
    /// List the first N outcomes, or all for 0 [default: 50, or 12 in a table]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    const IN_A_LIST: usize = 50;
    const IN_A_TABLE: usize = 12;
    /// A table is laid out in memory.
    const MOST_IN_A_TABLE: usize = 10_000;

    /// The limit for lists of these sets. No list can hold all of an infinite one.
    pub fn in_lists<'a>(&self, mut surveys: impl Iterator<Item = &'a Survey>) -> usize {
        match self.limit {
            Some(0) if surveys.all(|survey| survey.outcomes.count() != Count::Infinite) => usize::MAX,
            Some(0) => {
                output::remark(format!("a set is infinite, so only {} are listed\n", Self::IN_A_LIST));
                Self::IN_A_LIST
            }
            limit => limit.unwrap_or(Self::IN_A_LIST),
        }
    }

    pub fn in_tables(&self) -> usize {
        let asked = |limit| if limit == 0 { usize::MAX } else { limit };
        self.limit.map_or(Self::IN_A_TABLE, asked).min(Self::MOST_IN_A_TABLE)
    }
}

pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZeroUsize::get).map_err(|_| "expected a whole number, 1 or more")
}
