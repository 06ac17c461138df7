//! Findings in the words of someone who writes Python, JavaScript or Rust.

use super::wording::{listed, part, parties};
use crate::explore::findings::{Finding, Symptom};
use crate::syntax::{Error, Span, Syntax};
use crate::tower::{Cause, Data, Ending, Lapse, Note};
use crate::view::lines;

/// The verbs of remarks that several tasks at one place can share, for one task and for more.
const VERBS: [(&str, &str); 4] =
    [(" waits", " wait"), (" holds", " hold"), (" raises", " raise"), (" has died", " have died")];

/// A symptom in a line, where the usual words will not do.
pub fn summary(symptom: &Symptom, syntax: Syntax) -> Option<&'static str> {
    Some(match symptom {
        Symptom::Assertion(_) if syntax == Syntax::Rust => "this can panic",
        Symptom::UncaughtError if syntax == Syntax::Rust => "the program can end with an error",
        Symptom::Unnoticed(Note { lapse: Lapse::NeverAwaited, .. }) if syntax == Syntax::Rust => {
            "this future is never awaited, so it never runs"
        }
        Symptom::UncaughtError if syntax.is_for_node() => "an error can end the process",
        Symptom::Unnoticed(Note { lapse: Lapse::CutOff(_), .. }) if syntax.is_for_node() => {
            "the process exits while this function is still waiting"
        }
        Symptom::UncaughtError => "an exception can end the program",
        Symptom::Unnoticed(note) => match note.lapse {
            Lapse::UnobservedError => "this exception is never retrieved",
            Lapse::NeverAwaited => "this coroutine is never awaited, so it never runs",
            Lapse::CutOff(Cause::Exit) => "this task is still pending when the program ends",
            Lapse::CutOff(Cause::Collected) => "this task is destroyed while pending, since nothing refers to it",
            _ => return None,
        },
        _ => return None,
    })
}

/// The same for a finding, which knows its exception.
pub fn message(finding: &Finding, syntax: Syntax) -> Option<String> {
    let evidence = finding.evidence.as_ref().ok()?;
    match (&finding.symptom, &evidence.run.ending, &evidence.error) {
        (Symptom::UncaughtError, Ok(Ending::Error(Data::Str(error))), _) => Some(match lines::is_exit(error) {
            true => "the program exits here, with an error".into(),
            false if syntax == Syntax::Rust => format!("the program ends with {}", lines::gist(error)),
            false if &**error == "unsettled top-level await" => {
                "the module awaits a promise that nothing settles".into()
            }
            false => format!("nothing catches {}", lines::gist(error.trim_start_matches("uncaught "))),
        }),
        (Symptom::Unnoticed(_), _, Some(error)) => Some(format!("the exception {error} is never retrieved")),
        _ => None,
    }
}

/// Makes one remark of those of all the tasks that do the same at a place.
pub fn gather(diagnostic: &mut Error, finding: &Finding) {
    let alike = parties(finding).iter().filter_map(|party| {
        let remark = part(party);
        let words = remark.strip_prefix(&party.task).filter(|words| !words.contains("itself"))?;
        let words = VERBS.iter().find_map(|(one, many)| Some(format!("{many}{}", words.strip_prefix(one)?)))?;
        Some(((party.span?, words.clone()), (party, words)))
    });
    for group in super::grouped(alike).into_iter().filter(|group| group.len() > 1) {
        let is_theirs = |(span, remark): &(Span, String)| {
            group.iter().any(|(own, _)| own.span == Some(*span) && part(own) == *remark)
        };
        let Some(first) = diagnostic.notes.iter().position(is_theirs) else { continue };
        let names = Vec::from_iter(group.iter().map(|(party, _)| party.task.clone()));
        diagnostic.notes[first].1 = format!("{}{}", listed(&names), group[0].1);
        diagnostic.notes.retain(|note| !is_theirs(note));
    }
}
