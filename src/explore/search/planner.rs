//! Runs the machine to see what a move does, and writes that down as a plan.
//!
//! A state is the number of its world and the number of each thread's local. A step depends only on the world and the
//! local of the thread that takes it, so its plan applies whatever the other threads' locals are.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Reductions;
use super::interner::{FIRST_ROOM, Interner};
use super::key::Numbering;
use crate::explore::{Budget, Stop};
use crate::tower::canonical::{Codec, Interference};
use crate::tower::{Effects, Ending, Grain, Move, Note, State, System};

/// The least work that a stretch may take. Beyond that it may take as much as storing its last state will.
const LEAST_STRETCH: usize = 256;

/// Among a plan's sources, marks the index of an old local that stays, as opposed to the number of a new one.
pub const KEPT: u32 = 1 << 31;

/// What one move does to any state with a certain world, and a certain local in the thread that moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The moves that must be tried if this one is.
    pub along_with: u64,
    /// Left out until it is needed, since most moves that can be pruned always are.
    pub target: Option<Target>,
}

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    /// The next world, or the number of the ending.
    pub to: Result<u32, u32>,
    pub label: u32,
    pub steps: u32,
    /// Which of [`Planner::sources`] describes the next state's locals.
    pub sources: u32,
}

/// What all states with one world have in common. Each mask has a bit for each of the first 64 threads.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub known: bool,
    pub threads: u32,
    /// The threads that are interchangeable with the one before them.
    pub twins: u64,
    /// The threads that have nothing left to do but end their tasks.
    pub silent: u64,
}

/// A state that moves are being planned from.
pub struct Origin {
    pub state: State,
    weight: usize,
    interference: Option<Option<Interference>>,
    /// Moves that have been tried, each with its number of steps and the state after them.
    tried: Vec<(Move, u32, State)>,
}

pub struct Planner<'s> {
    pub system: &'s System,
    pub budget: Budget,
    pub reductions: Reductions,
    pub starvation: bool,
    pub numbering: Numbering,
    /// The size of that, when this thread last added to it.
    numbered_bytes: usize,
    codec: Codec<'s>,
    pub shapes: Vec<Shape>,
    /// Lists of where a state's locals come from. Few plans need one of their own.
    pub sources: Interner<u32>,
    pub seen: Seen,
    effects: Effects,
}

/// What the machine has been seen to do.
#[derive(Default)]
pub struct Seen {
    pub labels: Interner<u8>,
    pub endings: Vec<Ending>,
    ending_numbers: FxHashMap<Ending, u32>,
    /// By the address of the name, which is quicker to look up.
    rules: FxHashMap<usize, &'static str>,
    pub notes: BTreeSet<Note>,
    pub timers: bool,
    pub meddled: bool,
    pub reads_order: bool,
    pub work: usize,
    /// The size of the largest state.
    heaviest: usize,
    ending_bytes: usize,
}

impl Seen {
    pub fn label(&self, label: u32) -> &str {
        str::from_utf8(self.labels.get(label)).expect("labels are made from strings")
    }

    pub fn ending(&mut self, ending: &Ending) -> u32 {
        *self.ending_numbers.entry(ending.clone()).or_insert_with(|| {
            self.ending_bytes += ending.weight();
            self.endings.push(ending.clone());
            self.endings.len() as u32 - 1
        })
    }

    pub fn has_ending(&self, ending: &Ending) -> bool {
        self.ending_numbers.contains_key(ending)
    }

    pub fn bytes(&self) -> usize {
        self.labels.bytes() + 2 * self.ending_bytes
    }

    pub fn rules(&self) -> BTreeSet<&'static str> {
        self.rules.values().copied().collect()
    }

    /// Adds what another thread of the search has seen, apart from its labels and endings.
    pub fn add(&mut self, other: Self) {
        self.rules.extend(other.rules);
        self.notes.extend(other.notes);
        self.timers |= other.timers;
        self.meddled |= other.meddled;
        self.reads_order |= other.reads_order;
    }

    fn note(&mut self, effects: &Effects, weight: usize) {
        self.work += effects.work + weight / 64;
        self.timers |= effects.timed;
        self.meddled |= effects.meddled;
        self.reads_order |= effects.reads_order;
        self.notes.extend(effects.notes.iter().map(|&(note, _)| note));
        effects.rules().for_each(|rule| _ = self.rules.entry(rule.name.as_ptr().addr()).or_insert(rule.name));
    }
}

