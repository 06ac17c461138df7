//! The disturbances that make a real run take rare schedules.

use std::time::Duration;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::syntax::{Kind, Program};
use crate::tower::Clock;

/// How many steps and how many timers of a run can be disturbed. After those it runs at full speed.
const STEPS: usize = 192;
const TIMERS: usize = 64;
/// Ticks shrink so that no delay written in the program is longer than this.
const LONGEST_DELAY: Duration = Duration::from_millis(100);

/// Deadlines that are this many microseconds apart keep their order in a runtime that rounds them to milliseconds.
const ORDERLY_TICK: u64 = 3000;

/// The timing of one run, in microseconds.
#[derive(Debug)]
pub(super) struct Noise {
    tick: u64,
    pauses: Vec<u64>,
    extras: Vec<u64>,
}

impl Noise {
    /// The timing of the run with this number. Runs take turns to be calm, paused, late, and both. For the busy clock
    /// they are paused in place of being late.
    pub fn new(clock: Clock, number: usize, longest_tick: u64, random: &mut impl Rng) -> Self {
        let (paused, late) =
            if clock == Clock::Busy { (number & 3 != 0, false) } else { (number & 1 != 0, number & 2 != 0) };
        let ticks: &[u64] = if paused || late { &[1, 100, 1000, 1000, 3000] } else { &[6000] };
        let tick = longest_tick.min(*ticks.choose(random).expect("there are some"));
        let tick = if clock == Clock::Busy { ORDERLY_TICK } else { tick };
        let mut disturb = |on: bool, count, kinds: &[(f64, u64)]| {
            let &(often, most) = kinds.choose(random).expect("there are some");
            (0..count)
                .map(|_| if on && random.random_bool(often) { random.random_range(1..=most) } else { 0 })
                .collect()
        };
        let pauses = disturb(paused, STEPS, &[(0.08, 10_000), (0.3, 3000), (0.6, 1200)]);
        let extras = disturb(late, TIMERS, &[(0.25, 20_000), (0.9, 6000)]);
        Self { tick, pauses, extras }
    }

    /// The line that asks a harness to run one of its programs with this timing.
    pub fn request(&self, index: usize) -> String {
        let list = |micros: &[u64]| micros.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        format!("{index} {};{};{}\n", self.tick, list(&self.pauses), list(&self.extras))
    }
}

/// The longest tick that keeps a program's runs short. Any integer in it may be a delay.
pub(super) fn longest_tick(program: &Program) -> u64 {
    let integers = program.roots().flat_map(|root| root.walk(|_| true)).filter_map(|expr| match expr.kind {
        Kind::Int(number) => u64::try_from(number).ok(),
        _ => None,
    });
    (LONGEST_DELAY.as_micros() as u64 / integers.fold(1, u64::max)).max(1)
}
