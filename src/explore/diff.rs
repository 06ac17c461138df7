//! Whether two programs, or two languages, have the same outcomes.

use super::compare::explore_all;
use super::{Budget, Exploration, Outcome, OutcomeSet, Side, Stop};
use crate::syntax::{Error, Program};
use crate::tower::{Language, Settings, System};

/// The outcomes that set two systems apart.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Outcomes that the left has and the right certainly lacks.
    pub only_left: OutcomeSet,
    /// Outcomes that the right has and the left certainly lacks.
    pub only_right: OutcomeSet,
    /// Why there may be more of either, if there may.
    pub stop: Option<Stop>,
}

impl Difference {
    /// A shortest outcome, among those found, that only one side has.
    pub fn shortest(&self) -> Option<(Outcome, Side)> {
        let sides = [(&self.only_left, Side::Left), (&self.only_right, Side::Right)];
        sides.into_iter().filter_map(|(only, side)| Some((only.iter().next()?, side))).min_by(|a, b| a.0.cmp(&b.0))
    }

    /// Whether the two have the same outcomes, or why that is not known.
    pub fn equal(&self) -> Result<bool, Stop> {
        if self.only_left.is_empty() && self.only_right.is_empty() {
            self.stop.map_or(Ok(true), Err)
        } else {
            Ok(false)
        }
    }
}

/// Explores two systems, and finds the outcomes that only one of them has.
pub fn diff(left: &System, right: &System, budget: &Budget) -> Difference {
    let explored = explore_all(&[left, right], budget);
    let budget = &budget.afterwards();
    // What an incomplete search lacks, it may only have missed.
    let only = |own: &Exploration, other: &Exploration| match other.stop {
        None => own.outcomes.difference(&other.outcomes, budget),
        stop => (OutcomeSet::default(), stop),
    };
    let (only_left, left_stop) = only(&explored[0], &explored[1]);
    let (only_right, right_stop) = only(&explored[1], &explored[0]);
    Difference { only_left, only_right, stop: left_stop.or(right_stop) }
}

/// Why a question about a program has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unanswered {
    /// The language cannot run the program.
    #[error(transparent)]
    Input(#[from] Error),
    /// The search was incomplete.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Whether two programs have the same outcomes in a language, on the late clock and within the default limits.
///
/// ```
/// use awaitlab::syntax::{Syntax, read};
/// use awaitlab::{explore::equivalent, models};
///
/// let with_main = |body| read(&format!("async fn f():\n  print('A')\nasync fn main():\n  {body}\n"), Syntax::Await);
/// let (spawned, nothing) = (with_main("spawn f()")?, with_main("pass")?);
/// assert!(equivalent(&models::tokio::language(), &with_main("f()")?, &nothing)?);
/// assert!(!equivalent(&models::tokio::language(), &spawned, &nothing)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn equivalent(language: &Language, left: &Program, right: &Program) -> Result<bool, Unanswered> {
    let system = |program| System::new(language, program, Settings::default());
    Ok(diff(&system(left)?, &system(right)?, &Budget::default()).equal()?)
}
