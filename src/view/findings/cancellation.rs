//! What comes of cancelling a function at each of its awaits.

use anstyle::Style;

use super::wording::{self, kind, place};
use super::{ByModel, block, grouped, incomplete, json};
use crate::explore::findings::{CancelSafety, Finding, Gap, Point, Verdict, all_pass};
use crate::syntax::{Source, Span, Syntax};
use crate::view::compare::lacks;
use crate::view::layout::{Cell, labelled, row};
use crate::view::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE};
use crate::view::trace::cut;
use crate::view::{Answer, Page, Problem, Replay, Report, Status};

const LONGEST_CODE: usize = 26;

/// What comes of cancelling a function under several models.
pub struct Cancelled {
    /// Its name.
    pub function: String,
    /// Whether the answer is yes only if it is shown to be safe.
    pub strict: bool,
    /// What was found.
    pub reports: ByModel<CancelSafety>,
}

impl Report for Answer<Cancelled> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        self.either(
            page,
            || json::cancel_safety(&self.source, &self.found.reports),
            || cancel_safety(&self.source, &self.found, page),
        )?;
        let passes = if self.found.strict { CancelSafety::is_safe } else { CancelSafety::passes };
        Ok(Status::answer(all_pass(self.found.reports.iter().flat_map(|(_, own)| own).map(passes))))
    }
}

/// Every failure, once for all the models that share it, and then each model's verdict on each point.
fn cancel_safety(source: &Source, Cancelled { function, reports, .. }: &Cancelled, page: &Page) -> String {
    let supported = || reports.iter().enumerate().filter_map(|(index, (_, own))| Some((index, own.as_ref().ok()?)));
    let mut failures: Vec<_> =
        supported().flat_map(|(index, report)| failures(report).map(move |(point, own)| (index, point, own))).collect();
    // One that an await is blamed for is shown once, with that await.
    let blamed = Vec::from_iter(failures.iter().filter(|own| own.1.is_some()).map(|own| (own.0, &own.2.symptom)));
    failures.retain(|own| own.1.is_some() || !blamed.contains(&(own.0, &own.2.symptom)));
    failures.sort_by_key(|&(_, point, _)| point.map(Point::span));
    let key = |point: Option<&Point>, own: &Finding| (point.map(Point::span), kind(&own.symptom), place(&own.symptom));

    let stop = supported().find_map(|(_, report)| report.stop());
    let mut text =
        incomplete(stop, supported().map(|(index, report)| (&*reports[index].0, &report.baseline)), page.width);
    for group in grouped(failures.into_iter().map(|own| (key(own.1, own.2), own))) {
        let (index, point, finding) = group[0];
        let mut diagnostic = wording::diagnostic(source, finding);
        match point {
            Some(point) => diagnostic.notes.push((point.span(), format!("when {function} is cancelled {}", at(point)))),
            None => diagnostic.message += ", with no cancellation",
        }
        let models = Vec::from_iter(group.iter().map(|&(index, ..)| text::safe(&reports[index].0))).join(", ");
        let replay = Replay { model: index, point: point.copied(), ..Replay::default() };
        text += &block(source, finding, &diagnostic, &models, replay, page);
        text.push('\n');
    }

    for (point, verdict) in supported().flat_map(|(_, report)| &report.points) {
        if let Verdict::Changes(output) = verdict {
            let remark = format!(
                "If {function} is dropped at {} and called again, the program can print this, which it otherwise cannot:",
                position(source, point)
            );
            text += &row([(page.width, &Cell::prose(BAD, &text::safe(&remark)))]);
            text.extend(output.lines().map(|line| format!("  │ {}\n", text::safe(line))).chain(["\n".into()]));
        }
    }

    let tables = reports.iter().map(|(name, report)| {
        let (headline, table) = match report {
            Ok(report) => (headline(source, function, report), labelled(&rows(source, report), page.width)),
            Err(error) => (lacks(source, error), String::new()),
        };
        ((row([(page.width, &headline)]), table.clone()), (name, report.is_ok(), headline, table))
    });
    let mut groups = grouped(tables);
    groups.sort_by_key(|group| !group[0].1);
    for group in groups {
        let (_, is_supported, headline, table) = &group[0];
        let names = Vec::from_iter(group.iter().map(|(name, ..)| text::safe(name))).join(", ") + ":";
        let names = if *is_supported { Cell::prose(STRONG, &names) } else { Cell::default() };
        text += &(row([(page.width, &names.and(headline.clone()))]) + table);
    }
    if supported().any(|(_, report)| !report.has_assertions) {
        let remark = match source.syntax {
            Syntax::Rust => "The program has no `assert!`, so only what it prints can show that something is lost.",
            _ => "The program has no `assert`, so nothing checks the state that a cancellation leaves.",
        };
        text += &row([(page.width, &Cell::prose(UNSURE, remark))]);
    }
    text
}

