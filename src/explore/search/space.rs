//! The state graph, worked out as it is asked for. Most of its edges come from plans that are already made.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::interner::Interner;
use super::planner::{KEPT, Origin, Plan, Planner, Target};
use super::recent::Recent;
use super::{Key, Reductions};
use crate::explore::{Budget, Stop};
use crate::tower::{Move, State, System};

/// After so many worlds in a row with no forced move, only one in so many is searched for one.
const PATIENCE: usize = 32;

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
    /// How many worlds in a row have had no forced move.
    fruitless: usize,
    worlds: Vec<World>,
    moves: Vec<Move>,
    /// Which plan a move has, by its place in `moves` and the local of its thread. Many moves have the same.
    plan_of: FxHashMap<(u32, u32), u32>,
    plans: Interner<Plan>,
    recent: Recent<Plan>,
    scratch: Option<Box<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    from: Place,
    to: Place,
    spare: Vec<u32>,
    plans: Vec<Plan>,
}

/// A state that has been opened, and unpacked too if the machine has been needed.
#[derive(Default)]
struct Place {
    world: u32,
    locals: Vec<u32>,
    origin: Option<Box<Origin>>,
}

impl Place {
    fn origin(&mut self, planner: &Planner) -> &mut Origin {
        self.origin.get_or_insert_with(|| Box::new(planner.unpack(self.world, &self.locals)))
    }
}

impl<'s> Space<'s> {
    pub fn new(system: &'s System, reductions: Reductions, starvation: bool) -> Self {
        Self::of(Planner::new(system, reductions, starvation))
    }

    /// The same, which runs the machine only as far as a budget allows.
    pub fn within(mut self, budget: &Budget) -> Self {
        self.planner.budget = budget.clone();
        self
    }

    pub fn of(planner: Planner<'s>) -> Self {
        let (has_pruned, fruitless, worlds, moves, plan_of, plans, recent, scratch) = Default::default();
        Self { planner, has_pruned, fruitless, worlds, moves, plan_of, plans, recent, scratch }
    }

    pub fn bytes(&self) -> usize {
        self.planner.numbering.bytes() + self.own_bytes()
    }

    pub fn own_bytes(&self) -> usize {
        let plans = self.plan_of.capacity() * size_of::<[u32; 3]>() + self.plans.bytes();
        self.planner.bytes() + size_of_val(&self.worlds[..]) + size_of_val(&self.moves[..]) + plans
    }

    /// The key of a state, or the number of its ending.
    pub fn key(&mut self, state: &State) -> Result<Key, u32> {
        let ((world, sources), mut locals) = (self.planner.intern(state, |_| false)?, Vec::new());
        self.arrange(world, sources, &[], &mut locals);
        Ok(self.planner.numbering.key(world, &locals))
    }

    #[inline(always)]
    fn open(&self, key: Key, locals: &mut Vec<u32>) -> u32 {
        self.planner.numbering.open(key, |world| self.planner.shapes[world as usize].threads as usize, locals)
    }

    /// Works out a state's locals from their sources, with those of interchangeable threads in order.
    #[inline(always)]
    fn arrange(&self, world: u32, sources: u32, old: &[u32], locals: &mut Vec<u32>) {
        let (sources, twins) = (self.planner.sources.get(sources), self.planner.shapes[world as usize].twins);
        locals.resize(sources.len(), 0);
        let locals = &mut locals[..];
        for (next, &source) in sources.iter().enumerate() {
            let (local, mut slot) = (old.get((source ^ KEPT) as usize).copied().unwrap_or(source), next);
            while (1..64).contains(&slot) && twins >> slot & 1 == 1 && locals[slot - 1] > local {
                locals[slot] = locals[slot - 1];
                slot -= 1;
            }
            locals[slot] = local;
        }
    }

    /// Whether busy workers are starving the rest in a state.
    pub fn is_starving(&self, key: Key) -> bool {
        let mut locals = Vec::new();
        self.planner.starvation && self.planner.unpack(self.open(key, &mut locals), &locals).state.is_starving()
    }

