//! One execution, replay, exhaustive search, outcome sets and their comparison.

mod graph;
mod limits;
mod outcomes;

pub use graph::{Edge, Graph};
pub use limits::{Budget, Limits, Progress, Stop};
pub use outcomes::{Count, Outcome, OutcomeSet, Outcomes, Pattern, PatternError, Side, quoted};
