//! Whether one program can do anything that another cannot.

use serde_json::{Value, json};

use super::overview::{base, clocks, headline};
use super::{Listing, UNTOLD};
use crate::explore::{Difference, Outcome, OutcomeSet, Stop, Survey};
use crate::syntax::Source;
use crate::view::json::{self, Lazy, WithList, completeness, merged};
use crate::view::layout::{Cell, row};
use crate::view::text::{self, BAD, GOOD, STRONG, UNSURE, paint};
use crate::view::{Answer, Page, Problem, Report, Status, findings};

/// Several programs, each held against the first.
pub struct Lineup(pub Vec<Entry>);

/// One program under one model.
pub struct Entry {
    /// The program.
    pub source: Source,
    /// The model's name.
    pub model: String,
    /// What it can do.
    pub survey: Survey,
    /// What sets it, on the right, apart from the first.
    pub difference: Difference,
}

impl Lineup {
    fn stop(&self) -> Option<Stop> {
        let stops = || self.0.iter().filter_map(|entry| entry.survey.stop.or(entry.difference.stop));
        stops().find(|&stop| stop != Stop::Sample).or(stops().next())
    }

    /// Its file's name, and its model's if that is needed to tell it from another.
    fn name(&self, entry: &Entry) -> String {
        let is_unique = self.0.iter().filter(|other| other.source.name == entry.source.name).count() == 1;
        text::safe(&if is_unique {
            entry.source.name.clone()
        } else {
            format!("{} in {}", entry.source.name, entry.model)
        })
    }

    fn text(&self, page: &Page) -> String {
        let (first, others) = (&self.0[0], &self.0[1..]);
        let line = |own: &Entry| headline(&own.source.name, &own.model, &own.survey, page.width);
        let names = |own: &Entry| [self.name(first), self.name(own)];
        let verdicts = others.iter().map(|own| verdict(&names(own), &own.difference, page.width));
        let mut parts = vec![self.0.iter().map(line).collect(), verdicts.collect::<String>()];
        if let Some((base, heading)) = base(&first.survey, &page.budget) {
            let differs = others.iter().any(|own| own.difference.shortest().is_some());
            let listing = Listing::new(&base.output, differs, UNTOLD);
            parts.push(format!(
                "{}\n{}",
                paint(STRONG, format_args!("{}, {heading}", self.name(first))),
                listing.whole(&base)
            ));
            parts.extend(others.iter().flat_map(|own| sections(&listing, &names(own), &own.difference, page)));
            parts.extend(differs.then(Listing::legend));
        }
        parts.push(clocks(&Survey { stop: Some(Stop::Answered), ..first.survey.clone() }));
        text::headed(self.stop().map(text::incomplete), parts.join("\n"))
    }
}

impl Report for Answer<Lineup> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        let (entries, stop) = (&self.found.0, self.found.stop());
        let json = || {
            let limit = page.limit_for(entries.iter().map(|entry| &entry.survey));
            let mentions = entries.iter().flat_map(|own| {
                let file = |mention| merged(json!({"file": own.source.name}), mention);
                findings::json::mentions_in(&own.source, &own.model, &own.survey).map(file)
            });
            let against = Value::from_iter(entries[1..].iter().map(|own| against(&entries[0], own, page)));
            let head = json!({"differences": against, "findings": Value::from_iter(mentions)});
            let survey = move |own| survey(own, limit, page);
            WithList(merged(completeness(stop), head), Some(("models", Lazy(move || entries.iter().map(survey)))))
        };
        self.either(page, json, || self.found.text(page))?;
        Ok(Status::done(stop.or(page.stop())))
    }
}

fn survey<'a>(entry: &'a Entry, limit: usize, page: &'a Page<'a>) -> impl serde::Serialize {
    json::Beside(
        json!({"file": entry.source.name}),
        json::survey(&entry.source, &entry.model, Ok(&entry.survey), limit, page),
    )
}

fn against(first: &Entry, own: &Entry, page: &Page) -> Value {
    let sides = [first, own].map(|entry| (entry.model.as_str(), &entry.source));
    crate::view::diff::json(sides, &own.difference, page)
}

/// The verdict on two programs, an outcome of the first in full, and how those that only one has differ from that.
pub fn difference(names: &[String; 2], difference: &Difference, usual: Option<&Outcome>, page: &Page) -> String {
    let mut parts = vec![verdict(names, difference, page.width)];
    if let Some((shortest, _)) = difference.shortest() {
        let (base, heading) =
            usual.map_or((&shortest, "for reference".into()), |own| (own, format!("{}, on time", names[0])));
        let listing = Listing::new(&base.output, true, UNTOLD);
        parts.push(format!("{}\n{}", paint(STRONG, heading), listing.whole(base)));
        parts.extend(sections(&listing, names, difference, page));
        parts.push(Listing::legend());
    }
    text::headed(difference.stop.map(text::incomplete), parts.join("\n"))
}

fn verdict([left, right]: &[String; 2], difference: &Difference, width: usize) -> String {
    let is_whole = difference.stop.is_none();
    let only = |own: &str, other: &str| {
        let converse = if is_whole { format!(", but all that {other} does, {own} can do too") } else { String::new() };
        format!("{own} can do what {other} cannot{converse}")
    };
    let (style, word, rest) = match (difference.only_left.is_empty(), difference.only_right.is_empty()) {
        (true, true) if is_whole => (GOOD, "equal:", format!("{left} and {right} have the same outcomes")),
        (true, true) => (UNSURE, "unknown:", format!("nothing certain sets {left} and {right} apart")),
        (true, false) => (BAD, "different:", only(right, left)),
        (false, true) => (BAD, "different:", only(left, right)),
        (false, false) => (BAD, "different:", format!("{left} and {right} can each do what the other cannot")),
    };
    row([(width, &Cell::prose(style, word).and(Cell::prose(anstyle::Style::new(), &rest)))])
}

fn sections(listing: &Listing, [left, right]: &[String; 2], difference: &Difference, page: &Page) -> Vec<String> {
    let section = |(own, other, only): (&str, &str, &OutcomeSet)| {
        listing.section(&format!("{own} can, and {other} cannot"), only, None, page)
    };
    [(&**right, &**left, &difference.only_right), (left, right, &difference.only_left)]
        .into_iter()
        .filter_map(section)
        .collect()
}