    /// Hands over a state's transitions, and says whether any were left out.
    #[inline(always)]
    pub fn expand(&mut self, key: Key, breadth: Breadth, mut found: impl FnMut(Transition)) -> Result<bool, Stop> {
        let mut scratch = self.scratch.take().unwrap_or_default();
        let Scratch { from, to, spare, plans } = &mut *scratch;
        (from.world, from.origin) = (self.open(key, &mut from.locals), None);
        let (moves, prunes) = (self.moves_of(from), breadth != Breadth::All && self.planner.reductions.partial_order);
        let (mut enough, mut shared) = (None, u64::MAX);
        plans.clear();
        for (index, place) in moves.clone().enumerate() {
            match self.recent.get(self.name(from, place)) {
                Some(plan) => plans.push(*plan),
                None => plans.push(self.older_plan(from, place)?),
            }
            let plan = &plans[index];
            shared &= plan.along_with | 1 << (index % 64);
            if prunes && plan.is_enough(index) {
                enough = Some(1 << index);
                break;
            }
        }
        // Most often every move needs every other.
        if prunes && enough.is_none() && (shared.trailing_ones() as usize) < plans.len() {
            enough = smallest_closed_set(plans);
        }
        self.has_pruned |= enough.is_some();
        let wanted = |index: usize| enough.is_none_or(|set| set >> index & 1 == 1);
        let twins = self.planner.shapes[from.world as usize].twins;
        for (index, (place, plan)) in moves.zip(&*plans).enumerate() {
            // A twin in the same position as the one before it leads to the same state.
            let repeats = matches!(self.moves[place as usize], Move::Run(slot @ 1..64, 0) if twins >> slot & 1 == 1
                && from.locals[slot as usize] == from.locals[slot as usize - 1] && wanted(index - 1));
            if !wanted(index) || repeats {
                continue;
            }
            let Target { to: next, label, steps, sources } = match plan.target {
                Some(target) => target,
                None => self.make_target(from, place, plan, !(index + 1..plans.len()).any(wanted))?,
            };
            if let Ok(world) = next {
                to.world = world;
                self.arrange(world, sources, &from.locals, &mut to.locals);
                if prunes && breadth == Breadth::Skipping {
                    self.skip(to, spare)?;
                }
            }
            found(Transition { label, to: next.map(|_| self.planner.numbering.key(to.world, &to.locals)), steps });
        }
        self.scratch = Some(scratch);
        Ok(enough.is_some())
    }

    #[inline]
    fn moves_of(&mut self, state: &mut Place) -> Range<u32> {
        match self.worlds.get(state.world as usize) {
            Some(World { moves: Some(moves), .. }) => moves.clone(),
            _ => self.list_moves(state),
        }
    }

    #[cold]
    fn list_moves(&mut self, place: &mut Place) -> Range<u32> {
        let (system, start, state) = (self.planner.system, self.moves.len() as u32, &place.origin(&self.planner).state);
        self.moves.extend(system.moves(state));
        // With only one move, there is nothing to starve.
        if self.planner.starvation && self.moves.len() > start as usize + 1 && system.may_starve(state) {
            self.moves.push(Move::Starve);
        }
        self.worlds.resize(self.planner.shapes.len(), World::default());
        self.worlds[place.world as usize].moves.insert(start..self.moves.len() as u32).clone()
    }

    /// What the plan for a move is kept under.
    #[inline]
    fn name(&self, from: &Place, place: u32) -> (u32, u32) {
        let local = if let Move::Run(slot, _) = self.moves[place as usize] { from.locals[slot as usize] } else { 0 };
        (place, local)
    }

    #[inline(always)]
    fn plan(&mut self, from: &mut Place, place: u32) -> Result<Plan, Stop> {
        self.recent.get(self.name(from, place)).copied().map_or_else(|| self.older_plan(from, place), Ok)
    }

