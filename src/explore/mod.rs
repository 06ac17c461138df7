//! One execution, replay, exhaustive search, outcome sets and their comparison.

mod graph;
mod limits;

pub use graph::{Edge, Graph};
pub use limits::{Budget, Limits, Progress, Stop};
