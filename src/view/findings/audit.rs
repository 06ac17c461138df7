//! What can go wrong under several models: in full, or in a line each.

use anstyle::Style;

use super::wording::{self, identity, place, summary};
use super::{ByModel, block, grouped, incomplete, json};
use crate::explore::findings::{Audit, Finding, Symptom, all_pass};
use crate::explore::{Comparison, Stop, Survey};
use crate::syntax::{Source, Syntax};
use crate::tower::Clock;
use crate::view::compare::lacks;
use crate::view::layout::{Cell, labelled, row};
use crate::view::text::{self, BAD, FAINT, GOOD, STRONG, UNSURE, counted};
use crate::view::{Answer, Page, Problem, Replay, Report, Status};

/// How many findings a comparison mentions.
const MOST_MENTIONS: usize = 8;

/// What can go wrong under several models.
pub struct Audited {
    /// Whether any finding makes the answer no, even one that is no hang or fault.
    pub strict: bool,
    /// What was found.
    pub audits: ByModel<Audit>,
}

impl Report for Answer<Audited> {
    fn show(&self, page: &Page) -> Result<Status, Problem> {
        self.either(
            page,
            || json::audit(&self.source, &self.found.audits),
            || audit(&self.source, &self.found.audits, page),
        )?;
        let Audited { strict, audits } = &self.found;
        let passes = |audit: &Audit| if *strict { audit.can(|_| true).map(|any| !any) } else { audit.passes() };
        Ok(Status::answer(all_pass(audits.iter().flat_map(|(_, own)| own).map(passes))))
    }
}

/// Every finding, once for all the models that share it, and then each model's verdict.
fn audit(source: &Source, audits: &ByModel<Audit>, page: &Page) -> String {
    let supported = || audits.iter().filter_map(|(_, own)| own.as_ref().ok());
    let groups = shared(audits);

    let stop = supported().find_map(|audit| audit.stop);
    let named = audits.iter().filter_map(|(name, own)| Some((&**name, own.as_ref().ok()?)));
    let mut report = incomplete(stop, named, page.width);
    for group in &groups {
        let models =
            models(group.iter().map(|&(index, finding)| (&*audits[index].0, finding.on_time)), clock_of(audits));
        let (index, finding) = group[0];
        let replay = Replay { model: index, workers: finding.symptom.workers(), ..Replay::default() };
        report += &block(source, finding, &wording::diagnostic(source, finding), &models, replay, page);
        report.push('\n');
    }
    let settings = supported().next().map(|audit| format!(" ({})", text::settings(audit.settings)));
    let count = if groups.is_empty() { "nothing found".into() } else { counted(groups.len(), "finding") };
    let count = if stop.is_some() { count + " so far" } else { count };
    let headline = Cell::prose(STRONG, &format!("{}:", text::safe(&source.name)))
        .and(Cell::prose(Style::new(), &(count + &settings.unwrap_or_default())));
    let verdicts = audits.iter().map(|(name, audit)| {
        let verdict = audit.as_ref().map_or_else(|error| lacks(source, error), |audit| verdict(source, audit));
        (row([(usize::MAX / 2, &verdict)]), (&**name, verdict))
    });
    let names = |group: &[(&str, Cell)]| Cell::list(group.iter().map(|(name, _)| (STRONG, text::safe(name))));
    let rows: Vec<_> = grouped(verdicts).iter().map(|group| (names(group), group[0].1.clone())).collect();
    report + &row([(page.width, &headline)]) + &labelled(&rows, page.width)
}

/// The findings that are alike, together, each with the index of its model.
pub(super) fn shared(audits: &ByModel<Audit>) -> Vec<Vec<(usize, &Finding)>> {
    let supported = || audits.iter().enumerate().filter_map(|(index, (_, own))| Some((index, own.as_ref().ok()?)));
    let mut findings: Vec<_> =
        supported().flat_map(|(index, audit)| audit.findings.iter().map(move |finding| (index, finding))).collect();
    // The first of a group is the one that is shown, and a run that needs no late I/O is the plainest.
    findings.sort_by_key(|(_, finding)| (&finding.symptom, finding.on_time != Some(true)));
    grouped(findings.into_iter().map(|(index, finding)| {
        let tasks = wording::parties(finding).iter().filter(|_| finding.symptom.is_failure());
        let tasks: Vec<_> = tasks.map(|party| (party.span, wording::part(party))).collect();
        ((identity(&finding.symptom), tasks), (index, finding))
    }))
}