/// Takes a move, and the steps after it that need no state of their own, while `more` allows. Gives how many it took.
///
/// A task that only resumed goes on to its first real step. With `alone`, so does everything until there is a choice.
pub fn advance(
    system: &System,
    budget: &Budget,
    state: &mut State,
    choice: Move,
    alone: bool,
    effects: &mut Effects,
    mut more: impl FnMut(&State, u32, &Effects, Move) -> bool,
) -> Result<u32, Stop> {
    budget.step(system, state, choice, Grain::Collapsed, effects)?;
    let (mut steps, mut last) = (1, choice);
    while state.ending.is_none() {
        last = match last {
            Move::Run(index, _) if effects.only_resumed && state.threads[index as usize].branches == 0 => {
                Move::Run(index, 0)
            }
            _ if alone => match system.moves(state)[..] {
                [only] => only,
                _ => break,
            },
            _ => break,
        };
        if !more(state, steps, effects, last) {
            break;
        }
        budget.step(system, state, last, Grain::Collapsed, effects)?;
        steps += 1;
    }
    system.take_stock(state, effects);
    Ok(steps)
}

impl<'s> Planner<'s> {
    pub fn new(system: &'s System, reductions: Reductions, starvation: bool) -> Self {
        let (numbering, shapes, sources, mut seen): (_, _, _, Seen) = Default::default();
        seen.labels.intern(&[]);
        seen.rules.reserve(FIRST_ROOM);
        let codec = Codec::new(system, starvation, reductions.overwritten).forgetting_order(reductions.unordered);
        Self {
            system,
            budget: Budget::unlimited(),
            reductions,
            starvation,
            numbering,
            numbered_bytes: 0,
            codec,
            shapes,
            sources,
            seen,
            // A worker that never waited could starve the others.
            effects: Effects { is_hasty: reductions.haste && !starvation, ..Effects::terse() },
        }
    }

    /// A planner for another thread, which gives states the same numbers.
    pub fn fork(&self) -> Self {
        let fresh = Self::new(self.system, self.reductions, self.starvation);
        Self { budget: self.budget.clone(), numbering: self.numbering.clone(), codec: self.codec.fork(), ..fresh }
    }

    /// The memory that it does not share.
    pub fn bytes(&self) -> usize {
        // A step may double a state, which is held unpacked, copied and packed all at once.
        size_of_val(&self.shapes[..]) + self.sources.bytes() + self.seen.bytes() + 8 * self.seen.heaviest
    }

    pub fn unpack(&self, world: u32, locals: &[u32]) -> Origin {
        let numbered = self.numbering.lock();
        let state =
            self.codec.unpack(numbered.worlds.get(world), locals.iter().map(|&local| numbered.locals.get(local)));
        drop(numbered);
        Origin { weight: state.weight(), state, interference: None, tried: Vec::new() }
    }

    /// Numbers a state's world, and the sources of its locals. Those of threads that are `kept` stay.
    pub fn intern(&mut self, state: &State, kept: impl Fn(u32) -> bool) -> Result<(u32, u32), u32> {
        if let Some(ending) = &state.ending {
            return Err(self.seen.ending(ending));
        }
        self.codec.pack(state);
        let (packed, mut numbered) = (&self.codec.packed, self.numbering.lock());
        let world = numbered.worlds.intern(&packed.world);
        let source = |&index: &usize| match state.threads[index].id {
            id if kept(id) => id | KEPT,
            _ => numbered.locals.intern(packed.local(index)),
        };
        let sources = self.sources.intern(&packed.order.iter().map(source).collect::<SmallVec<[u32; 16]>>());
        self.numbered_bytes = numbered.bytes();
        drop(numbered);
        self.shapes.resize(self.shapes.len().max(world as usize + 1), Shape::default());
        if !self.shapes[world as usize].known {
            let threads = packed.order.iter().take(64).map(|&index| &state.threads[index]);
            let silent = threads.rfold(0, |bits, thread| bits << 1 | u64::from(self.system.is_silent(thread)));
            let twins = if self.reductions.symmetry { self.twins(state) } else { 0 };
            self.shapes[world as usize] = Shape { known: true, threads: state.threads.len() as u32, twins, silent };
        }
        Ok((world, sources))
    }

