//! One model's outcomes, a line each.

use std::cell::Cell;
use std::io::{self, Write};

use anstyle::Style;

use super::text::{self, FAINT, GOOD, STRONG, counted, paint};
use crate::explore::{Budget, Count, Outcome, Progress, Stop, Survey};
use crate::syntax::Source;

/// How much of a set to list. A list is written as it is made, so it may be larger than memory.
pub struct Listing {
    limit: usize,
    budget: Budget,
    stop: Cell<Option<Stop>>,
}

impl Listing {
    /// Lists up to `limit` outcomes of each set. The budget can stop only a list of more than a thousand.
    pub fn new(limit: usize, budget: Budget) -> Self {
        Self { limit, budget, stop: Cell::new(None) }
    }

    /// Why a list was cut short of its limit, if one was.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    pub(super) fn of(&self, survey: &Survey) -> impl Iterator<Item = (Outcome, Option<bool>)> {
        let go_on = |&(index, _): &(usize, _)| {
            let check = || self.budget.check(Progress { states: survey.states, memory: 0 });
            index == 0 || index % 1000 > 0 || check().map_err(|stop| self.stop.set(Some(stop))).is_ok()
        };
        survey.iter().take(self.limit).enumerate().take_while(go_on).map(|(_, listed)| listed)
    }
}

/// Writes the size of a model's set, and then its outcomes, on-time ones first.
pub fn survey(out: &mut dyn Write, source: &Source, model: &str, survey: &Survey, listing: &Listing) -> io::Result<()> {
    let count = survey.outcomes.count();
    let at_least = if survey.stop.is_some() && count != Count::Infinite { "at least " } else { "" };
    let (model, size) = (paint(STRONG, text::safe(model)), counted(count.clone(), "outcome"));
    let search = format!("({}, {})", text::settings(survey.settings), counted(survey.states, "state"));
    writeln!(out, "{model}: {at_least}{size} {}", paint(FAINT, search))?;

    let (mut section, mut shown) = (None, 0);
    for (outcome, on_time) in listing.of(survey) {
        let (heading, style) = match on_time {
            Some(true) => ("on time", GOOD),
            Some(false) => ("only if I/O is late", Style::new()),
            None => ("on time or late", Style::new()),
        };
        if section.replace(on_time) != Some(on_time) {
            writeln!(out, "\n{}", paint(FAINT, heading))?;
        }
        writeln!(out, "  {}", paint(text::style_of(&outcome.ending, style), text::outcome(&outcome)))?;
        shown += 1;
    }
    if count > shown.into() {
        writeln!(out, "  …\n\n{}", text::first_only(shown))?;
    }
    write!(out, "{}", text::faults(source, survey.outcomes.endings()))?;
    survey.stop.or(listing.stop()).map_or(Ok(()), |stop| write!(out, "\n{}", text::incomplete(stop)))
}
