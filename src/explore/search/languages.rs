//! What each finished state can still print, as a node of one shared automaton.
//!
//! Most states have the same future as many others, so they share a node, and the search need keep no edges of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::interner::Interner;
use super::planner::Seen;
use super::recent::Recent;
use crate::explore::repetition::{self, Phase};
use crate::explore::{Edge, Graph};
use crate::tower::Ending;

/// The most edges that a node copies from another to which it has a silent edge.
const MOST_COPIED: usize = 48;

/// The node with no outcomes.
pub const NOTHING: u32 = 0;
/// The node of a state that starvation has led to, and that real runs leave. It has no outcomes either, but unlike
/// [`NOTHING`] it shows in the nodes before it, so that none of them passes for a trap.
pub const DEAD_END: u32 = 1;

/// The automaton, which the threads of a search share.
#[derive(Default)]
struct Automaton {
    nodes: Interner<Edge>,
    names: Seen,
    repetitions: FxHashSet<Arc<[String]>>,
    /// The node for each place in each of those, which go by their addresses.
    traps: FxHashMap<(usize, usize), u32>,
    /// The endings of those nodes. Each is `forever`.
    phases: Vec<(u32, Phase)>,
}

/// One thread's way to the automaton.
#[derive(Default)]
pub struct Languages {
    shared: Arc<Mutex<Automaton>>,
    /// The automaton's number for each of this thread's labels.
    labels: Vec<u32>,
    /// The union of two nodes, for each pair that it has been needed for.
    unions: FxHashMap<(u32, u32), u32>,
    recent: Recent<u32>,
    edges: Vec<Edge>,
}

impl Languages {
    pub fn new() -> Self {
        let languages = Self::default();
        languages.lock().nodes.intern(&[]);
        languages.lock().nodes.intern(&[Edge::Print { label: 0, to: NOTHING }]);
        languages.lock().names.labels.intern(&[]);
        languages
    }

    pub fn fork(&self) -> Self {
        Self { shared: self.shared.clone(), ..Self::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Automaton> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> usize {
        let shared = self.lock();
        // Making an outcome set of it takes as much again.
        2 * (shared.nodes.bytes() + shared.names.bytes()) + self.unions.capacity() * size_of::<[u32; 3]>()
    }

    /// The automaton's number for one of this thread's labels.
    #[inline]
    pub fn label(&mut self, label: u32, seen: &Seen) -> u32 {
        while self.labels.len() <= label as usize {
            let number = self.lock().names.labels.intern(seen.labels.get(self.labels.len() as u32));
            self.labels.push(number);
        }
        self.labels[label as usize]
    }

    pub fn ending(&self, ending: &Ending) -> u32 {
        let mut shared = self.lock();
        let ending = shared.names.ending(ending);
        shared.nodes.intern(&[Edge::End(ending)])
    }

    /// The node of each state of a trap, whose ending tells what is printed from there on. Its edges come in order.
    pub fn trap(&self, states: usize, edges: impl Iterator<Item = (usize, u32, usize)>) -> Vec<u32> {
        let Automaton { nodes, names, repetitions, traps, phases } = &mut *self.lock();
        let edges: Vec<_> = edges.map(|(from, label, to)| (from, names.label(label), to)).collect();
        let (texts, starts) = repetition::of_trap(states, &edges);
        let texts = repetitions.get(&texts[..]).cloned().unwrap_or_else(|| texts.into());
        repetitions.insert(texts.clone());
        let node = |start| {
            *traps.entry((texts.as_ptr().addr(), start)).or_insert_with(|| {
                let ending = names.endings.len() as u32;
                names.endings.push(Ending::Forever);
                phases.push((ending, (texts.clone(), start)));
                nodes.intern(&[Edge::End(ending)])
            })
        };
        starts.into_iter().map(node).collect()
    }

    /// The node with these edges, each a label and a finished node.
    #[inline]
    pub fn node(&mut self, edges: impl Iterator<Item = (u32, u32)> + Clone) -> u32 {
        if edges.clone().any(|(label, _)| label != 0) {
            return self.make(edges);
        }
        // Equal nodes are looked up as any others are, since to test for them would be a branch that cannot be foreseen.
        let union = |a, b| self.recent.get((a, b)).copied().unwrap_or_else(|| self.union(a, b));
        edges.map(|(_, to)| to).reduce(union).unwrap_or(NOTHING)
    }

    #[inline(never)]
    fn union(&mut self, a: u32, b: u32) -> u32 {
        let pair = (a.min(b), a.max(b));
        let node = (a == b).then_some(a).or_else(|| self.unions.get(&pair).copied()).unwrap_or_else(|| {
            let node = self.make([(0, a), (0, b)].into_iter());
            *self.unions.entry(pair).or_insert(node)
        });
        self.recent.put((a, b), node, self.unions.len());
        node
    }

    fn make(&mut self, edges: impl Iterator<Item = (u32, u32)>) -> u32 {
        let nodes = &mut self.shared.lock().unwrap_or_else(PoisonError::into_inner).nodes;
        self.edges.clear();
        for (label, to) in edges.filter(|&(_, to)| to != NOTHING) {
            if label == 0 && nodes.get(to).len() <= MOST_COPIED {
                self.edges.extend_from_slice(nodes.get(to));
            } else {
                self.edges.push(Edge::Print { label, to });
            }
        }
        self.edges.sort_unstable();
        self.edges.dedup();
        nodes.intern(&self.edges)
    }

    /// Adds the nodes of a loop. `nodes` gets the number that the first will have, which this gives too.
    pub fn looping<I: Iterator<Item = Vec<Edge>>>(&self, nodes: impl FnOnce(u32) -> I) -> u32 {
        let mut shared = self.lock();
        let first = shared.nodes.len() as u32;
        nodes(first).for_each(|edges| _ = shared.nodes.append(&edges));
        first
    }

    pub fn into_graph(self, start: u32) -> (Graph, Vec<(u32, Phase)>) {
        let Automaton { nodes, names, phases, .. } = std::mem::take(&mut *self.lock());
        let labels = (0..names.labels.len() as u32).map(|label| names.label(label).into()).collect();
        let bounds = nodes.bounds.iter().map(|&bound| bound as u32).collect();
        (Graph { start, bounds, edges: nodes.items, labels, endings: names.endings }, phases)
    }
}
