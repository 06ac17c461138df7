//! Numbers a state's objects in an order that depends only on its shape, and packs it.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::pack::{Name, Pack, Reader, Sink, write_number};
use crate::tower::code::Code;
use crate::tower::{Clock, Job, Order, Ref, Roll, State, System, Thread, Timer, Value};

const UNNUMBERED: u32 = u32::MAX;
/// How many objects of an item that nothing else refers to are looked at, to sort it among its like.
const SIGNATURE_OBJECTS: usize = 8;
/// How many times to look for items that those before them refer to, before sorting the rest by their looks.
const ROUNDS: usize = 3;

/// How many rules and kinds the states of most programs have.
const USUAL_NAMES: usize = 48;
/// And how many objects.
const USUAL_OBJECTS: usize = 16;

/// A packed state.
#[derive(Default)]
pub(crate) struct Packed {
    pub world: Vec<u8>,
    /// The state's threads, by index, in the order that the world has them.
    pub order: Vec<usize>,
    /// Whether each of those looks like the one before it.
    pub alike: Vec<bool>,
    locals: Vec<u8>,
    pins: Vec<Ref>,
    /// Each thread's part of `locals` and of `pins`, by its index in the state.
    parts: Vec<(Range<usize>, Range<usize>)>,
}

impl Packed {
    pub fn local(&self, thread: usize) -> &[u8] {
        &self.locals[self.parts[thread].0.clone()]
    }
}

/// Packs and unpacks the states of one system. What one codec packs, only it can unpack.
pub(crate) struct Codec<'s> {
    system: &'s System,
    /// Whether worlds must say which workers are busy, since that decides who starves.
    starvation: bool,
    /// Whether to leave out a shared variable that is about to be overwritten.
    looks_ahead: bool,
    writer: Writer<'s>,
    pub packed: Packed,
    items: Vec<(u64, Item)>,
    objects: Vec<u8>,
}

/// Something that a state has several of.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Thread(usize),
    Job(usize),
    Task(Ref),
    Timer(usize),
}

struct Writer<'s> {
    code: &'s Code,
    bytes: Vec<u8>,
    /// As much of `all_names` as it has needed.
    names: Vec<Name>,
    all_names: Arc<Mutex<Vec<Name>>>,
    /// The places in `names`, by [`Name::address`].
    places: FxHashMap<(usize, usize), usize>,
    /// Where references go, if not into the bytes.
    pins: Option<Vec<Ref>>,
    numbers: Vec<u32>,
    /// The objects that have numbers, in that order, and how many of them have been written.
    numbered: Vec<Ref>,
    written: usize,
    /// If it forgets the order of rolls: the members of those that it has met, and where each one's end.
    rolls: Option<(Vec<Ref>, Vec<usize>)>,
}

impl<'s> Sink<'s> for Writer<'s> {
    fn code(&self) -> &'s Code {
        self.code
    }

    #[inline]
    fn reference(&mut self, object: Ref) {
        if let Some(pins) = &mut self.pins {
            return pins.push(object);
        }
        let number = &mut self.numbers[object.index()];
        if *number == UNNUMBERED {
            *number = self.numbered.len() as u32;
            self.numbered.push(object);
        }
        write_number(&mut self.bytes, u64::from(*number));
    }

    #[inline]
    fn number(&mut self, number: u64) {
        write_number(&mut self.bytes, number);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn name(&mut self, name: Name) {
        let index = self.places.get(&name.address()).copied().unwrap_or_else(|| self.new_name(name));
        self.number(index as u64);
    }

    fn set_aside(&mut self, roll: &Roll) -> bool {
        let Some((members, ends)) = &mut self.rolls else { return false };
        members.extend(&roll.0);
        ends.push(members.len());
        true
    }
}

impl Writer<'_> {
    #[cold]
    fn new_name(&mut self, name: Name) -> usize {
        let mut all = self.all_names.lock().unwrap_or_else(PoisonError::into_inner);
        let index = all.iter().position(|&known| known == name).unwrap_or(all.len());
        if index == all.len() {
            all.push(name);
        }
        self.names.extend_from_slice(&all[self.names.len()..]);
        self.places.insert(name.address(), index);
        index
    }
}