/// Whether a program can hang or fault. It says no only after a complete search.
fn verdict(source: &Source, audit: &Audit) -> Cell {
    let answer = |noun: &str, can: Result<bool, _>| match can {
        Ok(true) => (BAD, format!("can {noun}")),
        Ok(false) => (GOOD, format!("no {noun}")),
        Err(_) => (UNSURE, format!("may {noun}")),
    };
    let (hang, fault) = (audit.can(Symptom::is_hang), audit.can(Symptom::is_fault));
    let exits = (audit.can(|own| *own == Symptom::UnfinishedMain) == Ok(true)).then(|| (BAD, "can exit early".into()));
    let crashes = source.syntax.is_real() && audit.can(|own| *own == Symptom::UncaughtError) == Ok(true);
    let others = audit.findings.iter().filter(|finding| !finding.symptom.is_failure()).count() - usize::from(crashes);
    let crashes = crashes.then(|| (UNSURE, "can end with an error".into()));
    let others = (others > 0).then(|| (Style::new(), counted(others, "other finding")));
    let omitted = (audit.omitted > 0).then(|| (Style::new(), format!("{} not shown", text::number(audit.omitted))));
    let incomplete = audit.stop.map(|stop| match stop {
        Stop::Sample => (UNSURE, "a sample".into()),
        _ => (UNSURE, format!("incomplete after {}", counted(audit.states, "state"))),
    });
    // The only fault that real code can have is a failed assertion, or in Rust any panic.
    let fault = match (source.syntax.is_real(), fault) {
        (_, fault) if source.syntax == Syntax::Rust => answer("panic", fault),
        (true, Ok(false)) => (GOOD, "no failed assertion".into()),
        (true, fault) => answer("fail an assertion", fault),
        (false, fault) => answer("fault", fault),
    };
    let answers = [Some(answer("hang", hang)), Some(fault), exits, crashes, others, omitted];
    Cell::list(incomplete.into_iter().chain(answers.into_iter().flatten()))
}

/// A line for each symptom that a comparison met.
pub fn mentions(source: &Source, comparison: &Comparison, width: usize) -> String {
    let mut symptoms: Vec<_> = comparison.symptoms().map(|(model, own, on_time)| (own, (model, on_time))).collect();
    symptoms.sort_by_key(|&(symptom, _)| symptom);
    let groups = grouped(symptoms.into_iter().map(|own| (identity(own.0), own)));
    if groups.is_empty() {
        return String::new();
    }
    let clock =
        comparison.models.iter().find_map(|(_, own)| Some(own.as_ref().ok()?.settings.clock)).unwrap_or_default();
    let mention = |group: &Vec<(&Symptom, (&str, Option<bool>))>| {
        let symptom = group[0].0;
        let line = place(symptom).map(|span| text::line(source, span) + ":");
        let what =
            Cell::prose(if symptom.is_failure() { BAD } else { Style::new() }, &text::brief(&summary(source, symptom)));
        let which = Cell::prose(FAINT, &format!("({})", models(group.iter().map(|&(_, model)| model), clock)));
        (Cell::list(line.map(|line| (FAINT, line))), what.and(which))
    };
    let mut rows: Vec<_> = groups.iter().take(MOST_MENTIONS).map(mention).collect();
    if groups.len() > MOST_MENTIONS {
        rows.push((Cell::default(), Cell::prose(FAINT, "and more")));
    }
    format!("{}\n{}", text::paint(FAINT, "findings, which `audit` explains"), labelled(&rows, width))
}

/// A line for each symptom of one model that its outcomes do not show.
pub fn unnoticed(source: &Source, survey: &Survey, width: usize) -> String {
    let mention = |(symptom, on_time): &(Symptom, Option<bool>)| {
        let line = place(symptom).map(|span| (FAINT, text::line(source, span) + ":"));
        let when = (*on_time == Some(false)).then(|| (FAINT, format!("({})", text::only_late(survey.settings.clock))));
        (Cell::list(line), Cell::prose(Style::new(), &text::brief(&summary(source, symptom))).and(Cell::list(when)))
    };
    let mut symptoms = survey.symptoms.iter().filter(|(own, _)| !own.is_hang() && *own != Symptom::UncaughtError);
    let mut rows: Vec<_> = symptoms.by_ref().take(MOST_MENTIONS).map(mention).collect();
    rows.extend(symptoms.next().map(|_| (Cell::default(), Cell::prose(FAINT, "and more"))));
    if rows.is_empty() {
        return String::new();
    }
    format!("{}\n{}", text::paint(STRONG, "findings, which `audit` explains"), labelled(&rows, width))
}

/// The clock that some audits share.
pub(super) fn clock_of(audits: &ByModel<Audit>) -> Clock {
    audits.iter().find_map(|(_, own)| Some(own.as_ref().ok()?.settings.clock)).unwrap_or_default()
}

/// `asyncio, trio; only with late I/O: tokio`.
pub(super) fn models<'a>(models: impl Iterator<Item = (&'a str, Option<bool>)>, clock: Clock) -> String {
    let only = if clock == Clock::Busy { "only on a busy machine: " } else { "only with late I/O: " };
    let (late, others): (Vec<_>, Vec<_>) = models.partition(|&(_, on_time)| on_time == Some(false));
    let names = |models: &[(&str, _)]| Vec::from_iter(models.iter().map(|(name, _)| text::safe(name))).join(", ");
    let parts = [(&others, ""), (&late, only)].into_iter().filter(|(models, _)| !models.is_empty());
    Vec::from_iter(parts.map(|(models, condition)| format!("{condition}{}", names(models)))).join("; ")
}
