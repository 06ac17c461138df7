//! Time passes while tasks poll.
//!
//! On the exact clock computing takes no time, so a loop that waits for a timer by polling would keep it from ever
//! coming due. So the clock also moves from a state that the run can only go round and round from. That takes a look
//! ahead, which [`Move::Elapse`] does. To keep those rare, it is offered only when loops that may be polling have gone
//! round twice in one instant, with no variable, box or list changed meanwhile.

use rustc_hash::FxHashMap;

use super::{Clock, TICK, TIME};
use crate::tower::canonical::Codec;
use crate::tower::{Effects, Event, Grain, Machine, Move, State, System};

/// How many idle rounds make it worth looking ahead.
const SUSPICIOUS: u32 = 2;
/// The most work that looking ahead may take. Beyond it the tasks are taken to be doing more than polling.
const MOST_WORK: usize = 1 << 17;

impl State {
    fn next_deadline(&self) -> Option<i64> {
        self.timers.iter().map(|timer| timer.deadline).filter(|&deadline| deadline > self.clock).min()
    }
}

impl Machine<'_> {
    /// Counts a round of a loop that may be polling, if the passing of time could end it.
    pub(in crate::tower) fn count_idle_round(&mut self) {
        let is_waiting = self.clock() == Clock::Exact && self.state.next_deadline().is_some();
        if is_waiting || self.system.code.reads_clock {
            self.state.idle_rounds = SUSPICIOUS.min(self.state.idle_rounds + 1);
        }
    }
}

impl System {
    /// Whether to offer [`Move::Elapse`], given whether a timer could be delivered now.
    pub(super) fn may_elapse(&self, state: &State, delivers: bool) -> bool {
        state.idle_rounds == SUSPICIOUS && (delivers || self.code.reads_clock)
    }

    /// Moves the clock, if the run could otherwise only go round: by one tick if a task is watching it.
    pub(super) fn elapse(&self, state: &mut State, grain: Grain, effects: &mut Effects) {
        let mut ahead = Effects::default();
        let next = match self.goes_round(state, grain, &mut ahead) {
            true if ahead.rules().any(|rule| rule == &TIME) => state.clock.checked_add(1),
            true if self.settings.clock == Clock::Exact && self.delivers(state) => state.next_deadline(),
            _ => None,
        };
        effects.events.extend(next.map(|_| Event::Applied { rule: &TICK, task: None, span: None }));
        (effects.work, effects.affects_all) = (effects.work + ahead.work, true);
        (state.clock, state.idle_rounds) = (next.unwrap_or(state.clock), 0);
    }

    /// Whether every state that can follow this one in the same instant can lead back to it.
    fn goes_round(&self, start: &State, grain: Grain, effects: &mut Effects) -> bool {
        let (mut codec, mut numbers) = (Codec::new(self, false, false), FxHashMap::default());
        let mut number_of = |state: &mut State| {
            state.idle_rounds = 0;
            codec.pack(state);
            let (packed, next) = (&codec.packed, numbers.len());
            let parts = [&packed.world[..]].into_iter().chain(packed.order.iter().map(|&thread| packed.local(thread)));
            let number = *numbers.entry(Vec::from_iter(parts.map(<[u8]>::to_vec))).or_insert(next);
            (number, number == next)
        };
        let mut start = State { output: String::new(), ..start.clone() };
        let (mut pending, mut sources) = (vec![(number_of(&mut start).0, start)], vec![Vec::new()]);
        while let Some((number, state)) = pending.pop() {
            let mut moves = self.moves(&state);
            moves.retain(
                |choice| !matches!(*choice, Move::Fire(at) if state.timers[at as usize].deadline > state.clock),
            );
            if moves.is_empty() || moves.contains(&Move::Tick) {
                return false;
            }
            for choice in moves {
                let mut next = state.clone();
                self.step(&mut next, choice, grain, effects);
                effects.work += next.weight() / 256;
                if next.ending.is_some() || next.clock != state.clock || effects.work > MOST_WORK || effects.too_large {
                    return false;
                }
                self.collect_garbage(&mut next);
                let (target, is_new) = number_of(&mut next);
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
        leads_back.into_iter().all(|can| can)
    }
}
