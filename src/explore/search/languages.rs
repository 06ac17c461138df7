//! What each finished state can still print, as a node of one shared automaton.
//!
//! Most states have the same future as many others, so they share a node, and the search need keep no edges of its own.

use super::interner::Interner;
use crate::explore::{Edge, Graph};
use crate::tower::Ending;

/// The most edges that a node copies from another to which it has a silent edge.
const MOST_COPIED: usize = 48;

pub struct Languages {
    nodes: Interner<Edge>,
    /// Sets of silent edges, and the node that each came to.
    unions: Interner<Edge>,
    union_nodes: Vec<u32>,
    scratch: Vec<Edge>,
}

impl Languages {
    /// The node with no outcomes.
    pub const NOTHING: u32 = 0;

    pub fn new() -> Self {
        let mut nodes = Interner::default();
        nodes.intern(&[]);
        Self { nodes, unions: Interner::default(), union_nodes: Vec::new(), scratch: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        // Making an outcome set of them takes as much again.
        2 * self.nodes.bytes() + self.unions.bytes() + size_of_val(&self.union_nodes[..])
    }

    pub fn ending(&mut self, ending: u32) -> u32 {
        self.nodes.intern(&[Edge::End(ending)])
    }

    /// The node with these edges, all of which lead to finished nodes.
    #[inline]
    pub fn node(&mut self, edges: &mut Vec<Edge>) -> u32 {
        edges.retain(|edge| !matches!(edge, Edge::Print { to: Self::NOTHING, .. }));
        if let Some(&first @ Edge::Print { label: 0, to }) = edges.first()
            && edges.iter().all(|&edge| edge == first)
        {
            return to;
        }
        edges.sort_unstable();
        edges.dedup();
        if !matches!(edges.last(), Some(Edge::Print { label: 0, .. })) {
            return self.without_silent_edges(edges);
        }
        let union = self.unions.intern(edges) as usize;
        if union == self.union_nodes.len() {
            let node = self.without_silent_edges(edges);
            self.union_nodes.push(node);
        }
        self.union_nodes[union]
    }

    fn without_silent_edges(&mut self, edges: &[Edge]) -> u32 {
        self.scratch.clear();
        for &edge in edges {
            match edge {
                Edge::Print { label: 0, to } if self.nodes.get(to).len() <= MOST_COPIED => {
                    self.scratch.extend_from_slice(self.nodes.get(to));
                }
                _ => self.scratch.push(edge),
            }
        }
        self.scratch.sort_unstable();
        self.scratch.dedup();
        self.nodes.intern(&self.scratch)
    }

    /// The number that the next node of a loop will have.
    pub fn next(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// Adds a node of a loop, whose edges may lead to nodes that are about to be added.
    pub fn looping(&mut self, edges: &[Edge]) -> u32 {
        self.nodes.append(edges)
    }

    pub fn into_graph(self, start: u32, labels: Vec<String>, endings: Vec<Ending>) -> Graph {
        let bounds = self.nodes.bounds.iter().map(|&bound| bound as u32).collect();
        Graph { start, bounds, edges: self.nodes.items, labels, endings }
    }
}
