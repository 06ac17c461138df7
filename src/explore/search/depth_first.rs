//! Visits every state, depth first, and works out each one's future as it leaves it.
//!
//! States that can reach one another are left together, by Tarjan's algorithm. If they can reach nothing else, they are
//! a trap, and the run goes on for ever.

use rustc_hash::FxHashSet;

use super::languages::{DEAD_END, Languages, NOTHING};
use super::table::Table;
use super::{Breadth, Key, Space, Transition};
use crate::explore::{Budget, Edge, Stop};
use crate::tower::{Ending, Lapse};

/// In the table and in links, marks a place in [`Walk::open`], as opposed to the node of a finished state.
const OPEN: u32 = 1 << 31;
/// The label of a move to starvation, which is no way out of a trap.
const STARVE: u32 = u32::MAX;

/// One thread's walk through the states.
pub struct Walk<'s> {
    pub space: Space<'s>,
    pub languages: Languages,
    /// Once this is set, the walk can only wind up.
    pub stop: Option<Stop>,
    pub has_loop: bool,
    pub has_printing_trap: bool,
    has_deadlock: bool,
    /// Whether traps that repeat different things get different nodes.
    pub tells_traps_apart: bool,
    /// How many entries it has added to the table, and not yet reported.
    pub added: usize,
    helper: Option<Helper>,
    /// The states that are not finished, oldest first, each with where its links start.
    open: Vec<(Key, usize)>,
    /// The way from the start to the present state.
    path: Vec<Visit>,
    /// The transitions of the states on the path that have yet to be followed.
    pending: Vec<Transition>,
    /// The transitions of open states that have been followed.
    links: Vec<Link>,
}

/// A walk that helps another takes its own way through the same states, and enters only finished ones in the table.
/// It leaves loops to the other, and gives up when it meets one.
struct Helper {
    number: usize,
    path: FxHashSet<Key>,
}

struct Visit {
    place: u32,
    /// The oldest open state that it is known to reach.
    reaches: u32,
    /// Where its transitions start in [`Walk::pending`].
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

impl<'s> Walk<'s> {
    pub fn new(space: Space<'s>, languages: Languages) -> Self {
        let (stop, has_loop, has_printing_trap, added, helper, open, path, pending, links) = Default::default();
        Self {
            space,
            languages,
            stop,
            has_loop,
            has_printing_trap,
            has_deadlock: false,
            tells_traps_apart: false,
            added,
            helper,
            open,
            path,
            pending,
            links,
        }
    }

    pub fn helper(&self, number: usize) -> Self {
        let fresh = Self::new(Space::of(self.space.planner.fork()), self.languages.fork());
        Self { helper: Some(Helper { number, path: FxHashSet::default() }), ..fresh }
    }

    pub fn begin(&mut self, start: Result<Key, u32>, table: &Table) {
        self.follow(Transition { label: 0, to: start, steps: 1 }, table);
    }

    /// Goes on for a while, and adds no more than `room` entries. Gives the start's node if that is then finished.
    pub fn go_on(&mut self, table: &Table, room: usize) -> Option<u32> {
        let enough_work = self.space.planner.seen.work + 4 * room;
        while let Some(visit) = self.path.last() {
            if self.added >= room || self.space.planner.seen.work > enough_work || self.has_given_up() {
                return None;
            }
            match if self.pending.len() > visit.pending { self.pending.pop() } else { None } {
                Some(transition) => self.follow(transition, table),
                None => self.leave(Some(table)),
            }
        }
        self.links.last().map(|link| link.to)
    }

    /// Leaves every open state with what is known of it, and gives the start's node, unless there is no time for that.
    pub fn wind_up(&mut self, budget: &Budget) -> u32 {
        while let Some(visit) = self.path.last() {
            if self.path.len().is_multiple_of(1024) && budget.in_time().is_err() {
                return NOTHING;
            }
            // A way out that was not followed is still a way out.
            if self.pending.len() > visit.pending {
                self.pending.truncate(visit.pending);
                self.link(0, NOTHING);
            }
            self.leave(None);
        }
        self.links.last().map_or(NOTHING, |link| link.to)
    }

    #[inline]
    pub fn has_given_up(&self) -> bool {
        self.stop.is_some() || self.helper.is_some() && self.has_loop || self.has_assumed_too_much()
    }

    /// Whether it has to start again, with fewer reductions.
    #[inline]
    pub fn has_assumed_too_much(&self) -> bool {
        self.has_lost_trust() || self.space.planner.reductions.unordered && self.space.planner.seen.reads_order
    }

    #[inline]
    pub fn has_lost_trust(&self) -> bool {
        self.space.planner.reductions.trust && (self.space.planner.seen.meddled || self.has_loop)
    }

    /// Whether it has met a deadlock, a fault or a failed assertion.
    pub fn has_failed(&self) -> bool {
        let seen = &self.space.planner.seen;
        self.has_deadlock
            || seen.endings.iter().any(|ending| matches!(ending, Ending::Fault(_)))
            || seen.notes.iter().any(|note| note.lapse == Lapse::FailedAssertion)
    }

    /// The memory that it does not share.
    pub fn bytes(&self) -> usize {
        let stacks = size_of_val(&self.open[..]) + size_of_val(&self.path[..]) + size_of_val(&self.pending[..]);
        self.space.own_bytes() + stacks + size_of_val(&self.links[..])
    }

