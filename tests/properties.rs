//! Seeded properties of the search, on generated programs. `AWAITLAB_PROGRAMS=500` makes a longer run of them.

use awaitlab::explore::{
    Budget, Can, Exploration, Limits, OutcomeSet, Reductions, Sampling, Schedule, can, explore, explore_with, replay,
    run, sample, witness,
};
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Language, Settings, System};

fn recipe(language: &Language, size: Cost) -> Recipe {
    Recipe { size, ..Recipe::for_languages(&[language]) }
}

/// Checks a property of programs in every model, on both clocks, and with workers to spare and without.
/// It gives whether the program was small enough to decide, as most must be.
fn for_all(programs: u64, size: Cost, property: impl Fn(&System, &str) -> bool) {
    let programs = std::env::var("AWAITLAB_PROGRAMS").map_or(programs, |count| count.parse().unwrap());
    for language in models::runtimes() {
        let recipe = recipe(&language, size);
        let decided = (0..programs).filter(|&seed| {
            let settings = Settings {
                clock: [Clock::Late, Clock::Exact][seed as usize % 2],
                workers: (seed % 5 == 4).then_some(2),
            };
            let text = recipe.generate(seed);
            let system = System::new(&language, &read(&text, Syntax::Await).unwrap(), settings).unwrap();
            property(&system, &format!("{}, {settings:?}, seed {seed}:\n{text}", language.name))
        });
        assert!(2 * decided.count() as u64 > programs, "too few programs were decided under {}", language.name);
    }
}

fn within(megabytes: usize, system: &System, reductions: Reductions) -> Option<Exploration> {
    let budget = Limits { memory: megabytes << 20, ..Limits::default() }.start();
    Some(explore_with(system, &system.start(), reductions, &budget)).filter(|found| found.stop.is_none())
}

#[track_caller]
fn assert_same(found: &OutcomeSet, expected: &OutcomeSet, context: &str) {
    assert_eq!(found.first_difference(expected, &Budget::default()).unwrap(), None, "{context}");
}

#[test]
fn the_collapsed_and_the_full_relation_give_the_same_outcomes() {
    for_all(12, Cost { steps: 8, tasks: 2 }, |system, context| {
        let Some(full) = within(4, system, Reductions::NONE) else { return false };
        let collapsed = within(4, system, Reductions { collapse: true, ..Reductions::NONE }).unwrap();
        assert_same(&collapsed.outcomes, &full.outcomes, context);
        true
    });
}

#[test]
fn each_reduction_keeps_the_outcomes() {
    let plain = Reductions { collapse: true, ..Reductions::NONE };
    let each = [
        Reductions { stretch: true, ..plain },
        Reductions { partial_order: true, ..plain },
        Reductions { partial_order: true, trust: true, ..plain },
        Reductions { symmetry: true, ..plain },
    ];
    for_all(8, Cost { steps: 14, tasks: 3 }, |system, context| {
        let Some(expected) = within(2, system, plain) else { return false };
        for reductions in each.into_iter().chain([Reductions::ALL]) {
            assert_same(
                &within(8, system, reductions).unwrap().outcomes,
                &expected.outcomes,
                &format!("{reductions:?}, {context}"),
            );
        }
        true
    });
}

#[test]
fn every_random_run_is_in_the_set_and_replays() {
    for_all(8, Cost { steps: 14, tasks: 3 }, |system, context| {
        let Some(found) = within(2, system, Reductions::ALL) else { return false };
        for run in (0..10).map(|seed| run(system, seed, &Budget::default())) {
            assert!(found.outcomes.contains(&run.outcome().unwrap()), "{run:?}, {context}");
            let printed: Schedule = run.schedule.to_string().parse().unwrap();
            assert_eq!(replay(system, &printed, &Budget::default()), Ok(run), "{context}");
        }
        true
    });
}

#[test]
fn every_sampled_outcome_is_in_the_set_and_replays() {
    for_all(6, Cost { steps: 14, tasks: 3 }, |system, context| {
        let Some(found) = within(2, system, Reductions::ALL) else { return false };
        let sampled = sample(system, Sampling { runs: 12, ..Sampling::default() }, &Budget::default());
        assert_eq!((sampled.runs(), sampled.stop), (12, None), "{context}");
        for seen in sampled.seen {
            assert!(found.outcomes.contains(&seen.outcome), "{seen:?}, {context}");
            let replayed = replay(system, &seen.schedule, &Budget::default()).unwrap();
            assert_eq!(replayed.outcome(), Some(seen.outcome), "{context}");
        }
        true
    });
}

#[test]
fn every_outcome_has_a_witness_that_replays_and_no_other_output_has_one() {
    for_all(8, Cost { steps: 12, tasks: 3 }, |system, context| {
        let Some(found) = within(2, system, Reductions::ALL) else { return false };
        for outcome in found.outcomes.iter().step_by(3).take(3) {
            let run = witness(system, &outcome, &Budget::default())
                .unwrap()
                .unwrap_or_else(|| panic!("{outcome:?}, {context}"));
            assert_eq!(run.outcome().as_ref(), Some(&outcome), "{context}");
            assert_eq!(replay(system, &run.schedule, &Budget::default()), Ok(run), "{context}");
            let longer = format!("{}§", outcome.output);
            assert_eq!(
                can(system, &longer, &Budget::default()),
                Can::No { longest_prefix: outcome.output },
                "{context}"
            );
        }
        true
    });
}

#[test]
fn what_is_on_time_can_also_be_late() {
    for language in models::runtimes() {
        for text in (0..6).map(|seed| recipe(&language, Cost { steps: 12, tasks: 2 }).generate(seed)) {
            let [exact, late] = [Clock::Exact, Clock::Late].map(|clock| {
                let system =
                    System::new(&language, &read(&text, Syntax::Await).unwrap(), Settings { clock, workers: None });
                explore(&system.unwrap(), &Budget::default()).outcomes
            });
            assert!(exact.difference(&late, &Budget::default()).0.is_empty(), "{}:\n{text}", language.name);
        }
    }
}
