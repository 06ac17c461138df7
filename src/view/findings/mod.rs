//! Findings as text and as JSON.

mod audit;
mod cancellation;
pub mod json;
mod real_code;
mod wording;

pub use self::audit::{Audited, mentions, unnoticed};
pub use self::cancellation::Cancelled;
pub(super) use self::wording::listed;
use super::layout::{Cell, row};
use super::text::{self, FAINT, UNSURE, paint};
use super::{Page, Replay, lines};
use crate::explore::findings::{Audit, Finding, Symptom, exits_when_idle};
use crate::explore::{Run, Stop};
use crate::syntax::{Error, Source, Span};
use crate::tower::{Clock, Ending, Language};

/// Each model's name, with its report or the form that it lacks.
pub type ByModel<T> = Vec<(String, Result<T, Error>)>;

/// The remark that goes with a deadlock among some endings, in a language whose process would exit there.
pub fn idle_exit<'a>(language: &Language, endings: impl IntoIterator<Item = &'a Ending>) -> String {
    if !exits_when_idle(language) || !endings.into_iter().any(|ending| *ending == Ending::Deadlock) {
        return String::new();
    }
    paint(FAINT, "Here `deadlock` is no hang: nothing is left to wake main, so the process exits.") + "\n"
}

/// What a report opens with if it is incomplete: why, and what keeps growing under which models.
fn incomplete<'a>(stop: Option<Stop>, audits: impl Iterator<Item = (&'a str, &'a Audit)>, width: usize) -> String {
    let Some(stop) = stop else { return String::new() };
    let growing = grouped(audits.filter(|(_, audit)| !audit.growing.is_empty()).map(|own| (&own.1.growing, own)));
    let remark = |group: &Vec<(&str, &Audit)>| {
        let things = Vec::from_iter(group[0].1.growing.iter().map(wording::quantity));
        let models = Vec::from_iter(group.iter().map(|(name, _)| *name)).join(", ");
        let verb = if things.len() == 1 { "keeps" } else { "keep" };
        let words =
            format!("{} {verb} growing, so the states of a run never repeat ({models})", wording::listed(&things));
        row([(width, &Cell::prose(UNSURE, &text::safe(&words)))])
    };
    if stop == Stop::Answered {
        return text::incomplete_because("the search stopped at a failure; --all looks for every finding") + "\n";
    } else if growing.is_empty() {
        return text::incomplete(stop) + "\n";
    }
    // Raising the limit would not help.
    let (cause, advice) = (format!("incomplete: {stop}"), "Put a bound on that, and the search can end.");
    format!("{}\n{}{}\n\n", paint(UNSURE, cause), String::from_iter(growing.iter().map(remark)), paint(FAINT, advice))
}

/// How many lines of a real program's output go with a finding.
const LAST_LINES: usize = 6;

/// Where each task of a hang is, or where an error arose, and the command that shows how they got there.
pub fn exhibit(
    source: &Source,
    finding: &Finding,
    plainest: Option<&Run>,
    clock: Clock,
    page: &Page,
) -> Option<String> {
    let (mut diagnostic, evidence) = (wording::diagnostic(source, finding), finding.evidence.as_ref().ok()?);
    if !finding.symptom.is_hang() && evidence.thrown.is_none_or(Span::is_in_library) {
        return None;
    }
    if finding.on_time == Some(false) {
        diagnostic.message += &format!(" ({})", text::only_late(clock));
    }
    let is_plain = plainest == Some(&evidence.run) || evidence.run.schedule.picks.is_empty();
    let schedule = if is_plain { String::new() } else { evidence.run.schedule.to_string() };
    let timeline = page.replay(Replay { schedule, is_traced: true, ..Replay::default() });
    Some(format!("{}\n{timeline}", source.render_as(wording::heading(finding), &diagnostic, true)))
}

/// A finding with its lines of source, under the models that it is about, and the command that replays it.
fn block(source: &Source, finding: &Finding, diagnostic: &Error, models: &str, replay: Replay, page: &Page) -> String {
    let explained = source.render_as(wording::heading(finding), diagnostic, true);
    let label = |label: &str| paint(FAINT, format_args!("{label}:"));
    let run = match &finding.evidence {
        _ if matches!(finding.symptom, Symptom::Unread(_)) => String::new(),
        Ok(evidence) if source.syntax.is_real() => {
            let printed = lines::last(&evidence.run.output, LAST_LINES);
            let schedule = if evidence.is_plainest { String::new() } else { evidence.run.schedule.to_string() };
            let heading = if printed.is_empty() { String::new() } else { label("output") + "\n" };
            heading + &printed + &page.replay(Replay { schedule, is_traced: true, ..replay })
        }
        Ok(evidence) => {
            let output = &evidence.run.output;
            let printed = (!output.is_empty()).then(|| format!("{} {}\n", label("output"), text::output(output)));
            printed.unwrap_or_default() + &page.replay(Replay { schedule: evidence.run.schedule.to_string(), ..replay })
        }
        Err(stop) => format!("{} none, since {stop} before a schedule was found\n", label("replay")),
    };
    if source.syntax.is_real() {
        // It has but one model, so all that is worth saying is a condition that comes with that.
        let condition = models.split_once(": ").map(|(condition, _)| format!("{} {condition}\n", label("when")));
        return format!("{explained}\n{}{run}", condition.unwrap_or_default());
    }
    format!("{explained}\n{} {models}\n{run}", label("models"))
}

/// Items with equal keys together, in the order in which the keys first appear.
fn grouped<K: Eq + std::hash::Hash, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<Vec<T>> {
    let (mut groups, mut numbers) = (Vec::new(), std::collections::HashMap::new());
    for (key, item) in items {
        let number = *numbers.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(item);
    }
    groups
}
