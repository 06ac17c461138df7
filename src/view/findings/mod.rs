//! Findings as text and as JSON.

mod audit;
mod cancellation;
pub mod json;
mod wording;

pub use self::audit::{audit, mentions};
pub use self::cancellation::cancel_safety;
use super::text::{self, FAINT, paint};
use crate::explore::findings::Finding;
use crate::syntax::{Error, Source};

/// A finding with its lines of source, under the models that it is about, and the command that replays it.
fn block(
    source: &Source,
    finding: &Finding,
    diagnostic: &Error,
    models: &str,
    replay: impl FnOnce(String) -> String,
) -> String {
    let explained = source.render_as(wording::heading(finding), diagnostic, true);
    let label = |label: &str| paint(FAINT, format_args!("{label}:"));
    let run = match &finding.evidence {
        Ok(evidence) => {
            let output = &evidence.run.output;
            let printed = (!output.is_empty()).then(|| format!("{} {}\n", label("output"), text::output(output)));
            let command = text::safe(&replay(evidence.run.schedule.to_string()));
            format!("{}{} {command}\n", printed.unwrap_or_default(), label("replay"))
        }
        Err(stop) => format!("{} none, since {stop} before a schedule was found\n", label("replay")),
    };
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
