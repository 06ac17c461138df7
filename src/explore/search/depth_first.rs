//! Visits every state, depth first, and works out each one's future as it leaves it.
//!
//! States that can reach one another are left together, by Tarjan's algorithm. If they can reach nothing else, they are
//! a trap, and the run goes on for ever.

use super::languages::Languages;
use super::table::Table;
use super::{Key, Space, Transition};
use crate::explore::{Budget, Edge, Graph, Outcome, Progress, Stop};
use crate::tower::{Ending, State};

/// In the table and in links, marks a place in [`Search::open`], as opposed to the node of a finished state.
const OPEN: u32 = 1 << 31;
/// The label of a move to starvation, which is no way out of a trap.
const STARVE: u32 = u32::MAX;
/// How much work is done between two looks at the budget.
const WORK_BETWEEN_CHECKS: usize = 8192;

pub struct Search<'s> {
    pub space: Space<'s>,
    pub stop: Option<Stop>,
    pub has_loop: bool,
    pub has_printing_trap: bool,
    start: u32,
    table: Table,
    languages: Languages,
    /// The states that are not finished, oldest first, each with where its links start.
    open: Vec<(Key, usize)>,
    /// The way from the start to the present state.
    path: Vec<Visit>,
    /// The transitions of the states on the path that have yet to be followed.
    pending: Vec<Transition>,
    /// The transitions of open states that have been followed.
    links: Vec<Link>,
    edges: Vec<Edge>,
}

struct Visit {
    place: u32,
    /// The oldest open state that it is known to reach.
    reaches: u32,
    /// Where its transitions start in [`Search::pending`].
    pending: usize,
    /// The label of the transition that led to it.
    label: u32,
}

#[derive(Clone, Copy)]
struct Link {
    from: u32,
    label: u32,
    to: u32,
}

impl<'s> Search<'s> {
    pub fn run(space: Space<'s>, start: &State, budget: &Budget) -> Self {
        let (table, open, path, pending, links, edges) = Default::default();
        let (languages, stop, has_loop, has_printing_trap) = (Languages::new(), None, false, false);
        let mut search = Self {
            space,
            stop,
            has_loop,
            has_printing_trap,
            start: 0,
            table,
            languages,
            open,
            path,
            pending,
            links,
            edges,
        };
        let first = search.space.key(&State { output: String::new(), ..start.clone() });
        search.follow(Transition { label: 0, to: first, steps: 1 });
        let mut next_check = 0;
        while let Some(visit) = search.path.last() {
            let next = if search.pending.len() > visit.pending { search.pending.pop() } else { None };
            match next {
                Some(transition) => search.follow(transition),
                None => search.leave(),
            }
            if search.space.work + search.table.len() >= next_check && search.stop.is_none() {
                next_check = search.space.work + search.table.len() + WORK_BETWEEN_CHECKS;
                search.stop = budget.check(Progress { states: search.states(), memory: search.bytes() }).err();
            }
        }
        search.start = search.links.pop().map_or(Languages::NOTHING, |link| link.to);
        search
    }

    pub fn states(&self) -> usize {
        self.table.len()
    }

    fn bytes(&self) -> usize {
        let stacks = size_of_val(&self.open[..]) + size_of_val(&self.path[..]) + size_of_val(&self.pending[..]);
        self.space.bytes() + self.table.bytes() + self.languages.bytes() + stacks + size_of_val(&self.links[..])
    }

    /// Whether the search met this state, and found that it prints no more before it is in a trap.
    pub fn is_trapped(&mut self, key: Key) -> bool {
        self.table.get(key) == Some(self.ending(&Ending::Forever))
    }

    /// Adds an outcome that was found in some other way.
    pub fn add(&mut self, outcome: &Outcome) {
        let (label, to) = (self.space.labels.intern(outcome.output.as_bytes()), self.ending(&outcome.ending));
        self.start = self.languages.looping(&[Edge::Print { label, to }, Edge::Print { label: 0, to: self.start }]);
    }

    pub fn into_graph(self) -> Graph {
        let labels = (0..self.space.labels.len() as u32).map(|label| self.space.label(label).into()).collect();
        self.languages.into_graph(self.start, labels, self.space.endings)
    }