fn at(point: &Point) -> String {
    let place = if point.place.is_some() { "here" } else { "as it waits for its tasks" };
    format!("{place}{}", if point.carry_on { ", and its caller goes on" } else { "" })
}

/// Those that need no cancellation, and then those of each point.
fn failures(report: &CancelSafety) -> impl Iterator<Item = (Option<&Point>, &Finding)> {
    let injected =
        report.points.iter().flat_map(|(point, own)| own.findings().iter().map(move |own| (Some(point), own)));
    report.baseline.findings.iter().map(|finding| (None, finding)).chain(injected)
}

fn headline(source: &Source, function: &str, report: &CancelSafety) -> Cell {
    let any = |test: fn(&Verdict) -> bool| report.points.iter().any(|(_, verdict)| test(verdict));
    let (style, verdict) = match report.passes() {
        _ if any(Verdict::is_unsafe) => (BAD, "is not safe to cancel"),
        Ok(false) => (BAD, "cannot be judged, since the program fails with no cancellation"),
        Err(_) => (UNSURE, "could not be checked to the end"),
        Ok(true) if asserts_nothing(source, report) && any(|own| matches!(own, Verdict::Unchecked(_))) => {
            (UNSURE, "causes no hang if it is cancelled, and nothing else was checked")
        }
        Ok(true) if any(|own| matches!(own, Verdict::Unchecked(_))) => (UNSURE, "could not be checked at every await"),
        Ok(true) if report.is_safe() == Ok(true) => (GOOD, "is safe to cancel"),
        Ok(true) if any(|own| matches!(own, Verdict::Safe)) => (UNSURE, "has awaits that no run reaches"),
        Ok(true) if any(|own| matches!(own, Verdict::NeverReached)) => (UNSURE, "was never cancelled"),
        Ok(true) => (UNSURE, "never suspends, so it was never cancelled"),
    };
    Cell::prose(style, &format!("{} {verdict}", text::safe(function)))
}

/// A reproduction seldom has an assertion, so that is said once and not at each await.
fn asserts_nothing(source: &Source, report: &CancelSafety) -> bool {
    source.syntax.is_real() && !report.has_assertions
}

/// `line 13:10`.
fn position(source: &Source, point: &Point) -> String {
    let (line, column) = source.line_column(point.span());
    if point.place.is_some() { format!("line {line}:{column}") } else { "at its end".into() }
}

/// The start of an await in real code, or of the `async with` or `async for` that has it.
fn code<'s>(source: &'s Source, point: &Point) -> Option<&'s str> {
    let place = point.place.filter(|_| source.syntax.is_real())?;
    let before = source.text.get(..place.start as usize)?;
    let is_await = source.syntax == Syntax::Rust || source.text[before.len()..].starts_with("await");
    let start = if is_await { before.len() } else { before.rfind('\n').map_or(0, |end| end + 1) };
    source.text.get(start..place.end as usize)?.trim_start().lines().next()
}

fn rows(source: &Source, report: &CancelSafety) -> Vec<(Cell, Cell)> {
    let widest = report.points.iter().map(|(point, _)| position(source, point).len()).max().unwrap_or(0);
    let row = |(point, verdict): &(Point, Verdict)| {
        let label = match (position(source, point), code(source, point)) {
            (position, Some(code)) => format!("{position:widest$}  {}", text::safe(&cut(code, LONGEST_CODE))),
            (position, None) => position,
        };
        let (style, words): (Style, String) = match verdict {
            Verdict::Unsafe(findings) => {
                let summaries = findings.iter().map(|finding| text::brief(&wording::summary(source, &finding.symptom)));
                (BAD, Vec::from_iter(summaries).join("; "))
            }
            Verdict::Changes(_) => (BAD, "changes what the program prints".into()),
            Verdict::Safe => (GOOD, "safe".into()),
            Verdict::Unchecked(Gap::NoAssertion) if asserts_nothing(source, report) => (UNSURE, "no hang".into()),
            Verdict::Unchecked(gap) => (UNSURE, format!("unchecked: {}", reason(source, *gap))),
            Verdict::NeverSuspends => (FAINT, "never suspends here".into()),
            Verdict::NeverReached => (UNSURE, "no run gets here".into()),
            Verdict::Unknown(stop) => (UNSURE, format!("unknown: {stop}")),
        };
        (Cell::list([(FAINT, label)]), Cell::prose(style, &words))
    };
    report.points.iter().map(row).collect()
}

/// Why a point is unchecked.
pub(super) fn reason(source: &Source, gap: Gap) -> String {
    match gap {
        Gap::FailsAnyway => "no further failure, but the first may hide one".into(),
        Gap::NeedsResult => "catch the error in the caller, and then assert".into(),
        Gap::OwnsArguments => "it owns an argument, so it cannot be called again; lend it that instead".into(),
        Gap::NoAssertion => "a run reaches no assertion after this cancellation".into(),
        Gap::Skips(start) => {
            format!("a run then skips the assertion at line {}", source.line_column(Span { start, end: start }).0)
        }
    }
}
