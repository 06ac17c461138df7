//! The exact size of a set.

use std::fmt;

use num_bigint::BigUint;

use super::OutcomeSet;
use super::trim::in_degrees;
use crate::explore::Edge;

/// How many outcomes there are. It is displayed in decimal, or as `infinite`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    /// Exactly this many.
    Finite(BigUint),
    /// Infinitely many.
    Infinite,
}

impl From<usize> for Count {
    fn from(count: usize) -> Self {
        Self::Finite(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(count) => count.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

impl OutcomeSet {
    /// The number of outcomes, found in one pass over the automaton.
    pub fn count(&self) -> Count {
        let mut uncounted = in_degrees(&self.automaton);
        let mut paths = vec![BigUint::ZERO; uncounted.len()];
        paths[0] = 1u8.into();
        let mut total = BigUint::ZERO;
        let mut ready = if uncounted[0] == 0 { vec![0] } else { vec![] };
        while let Some(node) = ready.pop() {
            let here = std::mem::take(&mut paths[node as usize]);
            for edge in self.automaton.edges(node) {
                match *edge {
                    Edge::End(_) => total += &here,
                    Edge::Print { to, .. } => {
                        paths[to as usize] += &here;
                        uncounted[to as usize] -= 1;
                        if uncounted[to as usize] == 0 {
                            ready.push(to);
                        }
                    }
                }
            }
        }
        // Only a cycle leaves edges uncounted, and every cycle prints something and leads to an ending.
        if uncounted.iter().all(|&edges| edges == 0) { Count::Finite(total) } else { Count::Infinite }
    }
}
