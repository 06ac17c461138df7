//! Seeded properties of the search, on generated programs. `AWAITLAB_PROGRAMS=500` makes a longer run of them.

use awaitlab::explore::{
    Budget, Can, Exploration, Limits, OutcomeSet, Reductions, Sampling, Schedule, can, explore, explore_with, replay,
    run, sample, witness,
};
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Language, Settings, System};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn recipe(language: &Language, size: Cost) -> Recipe {
    Recipe { size, ..Recipe::for_languages(&[language]) }
}

pub fn programs(usual: u64) -> u64 {
    std::env::var("AWAITLAB_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

/// Checks a property of programs in every model, on both clocks, and with workers to spare and without.
/// It gives whether the program was small enough to decide, as most must be.
fn for_all(usual: u64, size: Cost, property: impl Fn(&System, &str) -> bool) {
    let programs = programs(usual);
    for language in models::runtimes() {
        let recipe = recipe(&language, size);
        let decided = (0..programs).filter(|&seed| {
            let settings = Settings {
                clock: [Clock::Late, Clock::Exact, Clock::Busy][seed as usize % 3],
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
        Reductions { unordered: true, ..plain },
        Reductions { overwritten: true, ..plain },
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
fn each_clock_has_the_outcomes_of_the_one_before() {
    for language in [models::runtimes(), models::variants()].concat() {
        for text in (0..6).map(|seed| recipe(&language, Cost { steps: 12, tasks: 2 }).generate(seed)) {
            let outcomes = Clock::ALL.map(|clock| {
                let system =
                    System::new(&language, &read(&text, Syntax::Await).unwrap(), Settings { clock, workers: None });
                explore(&system.unwrap(), &Budget::default()).outcomes
            });
            for pair in outcomes.windows(2) {
                assert!(pair[0].difference(&pair[1], &Budget::default()).0.is_empty(), "{}:\n{text}", language.name);
            }
        }
    }
}

/// Generated programs seldom join every task, or have several that run the same code, which is where trust, symmetry
/// and dead variables come in. These always do.
#[test]
fn reductions_keep_the_outcomes_of_workers_that_share_variables_and_locks() {
    const STATEMENTS: [&str; 10] = [
        "x = x + 1",
        "x = n",
        "y = x",
        "print(x)",
        "with a:\n    x = x + y",
        "with a:\n    with b:\n      y = n",
        "with b:\n    with a:\n      print(n)",
        "await sleep(n)",
        "assert x < 3",
        "if x == 1:\n    await spawn say()",
    ];
    const MAINS: [&str; 5] = [
        "await one\n  await two",
        "await two\n  await one",
        "await one",
        "await sleep(1)",
        "await one\n  if x == 0:\n    await two",
    ];
    for seed in 0..programs(24) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pick = |texts: &[&'static str]| *texts.choose(&mut random).unwrap();
        let (body, second, end) = ([(); 2].map(|()| pick(&STATEMENTS)).join("\n  "), pick(&["0", "1"]), pick(&MAINS));
        let text = format!(
            "let x = 0\nlet y = 1\nasync fn say():\n  print('.')\nasync fn work(n, a, b):\n  {body}\n\
             async fn main():\n  let a = Lock()\n  let b = Lock()\n  let one = spawn work(1, a, b)\n  \
             let two = spawn work({second}, {})\n  {end}\n  print(x + y)",
            pick(&["a, b", "b, a"])
        );
        let language = models::by_name(pick(&["tokio", "tokio", "csharp", "swift"])).unwrap();
        let settings = Settings { clock: Clock::ALL[seed as usize % 3], workers: None };
        let system = System::new(&language, &read(&text, Syntax::Await).unwrap(), settings).unwrap();
        let [plain, reduced] = [Reductions { collapse: true, ..Reductions::NONE }, Reductions::ALL]
            .map(|reductions| within(256, &system, reductions).unwrap().outcomes);
        assert_same(&reduced, &plain, &format!("{}, {settings:?}:\n{text}", language.name));
    }
}

/// Members that run the same code are where a search forgets their order, and takes a group's own books for unseen.
#[test]
fn reductions_keep_the_outcomes_and_the_findings_of_groups() {
    const STATEMENTS: [&str; 15] = [
        "pass",
        "await pipe.send(n)",
        "print(await pipe.recv())",
        "print(pipe.try_send(n))",
        "x = x + 1",
        "print(n)",
        "print(x)",
        "await sleep(1)",
        "await sleep(n)",
        "await yield()",
        "with lock:\n    x += 1",
        "assert x < 2",
        "if n == 1:\n    throw 'one'",
        "if x == 1:\n    throw n",
        "try:\n    await bell.wait()\n  finally:\n    print(n)",
    ];
    const GROUPS: [&str; 8] = [
        "group:\n    spawn work(0)\n    spawn work(1)\n    await pipe.send(3)\n    await pipe.send(4)",
        "group:\n    spawn work(0)\n    spawn work(1)",
        "group:\n    spawn work(1)\n    spawn work(1)\n    print('in')",
        "group:\n    spawn work(1)\n    spawn work(2)\n    bell.set()",
        "group:\n    spawn work(0)\n    spawn work(2)\n    if x == 0:\n      throw 'block'",
        "group:\n    spawn work(2)\n    let last = spawn work(1)\n    print(await last)",
        "print((await all(work(0), work(1)))[1])",
        "await all([work(2), work(2)])",
    ];
    const MAINS: [&str; 7] = [
        "await team()",
        "await team()",
        "try:\n    await team()\n  catch e:\n    print(e)",
        "let call = team()\n  print('main')\n  await call",
        "let task = spawn team()\n  bell.set()",
        "await all(team(), say())",
        "await timeout(1, team())",
    ];
    const MODELS: [&str; 11] =
        ["tokio", "tokio", "csharp", "csharp", "swift", "swift", "smol", "smol", "asyncio", "trio", "javascript"];
    let mut compared = 0;
    for seed in 0..programs(40) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pick = |texts: &[&'static str]| *texts.choose(&mut random).unwrap();
        let (body, result) = ([(); 2].map(|()| pick(&STATEMENTS)).join("\n  "), pick(&["0", "n"]));
        let text = format!(
            "let x = 0\nlet lock = Lock()\nlet bell = Event()\nlet pipe = Channel(1)\nasync fn say():\n  print('.')\n\
             async fn work(n):\n  {body}\n  return {result}\nasync fn team():\n  {}\n  print('after')\n\
             async fn main():\n  {}\n  print(x)",
            pick(&GROUPS),
            pick(&MAINS)
        );
        let language = models::by_name(pick(&MODELS)).unwrap();
        let settings = Settings { clock: Clock::ALL[seed as usize % 3], workers: None };
        let system = System::new(&language, &read(&text, Syntax::Await).unwrap(), settings).unwrap().watching();
        let Some(plain) = within(4, &system, Reductions { collapse: true, ..Reductions::NONE }) else { continue };
        let context = format!("seed {seed}, {}, {settings:?}:\n{text}", language.name);
        let [reduced, muted] = [system.clone(), system.muted()].map(|own| within(64, &own, Reductions::ALL).unwrap());
        assert_same(&reduced.outcomes, &plain.outcomes, &context);
        assert_eq!([&reduced.symptoms, &muted.symptoms], [&plain.symptoms; 2], "{context}");
        compared += 1;
    }
    assert!(compared >= 20, "only {compared} programs were small enough");
}
