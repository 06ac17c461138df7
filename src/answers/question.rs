//! A question in JSON, and what it stands for.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Deserialize;

use super::{Asked, Catalogue};
use crate::explore::Budget;
use crate::syntax::{Library, Source, Syntax};
use crate::tower::{Clock, Language, Settings};
use crate::view::Problem;

/// Every question has this shape. Each kind reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    program: String,
    syntax: Option<String>,
    /// The text of each library that it may import, by name.
    libraries: BTreeMap<String, String>,
    clock: Option<String>,
    workers: Option<NonZeroUsize>,
    /// Whether an incomplete answer soon is better than a complete one later.
    pub quick: bool,
    /// The name of a built-in model, and never a path.
    pub(super) model: String,
    /// The points that it is to have instead, by dimension.
    changes: BTreeMap<String, String>,
    pub(super) against: String,
    /// How many outcomes of a set to list.
    pub(super) limit: Option<usize>,
    /// The output and the ending of the run to show.
    pub(super) output: Option<String>,
    pub(super) ending: Option<String>,
    /// Or else the picks that it begins with.
    pub(super) schedule: Option<String>,
    /// A place in that run, as a number of steps. Of a long run, only the part around it is sent.
    pub(super) step: usize,
    /// Whether a timeline is to stand alone.
    pub(super) whole: bool,
}

impl Question {
    /// How long it may take, where no question may take longer than `most`.
    pub fn time(&self, most: Duration) -> Duration {
        if self.quick { most.min(Duration::from_millis(400)) } else { most }
    }
}

/// A question whose program has been read.
pub(super) struct Request<'a> {
    pub question: Question,
    pub catalogue: &'a Catalogue,
    pub asked: Asked,
    pub budget: Budget,
}

impl<'a> Request<'a> {
    pub fn new(mut question: Question, catalogue: &'a Catalogue, budget: Budget) -> Result<Self, Problem> {
        budget.in_time().map_err(|stop| Problem::Stopped("incomplete", stop))?;
        let syntax = question.syntax.as_deref().map_or(Some(Syntax::Await), Syntax::from_name);
        let clock =
            question.clock.as_deref().map_or(syntax.map(|own| Settings::for_syntax(own).clock), Clock::from_name);
        let (syntax, clock) = syntax.zip(clock).ok_or_else(|| Problem::new("no such syntax or clock"))?;
        let mut source = Source::new("program", std::mem::take(&mut question.program), syntax);
        source.libraries.extend(question.libraries.iter().map(|(name, text)| Library::new(name, text)));
        let settings = Settings { clock, workers: question.workers.map(NonZeroUsize::get) };
        Ok(Self { asked: Asked::new(catalogue, source, settings)?, question, catalogue, budget })
    }

    /// A model as it is built in. Real code needs no name for its own.
    pub fn named(&self, name: &str) -> Result<Language, Problem> {
        if let Some(own) = self.asked.own_model().filter(|_| name.is_empty()) {
            return Ok(own);
        }
        self.catalogue.named(name).cloned().ok_or_else(|| Problem::new(format!("there is no model `{name}`")))
    }

    /// The model, with its changes.
    pub fn model(&self) -> Result<Language, Problem> {
        let (base, changes) = (self.named(&self.question.model)?, &self.question.changes);
        if changes.is_empty() {
            return Ok(base);
        }
        let changes = changes.iter().map(|(dimension, point)| (dimension.as_str(), point.as_str()));
        let changed = self.catalogue.space().vary(&base, changes).map_err(Problem::Refused)?;
        Ok(changed.named(&format!("{}, changed", base.name)))
    }
}
