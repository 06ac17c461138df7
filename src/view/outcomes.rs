//! One model's outcomes, a line each.

use std::cell::Cell;
use std::io::{self, Write};

use anstyle::Style;

use super::text::{self, FAINT, GOOD, STRONG, counted, paint};
use crate::explore::{Budget, Count, Outcome, Stop, Survey};
use crate::syntax::Source;

/// How much is listed whatever the budget says, and how much of that the shortest outcome counts for.
const FREE_BYTES: usize = 1 << 20;
const LEAST_BYTES: usize = 512;

/// How much of a set to list. A list is written as it is made, so it may be larger than memory.
pub struct Listing {
    limit: usize,
    budget: Budget,
    bytes: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Listing {
    /// Lists up to `limit` outcomes of each set. The budget can stop only a long list.
    pub fn new(limit: usize, budget: Budget) -> Self {
        Self { limit, budget, bytes: Cell::new(0), stop: Cell::new(None) }
    }

    /// Why a list was cut short of its limit, if one was.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// The first of some things, each of which has an outcome.
    pub(super) fn of<T>(&self, all: impl Iterator<Item = T>, outcome: fn(&T) -> &Outcome) -> impl Iterator<Item = T> {
        all.take(self.limit).take_while(move |listed| {
            if let (FREE_BYTES.., Err(stop)) = (self.bytes.get(), self.budget.in_time()) {
                self.stop.set(Some(stop));
                return false;
            }
            let Outcome { output, ending } = outcome(listed);
            self.bytes.update(|bytes| bytes.saturating_add(LEAST_BYTES + output.len() + ending.weight()));
            true
        })
    }
}

/// Writes the size of a model's set, and then its outcomes, on-time ones first.
pub fn survey(out: &mut dyn Write, source: &Source, model: &str, survey: &Survey, listing: &Listing) -> io::Result<()> {
    let count = survey.outcomes.count();
    let at_least = if survey.stop.is_some() && count != Count::Infinite { "at least " } else { "" };
    let (model, size) = (paint(STRONG, text::safe(model)), counted(count.clone(), "outcome"));
    let search = format!("({}, {})", text::settings(survey.settings), counted(survey.states, "state"));
    let heading = format!("{model}: {at_least}{size} {}", paint(FAINT, search));
    writeln!(out, "{}", text::headed(survey.stop.map(text::incomplete), heading))?;

    let (mut section, mut shown) = (None, 0);
    for (outcome, on_time) in listing.of(survey.iter(), |(outcome, _)| outcome) {
        let (heading, style) = match on_time {
            Some(true) => ("on time", GOOD),
            Some(false) => (text::only_late(survey.settings.clock), Style::new()),
            None => ("on time or late", Style::new()),
        };
        if section.replace(on_time) != Some(on_time) {
            writeln!(out, "\n{}", paint(FAINT, heading))?;
        }
        let line = text::outcome(&outcome) + &text::repeats(&survey.repeats(&outcome));
        writeln!(out, "  {}", paint(text::style_of(&outcome.ending, style), line))?;
        shown += 1;
    }
    if count > shown.into() {
        writeln!(out, "  …\n\n{}", text::first_only(shown))?;
    }
    write!(out, "{}", text::faults(source, survey.outcomes.endings()))?;
    // That a list will be cut short is not known until it is.
    listing.stop().filter(|_| survey.stop.is_none()).map_or(Ok(()), |stop| write!(out, "\n{}", text::stopped(stop)))
}