    /// Which neighbouring threads can be swapped without changing the world of the state that was just packed.
    fn twins(&mut self, state: &State) -> u64 {
        let packed = &self.codec.packed;
        let alike: Vec<usize> = (1..packed.alike.len().min(64)).filter(|&slot| packed.alike[slot]).collect();
        if alike.is_empty() {
            return 0;
        }
        let (world, threads) = (packed.world.clone(), packed.order.iter().map(|&index| state.threads[index].clone()));
        let mut state = State { threads: threads.collect(), ..state.clone() };
        let budget = self.budget.clone();
        alike.into_iter().take_while(|_| budget.in_time().is_ok()).fold(0, |twins, slot| {
            state.threads.swap(slot - 1, slot);
            self.codec.pack(&state);
            state.threads.swap(slot - 1, slot);
            twins | u64::from(self.codec.packed.world == world && self.codec.packed.order.is_sorted()) << slot
        })
    }

    /// Whether the whole of a state is known to a move's plan, so that a stretch can follow.
    pub fn is_alone(&self, state: &State, choice: Move) -> bool {
        self.reductions.stretch && state.threads.len() == usize::from(matches!(choice, Move::Run(..)))
    }

    /// Makes a move in a copy of a state, or if it is the last, in the state itself. Gives the steps, and what they made.
    fn take(&mut self, from: &mut Origin, choice: Move, is_last: bool) -> Result<(u32, State), Stop> {
        // One state can have so many moves that the states after them fill the memory.
        self.seen.heaviest = self.seen.heaviest.max(from.weight);
        self.budget.holds(self.numbered_bytes + self.bytes() + from.tried.len() * from.weight)?;
        let (system, mut state) =
            (self.system, if is_last { std::mem::take(&mut from.state) } else { from.state.clone() });
        self.effects.clear();
        let steps = if self.reductions.collapse {
            let (alone, most) = (self.is_alone(&state, choice), LEAST_STRETCH.max(from.weight / 16));
            let most = if self.reductions.stretch { most } else { 0 };
            // A little work can make many tasks, and memory is reckoned only between states.
            let most_objects = 4096 + state.heap.objects.len() * 3 / 2;
            advance(system, &self.budget, &mut state, choice, alone, &mut self.effects, |state, _, so_far, _| {
                so_far.work < most && state.heap.objects.len() < most_objects
            })?
        } else {
            self.budget.step(system, &mut state, choice, Grain::Full, &mut self.effects)?;
            system.take_stock(&mut state, &mut self.effects);
            1
        };
        self.seen.note(&self.effects, from.weight);
        Ok((steps, state))
    }

    /// The moves of a state that must be tried if this one is.
    pub fn along_with(&mut self, from: &mut Origin, moves: &[Move], choice: Move) -> Result<u64, Stop> {
        let (system, Reductions { partial_order, trust, .. }) = (self.system, self.reductions);
        let known = || partial_order.then(|| Interference::of(system, &from.state, moves, trust))?;
        if !system.may_commute(&from.state, choice) || from.interference.get_or_insert_with(known).is_none() {
            return Ok(u64::MAX);
        }
        let (steps, state) = self.take(from, choice, false)?;
        let has_thread_left = system.takes_whole_turns() && state.threads.len() > from.state.threads.len();
        from.tried.push((choice, steps, state));
        if has_thread_left {
            return Ok(u64::MAX);
        }
        // What follows a move in a stretch is not its own doing, so nothing is known about what commutes with it.
        let known = from.interference.iter().flatten().find(|_| steps == 1 || !self.is_alone(&from.state, choice));
        // A branch rules out the thread's other branches, even if it touches nothing.
        let is_rival =
            |other: &Move| matches!((*other, choice), (Move::Run(a, _), Move::Run(b, _)) if a == b && *other != choice);
        let rivals = || moves.iter().rfold(0, |bits, other| bits << 1 | u64::from(is_rival(other)));
        Ok(known.map_or(u64::MAX, |known| known.with(&self.effects) | rivals()))
    }

    /// Where one of a state's moves leads. The last move uses the origin up.
    pub fn target(&mut self, from: &mut Origin, choice: Move, is_last: bool) -> Result<Target, Stop> {
        let tried =
            from.tried.iter().position(|&(tried, ..)| tried == choice).map(|index| from.tried.swap_remove(index));
        let threads = from.state.threads_started;
        let (steps, state) = match tried {
            Some((_, steps, state)) => (steps, state),
            None => self.take(from, choice, is_last)?,
        };
        let to = self.intern(&state, |id| id < threads && !matches!(choice, Move::Run(slot, _) if slot == id));
        let (to, sources) = (to.map(|(world, _)| world), to.map_or(0, |(_, sources)| sources));
        let label = if state.output.is_empty() { 0 } else { self.seen.labels.intern(state.output.as_bytes()) };
        Ok(Target { to, label, steps: if choice == Move::Starve { 0 } else { steps }, sources })
    }
}
