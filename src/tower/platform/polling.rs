//! Time passes while tasks poll.
//!
//! On the exact clock computing takes no time, so a loop that waits for a timer by polling would keep it from ever
//! coming due. So the clock also moves from a state that the run can only go round and round from, or go on from for
//! longer than any real machine could in no time. Telling that takes a look ahead, which [`Move::Elapse`] does. To keep
//! those rare, rounds are counted first: two that change nothing are suspicious, and so are many of any kind.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Clock, TICK, TIME, Timing};
use crate::tower::canonical::Codec;
use crate::tower::{Effects, Event, Grain, Machine, Move, State, System};

/// How many rounds in one instant make it worth looking ahead, if they change nothing, and if they do.
const IDLE_ROUNDS: u32 = 2;
const WORKING_ROUNDS: i64 = 32;
/// The most work that can take no time.
const MOST_WORK: usize = 1 << 16;
/// How many ticks a wait for the clock must last, to be passed in one step.
const LONG_WAIT: i64 = 64;

/// What the rounds of a loop or a recursion may be like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rounds {
    /// Each takes time, or counts towards the end.
    #[default]
    Finite,
    /// Each changes something, though perhaps nothing that brings the end nearer.
    Working,
    /// One may leave everything as it was.
    Idle,
}

/// What is known of the rounds that have been made in one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Polling {
    /// How many there have been since anything changed, as far as that matters.
    pub idle: u32,
    pub working: Working,
}

/// What is known of rounds that change things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Working {
    /// How many there have been, less those that are known to be on the way to an end.
    Unknown(i64),
    /// They go on until a timer fires.
    ForTimer,
    /// They go on until the clock, which they read, has moved.
    ForClock,
}

impl Default for Working {
    fn default() -> Self {
        Self::Unknown(0)
    }
}

impl Polling {
    /// Notes a write. The rounds that led to a change were not idle.
    #[inline]
    pub fn note_write(&mut self, changes: bool) {
        self.idle *= u32::from(!changes);
    }

    pub fn is_suspicious(self) -> bool {
        self.idle == IDLE_ROUNDS || !matches!(self.working, Working::Unknown(..WORKING_ROUNDS))
    }
}

impl State {
    fn afresh(&self, working: Working) -> Self {
        Self { output: String::new(), polling: Polling { idle: 0, working }, ..self.clone() }
    }

    pub(super) fn next_deadline(&self) -> Option<i64> {
        self.timers.iter().map(|timer| timer.deadline).filter(|&deadline| deadline > self.clock).min()
    }
}

impl Machine<'_> {
    /// Counts a round that may be polling, if the passing of time could end it.
    #[inline]
    pub(in crate::tower) fn count_round(&mut self, rounds: Rounds) {
        let is_waiting = || self.clock() == Clock::Exact && self.state.next_deadline().is_some();
        if rounds == Rounds::Finite || !(self.system.code.reads_clock || is_waiting()) {
            return;
        }
        let Polling { idle, working } = &mut self.state.polling;
        *idle = IDLE_ROUNDS.min(*idle + u32::from(rounds == Rounds::Idle));
        if let (Working::Unknown(count), ..IDLE_ROUNDS) = (working, *idle) {
            *count = WORKING_ROUNDS.min(*count + 1);
        }
    }
}

impl System {
    /// Adds [`Move::Elapse`] to the moves of a state that can go on, given whether a timer could be delivered now.
    #[inline]
    pub(super) fn offer_elapse(&self, state: &State, delivers: bool, moves: &mut SmallVec<[Move; 8]>) {
        if !state.polling.is_suspicious() || !(delivers || self.code.reads_clock) {
            return;
        }
        // Where a timer that is due can fire at any later point, nothing is lost by moving the clock at once.
        let loses_nothing = self.language.scheduler.timing == Timing::Anytime && !self.code.reads_clock;
        if loses_nothing || state.polling.working == Working::Unknown(WORKING_ROUNDS) {
            moves.clear();
        }
        moves.push(Move::Elapse);
    }

    /// Moves the clock, if tasks are polling: until they notice, if they watch it. After many rounds, it only finds that out.
    pub(super) fn elapse(&self, state: &mut State, grain: Grain, effects: &mut Effects) {
        effects.affects_all = true;
        let mut unseen = Effects { allowance: effects.allowance.clone(), ..Effects::terse() };
        let mut ahead = Ahead { system: self, grain, effects: &mut unseen, printed: FxHashSet::default() };
        let is_judgement = state.polling.working == Working::Unknown(WORKING_ROUNDS);
        let working =
            if let Working::Unknown(_) = state.polling.working { ahead.judge(state) } else { state.polling.working };
        let next = match working {
            _ if is_judgement => None,
            Working::ForClock => state.clock.checked_add(ahead.unnoticed_time(state).unwrap_or(1)),
            Working::ForTimer if self.settings.clock == Clock::Exact && (self.delivers(state) || state.has_alarm()) => {
                state.next_deadline()
            }
            _ => None,
        };
        (effects.work, effects.too_large) = (effects.work + unseen.work, effects.too_large || unseen.too_large);
        effects.allowance.shortage = unseen.allowance.shortage;
        if is_judgement {
            return state.polling.working = working;
        }
        effects.events.extend(next.map(|_| Event::Applied { rule: &TICK, task: None, span: None }));
        (state.clock, state.polling) = (next.unwrap_or(state.clock), Polling::default());
    }
}

/// A look at what can follow a state in the same instant.
struct Ahead<'a> {
    system: &'a System,
    grain: Grain,
    effects: &'a mut Effects,
    /// What steps have printed, without the clock moving.
    printed: FxHashSet<String>,
}

