//! What is asked, and what that stands for in the library.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroUsize;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Catalogue;
use crate::explore::{Budget, Schedule, Stop};
use crate::syntax::{Error, Program, Source, Span, Syntax};
use crate::tower::{Clock, Language, Settings, System};
use crate::view::{self, json};

/// An answer, or the problem with the question: its `message`, and perhaps `help` and a place in the program.
pub type Answer<T = Value> = Result<T, Value>;

/// Every question has this shape. Each kind reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    program: String,
    syntax: Option<String>,
    clock: Option<String>,
    workers: Option<NonZeroUsize>,
    /// Whether an incomplete answer soon is better than a complete one later.
    pub quick: bool,
    /// The name of a built-in model, and never a path.
    model: String,
    /// The points that it is to have instead, by dimension.
    pub(super) changes: BTreeMap<String, String>,
    against: String,
    /// How many outcomes of a set to list.
    pub(super) limit: Option<usize>,
    /// The output and the ending of the run to show.
    pub(super) output: Option<String>,
    pub(super) ending: Option<String>,
    /// Or else the picks that it begins with.
    schedule: Option<String>,
    /// A place in that run, as a number of steps.
    pub(super) step: usize,
    /// Whether a timeline is to stand alone.
    pub(super) whole: bool,
}

/// A question whose program has been read.
pub(super) struct Asked<'a> {
    pub question: Question,
    pub catalogue: &'a Catalogue,
    pub source: Source,
    pub program: Program,
    pub settings: Settings,
    pub budget: Budget,
}

pub fn problem(message: impl Display) -> Value {
    json!({"message": message.to_string()})
}

/// The problem that a limit was reached before there was anything to show.
pub fn stopped(stop: Stop) -> Value {
    json::merged(problem(format!("incomplete: {stop}")), json::completeness(Some(stop)))
}

/// An error in a program, with the place that it starts at and the one that it ends before.
pub fn located(source: &Source, error: &Error) -> Value {
    let Span { start, end } = error.span;
    let place = |start| (end > 0).then(|| json::place(source, Span { start, end }));
    json!({"message": error.message, "help": error.help, "from": place(start), "to": place(end)})
}

impl Question {
    pub(super) fn read(mut self, catalogue: &Catalogue, budget: Budget) -> Answer<Asked<'_>> {
        let syntax = self.syntax.as_deref().map_or(Some(Syntax::Await), Syntax::from_name);
        let clock = self.clock.as_deref().map_or(Some(Clock::default()), Clock::from_name);
        let (Some(syntax), Some(clock)) = (syntax, clock) else { return Err(problem("no such syntax or clock")) };
        let source = Source { name: "program".into(), text: std::mem::take(&mut self.program), syntax };
        let program = catalogue.grammar.read(&source.text, syntax).map_err(|error| located(&source, &error))?;
        let settings = Settings { clock, workers: self.workers.map(NonZeroUsize::get) };
        Ok(Asked { question: self, catalogue, source, program, settings, budget })
    }
}

impl Asked<'_> {
    fn named(&self, name: &str) -> Answer<&Language> {
        let mut languages = self.catalogue.runtimes.iter().chain(&self.catalogue.others);
        languages.find(|language| language.name == name).ok_or_else(|| problem(format!("there is no model `{name}`")))
    }

    /// The model as it is built in.
    pub fn base(&self) -> Answer<&Language> {
        self.named(&self.question.model)
    }

    /// The model that it is held against.
    pub fn other(&self) -> Answer<&Language> {
        self.named(&self.question.against)
    }

    /// The model, with its changes.
    pub fn model(&self) -> Answer<Language> {
        let (base, changes) = (self.base()?, &self.question.changes);
        if changes.is_empty() {
            return Ok(base.clone());
        }
        let changes = changes.iter().map(|(dimension, point)| (dimension.as_str(), point.as_str()));
        let refused = |refusal| json::merged(problem(&refusal), view::refusal_json(&refusal));
        Ok(self.catalogue.space().vary(base, changes).map_err(refused)?.named(&format!("{}, changed", base.name)))
    }

    pub fn system(&self, language: &Language) -> Answer<System> {
        System::new(language, &self.program, self.settings).map_err(|error| located(&self.source, &error))
    }

    pub fn schedule(&self, system: &System) -> Answer<Schedule> {
        let schedule = self.question.schedule.as_deref().map_or(Ok(Schedule::default()), str::parse);
        schedule.and_then(|schedule| schedule.upgraded(system, &self.budget)).map_err(problem)
    }
}
