//! What a search leaves: an automaton whose paths spell the program's outputs.

use crate::tower::Ending;

/// A nondeterministic automaton, perhaps with cycles and silent edges.
///
/// Each path from [`Graph::start`] to an ending is an outcome: the labels along it, joined.
/// After an incomplete search, some nodes lead to no ending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The node where every path begins.
    pub start: u32,
    /// The edges of node `n` are `edges[bounds[n]..bounds[n + 1]]`.
    pub bounds: Vec<u32>,
    /// Every node's edges, end to end.
    pub edges: Vec<Edge>,
    /// The texts on the edges, of any length. The first is the empty text.
    pub labels: Vec<String>,
    /// The endings that edges lead to.
    pub endings: Vec<Ending>,
}

/// A way out of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    /// Prints a label and moves to a node.
    Print {
        /// An index into [`Graph::labels`].
        label: u32,
        /// The next node.
        to: u32,
    },
    /// Ends the run, as the one of [`Graph::endings`] with this index.
    End(u32),
}

impl Graph {
    /// The edges of a node.
    pub fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }
}
