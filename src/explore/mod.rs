//! One execution, replay, exhaustive search, outcome sets and their comparison.

mod compare;
mod diff;
pub mod expect;
pub mod findings;
mod graph;
mod limits;
mod met;
mod outcomes;
mod repetition;
mod run;
mod sample;
mod schedule;
mod search;
mod share;
mod state_graph;
pub mod trace;
mod upgrade;
mod witness;

pub(crate) use compare::compare_and_keep;
pub use compare::{Comparison, Exhibits, Survey, compare, survey};
pub use diff::{Difference, Unanswered, diff, equivalent};
pub use expect::assert_outcomes;
pub use graph::{Edge, Graph};
pub use limits::{Budget, Limits, Progress, Stop, Whole, keep_time_by};
pub(crate) use outcomes::quoted;
pub use outcomes::{Count, Outcome, OutcomeSet, Outcomes, Pattern, PatternError, Side};
pub use repetition::{Repetition, Repetitions};
pub use run::{Execution, Run, replay, run};
pub use sample::{Sample, Sampling, Sighting, sample};
pub use schedule::{Schedule, ScheduleError};
pub use search::{Exploration, Reductions, explore, explore_with};
pub use state_graph::{Arrow, Node, StateGraph, Stride};
pub use witness::{Can, can, find_ending, witness};
