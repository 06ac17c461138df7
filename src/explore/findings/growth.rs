//! Names what keeps a search from ending, by following runs that put off their end.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::explore::{Budget, Execution, Stop};
use crate::tower::inspect::{Quantity, Roster, TaskId};
use crate::tower::{Move, State, System};

const RUNS: u64 = 24;
/// How far one run is followed: in steps, in calls and rounds of loops, and in the bytes of its state.
const MOST_STEPS: usize = 1 << 12;
const MOST_WORK: usize = 1 << 18;
const MOST_BYTES: usize = 1 << 20;
/// Each stage of a run is twice as long as the one before, and is measured this many times.
const SAMPLES: usize = 4;
/// Something is growing if it gains in each of this many last stages, and never less than in the one before.
const STAGES: usize = 3;

type Sizes = BTreeMap<Quantity, u64>;

/// What grows for as long as some run is followed, if a limit stopped the search and the program may be endless.
pub(super) fn growth(system: &System, stop: Option<Stop>, budget: &Budget) -> Vec<Quantity> {
    let is_suspect = system.code.may_loop && matches!(stop, Some(Stop::Time | Stop::Memory | Stop::TooLarge));
    let in_time = |_: &u64| is_suspect && !budget.remaining().is_zero();
    let mut found = (0..RUNS).take_while(in_time).filter_map(|seed| follow(system, seed, budget));
    found.find(|quantities| !quantities.is_empty()).unwrap_or_default()
}

/// What grows along a random run, unless that ends.
///
/// After a start that is fair, some tasks move only if no other can. In every other run main is one of those.
fn follow(system: &System, seed: u64, budget: &Budget) -> Option<Vec<Quantity>> {
    let (mut random, mut run) = (ChaCha8Rng::seed_from_u64(seed), Execution::within(system, budget));
    let (fair_steps, mut slow) = (seed as usize * 2, [0, random.random::<u64>()][usize::from(seed > 1)]);
    slow = if seed.is_multiple_of(2) { slow | 0b11 } else { slow & !0b11 };
    let (mut roster, mut stages, mut sizes) = (Roster::new(&run.state), Vec::new(), Sizes::new());
    for step in 1..=MOST_STEPS {
        let moves = system.moves(&run.state);
        let is_slow = |choice: Move| {
            let task = roster.work_for(&run.state, choice).and_then(|work| work.task());
            step > fair_steps && task.is_some_and(|TaskId(number)| number < 64 && slow >> number & 1 == 1)
        };
        let quick: Vec<_> = (0..moves.len() as u32).filter(|&pick| !is_slow(moves[pick as usize])).collect();
        let pick = |moves: &[Move]| {
            Ok(quick.choose(&mut random).copied().unwrap_or_else(|| random.random_range(0..moves.len() as u32)))
        };
        match (run.step(pick).ok()?, run.stop) {
            (Some(_), _) => {}
            (None, None) => return None,
            (None, Some(Stop::Memory | Stop::TooLarge)) => return Some(outgrown(system, &run.state)),
            (None, Some(_)) => break,
        }
        roster.observe(system, &run.state, &run.effects.events);
        run.state.output.clear();
        if run.work > MOST_WORK {
            break;
        }
        if step.is_multiple_of((step.next_power_of_two() / (2 * SAMPLES)).max(1)) {
            system.collect_garbage(&mut run.state);
            if run.state.weight() > MOST_BYTES {
                break;
            }
            for (quantity, size) in system.sizes(&run.state) {
                sizes.entry(quantity).and_modify(|most| *most = size.max(*most)).or_insert(size);
            }
        }
        if step.is_power_of_two() {
            stages.push(std::mem::take(&mut sizes));
        }
    }
    Some(growing(stages))
}

/// The quantity that has filled a state in a single step, as one that doubles does.
fn outgrown(system: &System, state: &State) -> Vec<Quantity> {
    let largest = system.sizes(state).into_iter().max_by_key(|&(_, size)| size);
    Vec::from_iter(largest.filter(|&(_, size)| size >= state.weight() as u64 / 32).map(|(quantity, _)| quantity))
}

fn growing(stages: Vec<Sizes>) -> Vec<Quantity> {
    let Some(last) = stages.last_chunk::<{ STAGES + 1 }>() else { return Vec::new() };
    let grows = |quantity: &&Quantity| {
        let sizes = last.each_ref().map(|stage| stage.get(quantity).copied().unwrap_or(0));
        // Differences, so that it does not matter what something starts from.
        let gains = [0, 1, 2].map(|stage| sizes[stage + 1].saturating_sub(sizes[stage]));
        gains[0] > 0 && gains.is_sorted() && gains[STAGES - 1] >= 4
    };
    last[STAGES].keys().filter(grows).cloned().collect()
}
