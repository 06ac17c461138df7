//! The state graph, worked out as it is asked for.
//!
//! A state is the number of its world and the number of each thread's local. A step depends only on the world and the
//! local of the thread that takes it, so the machine runs once for each such pair, and the result is remembered as a
//! plan that applies whatever the other threads' locals are.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Reductions;
use super::interner::Interner;
use crate::explore::Stop;
use crate::tower::canonical::{Codec, Interference};
use crate::tower::{Effects, Ending, Grain, Move, Note, State, System};

/// The least work that a stretch may take. Beyond that it may take as much as storing its last state will.
const LEAST_STRETCH: usize = 256;

type Numbers = SmallVec<[u32; 16]>;

/// A state in twelve bytes: its numbers themselves if they fit, or else the number of their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u32; 3]);

impl Key {
    /// No state has this key, since numbers never end in a byte with its top bit set.
    pub(super) const VACANT: Self = Self([u32::MAX; 3]);
    const SPILLED: u32 = u32::MAX - 1;

    #[inline]
    pub(super) fn hash(self) -> u64 {
        let [a, b, c] = self.0.map(u64::from);
        let product = u128::from((a | b << 32) ^ 0x9e37_79b9_7f4a_7c15) * u128::from(c ^ 0xd6e8_feb8_6659_fd93);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xff51_afd7_ed55_8ccd)
    }
}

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

/// What all states with one world have in common.
#[derive(Clone, Default)]
struct World {
    threads: u32,
    /// Its moves, in [`Space::moves`], once it has been expanded.
    moves: Option<Range<u32>>,
    /// A bit for each thread that is interchangeable with the one before it.
    twins: u64,
}

/// What one move does to any state with a certain world, and a certain local in the thread that moves.
#[derive(Clone, Copy)]
struct Plan {
    /// The next world, or the number of the ending.
    to: Result<u32, u32>,
    label: u32,
    steps: u32,
    /// Where, in [`Space::sources`], the next state's locals are described.
    sources: u32,
    /// The moves that must be tried if this one is.
    along_with: u64,
}

/// In a plan's sources, marks the index of an old local that stays, as opposed to the number of a new one.
const KEPT: u32 = 1 << 31;

pub struct Space<'s> {
    pub system: &'s System,
    pub reductions: Reductions,
    starvation: bool,
    codec: Codec<'s>,
    world_bytes: Interner<u8>,
    locals: Interner<u8>,
    spilled: Interner<u8>,
    worlds: Vec<World>,
    moves: Vec<Move>,
    /// By the move's place in `moves`, and the local of its thread.
    plans: FxHashMap<(u32, u32), Plan>,
    sources: Vec<u32>,
    pub(super) labels: Interner<u8>,
    pub endings: Vec<Ending>,
    ending_numbers: FxHashMap<Ending, u32>,
    rules: FxHashSet<&'static str>,
    pub notes: BTreeSet<Note>,
    effects: Effects,
    chosen: Vec<Plan>,
    pub has_pruned: bool,
    /// The work that the machine has done, and the size of the largest state that it has held.
    pub work: usize,
    heaviest: usize,
}

/// Takes a move, and the steps after it that need no state of their own, while `more` allows. Gives how many it took.
///
/// A task that only resumed goes on to its first real step. With `alone`, so does everything until there is a choice.
pub fn advance(
    system: &System,
    state: &mut State,
    choice: Move,
    alone: bool,
    effects: &mut Effects,
    mut more: impl FnMut(&State, u32, &Effects, Move) -> bool,
) -> u32 {
    system.step(state, choice, Grain::Collapsed, effects);
    let (mut steps, mut last) = (1, choice);
    while !effects.too_large && state.ending.is_none() {
        let same_thread =
            matches!(last, Move::Run(index, _) if state.threads.get(index as usize).is_some_and(|t| t.branches == 0));
        last = match (last, alone.then(|| system.moves(state)).as_deref()) {
            (Move::Run(index, _), _) if effects.only_resumed && same_thread => Move::Run(index, 0),
            (_, Some(&[only])) => only,
            _ => break,
        };
        if !more(state, steps, effects, last) {
            break;
        }
        system.step(state, last, Grain::Collapsed, effects);
        steps += 1;
    }
    system.take_stock(state, effects);
    steps
}