    #[inline]
    fn link(&mut self, label: u32, to: u32) {
        let from = self.path.last_mut().map_or(0, |visit| {
            visit.reaches = visit.reaches.min(if to & OPEN == 0 { u32::MAX } else { to ^ OPEN });
            visit.place
        });
        self.links.push(Link { from, label, to });
    }

    #[inline(always)]
    fn follow(&mut self, transition: Transition, table: &Table) {
        let seen = &self.space.planner.seen;
        let printed = if transition.label == 0 { 0 } else { self.languages.label(transition.label, seen) };
        let (label, place) = (if transition.steps == 0 { STARVE } else { printed }, self.open.len() as u32);
        let key = match transition.to {
            Ok(key) => key,
            Err(ending) => return self.link(label, self.languages.ending(&seen.endings[ending as usize])),
        };
        let claims = self.helper.is_none();
        match (table.get(key, claims.then_some(place | OPEN)), &mut self.helper) {
            (Some((_, known)), helper) if helper.is_none() || known & OPEN == 0 => return self.link(label, known),
            (_, Some(helper)) => self.has_loop |= !helper.path.insert(key),
            (_, None) => self.added += 1,
        }
        self.enter(key, label, table);
    }

    fn enter(&mut self, key: Key, label: u32, table: &Table) {
        let (place, pending) = (self.open.len() as u32, self.pending.len());
        self.open.push((key, self.links.len()));
        self.path.push(Visit { place, reaches: u32::MAX, pending, label });
        let expanded = self.space.expand(key, Breadth::Skipping, |transition| {
            transition.to.into_iter().for_each(|key| table.prefetch(key));
            self.pending.push(transition);
        });
        if let Err(stop) = expanded {
            self.stop = Some(stop);
            self.link(0, NOTHING);
        } else if self.pending.len() == pending {
            let is_starving = self.space.is_starving(key);
            self.has_deadlock |= !is_starving;
            self.link(0, if is_starving { DEAD_END } else { self.languages.ending(&Ending::Deadlock) });
        } else {
            // They are taken from the end, and the first has had longest to arrive from memory.
            let fresh = &mut self.pending[pending..];
            match &self.helper {
                None => fresh.reverse(),
                Some(helper) => fresh.rotate_left((helper.number - 1) % fresh.len()),
            }
        }
    }

    #[inline(always)]
    fn leave(&mut self, table: Option<&Table>) {
        let Some(Visit { place, reaches, label, .. }) = self.path.pop() else { return };
        if reaches < place {
            if let Some(parent) = self.path.last_mut() {
                parent.reaches = parent.reaches.min(reaches);
            }
            return self.link(label, place | OPEN);
        }
        let (key, links) = self.open[place as usize];
        let node = if reaches == place {
            self.leave_loop(place, table)
        } else {
            let node = self.union(links);
            self.added += usize::from(table.is_some_and(|table| table.set(key, node)));
            node
        };
        if let Some(helper) = &mut self.helper {
            helper.path.remove(&key);
        }
        self.open.truncate(place as usize);
        self.links.truncate(links);
        self.link(label, node);
    }

    /// The node for all the links from here on that lead to finished states.
    #[inline]
    fn union(&mut self, links: usize) -> u32 {
        self.languages
            .node(self.links[links..].iter().filter(|link| link.to & OPEN == 0).map(|link| (link.printed(), link.to)))
    }

    /// Finishes the open states from this place on, which can all reach one another. Gives the node of the first.
    fn leave_loop(&mut self, place: u32, table: Option<&Table>) -> u32 {
        self.has_loop = true;
        let start = self.open[place as usize].1;
        let links = &mut self.links[start..];
        let prints = links.iter().any(|link| link.to & OPEN != 0 && link.label != 0);
        let (is_trap, states) =
            (links.iter().all(|link| link.to & OPEN != 0 || link.label == STARVE), self.open.len() - place as usize);
        self.has_printing_trap |= is_trap && prints;
        let nodes = if is_trap && self.tells_traps_apart {
            links.sort_by_key(|link| link.from);
            let inner = links.iter().filter(|link| link.to & OPEN != 0);
            let edge = |link: &Link| ((link.from - place) as usize, link.label, ((link.to ^ OPEN) - place) as usize);
            self.languages.trap(states, inner.map(edge))
        } else if is_trap {
            vec![self.languages.ending(&Ending::Forever); states]
        } else if prints {
            links.sort_by_key(|link| link.from);
            let nodes = |first: u32| {
                let node = move |to: u32| if to & OPEN == 0 { to } else { first + ((to ^ OPEN) - place) };
                let edge = move |link: &Link| Edge::Print { label: link.printed(), to: node(link.to) };
                links.chunk_by(|a, b| a.from == b.from).map(move |own| own.iter().map(edge).collect())
            };
            (self.languages.looping(nodes)..).take(states).collect()
        } else {
            vec![self.union(start); states]
        };
        if let Some(table) = table {
            self.open[place as usize..].iter().zip(&nodes).for_each(|(&(key, _), &node)| _ = table.set(key, node));
        }
        nodes[0]
    }
}

impl Link {
    fn printed(self) -> u32 {
        if self.label == STARVE { 0 } else { self.label }
    }
}