impl Ahead<'_> {
    /// Whether tasks are polling. The states of a poll are soon all seen, and one run soon shows most else to end, so
    /// the two ways of telling take turns, each time with more work.
    fn judge(&mut self, start: &State) -> Working {
        let start = start.afresh(Working::default());
        for work in [MOST_WORK / 32, MOST_WORK / 8, MOST_WORK] {
            match self.goes_round(&start, 0, work / 4) {
                Some(true) => break,
                Some(false) => return Working::default(),
                None => {}
            }
            if let Some(rounds) = self.rounds_to_an_end(&start, work) {
                return Working::Unknown(-(rounds - rounds % WORKING_ROUNDS));
            }
        }
        if self.effects.rules().any(|rule| rule == &TIME) { Working::ForClock } else { Working::ForTimer }
    }

    /// How long it is until tasks that watch the clock do something new, or a timer is due, if that is a long wait.
    fn unnoticed_time(&mut self, start: &State) -> Option<i64> {
        // While it is known that they poll, steps are short, and the start is between two of those.
        let start = start.afresh(Working::ForClock);
        let most = start.next_deadline().map_or(i64::MAX, |due| due - start.clock);
        let mut is_unnoticed = |time: i64| time < most && self.goes_round(&start, time, MOST_WORK) == Some(true);
        let (mut low, mut high) = (LONG_WAIT, 2 * LONG_WAIT);
        (is_unnoticed(0) && is_unnoticed(low)).then_some(())?;
        while is_unnoticed(high) {
            (low, high) = (high, high.checked_mul(2).filter(|&own| start.clock.checked_add(own).is_some())?);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if is_unnoticed(middle) { &mut low } else { &mut high }) = middle;
        }
        Some(high)
    }

    /// The moves that take no time. None if the run has nothing left to do in this instant.
    fn moves(&self, state: &State) -> Option<SmallVec<[Move; 8]>> {
        let mut moves = self.system.moves(state);
        moves.retain(|choice| match *choice {
            Move::Fire(at) => state.timers[at as usize].deadline <= state.clock,
            choice => choice != Move::Elapse,
        });
        (!moves.is_empty() && !moves.contains(&Move::Tick)).then_some(moves)
    }

    /// Makes a move, and gives how many rounds that took, unless it ends the run or the instant.
    fn step(&mut self, state: &mut State, choice: Move) -> Option<i64> {
        let (clock, before) = (state.clock, state.polling);
        self.system.step(state, choice, self.grain, self.effects);
        let working = std::mem::replace(&mut state.polling, before).working;
        let rounds = if let Working::Unknown(rounds) = working { rounds } else { 0 };
        (state.ending.is_none() && state.clock == clock && !self.effects.too_large).then_some(rounds)
    }

    /// How many rounds one fair run takes to get out of this instant, unless that is more than this much work.
    fn rounds_to_an_end(&mut self, start: &State, work: usize) -> Option<i64> {
        let (mut state, mut random, mut rounds) = (start.clone(), ChaCha8Rng::seed_from_u64(0), 0);
        let most_work = self.effects.work + work;
        while self.effects.work <= most_work {
            let choice = self.moves(&state).map(|moves| moves[random.random_range(0..moves.len() as u32) as usize]);
            let Some(more) = choice.and_then(|choice| self.step(&mut state, choice)) else { return Some(rounds) };
            rounds += more;
        }
        None
    }

    /// Whether every state that can follow this one can lead back to it. None if they are too many to tell with this much work.
    ///
    /// With a `leap`, the clock goes that far ahead, and back again at any point. So that must leave no trace.
    fn goes_round(&mut self, start: &State, leap: i64, work: usize) -> Option<bool> {
        let (mut codec, mut numbers) = (Codec::new(self.system, false, false), FxHashMap::default());
        let mut number_of = |state: &State| {
            codec.pack(state);
            let (packed, next) = (&codec.packed, numbers.len());
            let parts = [&packed.world[..]].into_iter().chain(packed.order.iter().map(|&thread| packed.local(thread)));
            let number = *numbers.entry(Vec::from_iter(parts.map(<[u8]>::to_vec))).or_insert(next);
            (number, number == next)
        };
        let (mut pending, mut sources) = (vec![(number_of(start).0, start.clone())], vec![Vec::new()]);
        let most_work = self.effects.work + work;
        while let Some((number, state)) = pending.pop() {
            let Some(moves) = self.moves(&state) else { return Some(false) };
            let leaps = leap > 0 && (number == 0 || state.clock != start.clock);
            for choice in moves.into_iter().map(Some).chain(leaps.then_some(None)) {
                let mut next = state.clone();
                match choice {
                    Some(choice) if self.step(&mut next, choice).is_none() => return Some(false),
                    Some(_) if leap == 0 => _ = self.printed.insert(std::mem::take(&mut next.output)),
                    Some(_) if !self.printed.contains(&std::mem::take(&mut next.output)) => return Some(false),
                    Some(_) => {}
                    None => next.clock = start.clock + if number == 0 { leap } else { 0 },
                }
                self.effects.work += next.weight() / 256;
                if self.effects.work > most_work {
                    return None;
                }
                self.system.collect_garbage(&mut next);
                let (target, is_new) = number_of(&next);
                sources.resize(sources.len().max(target + 1), Vec::new());
                sources[target].push(number);
                pending.extend(is_new.then_some((target, next)));
            }
        }
        let (mut leads_back, mut pending) = (vec![false; sources.len()], vec![0]);
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut leads_back[number], true) {
                pending.extend(&sources[number]);
            }
        }
        Some(leads_back.into_iter().all(|can| can))
    }
}
