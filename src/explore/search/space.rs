//! The state graph, worked out as it is asked for. Most of its edges come from plans that are already made.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::planner::{KEPT, Origin, Plan, Planner};
use super::{Key, Reductions};
use crate::explore::Stop;
use crate::tower::{Move, State, System};

/// An edge of the state graph.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// What it prints. Label 0 is nothing.
    pub label: u32,
    /// The next state, or the number of the ending.
    pub to: Result<Key, u32>,
    /// How many steps of the machine it stands for. A move to starvation is none.
    pub steps: u32,
}

/// How many of a state's transitions are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    /// All.
    All,
    /// Enough to reach every outcome.
    Enough,
    /// The same, and each may go on past a state whose one way on prints nothing. Their `steps` then mean nothing.
    Skipping,
}

/// What has been worked out about a world.
#[derive(Clone, Default)]
struct World {
    /// Its moves, in [`Space::moves`].
    moves: Option<Range<u32>>,
    /// The place of a move that ends a task, and that no other need be tried along with.
    forced: Option<Option<u32>>,
}

pub struct Space<'s> {
    pub planner: Planner<'s>,
    pub has_pruned: bool,
    worlds: Vec<World>,
    moves: Vec<Move>,
    /// By the move's place in `moves`, and the local of its thread.
    plans: FxHashMap<u64, Plan>,
    scratch: Option<Box<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    locals: Vec<u32>,
    next: Vec<u32>,
    spare: Vec<u32>,
    plans: Vec<Plan>,
}

impl<'s> Space<'s> {
    pub fn new(system: &'s System, reductions: Reductions, starvation: bool) -> Self {
        Self::of(Planner::new(system, reductions, starvation))
    }

    pub fn of(planner: Planner<'s>) -> Self {
        Self { planner, has_pruned: false, worlds: vec![], moves: vec![], plans: FxHashMap::default(), scratch: None }
    }

    pub fn bytes(&self) -> usize {
        self.planner.numbering.bytes() + self.own_bytes()
    }

    pub fn own_bytes(&self) -> usize {
        let plans = self.plans.capacity() * size_of::<(u64, Plan)>();
        self.planner.bytes() + size_of_val(&self.worlds[..]) + size_of_val(&self.moves[..]) + plans
    }

    /// The key of a state, or the number of its ending.
    pub fn key(&mut self, state: &State) -> Result<Key, u32> {
        let (start, mut locals) = (self.planner.sources.len(), Vec::new());
        let world = self.planner.intern(state, |_| false)?;
        self.arrange(world, start as u32, &[], &mut locals);
        self.planner.sources.truncate(start);
        Ok(self.planner.numbering.key(world, &locals))
    }

    #[inline]
    fn open(&self, key: Key, locals: &mut Vec<u32>) -> u32 {
        self.planner.numbering.open(key, |world| self.planner.shapes[world as usize].threads as usize, locals)
    }

    /// Works out a state's locals from their sources, with those of interchangeable threads in order.
    #[inline]
    fn arrange(&self, world: u32, sources: u32, old: &[u32], locals: &mut Vec<u32>) {
        let shape = &self.planner.shapes[world as usize];
        let sources = &self.planner.sources[sources as usize..][..shape.threads as usize];
        locals.clear();
        locals.extend(
            sources.iter().map(|&source| if source & KEPT == 0 { source } else { old[(source ^ KEPT) as usize] }),
        );
        let mut twins = shape.twins;
        while twins != 0 {
            let mut slot = twins.trailing_zeros() as usize;
            while shape.twins >> slot & 1 == 1 && locals[slot - 1] > locals[slot] {
                locals.swap(slot - 1, slot);
                slot -= 1;
            }
            twins &= twins - 1;
        }
    }

    /// Whether busy workers are starving the rest in a state.
    pub fn is_starving(&self, key: Key) -> bool {
        let mut locals = Vec::new();
        self.planner.starvation && self.planner.unpack(self.open(key, &mut locals), &locals).state.starving
    }

    /// Adds a state's transitions, and says whether any were left out.
    pub fn expand(&mut self, key: Key, breadth: Breadth, transitions: &mut Vec<Transition>) -> Result<bool, Stop> {
        let mut scratch = self.scratch.take().unwrap_or_default();
        let Scratch { locals, next, spare, plans } = &mut *scratch;
        let (world, mut origin) = (self.open(key, locals), None);
        let moves = self.moves_of(world, locals, &mut origin);
        plans.clear();
        for place in moves.clone() {
            plans.push(self.plan(world, locals, place, &mut origin)?);
        }
        let prunes = breadth != Breadth::All && self.planner.reductions.partial_order;
        let enough = if prunes { smallest_closed_set(plans) } else { None };
        let wanted = |index: usize| enough.is_none_or(|set| set >> index & 1 == 1);
        self.has_pruned |= enough.is_some();
        let twins = self.planner.shapes[world as usize].twins;
        for (index, &Plan { mut to, label, steps, sources, .. }) in plans.iter().enumerate() {
            // A twin in the same position as the one before it leads to the same state.
            let repeats = matches!(self.moves[moves.start as usize + index], Move::Run(slot @ 1..64, 0)
                if twins >> slot & 1 == 1 && locals[slot as usize] == locals[slot as usize - 1] && wanted(index - 1));
            if !wanted(index) || repeats {
                continue;
            }
            if let Ok(world) = &mut to {
                self.arrange(*world, sources, locals, next);
                while prunes && breadth == Breadth::Skipping && self.planner.shapes[*world as usize].silent != 0 {
                    let Some((after, sources)) = self.forced(*world, next)? else { break };
                    self.arrange(after, sources, next, spare);
                    std::mem::swap(next, spare);
                    *world = after;
                }
            }
            transitions.push(Transition { label, to: to.map(|world| self.planner.numbering.key(world, next)), steps });
        }
        self.scratch = Some(scratch);
        Ok(enough.is_some())
    }

