//! Groups of arguments that several commands share.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Catalogue, Problem, output};
use crate::answers::Asked;
use crate::syntax::Syntax;
use crate::tower::{Clock, Language, Settings};
use crate::view::{self, Page};

/// Arguments that name models.
pub trait Resolve: Args {
    type Models;

    /// The models, if they are named.
    fn named(&self, catalogue: &Catalogue) -> Result<Option<Self::Models>, Problem>;

    /// Those that a program gets if they are not.
    fn usual(asked: &Asked, catalogue: &Catalogue) -> Result<Self::Models, Problem>;

    /// What `--model` takes for one of those that they resolved to, unless that goes without saying.
    fn name(&self, index: usize, models: &Self::Models) -> Option<String>;
}

// One model.
#[derive(Args)]
pub struct Model {
    /// The model, such as asyncio or tokio, or a model file (see `awaitlab models`). Real code needs none
    #[arg(long, short, value_name = "M")]
    pub model: Option<String>,
}

impl Resolve for Model {
    type Models = Language;

    fn named(&self, catalogue: &Catalogue) -> Result<Option<Language>, Problem> {
        self.model.as_deref().map(|name| catalogue.model(name)).transpose()
    }

    fn usual(asked: &Asked, _: &Catalogue) -> Result<Language, Problem> {
        asked.usual_model()
    }

    fn name(&self, _: usize, _: &Language) -> Option<String> {
        self.model.clone()
    }
}

// Two models.
#[derive(Args)]
pub struct Pair {
    #[command(flatten)]
    model: Model,
    /// The other model
    #[arg(long, value_name = "M2")]
    against: Option<String>,
}

impl Pair {
    /// What is wrong if one is not named.
    pub fn unnamed() -> Problem {
        Problem::new("two models are needed; give --model M and --against M2")
    }
}

impl Resolve for Pair {
    type Models = [Language; 2];

    fn named(&self, catalogue: &Catalogue) -> Result<Option<[Language; 2]>, Problem> {
        let model = self.model.named(catalogue)?;
        Ok(model.zip(self.against.as_deref().map(|name| catalogue.model(name)).transpose()?).map(Into::into))
    }

    fn usual(asked: &Asked, _: &Catalogue) -> Result<[Language; 2], Problem> {
        asked.must_be_pseudocode("why").and(Err(Self::unnamed()))
    }

    fn name(&self, index: usize, _: &[Language; 2]) -> Option<String> {
        [&self.model.model, &self.against][index].clone()
    }
}

// Any number of models.
#[derive(Args)]
pub struct Models {
    /// Only this model; repeat it for more [default: all the runtimes, or the one that real code needs]
    #[arg(long = "model", short, value_name = "M", value_delimiter = ',')]
    pub models: Vec<String>,
}

impl Resolve for Models {
    type Models = Vec<Language>;

    fn named(&self, catalogue: &Catalogue) -> Result<Option<Vec<Language>>, Problem> {
        (!self.models.is_empty()).then(|| catalogue.models(&self.models)).transpose()
    }

    fn usual(asked: &Asked, catalogue: &Catalogue) -> Result<Vec<Language>, Problem> {
        Ok(asked.usual_models(catalogue))
    }

    fn name(&self, index: usize, languages: &Vec<Language>) -> Option<String> {
        let mut firsts = self.models.iter().enumerate().filter(|&(at, name)| !self.models[..at].contains(name));
        Some(firsts.nth(index).map_or(&languages[index].name, |(_, name)| name).clone())
    }
}

// The clock and the workers.
#[derive(Args, Default)]
pub struct Platform {
    /// exact: an idle machine; busy: one that may stall, with timers in order; late: each sleep is I/O that may take any
    /// time longer [default: late, or busy for real code]
    #[arg(long, hide_possible_values = true, value_parser = clock_among(&Clock::ALL))]
    pub clock: Option<Clock>,
    /// The size of the thread pool, where the model has one [default: no bound]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub workers: Option<usize>,
}

impl Platform {
    pub fn settings(&self, syntax: Syntax) -> Settings {
        Settings { clock: self.clock.unwrap_or(Settings::for_syntax(syntax).clock), workers: self.workers }
    }
}

pub fn clock_among(clocks: &[Clock]) -> impl TypedValueParser<Value = Clock> + use<> {
    PossibleValuesParser::new(clocks.iter().map(|clock| clock.name()))
        .try_map(|name| Clock::from_name(&name).ok_or("no such clock"))
}

// Text or JSON.
#[derive(Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// The terminal, as a page for an answer that names no run.
    pub fn page(&self) -> Page<'static> {
        let (width, is_screen, (limit, budget, listed)) =
            (output::width(), io::stdout().is_terminal(), Default::default());
        let (write, command) = (&output::write, &|run: view::Replay| run.schedule);
        Page { wants_json: self.json, width, is_screen, limit, budget, write, command, listed }
    }
}

// How many outcomes to list.
#[derive(Args, Clone, Copy)]
pub struct Limit {
    /// List the first N outcomes, or all for 0 [default: 50, or 12 in a table]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    pub fn get(self) -> view::Limit {
        view::Limit(self.limit)
    }
}

impl From<()> for Limit {
    fn from((): ()) -> Self {
        Self { limit: None }
    }
}

// Where a run may be cancelled from outside.
#[derive(Args)]
pub struct Injection {
    /// Let one call be cancelled at this await, as `cancel` does
    #[arg(long, value_name = "LINE:COLUMN", value_parser = line_and_column)]
    cancel_at: Option<(usize, usize)>,
    /// Let the caller of that call go on, and not get an error
    #[arg(long, requires = "cancel_at")]
    carry_on: bool,
}

impl Injection {
    pub fn apply(&self, asked: &mut Asked) -> Result<(), Problem> {
        self.cancel_at.map_or(Ok(()), |place| asked.cancel_at(place, self.carry_on))
    }
}

fn line_and_column(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once(':').and_then(|(line, column)| line.parse().ok().zip(column.parse().ok()));
    numbers.ok_or("expected a line and a column, such as 12:3")
}

pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().map(NonZeroUsize::get).map_err(|_| "expected a whole number, 1 or more")
}
