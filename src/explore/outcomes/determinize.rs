//! The subset construction, on edges that carry whole strings.
//!
//! Paths that begin with the same character share an edge for as long as their texts agree, so a long print
//! costs one edge, not one for each character.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::meter::Meter;
use super::outcome::ending_order;
use crate::explore::{Budget, Edge, Graph, Stop};

const NONE: u32 = u32::MAX;
/// The most edges that are kept when the budget runs out, since there is little time left to work on them.
const MOST_EDGES_KEPT: u32 = 1 << 17;

/// A place in the source graph: `label` from byte `offset` on is still to be printed, and then comes `node`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    node: u32,
    label: u32,
    offset: usize,
}

impl Place {
    fn at(node: u32) -> Self {
        Self { node, label: 0, offset: 0 }
    }

    fn text(self, graph: &Graph) -> &str {
        &graph.labels[self.label as usize][self.offset..]
    }
}

/// Numbers sets of places, and remembers those that have yet to be expanded.
struct Subsets {
    places: Vec<Place>,
    bounds: Vec<usize>,
    /// The number of the set that holds just this node. Most sets are such, and need no hashing.
    lone: Vec<u32>,
    table: HashTable<u32>,
    /// Each with the length of an output that leads to it.
    pending: Vec<(u32, usize)>,
}

impl Subsets {
    fn get(&self, subset: u32) -> &[Place] {
        members(&self.places, &self.bounds, subset)
    }

    fn number(&mut self, subset: &[Place], printed: usize) -> u32 {
        let fresh = self.bounds.len() as u32 - 1;
        let number = if let [Place { node, label: 0, .. }] = *subset {
            let slot = &mut self.lone[node as usize];
            *slot = fresh.min(*slot);
            *slot
        } else {
            let known = |&number: &u32| members(&self.places, &self.bounds, number);
            let rehash = |number: &u32| FxBuildHasher.hash_one(known(number));
            *self.table.entry(FxBuildHasher.hash_one(subset), |n| known(n) == subset, rehash).or_insert(fresh).get()
        };
        if number == fresh {
            self.places.extend_from_slice(subset);
            self.bounds.push(self.places.len());
            self.pending.push((fresh, printed));
        }
        number
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + 16 * self.bounds.len() + 8 * self.lone.len() + 5 * self.table.capacity()
    }
}

fn members<'a>(places: &'a [Place], bounds: &[usize], subset: u32) -> &'a [Place] {
    &places[bounds[subset as usize]..bounds[subset as usize + 1]]
}

/// What can happen next from a set of places, once silent edges are followed.
struct Moves {
    prints: Vec<(char, Place)>,
    endings: Vec<u32>,
    stack: Vec<Place>,
    /// The last subset that reached each node.
    visitor: Vec<u32>,
}

impl Moves {
    /// Finds the moves of a subset, in order, and gives the number of edges followed.
    fn gather(&mut self, graph: &Graph, subset: u32, places: &[Place]) -> usize {
        self.prints.clear();
        self.endings.clear();
        self.stack.extend_from_slice(places);
        let mut work = 0;
        while let Some(place) = self.stack.pop() {
            if let Some(first) = place.text(graph).chars().next() {
                self.prints.push((first, place));
            } else if std::mem::replace(&mut self.visitor[place.node as usize], subset) != subset {
                work += graph.edges(place.node).len();
                for edge in graph.edges(place.node).iter().rev() {
                    match *edge {
                        Edge::Print { label, to } => self.stack.push(Place { node: to, label, offset: 0 }),
                        Edge::End(ending) => self.endings.push(ending),
                    }
                }
            }
        }
        self.prints.sort_unstable_by_key(|&(first, _)| first);
        self.endings.sort_unstable();
        self.endings.dedup();
        work + places.len()
    }
}