    #[inline]
    fn moves_of(&mut self, world: u32, locals: &[u32], origin: &mut Option<Box<Origin>>) -> Range<u32> {
        match self.worlds.get(world as usize) {
            Some(World { moves: Some(moves), .. }) => moves.clone(),
            _ => self.list_moves(world, &origin.insert(Box::new(self.planner.unpack(world, locals))).state),
        }
    }

    #[cold]
    fn list_moves(&mut self, world: u32, state: &State) -> Range<u32> {
        let (system, start) = (self.planner.system, self.moves.len() as u32);
        self.moves.extend(system.moves(state));
        // With only one move, there is nothing to starve.
        if self.planner.starvation && self.moves.len() > start as usize + 1 && system.may_starve(state) {
            self.moves.push(Move::Starve);
        }
        self.worlds.resize(self.planner.shapes.len(), World::default());
        self.worlds[world as usize].moves.insert(start..self.moves.len() as u32).clone()
    }

    #[inline]
    fn plan(&mut self, world: u32, locals: &[u32], place: u32, origin: &mut Option<Box<Origin>>) -> Result<Plan, Stop> {
        let local = if let Move::Run(slot, _) = self.moves[place as usize] { locals[slot as usize] } else { 0 };
        let name = u64::from(place) << 32 | u64::from(local);
        match self.plans.get(&name) {
            Some(&plan) => Ok(plan),
            None => self.make_plan(world, locals, name, origin),
        }
    }

    #[cold]
    fn make_plan(
        &mut self,
        world: u32,
        locals: &[u32],
        name: u64,
        origin: &mut Option<Box<Origin>>,
    ) -> Result<Plan, Stop> {
        let moves = self.moves_of(world, locals, origin);
        let origin = origin.get_or_insert_with(|| Box::new(self.planner.unpack(world, locals)));
        let (all, choice) = (&self.moves[moves.start as usize..moves.end as usize], self.moves[(name >> 32) as usize]);
        let plan = self.planner.plan(origin, all, choice)?;
        // With no second thread, a plan is for one state, which is expanded once.
        if locals.len() > 1 {
            self.plans.insert(name, plan);
        }
        Ok(plan)
    }

    /// The world and the sources of the only state that need follow this one, if a task's quiet end leads to it.
    #[inline]
    fn forced(&mut self, world: u32, locals: &[u32]) -> Result<Option<(u32, u32)>, Stop> {
        let mut origin = None;
        let known = self.worlds.get(world as usize).and_then(|world| world.forced);
        let Some(place) = known.map_or_else(|| self.find_forced(world, locals, &mut origin), Ok)? else {
            return Ok(None);
        };
        self.has_pruned = true;
        let plan = self.plan(world, locals, place, &mut origin)?;
        Ok(plan.to.ok().map(|to| (to, plan.sources)))
    }

    /// What the end of a task touches depends on the world alone, so any one of its states tells.
    #[cold]
    fn find_forced(
        &mut self,
        world: u32,
        locals: &[u32],
        origin: &mut Option<Box<Origin>>,
    ) -> Result<Option<u32>, Stop> {
        let (silent, mut forced) = (self.planner.shapes[world as usize].silent, None);
        let moves = if locals.len() > 1 { self.moves_of(world, locals, origin) } else { return Ok(None) };
        for (index, place) in moves.enumerate().take(64) {
            if matches!(self.moves[place as usize], Move::Run(slot @ ..64, _) if silent >> slot & 1 == 1)
                && self.plan(world, locals, place, origin)?.along_with & !(1 << index) == 0
            {
                forced = Some(place);
                break;
            }
        }
        Ok(*self.worlds[world as usize].forced.insert(forced))
    }
}

/// The fewest moves such that all which must be tried along with them are among them, if that is fewer than all.
#[inline]
fn smallest_closed_set(plans: &[Plan]) -> Option<u64> {
    let all = u64::MAX.checked_shr(64u32.checked_sub(plans.len() as u32)?)?;
    let (mut best, mut fewest) = (all, plans.len() as u32);
    for (seed, plan) in plans.iter().enumerate() {
        let (mut set, mut done) = (1 << seed | plan.along_with & all, 1u64 << seed);
        // A set that takes in all of the best so far is no better.
        while set != done && set & best != best {
            let next = (set & !done).trailing_zeros();
            done |= 1 << next;
            set |= plans[next as usize].along_with & all;
        }
        if set & best != best && set.count_ones() < fewest {
            (best, fewest) = (set, set.count_ones());
        }
    }
    (best != all).then_some(best)
}