impl<'s> Codec<'s> {
    pub fn new(system: &'s System, starvation: bool, looks_ahead: bool) -> Self {
        let (bytes, names, all_names, numbers, numbered) = Default::default();
        let places = FxHashMap::with_capacity_and_hasher(USUAL_NAMES, FxBuildHasher);
        let writer = Writer {
            code: &system.code,
            bytes,
            names,
            all_names,
            places,
            pins: None,
            numbers,
            numbered,
            written: 0,
            rolls: None,
        };
        Self {
            system,
            starvation,
            looks_ahead,
            writer,
            packed: Packed::default(),
            items: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// The same, but states are one if they differ only in the order of rolls.
    pub fn forgetting_order(mut self, forgets: bool) -> Self {
        self.writer.rolls = forgets.then(Default::default);
        self
    }

    /// A codec for another thread, which packs states to the same bytes.
    pub fn fork(&self) -> Self {
        let mut fork =
            Self::new(self.system, self.starvation, self.looks_ahead).forgetting_order(self.writer.rolls.is_some());
        fork.writer.all_names = self.writer.all_names.clone();
        fork
    }

    /// Packs a state that has not ended into [`Self::packed`].
    pub fn pack(&mut self, state: &State) {
        self.pack_locals(state);
        let writer = &mut self.writer;
        writer.numbers.clear();
        writer.numbers.resize(state.heap.objects.len(), UNNUMBERED);
        writer.numbered.clear();
        writer.written = 0;
        self.objects.clear();

        self.visible_clock(state).pack(&mut self.writer);
        state.batch.pack(&mut self.writer);
        state.phase.pack(&mut self.writer);
        state.polling.pack(&mut self.writer);
        state.guards.pack(&mut self.writer);
        state.stage.pack(&mut self.writer);
        state.log.pack(&mut self.writer);
        state.unjoined.pack(&mut self.writer);
        state.root.pack(&mut self.writer);
        let dead = self.system.dead_global(state).filter(|_| self.looks_ahead);
        self.writer.number(state.globals.len() as u64);
        for (index, value) in (0..).zip(&state.globals) {
            if dead == Some(index) { &Value::Void } else { value }.pack(&mut self.writer);
        }
        self.write_objects(state);

        let scheduler = &self.system.language.scheduler;
        let threads = 0..state.threads.len();
        let jobs = (0..state.queue.len()).map(Item::Job);
        let has_posted = || scheduler.order == Order::BehindPosted && state.first_posted().is_some();
        let ordered_jobs = self.system.order() == Order::Fifo || has_posted();
        let is_ordered = |&index: &usize| scheduler.single_threaded && !state.threads[index].worker;
        self.write_items(
            state,
            threads.clone().filter(is_ordered).map(Item::Thread).chain(jobs.clone().filter(|_| ordered_jobs)),
            false,
        );
        self.write_items(state, threads.filter(|index| !is_ordered(index)).map(Item::Thread), true);
        self.write_items(state, jobs.filter(|_| !ordered_jobs), true);
        self.write_items(state, (0..state.timers.len()).map(Item::Timer), true);
        self.write_items(state, state.tasks.iter().copied().map(Item::Task), true);
        self.write_rolls(state);

        self.writer.number(0);
        self.writer.bytes.extend_from_slice(&self.objects);
        std::mem::swap(&mut self.packed.world, &mut self.writer.bytes);
    }

    /// The clock, as far as it matters. Unless the program reads it, only the time left to each deadline does.
    fn visible_clock(&self, state: &State) -> i64 {
        if self.system.code.reads_clock { state.clock } else { 0 }
    }

    fn pack_locals(&mut self, state: &State) {
        let (writer, packed) = (&mut self.writer, &mut self.packed);
        packed.order.clear();
        packed.alike.clear();
        packed.parts.clear();
        packed.pins.clear();
        writer.bytes.clear();
        writer.pins = Some(std::mem::take(&mut packed.pins));
        let position = |writer: &Writer| (writer.bytes.len(), writer.pins.as_ref().map_or(0, Vec::len));
        for thread in &state.threads {
            let start = position(writer);
            thread.activations.pack(writer);
            let end = position(writer);
            packed.parts.push((start.0..end.0, start.1..end.1));
        }
        packed.pins = writer.pins.take().unwrap_or_default();
        std::mem::swap(&mut packed.locals, &mut writer.bytes);
        writer.bytes.clear();
    }

    /// Writes the objects that have been numbered since the last time, and those that they refer to.
    fn write_objects(&mut self, state: &State) {
        let writer = &mut self.writer;
        std::mem::swap(&mut writer.bytes, &mut self.objects);
        while let Some(&object) = writer.numbered.get(writer.written) {
            state.heap[object].pack(writer);
            writer.written += 1;
        }
        std::mem::swap(&mut writer.bytes, &mut self.objects);
    }

    /// Writes the rolls that were set aside. By now their members have numbers that do not depend on their places there.
    fn write_rolls(&mut self, state: &State) {
        let (mut start, mut next, mut members) = (0, 0, SmallVec::<[Ref; 16]>::new());
        while let Some((all, ends)) = &mut self.writer.rolls {
            let Some(&end) = ends.get(next) else { return (all.clear(), ends.clear()).0 };
            members.clear();
            members.extend_from_slice(&all[start..end]);
            members.sort_by_key(|own| self.writer.numbers[own.index()]);
            self.writer.number(6);
            self.writer.number(members.len() as u64);
            members.iter().for_each(|own| own.pack(&mut self.writer));
            self.write_objects(state);
            (start, next) = (end, next + 1);
        }
    }

    /// Writes items. Unordered ones go first by the numbers that they already have, and then by their looks.
    fn write_items(&mut self, state: &State, items: impl Iterator<Item = Item>, unordered: bool) {
        let mut pending = std::mem::take(&mut self.items);
        pending.extend(items.map(|item| (0, item)));
        for round in 1.. {
            let mut ready = pending.len();
            if unordered && pending.len() > 1 {
                pending.iter_mut().for_each(|(key, item)| *key = self.number_of(state, *item).into());
                let known = pending.iter().filter(|(key, _)| *key != u64::from(UNNUMBERED)).count();
                if known > 0 && round <= ROUNDS {
                    ready = known;
                } else {
                    pending.iter_mut().for_each(|(key, item)| *key = self.signature(state, *item));
                }
                pending.sort_by_key(|&(key, _)| key);
            }
            let mut previous = None;
            for (key, item) in pending.drain(..ready) {
                if let Item::Thread(index) = item {
                    self.packed.order.push(index);
                    self.packed.alike.push(unordered && previous.replace(key) == Some(key));
                }
                self.write_item(state, item);
                self.write_objects(state);
            }
            if pending.is_empty() {
                break;
            }
        }
        self.items = pending;
    }

    /// The number of the object that an item is about.
    fn number_of(&self, state: &State, item: Item) -> u32 {
        let subject =
            |job: &Job| if let Job::Resume(task) = job { Some(*task) } else { job.operands().first()?.reference() };
        let object = match item {
            Item::Thread(index) => self.packed.pins[self.packed.parts[index].1.clone()].first().copied(),
            Item::Job(index) => subject(&state.queue[index]),
            Item::Task(task) => Some(task),
            Item::Timer(index) => subject(&state.timers[index].job),
        };
        object.map_or(UNNUMBERED, |object| self.writer.numbers[object.index()])
    }

    /// A hash of what writing an item next would write. Nothing stays written.
    fn signature(&mut self, state: &State, item: Item) -> u64 {
        let (length, numbered) = (self.writer.bytes.len(), self.writer.numbered.len());
        let rolls = self.writer.rolls.as_ref().map_or((0, 0), |(members, ends)| (members.len(), ends.len()));
        self.write_item(state, item);
        let writer = &mut self.writer;
        for index in numbered..numbered + SIGNATURE_OBJECTS {
            let Some(&object) = writer.numbered.get(index) else { break };
            state.heap[object].pack(writer);
        }
        let signature = FxBuildHasher.hash_one(&writer.bytes[length..]);
        writer.bytes.truncate(length);
        if let Some((members, ends)) = &mut writer.rolls {
            members.truncate(rolls.0);
            ends.truncate(rolls.1);
        }
        writer.numbered.drain(numbered..).for_each(|object| writer.numbers[object.index()] = UNNUMBERED);
        signature
    }

    fn write_item(&mut self, state: &State, item: Item) {
        let writer = &mut self.writer;
        match item {
            Item::Thread(index) => {
                let (thread, pins) = (&state.threads[index], &self.packed.pins[self.packed.parts[index].1.clone()]);
                writer.number(1);
                // Only `worker` is unpacked. The rest is what other threads' steps may depend on in this one's local.
                let flags = [thread.worker, self.system.is_silent(thread), self.starvation && thread.is_busy_worker()];
                let overwrites = self.system.overwrites(thread).map_or(0, |global| u64::from(global) + 1);
                writer.number(flags.iter().rfold(overwrites, |bits, &flag| bits << 1 | u64::from(flag)));
                thread.branches.pack(writer);
                writer.number(pins.len() as u64);
                pins.iter().for_each(|pin| pin.pack(writer));
                thread.held_by.pack(writer);
            }
            Item::Job(index) => {
                writer.number(if index < state.batch as usize { 2 } else { 3 });
                state.queue[index].pack(writer);
            }
            Item::Task(task) => {
                writer.number(4);
                task.pack(writer);
            }
            Item::Timer(index) => {
                let timer = &state.timers[index];
                writer.number(5);
                // On the exact clock, timers that a blocked thread has made late still fire in order.
                let left = timer.deadline - state.clock;
                let lefts = state.timers.iter().map(|own| own.deadline - state.clock);
                match self.system.settings.clock {
                    // How long ago the last of them came due makes no difference.
                    Clock::Exact if left < 0 => left - lefts.filter(|&own| own < 0).max().unwrap_or(-1) - 1,
                    Clock::Exact => left,
                    _ => left.max(0),
                }
                .pack(writer);
                timer.delay.pack(writer);
                timer.behind.pack(writer);
                timer.urgent.pack(writer);
                timer.overdue.pack(writer);
                timer.attributes.pack(writer);
                timer.bounds.pack(writer);
                timer.job.pack(writer);
            }
        }
    }

    /// The state with this world and these locals. Its threads have their indexes for ids.
    pub fn unpack<'l>(&self, world: &[u8], mut locals: impl Iterator<Item = &'l [u8]>) -> State {
        let (names, code) = (&self.writer.names[..], &self.system.code);
        let mut from = Reader { bytes: world, pins: None, rolls: Vec::new(), names, code };
        let mut state = State { clock: from.read(), batch: from.read(), phase: from.read(), ..State::default() };
        (state.polling, state.guards) = (from.read(), from.read());
        (state.stage, state.log) = (from.read(), from.read());
        (state.unjoined, state.root, state.globals) = (from.read(), from.read(), from.read());
        let mut in_batch = 0;
        loop {
            match from.number() {
                1 => {
                    let (worker, branches, pins) = (from.number() & 1 == 1, from.read(), from.read::<Vec<Ref>>());
                    let held_by = from.read();
                    let bytes = locals.next().expect("there is a local for each thread");
                    let activations = Reader { bytes, pins: Some(pins.iter()), rolls: Vec::new(), names, code }.read();
                    state.threads.push(Thread { id: state.threads_started, worker, branches, held_by, activations });
                    state.threads_started += 1;
                }
                2 => {
                    state.queue.insert(in_batch, from.read());
                    in_batch += 1;
                }
                3 => state.queue.push_back(from.read()),
                4 => state.tasks.push(from.read()),
                5 => {
                    let deadline = state.clock + from.read::<i64>();
                    state.timers.push(Timer {
                        deadline,
                        delay: from.read(),
                        behind: from.read(),
                        urgent: from.read(),
                        overdue: from.read(),
                        attributes: from.read(),
                        bounds: from.read(),
                        job: from.read(),
                    });
                }
                6 => {
                    let roll = Roll(from.read());
                    from.rolls.push(roll);
                }
                _ => break,
            }
        }
        from.rolls.reverse();
        state.heap.objects = Vec::with_capacity(USUAL_OBJECTS);
        while !from.bytes.is_empty() {
            state.heap.objects.push(from.read());
        }
        state
    }
}
