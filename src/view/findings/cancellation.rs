//! What comes of cancelling a function at each of its awaits.

use anstyle::Style;

use super::wording::{self, kind, place};
use super::{block, grouped};
use crate::explore::findings::{CancelSafety, Finding, Point, Verdict};
use crate::syntax::{Error, Source};
use crate::view::compare::lacks;
use crate::view::layout::{Cell, labelled, row};
use crate::view::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE};

/// Every failure, once for all the models that share it, and then each model's verdict on each point.
///
/// `replay` gives the command that follows a schedule under the model at an index, perhaps with a cancellation.
pub fn cancel_safety(
    source: &Source,
    function: &str,
    reports: &[(&str, Result<CancelSafety, Error>)],
    replay: impl Fn(usize, Option<&Point>, String) -> String,
    width: usize,
) -> String {
    let supported = || reports.iter().enumerate().filter_map(|(index, (_, own))| Some((index, own.as_ref().ok()?)));
    let mut failures: Vec<_> =
        supported().flat_map(|(index, report)| failures(report).map(move |(point, own)| (index, point, own))).collect();
    failures.sort_by_key(|&(_, point, _)| point.map(Point::span));
    let key = |point: Option<&Point>, own: &Finding| (point.map(Point::span), kind(&own.symptom), place(&own.symptom));

    let mut text = String::new();
    for group in grouped(failures.into_iter().map(|own| (key(own.1, own.2), own))) {
        let (index, point, finding) = group[0];
        let mut diagnostic = wording::diagnostic(finding);
        match point {
            Some(point) => diagnostic.notes.push((point.span(), format!("when {function} is cancelled {}", at(point)))),
            None => diagnostic.message += ", with no cancellation",
        }
        let models = Vec::from_iter(group.iter().map(|&(index, ..)| text::safe(reports[index].0))).join(", ");
        text += &block(source, finding, &diagnostic, &models, |schedule| replay(index, point, schedule));
        text.push('\n');
    }

    let tables = reports.iter().map(|(name, report)| {
        let (headline, table) = match report {
            Ok(report) => (headline(function, report), labelled(&rows(source, report), width)),
            Err(error) => (lacks(source, error), String::new()),
        };
        ((row([(width, &headline)]), table.clone()), (*name, report.is_ok(), headline, table))
    });
    let mut groups = grouped(tables);
    groups.sort_by_key(|group| !group[0].1);
    for group in groups {
        let (_, is_supported, headline, table) = &group[0];
        let names = Vec::from_iter(group.iter().map(|(name, ..)| text::safe(name))).join(", ") + ":";
        let names = if *is_supported { Cell::prose(STRONG, &names) } else { Cell::default() };
        text += &(row([(width, &names.and(headline.clone()))]) + table);
    }
    if supported().any(|(_, report)| !report.has_assertions) {
        let remark = "The program has no `assert`, so nothing checks the state that a cancellation leaves.";
        text += &row([(width, &Cell::prose(UNSURE, remark))]);
    }
    text.extend(supported().find_map(|(_, report)| report.stop()).map(text::incomplete));
    text
}

fn at(point: &Point) -> &'static str {
    if point.place.is_some() { "here" } else { "as it waits for its tasks" }
}

/// Those that need no cancellation, and then those of each point.
fn failures(report: &CancelSafety) -> impl Iterator<Item = (Option<&Point>, &Finding)> {
    let injected =
        report.points.iter().flat_map(|(point, own)| own.findings().iter().map(move |own| (Some(point), own)));
    report.baseline.findings.iter().map(|finding| (None, finding)).chain(injected)
}

fn headline(function: &str, report: &CancelSafety) -> Cell {
    let any = |test: fn(&Verdict) -> bool| report.points.iter().any(|(_, verdict)| test(verdict));
    let (style, verdict) = match report.passes() {
        _ if any(|own| matches!(own, Verdict::Unsafe(_))) => (BAD, "is not safe to cancel"),
        Ok(false) => (BAD, "cannot be judged, since the program fails with no cancellation"),
        Err(_) => (UNSURE, "may not be safe to cancel"),
        Ok(true) if any(|own| matches!(own, Verdict::Unchecked)) => (UNSURE, "could not be checked at every await"),
        Ok(true) if any(|own| matches!(own, Verdict::Safe)) => (GOOD, "is safe to cancel"),
        Ok(true) => (UNSURE, "never suspends, so it was never cancelled"),
    };
    Cell::prose(style, &format!("{} {verdict}", text::safe(function)))
}

fn rows(source: &Source, report: &CancelSafety) -> Vec<(Cell, Cell)> {
    let row = |(point, verdict): &(Point, Verdict)| {
        let (line, column) = source.line_column(point.span());
        let label = if point.place.is_some() { format!("line {line}:{column}") } else { "at its end".into() };
        let (style, words): (Style, String) = match verdict {
            Verdict::Unsafe(findings) => {
                let summaries = findings.iter().map(|finding| text::brief(wording::summary(&finding.symptom)));
                (BAD, Vec::from_iter(summaries).join("; "))
            }
            Verdict::Safe if report.baseline.findings.is_empty() => (GOOD, "safe".into()),
            Verdict::Safe => (FAINT, "no further failure".into()),
            Verdict::Unchecked => (UNSURE, "unchecked: catch the error in the caller, and then assert".into()),
            Verdict::NeverSuspends => (FAINT, "never suspends here".into()),
            Verdict::Unknown(stop) => (UNSURE, format!("unknown: {stop}")),
        };
        (Cell::prose(FAINT, &label), Cell::prose(style, &words))
    };
    report.points.iter().map(row).collect()
}