/// A deterministic graph for the same paths, starting at node 0, in which some nodes may lead to no ending.
///
/// `select` gets the sorted indices of the endings that one output can have, and removes any that are unwanted.
pub(super) fn determinize(graph: &Graph, budget: &Budget, select: impl Fn(&mut Vec<u32>)) -> (Graph, Option<Stop>) {
    let nodes = graph.bounds.len() - 1;
    let (lone, visitor) = (vec![NONE; nodes], vec![NONE; nodes]);
    let mut subsets = Subsets { places: vec![], bounds: vec![0], lone, table: HashTable::new(), pending: vec![] };
    let mut moves = Moves { prints: vec![], endings: vec![], stack: vec![], visitor };
    let mut built =
        Graph { bounds: vec![0], labels: vec![String::new()], endings: graph.endings.clone(), ..Graph::default() };
    let (mut pieces, mut piece_bytes) = (FxHashMap::default(), 0);
    let (mut expanded, mut targets, mut stop) = (Vec::new(), Vec::new(), None);
    let mut meter = Meter::new(budget, graph);

    subsets.number(&[Place::at(graph.start)], 0);
    // Depth first, so that whole outcomes are there if the budget runs out.
    while let Some((subset, printed)) = subsets.pending.pop() {
        // A few labels can spell an output that nobody could hold.
        if printed > budget.room() {
            stop = Some(Stop::Memory);
            continue;
        }
        let mut work = moves.gather(graph, subset, subsets.get(subset));

        select(&mut moves.endings);
        let ending = |index: u32| &graph.endings[index as usize];
        moves.endings.sort_by_key(|&index| ending(index));
        moves.endings.dedup_by(|a, b| ending_order(ending(*a), ending(*b)).is_eq());
        built.edges.extend(moves.endings.iter().map(|&index| Edge::End(index)));

        for group in moves.prints.chunk_by(|a, b| a.0 == b.0) {
            let first = group[0].1;
            let shared = group[1..].iter().fold(first.text(graph), |text, (_, p)| common_prefix(text, p.text(graph)));
            work += group.len() * (shared.len() / 64);
            targets.clear();
            targets.extend(group.iter().map(|&(_, place)| match place.text(graph).len() - shared.len() {
                0 => Place::at(place.node),
                _ => Place { offset: place.offset + shared.len(), ..place },
            }));
            targets.sort_unstable();
            targets.dedup();
            let label = *pieces.entry((first.label, first.offset, shared.len())).or_insert_with(|| {
                piece_bytes += shared.len() + 48;
                built.labels.push(shared.to_owned());
                built.labels.len() as u32 - 1
            });
            built.edges.push(Edge::Print { label, to: subsets.number(&targets, printed + shared.len()) });
        }
        built.bounds.push(built.edges.len() as u32);
        expanded.push(subset);

        if let Err(reason) = meter.spend(work, &built, subsets.bytes() + piece_bytes) {
            if !subsets.pending.is_empty() {
                stop = Some(reason);
                expanded.truncate(built.bounds[1..].partition_point(|&bound| bound <= MOST_EDGES_KEPT).max(1));
                built.bounds.truncate(expanded.len() + 1);
                built.edges.truncate(built.bounds[expanded.len()] as usize);
            }
            break;
        }
    }

    // Edges name subsets so far. Those that were never expanded all become one last node, a dead end.
    let mut node_of = vec![expanded.len() as u32; subsets.bounds.len()];
    for (node, subset) in expanded.into_iter().enumerate() {
        node_of[subset as usize] = node as u32;
    }
    for edge in &mut built.edges {
        if let Edge::Print { to, .. } = edge {
            *to = node_of[*to as usize];
        }
    }
    built.bounds.push(built.edges.len() as u32);
    (built, stop)
}

fn common_prefix<'a>(a: &'a str, b: &str) -> &'a str {
    if std::ptr::eq(a, b) {
        return a;
    }
    let mut length = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    while !a.is_char_boundary(length) {
        length -= 1;
    }
    &a[..length]
}
