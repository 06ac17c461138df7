//! Which question each command asks.

use std::hash::{BuildHasher, RandomState};

use super::args::{Model, Pair, Platform, Resolve};
use super::ask::Ask;
use super::command::{Diff, Edge};
use super::{Catalogue, Command, Problem, Status, offer};
use crate::answers::{Which, compare_files, distinguish};
use crate::explore::{Limits, Sampling, Stride};
use crate::syntax::Syntax;
use crate::view::Report;
use crate::view::trace::{Detail, Shown};

impl Command {
    pub fn run(self, catalogue: &Catalogue) -> Result<Status, Problem> {
        let done = |()| Status::Yes;
        match self {
            Self::Compare(Ask { input, models, own, search }) if !own.others.is_empty() => {
                let named = models.named(catalogue)?.unwrap_or_default();
                let programs = input.load_with(&own.others, catalogue, &search.platform)?;
                search.run(|budget| compare_files(&programs, &named, budget))
            }
            Self::Compare(ask) => ask.run(catalogue, |asked, models, _, budget| asked.compare(models, budget)),
            Self::Outcomes(ask) => ask.run(catalogue, |asked, model, _, budget| asked.outcomes(model, budget)),
            Self::Run(ask) => ask.run(catalogue, |asked, model, own, budget| {
                own.injection.apply(asked)?;
                // It is small enough for every reader of JSON to keep exact.
                let seed = own.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
                asked.run(model, own.schedule.as_deref().map_or(Which::Seed(seed), Which::Schedule), budget)
            }),
            Self::Sample(ask) => ask.run(catalogue, |asked, model, own, budget| {
                asked.sample(model, Sampling { runs: own.runs, seed: own.seed, depth: own.depth }, budget)
            }),
            Self::Can(ask) => ask.run(catalogue, |asked, model, own, budget| asked.can(model, &own.output, budget)),
            Self::Diff(Ask { own: Diff { file2: None, against: None }, .. }) => {
                Err(Problem::new("there is nothing on the other side; give a second file, or --against M2"))
            }
            Self::Diff(Ask { input, models, own: Diff { file2, against }, search }) => {
                let (model, against) = (models.named(catalogue)?, Model { model: against }.named(catalogue)?);
                let programs = input.load_with(file2.as_slice(), catalogue, &search.platform)?;
                let (left, right) = (&programs[0], &programs[programs.len() - 1]);
                let model = model.or_else(|| left.own_model()).map_or_else(|| right.usual_model(), Ok)?;
                let against = against.or_else(|| right.own_model()).unwrap_or_else(|| model.clone());
                search.run(|budget| left.diff(right, &[model, against], budget))
            }
            Self::Why(ask) => ask.run(catalogue, |asked, pair, _, budget| asked.why(pair, budget)),
            Self::Audit(ask) => ask.run(catalogue, |asked, all, own, budget| {
                asked.audit(all, own.strict, &Limits { stops_at_failure: !own.all, ..budget.limits.clone() }.start())
            }),
            Self::Cancel(ask) => {
                ask.run(catalogue, |asked, all, own, budget| asked.cancel(all, &own.function, own.strict, budget))
            }
            Self::Trace(ask) => ask.run(catalogue, |asked, model, own, budget| {
                own.injection.apply(asked)?;
                let which = own.seed.map(Which::Seed).or(own.schedule.as_deref().map(Which::Schedule));
                let answer = match &own.output {
                    Some(output) => asked.trace_output(model, output, own.max_steps, budget)?,
                    None => asked.trace(model, which.unwrap_or(Which::Plainest), own.max_steps, budget)?.map(Ok),
                };
                let lanes = (!own.svg).then_some(Detail { every_step: own.all, configurations: own.configuration });
                Ok(Shown { answer, most: own.max_steps, lanes })
            }),
            Self::Graph(ask) => ask.run(catalogue, |asked, model, own, budget| match own.edge {
                _ if own.outcomes => asked.automaton(model, budget),
                Edge::Choice => asked.states(model, Stride::Choice, own.max_states, budget),
                Edge::Step => asked.states(model, Stride::Step, own.max_states, budget),
                Edge::Rule => asked.states(model, Stride::Rule, own.max_states, budget),
            }),
            Self::Distinguish { pair, search } => {
                let pair = pair.named(catalogue)?.ok_or_else(Pair::unnamed)?;
                search.run(|budget| distinguish(&pair, search.platform.settings(Syntax::Await), budget))
            }
            Self::Check { input, model, format } => {
                let model = model.map(|name| catalogue.model(&name)).transpose()?;
                input.load(catalogue, &Platform::default())?.check(catalogue, model.as_ref())?.show(&format.page())
            }
            Self::Emit { input, model, format } => {
                let (asked, model) = input.load_for(&model, catalogue, &Platform::default())?;
                asked.emit(&model)?.show(&format.page())
            }
            Self::Step(command) => command.run(catalogue),
            Self::Serve(command) => command.run(catalogue),
            Self::Test(command) => command.run(catalogue),
            Self::Real(command) => command.run(catalogue),
            Self::Fuzz(command) => command.run(catalogue),
            Self::Doctor { models, format } => offer::doctor(catalogue, &models, &format.page()),
            Self::Models { model, file, choices, format } => {
                let model = model.map(|name| catalogue.model(&name)).transpose()?;
                offer::models(catalogue, model, file, choices, &format.page()).map(done)
            }
            Self::Examples { name, format } => offer::examples(name, &format.page()).map(done),
            Self::Completions { shell } => offer::completions(catalogue, shell).map(done),
        }
    }
}
