//! The outcomes of some random runs.

use anstyle::Style;

use super::Listing;
use super::text::{self, FAINT, STRONG, UNSURE, counted, number, paint};
use crate::explore::{Sample, Schedule, Sighting};
use crate::syntax::Source;
use crate::tower::System;

/// The first outcomes, each with its count and a schedule. `replay` is the command that follows a schedule `S`.
pub fn sample(source: &Source, system: &System, sample: &Sample, listing: &Listing, replay: &str) -> String {
    let mut report = format!(
        "{}: {} seen in {} {}\n{}\n\n",
        paint(STRONG, text::safe(&system.language().name)),
        counted(sample.seen.len(), "outcome"),
        counted(sample.runs(), "random run"),
        paint(FAINT, format_args!("({})", text::settings(system.settings()))),
        paint(UNSURE, "This is a sample: the program may have other outcomes."),
    );
    let shown: Vec<_> = listing.of(sample.seen.iter(), |seen| &seen.outcome).collect();
    let width = shown.iter().map(|sighting| number(sighting.count).len()).max().unwrap_or(0);
    for Sighting { outcome, count, schedule } in &shown {
        let outcome = paint(text::style_of(&outcome.ending, Style::new()), text::outcome(outcome));
        let schedule = match schedule.to_string() {
            long if long.len() > Schedule::LONGEST_SHOWN => "--json has its long schedule".to_owned(),
            short => short,
        };
        report += &format!("  {:>width$} × {outcome}\n  {:width$}   {}\n", number(count), "", paint(FAINT, schedule));
    }
    if shown.len() < sample.seen.len() {
        report += &format!("  …\n\n{}\n", text::first_only(shown.len()));
    }
    if !shown.is_empty() {
        report += &text::faults(source, sample.seen.iter().map(|sighting| &sighting.outcome.ending));
        report += &format!("\n{} {}\n", paint(FAINT, "replay a schedule S:"), text::safe(replay));
    }
    if sample.unfinished > 0 {
        report += &format!("{} had not ended when given up\n", counted(sample.unfinished, "other run"));
    }
    text::headed(sample.stop.or(listing.stop()).map(text::stopped), report)
}
