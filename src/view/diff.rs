//! The outcomes that only one of two sides has.

use anstyle::Style;

use super::compare::samples;
use super::layout::{Cell, GAP, row};
use super::text::{self, BAD, GOOD, STRONG, UNSURE, paint};
use crate::explore::{Difference, Side};
use crate::syntax::Source;

/// The verdict, a shortest outcome that sets the sides apart, and up to `limit` of those that each has alone.
///
/// Each side comes with its model's name and its source.
pub fn difference(sides: [(&str, &Source); 2], difference: &Difference, limit: usize, width: usize) -> String {
    let (same_model, same_file) = (sides[0].0 == sides[1].0, sides[0].1.name == sides[1].1.name);
    let names = sides.map(|(model, source)| match (same_model, same_file) {
        (true, _) => text::safe(&source.name),
        (false, true) => text::safe(model),
        (false, false) => text::safe(&format!("{} in {model}", source.name)),
    });
    let [left, right] = &names;
    let mut report = match (difference.shortest(), difference.stop) {
        (Some((outcome, side)), _) => {
            let name = if side == Side::Left { left } else { right };
            format!("{}: only {name} has {}\n", paint(BAD, "different"), text::outcome(&outcome))
        }
        (None, None) => format!("{}: {left} and {right} have the same outcomes\n", paint(GOOD, "equal")),
        (None, Some(_)) => format!("{}: nothing certain sets {left} and {right} apart\n", paint(UNSURE, "unknown")),
    };
    for ((name, (_, source)), only) in names.iter().zip(sides).zip([&difference.only_left, &difference.only_right]) {
        if !only.is_empty() {
            let outcomes = samples(only, Style::new(), limit, difference.stop.is_none());
            report += &format!("\nonly {}\n", paint(STRONG, name));
            report += &row([(0, &Cell::default()), (width.saturating_sub(GAP), &outcomes)]);
            report += &text::faults(source, only.endings());
        }
    }
    match difference.equal() {
        Err(stop) => text::headed(Some(text::incomplete(stop)), report),
        // The answer is certain, though the lists may be short.
        Ok(_) => report + &difference.stop.map(|stop| format!("\n{}", text::incomplete(stop))).unwrap_or_default(),
    }
}