    fn ending(&mut self, ending: &Ending) -> u32 {
        self.languages.ending(self.space.ending(ending))
    }

    #[inline]
    fn link(&mut self, label: u32, to: u32) {
        let from = self.path.last_mut().map_or(0, |visit| {
            visit.reaches = visit.reaches.min(if to & OPEN == 0 { u32::MAX } else { to ^ OPEN });
            visit.place
        });
        self.links.push(Link { from, label, to });
    }

    #[inline]
    fn follow(&mut self, transition: Transition) {
        let label = if transition.steps == 0 { STARVE } else { transition.label };
        let key = match transition.to {
            Ok(key) => key,
            Err(ending) => {
                let node = self.languages.ending(ending);
                return self.link(label, node);
            }
        };
        if self.stop.is_some() {
            // A way out that was not followed is still a way out.
            return self.link(transition.label, self.table.get(key).unwrap_or(Languages::NOTHING));
        }
        let place = self.open.len() as u32;
        if let (&mut known, true) = self.table.get_or_insert(key, place | OPEN) {
            return self.link(label, known);
        }
        let pending = self.pending.len();
        self.open.push((key, self.links.len()));
        self.path.push(Visit { place, reaches: u32::MAX, pending, label });
        if let Err(stop) = self.space.expand(key, true, &mut self.pending) {
            self.stop = Some(stop);
            self.link(0, Languages::NOTHING);
        } else if self.pending.len() == pending {
            let node = if self.space.is_starving(key) { Languages::NOTHING } else { self.ending(&Ending::Deadlock) };
            self.link(0, node);
        }
        let keys = self.pending[pending..].iter().filter_map(|transition| transition.to.ok());
        std::hint::black_box(keys.fold(0, |sum, key| sum ^ self.table.warm(key)));
    }

    #[inline]
    fn leave(&mut self) {
        let Some(Visit { place, reaches, label, .. }) = self.path.pop() else { return };
        if reaches < place {
            if let Some(parent) = self.path.last_mut() {
                parent.reaches = parent.reaches.min(reaches);
            }
            return self.link(label, place | OPEN);
        }
        let (key, links) = self.open[place as usize];
        let node = if reaches == place {
            self.leave_loop(place)
        } else {
            let node = self.union(links);
            *self.table.get_or_insert(key, node).0 = node;
            node
        };
        self.open.truncate(place as usize);
        self.links.truncate(links);
        self.link(label, node);
    }

    /// The node for all the links from here on that lead to finished states.
    #[inline]
    fn union(&mut self, links: usize) -> u32 {
        self.edges.clear();
        self.edges.extend(self.links[links..].iter().filter(|link| link.to & OPEN == 0).map(|link| link.edge(link.to)));
        self.languages.node(&mut self.edges)
    }

    /// Finishes the open states from this place on, which can all reach one another. Gives the node of the first.
    fn leave_loop(&mut self, place: u32) -> u32 {
        self.has_loop = true;
        let start = self.open[place as usize].1;
        let links = &mut self.links[start..];
        let prints = links.iter().any(|link| link.to & OPEN != 0 && link.label != 0);
        let shared = if links.iter().all(|link| link.to & OPEN != 0 || link.label == STARVE) {
            self.has_printing_trap |= prints;
            Some(self.ending(&Ending::Forever))
        } else if prints {
            links.sort_by_key(|link| link.from);
            None
        } else {
            Some(self.union(start))
        };
        let first = shared.unwrap_or(self.languages.next());
        for own in self.links[start..].chunk_by(|a, b| a.from == b.from).filter(|_| shared.is_none()) {
            let node = |to: u32| if to & OPEN == 0 { to } else { first + ((to ^ OPEN) - place) };
            self.languages.looping(&own.iter().map(|link| link.edge(node(link.to))).collect::<Vec<_>>());
        }
        for (offset, &(key, _)) in self.open[place as usize..].iter().enumerate() {
            *self.table.get_or_insert(key, 0).0 = shared.unwrap_or(first + offset as u32);
        }
        first
    }
}

impl Link {
    fn edge(self, to: u32) -> Edge {
        Edge::Print { label: if self.label == STARVE { 0 } else { self.label }, to }
    }
}
