//! Measures how far each node is from an ending, and drops those that reach none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::OutcomeSet;
use crate::explore::{Edge, Graph};

const UNREACHABLE: u64 = u64::MAX;

impl OutcomeSet {
    /// The set that a deterministic graph spells. The graph starts at node 0, and all its nodes can be reached.
    pub(super) fn trimmed(mut graph: Graph) -> Self {
        let mut shortest = distances_to_an_ending(&graph);
        // The start stays even if it leads nowhere.
        let stays = |node: usize| node == 0 || shortest[node] != UNREACHABLE;
        let renumbered: Vec<u32> = (0..shortest.len())
            .scan(0, |next, node| Some(std::mem::replace(next, *next + u32::from(stays(node)))))
            .collect();

        let (mut bounds, mut kept) = (vec![0], 0);
        for node in (0..shortest.len()).filter(|&node| stays(node)) {
            for index in graph.bounds[node]..graph.bounds[node + 1] {
                graph.edges[kept] = match graph.edges[index as usize] {
                    Edge::Print { to, .. } if shortest[to as usize] == UNREACHABLE => continue,
                    Edge::Print { label, to } => Edge::Print { label, to: renumbered[to as usize] },
                    end => end,
                };
                kept += 1;
            }
            bounds.push(kept as u32);
        }
        graph.edges.truncate(kept);
        graph.edges.shrink_to_fit();
        shortest.retain(|&distance| distance != UNREACHABLE);
        shortest.resize(bounds.len() - 1, UNREACHABLE);
        Self { automaton: Graph { bounds, ..graph }, shortest }
    }
}

/// The length of each label, in characters.
pub(super) fn label_lengths(graph: &Graph) -> Vec<u64> {
    graph.labels.iter().map(|label| label.chars().count() as u64).collect()
}

/// How many edges lead to each node.
pub(super) fn in_degrees(graph: &Graph) -> Vec<u32> {
    let mut degrees = vec![0; graph.bounds.len() - 1];
    for edge in &graph.edges {
        if let Edge::Print { to, .. } = *edge {
            degrees[to as usize] += 1;
        }
    }
    degrees
}

/// Dijkstra's algorithm, backwards from the endings.
fn distances_to_an_ending(graph: &Graph) -> Vec<u64> {
    let lengths = label_lengths(graph);
    let mut distances = vec![UNREACHABLE; graph.bounds.len() - 1];
    let mut nearest = BinaryHeap::new();

    // Each bound starts at the end of its node's range, and has moved to the beginning when `incoming` is full.
    let mut bounds = in_degrees(graph);
    bounds.push(0);
    let mut total = 0;
    for bound in &mut bounds {
        total += *bound;
        *bound = total;
    }
    let mut incoming = vec![(0, 0); total as usize];
    for node in 0..distances.len() as u32 {
        for edge in graph.edges(node) {
            if let Edge::Print { label, to } = *edge {
                bounds[to as usize] -= 1;
                incoming[bounds[to as usize] as usize] = (node, label);
            } else if std::mem::take(&mut distances[node as usize]) != 0 {
                nearest.push(Reverse((0, node)));
            }
        }
    }

    while let Some(Reverse((distance, node))) = nearest.pop() {
        let node = node as usize;
        if distance > distances[node] {
            continue;
        }
        for &(from, label) in &incoming[bounds[node] as usize..bounds[node + 1] as usize] {
            let through = distance + lengths[label as usize];
            if through < distances[from as usize] {
                distances[from as usize] = through;
                nearest.push(Reverse((through, from)));
            }
        }
    }
    distances
}