impl<'s> Space<'s> {
    pub fn new(system: &'s System, reductions: Reductions, starvation: bool) -> Self {
        let mut labels = Interner::default();
        labels.intern(&[]);
        let (world_bytes, locals, spilled, worlds, moves, plans, sources) = Default::default();
        let (endings, ending_numbers, rules, effects, chosen, has_pruned, work, heaviest) = Default::default();
        let codec = Codec::new(system, starvation);
        #[rustfmt::skip]
        let space = Self {
            system, reductions, starvation, codec, world_bytes, locals, spilled, worlds, moves, plans, sources, labels,
            endings, ending_numbers, rules, effects, chosen, has_pruned, work, heaviest, notes: BTreeSet::new(),
        };
        space
    }

    pub fn label(&self, label: u32) -> &str {
        str::from_utf8(self.labels.get(label)).expect("labels are made from strings")
    }

    pub fn rules(&self) -> BTreeSet<&'static str> {
        self.rules.iter().copied().collect()
    }

    pub fn bytes(&self) -> usize {
        let interned = self.world_bytes.bytes() + self.locals.bytes() + self.spilled.bytes() + self.labels.bytes();
        let tables = size_of_val(&self.worlds[..]) + size_of_val(&self.moves[..]) + size_of_val(&self.sources[..]);
        // A step may double a state, which is held unpacked, copied and packed all at once.
        interned + tables + self.plans.capacity() * size_of::<((u32, u32), Plan)>() + 6 * self.heaviest
    }

    pub fn ending(&mut self, ending: &Ending) -> u32 {
        *self.ending_numbers.entry(ending.clone()).or_insert_with(|| {
            self.endings.push(ending.clone());
            self.endings.len() as u32 - 1
        })
    }

    /// The key of a state, or the number of its ending.
    pub fn key(&mut self, state: &State) -> Result<Key, u32> {
        let mut sources = Numbers::new();
        let world = self.intern(state, |_| None, &mut sources)?;
        Ok(self.assemble(world, &sources, &[]))
    }

    /// Numbers a state's world, and describes each of its locals: by `kept`, or else by a number.
    fn intern(
        &mut self,
        state: &State,
        kept: impl Fn(u32) -> Option<u32>,
        sources: &mut impl Extend<u32>,
    ) -> Result<u32, u32> {
        if let Some(ending) = &state.ending {
            return Err(self.ending(ending));
        }
        self.codec.pack(state);
        let packed = &self.codec.packed;
        let world = self.world_bytes.intern(&packed.world);
        sources.extend(packed.order.iter().map(|&index| {
            kept(state.threads[index].id).map_or_else(|| self.locals.intern(packed.local(index)), |slot| slot | KEPT)
        }));
        if world as usize == self.worlds.len() {
            let twins = if self.reductions.symmetry { self.twins(world, state) } else { 0 };
            self.worlds.push(World { threads: state.threads.len() as u32, moves: None, twins });
        }
        Ok(world)
    }

    /// Which neighbouring threads can be swapped without changing the world of the state that was just packed.
    fn twins(&mut self, world: u32, state: &State) -> u64 {
        let packed = &self.codec.packed;
        let alike: Vec<usize> = (1..packed.alike.len().min(64)).filter(|&slot| packed.alike[slot]).collect();
        if alike.is_empty() {
            return 0;
        }
        let mut state = State {
            threads: packed.order.iter().map(|&index| state.threads[index].clone()).collect(),
            ..state.clone()
        };
        alike.into_iter().fold(0, |twins, slot| {
            state.threads.swap(slot - 1, slot);
            self.codec.pack(&state);
            state.threads.swap(slot - 1, slot);
            let packed = &self.codec.packed;
            let same = packed.world == self.world_bytes.get(world) && packed.order.is_sorted();
            twins | u64::from(same) << slot
        })
    }

    /// The key of the state with a world, and with locals taken from sources.
    #[inline]
    fn assemble(&mut self, world: u32, sources: &[u32], old: &[u32]) -> Key {
        let local = |&source: &u32| if source & KEPT == 0 { source } else { old[(source ^ KEPT) as usize] };
        let mut locals: Numbers = sources.iter().map(local).collect();
        let twins = self.worlds[world as usize].twins;
        for next in (1..locals.len().min(64)).filter(|_| twins != 0) {
            let mut slot = next;
            while twins >> slot & 1 == 1 && locals[slot - 1] > locals[slot] {
                locals.swap(slot - 1, slot);
                slot -= 1;
            }
        }
        let mut bytes = SmallVec::<[u8; 64]>::new();
        for mut number in [world].into_iter().chain(locals) {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        if bytes.len() > size_of::<Key>() {
            return Key([self.spilled.intern(&bytes), 0, Key::SPILLED]);
        }
        bytes.resize(size_of::<Key>(), 0);
        Key([0, 4, 8].map(|at| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])))
    }

    /// A state's world and locals.
    #[inline]
    fn disassemble(&self, key: Key) -> (u32, Numbers) {
        let inline = key.0.map(u32::to_le_bytes);
        let mut bytes =
            if key.0[2] == Key::SPILLED { self.spilled.get(key.0[0]) } else { inline.as_flattened() }.iter();
        let mut number = || {
            let (mut number, mut shift) = (0, 0);
            for &byte in bytes.by_ref() {
                number |= u32::from(byte & 0x7f) << shift;
                shift += 7;
                if byte < 0x80 {
                    break;
                }
            }
            number
        };
        let world = number();
        (world, (0..self.worlds[world as usize].threads).map(|_| number()).collect())
    }

    fn unpack(&self, world: u32, locals: &[u32]) -> State {
        self.codec.unpack(self.world_bytes.get(world), locals.iter().map(|&local| self.locals.get(local)))
    }

    /// Whether busy workers are starving the rest in a state.
    pub fn is_starving(&self, key: Key) -> bool {
        let (world, locals) = self.disassemble(key);
        self.starvation && self.unpack(world, &locals).starving
    }

    /// Adds a state's transitions: all of them, or if `prune`, perhaps only enough to reach every outcome.
    /// Gives whether any were left out.
    pub fn expand(&mut self, key: Key, prune: bool, transitions: &mut Vec<Transition>) -> Result<bool, Stop> {
        let (world, locals) = self.disassemble(key);
        let mut unpacked = None;
        let moves = match &self.worlds[world as usize].moves {
            Some(moves) => moves.clone(),
            None => self.list_moves(world, &unpacked.insert((self.unpack(world, &locals), None)).0),
        };
        self.chosen.clear();
        for place in moves.clone() {
            let local = if let Move::Run(slot, _) = self.moves[place as usize] { locals[slot as usize] } else { 0 };
            let plan = match self.plans.get(&(place, local)) {
                Some(&plan) => plan,
                None => {
                    let (state, interference) = unpacked.get_or_insert_with(|| (self.unpack(world, &locals), None));
                    let all = &self.moves[moves.start as usize..moves.end as usize];
                    let wanted = self.reductions.partial_order;
                    let interference = interference
                        .get_or_insert_with(|| wanted.then(|| Interference::of(self.system, state, all))?);
                    let plan = self.plan(state, self.moves[place as usize], interference.as_ref())?;
                    *self.plans.entry((place, local)).or_insert(plan)
                }
            };
            self.chosen.push(plan);
        }
        let enough = if prune && self.reductions.partial_order { smallest_closed_set(&self.chosen) } else { None };
        self.has_pruned |= enough.is_some();
        let (twins, sources) = (self.worlds[world as usize].twins, std::mem::take(&mut self.sources));
        for index in (0..self.chosen.len()).filter(|&index| enough.is_none_or(|set| set >> index & 1 == 1)) {
            // A twin in the same position as the one before it leads to the same state.
            if let Move::Run(slot @ 1..64, 0) = self.moves[moves.start as usize + index]
                && twins >> slot & 1 == 1
                && locals[slot as usize] == locals[slot as usize - 1]
                && enough.is_none_or(|set| set >> (index - 1) & 1 == 1)
            {
                continue;
            }
            let Plan { to, label, steps, sources: start, .. } = self.chosen[index];
            let to = to.map(|next| {
                let count = self.worlds[next as usize].threads as usize;
                self.assemble(next, &sources[start as usize..][..count], &locals)
            });
            transitions.push(Transition { label, to, steps });
        }
        self.sources = sources;
        Ok(enough.is_some())
    }

    fn list_moves(&mut self, world: u32, state: &State) -> Range<u32> {
        let start = self.moves.len() as u32;
        self.moves.extend(self.system.moves(state));
        // With only one move, there is nothing to starve.
        if self.starvation && self.moves.len() > start as usize + 1 && self.system.may_starve(state) {
            self.moves.push(Move::Starve);
        }
        self.worlds[world as usize].moves.insert(start..self.moves.len() as u32).clone()
    }

    /// Whether the whole of a state is known to a move's plan, so that a stretch can follow.
    pub fn is_alone(&self, state: &State, choice: Move) -> bool {
        self.reductions.stretch && state.threads.len() == usize::from(matches!(choice, Move::Run(..)))
    }

    /// Runs the machine, to see what a move does.
    fn plan(&mut self, before: &State, choice: Move, interference: Option<&Interference>) -> Result<Plan, Stop> {
        let (mut state, mut effects) = (before.clone(), std::mem::take(&mut self.effects));
        effects.clear();
        let (alone, weight) = (self.is_alone(before, choice), before.weight());
        let steps = if self.reductions.collapse {
            let most = if self.reductions.stretch { LEAST_STRETCH.max(weight / 16) } else { 0 };
            advance(self.system, &mut state, choice, alone, &mut effects, |_, _, so_far, _| so_far.work < most)
        } else {
            self.system.step(&mut state, choice, Grain::Full, &mut effects);
            self.system.take_stock(&mut state, &mut effects);
            1
        };
        if effects.too_large {
            return Err(Stop::Memory);
        }
        self.work += effects.work + weight / 64;
        self.heaviest = self.heaviest.max(weight);
        self.notes.extend(effects.notes.iter().map(|&(note, _)| note));
        self.rules.extend(effects.rules().map(|rule| rule.name));
        let mover = if let Move::Run(slot, _) = choice { Some(slot) } else { None };
        let kept = |id| Some(id).filter(|&id| id < before.threads_started && Some(id) != mover);
        let (start, mut sources) = (self.sources.len() as u32, std::mem::take(&mut self.sources));
        let to = self.intern(&state, kept, &mut sources);
        self.sources = sources;
        // What follows a move in a stretch was not its own doing, so nothing is known about what commutes with it.
        let along_with = interference.filter(|_| !alone || steps == 1).map_or(u64::MAX, |known| known.with(&effects));
        let (label, steps) =
            (self.labels.intern(state.output.as_bytes()), if choice == Move::Starve { 0 } else { steps });
        self.effects = effects;
        Ok(Plan { to, label, steps, sources: start, along_with })
    }
}

/// The fewest moves such that all which must be tried along with them are among them, if that is fewer than all.
#[inline]
fn smallest_closed_set(plans: &[Plan]) -> Option<u64> {
    let all = u64::MAX.checked_shr(64u32.checked_sub(plans.len() as u32)?)?;
    let mut best = all;
    for (seed, plan) in plans.iter().enumerate() {
        let (mut set, mut done) = (1 << seed | plan.along_with & all, 1u64 << seed);
        while set != done && set.count_ones() < best.count_ones() {
            let next = (set & !done).trailing_zeros();
            done |= 1 << next;
            set |= plans[next as usize].along_with & all;
        }
        if set.count_ones() < best.count_ones() {
            best = set;
        }
    }
    (best != all).then_some(best)
}