    #[inline]
    fn older_plan(&mut self, from: &mut Place, place: u32) -> Result<Plan, Stop> {
        let name = self.name(from, place);
        let Some(&index) = self.plan_of.get(&name) else { return self.make_plan(from, place) };
        let plan = self.plans.items[index as usize];
        self.recent.put(name, plan, self.plan_of.len());
        Ok(plan)
    }

    #[cold]
    fn make_plan(&mut self, from: &mut Place, place: u32) -> Result<Plan, Stop> {
        let (moves, choice) = (self.moves_of(from), self.moves[place as usize]);
        let (all, origin) = (&self.moves[moves.start as usize..moves.end as usize], from.origin(&self.planner));
        let plan = Plan { along_with: self.planner.along_with(origin, all, choice)?, target: None };
        self.keep(from, place, plan);
        Ok(plan)
    }

    #[cold]
    fn make_target(&mut self, from: &mut Place, place: u32, plan: &Plan, is_last: bool) -> Result<Target, Stop> {
        let origin = from.origin(&self.planner);
        let target = self.planner.target(origin, self.moves[place as usize], is_last)?;
        if is_last {
            from.origin = None;
        }
        self.keep(from, place, Plan { target: Some(target), ..*plan });
        Ok(target)
    }

    fn keep(&mut self, from: &Place, place: u32, plan: Plan) {
        // With no second thread, a plan is for one state, which is expanded once.
        // Whether time passes depends on every thread.
        if from.locals.len() > 1 && self.moves[place as usize] != Move::Elapse {
            self.plan_of.insert(self.name(from, place), self.plans.intern(&[plan]));
            self.recent.put(self.name(from, place), plan, self.plan_of.len());
        }
    }

    /// Goes on past the quiet end of any task that no other move need be tried along with.
    #[inline(always)]
    fn skip(&mut self, state: &mut Place, spare: &mut Vec<u32>) -> Result<(), Stop> {
        while self.planner.shapes[state.world as usize].silent != 0 && state.locals.len() > 1 {
            state.origin = None;
            let known = self.worlds.get(state.world as usize).and_then(|world| world.forced);
            let Some(place) = known.map_or_else(|| self.find_forced(state), Ok)? else { break };
            let plan = self.plan(state, place)?;
            let target = plan.target.map_or_else(|| self.make_target(state, place, &plan, true), Ok)?;
            let Target { to: Ok(world), sources, .. } = target else { break };
            self.arrange(world, sources, &state.locals, spare);
            std::mem::swap(&mut state.locals, spare);
            (state.world, self.has_pruned) = (world, true);
        }
        Ok(())
    }

    /// What the end of a task touches depends on the world alone, so any one of its states tells.
    #[cold]
    fn find_forced(&mut self, state: &mut Place) -> Result<Option<u32>, Stop> {
        let (silent, mut forced) = (self.planner.shapes[state.world as usize].silent, None);
        // To look is to unpack the state twice, and `expand` prunes as well, though it stores one state more.
        let is_hopeful = self.fruitless < PATIENCE || self.fruitless.is_multiple_of(PATIENCE);
        for (index, place) in if is_hopeful { self.moves_of(state) } else { 0..0 }.enumerate() {
            if matches!(self.moves[place as usize], Move::Run(slot @ ..64, _) if silent >> slot & 1 == 1)
                && self.plan(state, place)?.is_enough(index)
            {
                forced = Some(place);
                break;
            }
        }
        self.fruitless = if forced.is_some() { 0 } else { self.fruitless + 1 };
        self.worlds.resize(self.planner.shapes.len(), World::default());
        Ok(*self.worlds[state.world as usize].forced.insert(forced))
    }
}

impl Plan {
    /// Whether no move need be tried along with this one, which has this index.
    #[inline]
    fn is_enough(&self, index: usize) -> bool {
        self.along_with & !(1 << (index % 64)) == 0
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
