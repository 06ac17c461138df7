//! Every mix of choices runs or is refused, and in those that run, each point does what its name says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use awaitlab::design::{Change, Space, changes, hybrid};
use awaitlab::explore::{Budget, Limits, Reductions, explore, explore_with, run};
use awaitlab::syntax::{Program, Syntax, read};
use awaitlab::tower::{Clock, Ending, Language, Order, Overtaking, Scheduler, Settings, System, Timing};
use awaitlab::{examples, models};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A little of everything that the nine dimensions decide.
const MEDLEY: &str = "
async fn fail():
  throw 'boom'
async fn linger():
  try:
    await sleep(3)
  catch e:
    await sleep(1)
async fn main():
  spawn linger()
  try:
    await timeout(1, linger())
  catch e:
    pass
  let job = spawn fail()
  await sleep(0)
";

/// Memory is what stops a run that has gone astray, so that a slow machine cannot.
fn budget() -> Budget {
    Limits { memory: 64 << 20, ..Limits::default() }.start()
}

fn options(space: &Space, dimension: &'static str) -> Vec<Change> {
    space.points(dimension).into_iter().map(Change::from).chain([Change { dimension, to: None }]).collect()
}

fn describe(language: &Language) -> String {
    let base = models::by_name(&language.name).unwrap();
    format!("{} with {}", base.name, Vec::from_iter(changes(&base, language).iter().map(Change::to_string)).join(", "))
}

fn assert_has_every_rule(language: &Language, ending: &Ending) {
    let lacking = matches!(ending, Ending::Fault(fault) if fault.message.contains("rule"));
    assert!(!lacking, "{}: {ending:?}", describe(language));
}

#[test]
fn every_combination_of_the_nine_runs_or_is_refused() {
    let (space, program) = (Space::default(), read(MEDLEY, Syntax::Await).unwrap());
    let mut combinations = vec![Vec::new()];
    for dimension in models::DIMENSIONS {
        let extended = |some: &Vec<Change>| {
            Vec::from_iter(options(&space, dimension).iter().map(|&one| [some, &[one][..]].concat()))
        };
        combinations = combinations.iter().flat_map(extended).collect();
    }
    let (mut ran, mut reasons) = (0, BTreeSet::new());
    for (seed, combination) in (0..).zip(&combinations) {
        // The scheduler and the idioms come from each model in turn.
        match hybrid(&space.models()[seed as usize % space.models().len()], combination) {
            Ok(language) => {
                let system = System::new(&language, &program, Settings::default()).unwrap();
                assert_has_every_rule(&language, &run(&system, seed, &budget()).ending.unwrap());
                ran += 1;
            }
            Err(refusal) => {
                assert!(refusal.dimensions.iter().any(|dimension| refusal.reason.contains(dimension)));
                reasons.insert(refusal.reason);
            }
        }
    }
    assert!(ran > 2000 && reasons.len() > 5, "{ran} of {} ran; {reasons:#?}", combinations.len());
}

/// Models with a few dimensions of any kind changed at random, schedulers that no runtime has among them.
fn random_hybrids(seed: u64) -> impl Iterator<Item = Language> {
    let (space, mut random) = (Space::default(), ChaCha8Rng::seed_from_u64(seed));
    let attempt = move || {
        let count = random.random_range(1..8);
        let dimensions = Vec::from_iter(space.dimensions().choose_multiple(&mut random, count).copied());
        let mut picks: Vec<_> =
            dimensions.iter().map(|own| *options(&space, own).choose(&mut random).unwrap()).collect();
        if random.random_bool(0.25) {
            let scheduler = Scheduler {
                single_threaded: random.random(),
                workers: *[None, Some(1), Some(2)].choose(&mut random).unwrap(),
                main_on_root: random.random(),
                root_in_pool: random.random(),
                order: *[Order::Fifo, Order::Any, Order::BehindPosted].choose(&mut random).unwrap(),
                timing: *[Timing::Anytime, Timing::BetweenBatches, Timing::BetweenRounds, Timing::WhenIdle]
                    .choose(&mut random)
                    .unwrap(),
                queues_timers: random.random(),
                keeps_timer_order: random.random(),
                timer_lists: random.random(),
                overtaking: *[Overtaking::Never, Overtaking::WhenPolled, Overtaking::Always]
                    .choose(&mut random)
                    .unwrap(),
                starves: random.random(),
                fixed_pool: random.random(),
                library_aside: random.random(),
            };
            picks.push(space.scheduler(scheduler).into());
        }
        hybrid(space.models().choose(&mut random).unwrap(), &picks).ok()
    };
    std::iter::repeat_with(attempt).flatten()
}

/// The examples and the tests of the constructs, each with its text.
fn programs() -> Vec<(String, Program)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/constructs")).unwrap();
    let mut texts = BTreeSet::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    texts.extend(examples::ALL.iter().map(|example| example.text.to_owned()));
    // In a hybrid that cannot stop it, a loop may print for ever. Making garbage only takes time.
    texts.retain(|text| !["while true", "forever", "range(5000)"].iter().any(|sign| text.contains(sign)));
    texts.into_iter().map(|text| (text.clone(), read(&text, Syntax::Await).unwrap())).collect()
}

fn run_examples(hybrids: usize) {
    let programs = programs();
    for (seed, language) in (0..).zip(random_hybrids(1).take(hybrids)) {
        for (text, program) in programs.iter().skip(seed as usize % 8).step_by(8) {
            let Ok(system) = System::new(&language, program, Settings::default()) else { continue };
            let ending = run(&system, seed, &budget()).ending;
            let ending = ending.unwrap_or_else(|stop| panic!("{stop} in {}\n{text}", describe(&language)));
            assert_has_every_rule(&language, &ending);
        }
    }
}

fn compare_reductions(hybrids: usize) {
    let mut programs = programs();
    // The full relation has too many states for the longer ones.
    programs.retain(|(text, _)| text.matches("spawn").count() < 2);
    let mut compared = 0;
    for (index, language) in random_hybrids(2).take(hybrids).enumerate() {
        let ((text, program), clock) = (&programs[index % programs.len()], Clock::ALL[index / programs.len() % 3]);
        let Ok(system) = System::new(&language, program, Settings { clock, workers: None }) else { continue };
        let limits = Limits { memory: 2 << 20, ..Limits::default() };
        let [reduced, full] = [Reductions::ALL, Reductions::NONE]
            .map(|reductions| explore_with(&system, &system.start(), reductions, &limits.start()));
        if reduced.stop.or(full.stop).is_some() {
            continue;
        }
        compared += 1;
        let difference = reduced.outcomes.first_difference(&full.outcomes, &budget());
        assert_eq!(difference, Ok(None), "{clock:?} in {} {:?}\n{text}", describe(&language), language.scheduler);
    }
    assert!(compared > hybrids / 2, "only {compared} of {hybrids} were small enough to compare");
}

/// A program, and what holds of the outcomes that it has on the exact clock wherever some choices are made.
struct Law {
    given: &'static [(&'static str, &'static str)],
    program: &'static str,
    holds: fn(&[String]) -> bool,
}

fn all(outcomes: &[String], test: fn(&str) -> bool) -> bool {
    outcomes.iter().all(|outcome| test(outcome))
}

const CALL: &str = "async fn f():\n  print('A')\nasync fn main():\n  let a = f()\n  print('B')\n  await sleep(1)\n";
const TURNS: &str = "async fn f():\n  pass\nasync fn g():\n  await sleep(0)\nasync fn twice(s):\n  await f()\n  print(s)\n  await f()\n  print(s)
async fn main():\n  let a = spawn twice('A')\n  let b = spawn twice('B')\n  await sleep(1)\n";
const OUTLIVE: &str = "let job = 0\nasync fn f():\n  await sleep(1)\n  print('A')\nasync fn g():\n  job = spawn f()
async fn main():\n  await g()\n  print('B')\n  await sleep(2)\n";
const DISCARD: &str =
    "async fn f():\n  await sleep(1)\n  print('A')\nasync fn main():\n  spawn f()\n  await sleep(2)\n";
const LEFT_OVER: &str =
    "let job = 0\nasync fn f():\n  try:\n    await sleep(2)\n    print('A')\n  catch e:\n    print('C')
async fn main():\n  job = spawn f()\n  await sleep(1)\n";
const FAIL: &str =
    "async fn f():\n  throw 'boom'\nasync fn main():\n  let job = spawn f()\n  await sleep(1)\n  print('A')\n";
const CANCEL: &str =
    "async fn f():\n  try:\n    await sleep(2)\n  catch e:\n    print('A')\n    await sleep(1)\n    print('B')
async fn main():\n  let job = spawn f()\n  await sleep(1)\n  job.cancel()\n  await sleep(3)\n  print('C')\n";
const TIME_OUT: &str = "async fn f():\n  try:\n    await sleep(2)\n  catch e:\n    print('A')\n    await sleep(1)\n    print('B')\n    throw e
async fn main():\n  try:\n    await timeout(1, f())\n  catch e:\n    pass\n  await sleep(3)\n  print('C')\n";
const CHAIN: &str =
    "async fn child():\n  try:\n    await sleep(2)\n    print('C')\n  catch e:\n    print('c')\n    throw e
async fn parent():\n  let job = spawn child()\n  try:\n    await job\n  catch e:\n    print('p')
async fn main():\n  let job = spawn parent()\n  await sleep(1)\n  job.cancel()\n  await sleep(3)\n";

const AWARE: (&str, &str) = ("awareness", "aware");
const LAWS: &[Law] = &[
    Law { given: &[("eagerness", "lazy")], program: CALL, holds: |found| found == ["B"] },
    Law { given: &[("eagerness", "eager")], program: CALL, holds: |found| found == ["AB"] },
    Law { given: &[("eagerness", "semi-eager")], program: CALL, holds: |found| found.contains(&"BA".into()) },
    Law {
        given: &[("suspension", "static"), ("scheduler", "event loop")],
        program: TURNS,
        holds: |found| found == ["ABAB"],
    },
    Law {
        given: &[("suspension", "dynamic"), ("scheduler", "event loop"), ("eagerness", "lazy")],
        program: TURNS,
        holds: |found| found == ["AABB"],
    },
    Law { given: &[("extent", "indefinite")], program: OUTLIVE, holds: |found| found == ["BA"] },
    Law {
        given: &[("extent", "scoped"), ("destruction", "awaited")],
        program: OUTLIVE,
        holds: |found| found == ["AB"],
    },
    Law {
        given: &[("extent", "scoped"), ("destruction", "cancelled")],
        program: OUTLIVE,
        holds: |found| found == ["B"],
    },
    Law { given: &[("reference", "strong")], program: DISCARD, holds: |found| found == ["A"] },
    Law { given: &[("reference", "weak"), ("handles", "owned")], program: DISCARD, holds: |found| found == [""] },
    Law { given: &[("destruction", "awaited")], program: LEFT_OVER, holds: |found| found == ["A"] },
    Law { given: &[("destruction", "terminated")], program: LEFT_OVER, holds: |found| found == [""] },
    Law {
        given: &[("destruction", "cancelled"), AWARE, ("exit", "close")],
        program: LEFT_OVER,
        holds: |found| found == ["C"],
    },
    Law {
        given: &[("destruction", "cancelled"), AWARE, ("exit", "clean up")],
        program: LEFT_OVER,
        holds: |found| found == ["C"],
    },
    Law { given: &[("propagation", "never")], program: FAIL, holds: |found| found == ["A"] },
    Law { given: &[("propagation", "at scope end")], program: FAIL, holds: |found| found == [" error \"boom\""] },
    Law { given: &[("propagation", "fatal")], program: FAIL, holds: |found| found == [" error \"boom\""] },
    Law { given: &[("awareness", "unaware"), ("cancel", "request")], program: CANCEL, holds: |found| found == ["C"] },
    Law {
        given: &[AWARE, ("persistence", "transient"), ("cancel", "request")],
        program: CANCEL,
        holds: |found| found == ["ABC"],
    },
    Law {
        given: &[AWARE, ("persistence", "persistent"), ("cancel", "request")],
        program: CANCEL,
        holds: |found| found == ["AC"],
    },
    Law { given: &[("awareness", "unaware")], program: TIME_OUT, holds: |found| found == ["C"] },
    Law {
        given: &[AWARE, ("persistence", "transient"), ("timeout", "cancel scope"), ("eagerness", "lazy")],
        program: TIME_OUT,
        holds: |found| found == ["ABC"],
    },
    Law {
        given: &[AWARE, ("persistence", "persistent"), ("timeout", "cancel scope"), ("eagerness", "lazy")],
        program: TIME_OUT,
        holds: |found| found == ["AC"],
    },
    Law {
        given: &[AWARE, ("persistence", "transient"), ("timeout", "task group")],
        program: TIME_OUT,
        holds: |found| found == ["ABC"],
    },
    Law {
        given: &[AWARE, ("persistence", "persistent"), ("timeout", "task group")],
        program: TIME_OUT,
        holds: |found| found == ["AC"],
    },
    Law {
        given: &[AWARE, ("persistence", "persistent"), ("timeout", "drop"), ("eagerness", "lazy")],
        program: TIME_OUT,
        holds: |found| found == ["AC"],
    },
    Law {
        given: &[AWARE, ("direction", "bottom-up"), ("interruption", "forward"), ("cancel", "request")],
        program: CHAIN,
        holds: |found| found == ["cp"],
    },
    Law {
        given: &[AWARE, ("direction", "top-down"), ("cancel", "request"), ("reference", "strong")],
        program: CHAIN,
        holds: |found| all(found, |outcome| outcome.starts_with('p')),
    },
    Law {
        given: &[AWARE, ("direction", "simultaneous"), ("cancel", "request")],
        program: CHAIN,
        holds: |found| all(found, |outcome| outcome == "cp" || outcome == "pc"),
    },
    Law {
        given: &[("awareness", "unaware"), ("cancel", "request")],
        program: CHAIN,
        holds: |found| all(found, |outcome| outcome.is_empty() || outcome == "C"),
    },
];

fn check_laws(hybrids: usize) {
    let (space, mut broken) = (Space::default(), Vec::new());
    for (seed, law) in (0..).zip(LAWS) {
        let program = read(law.program, Syntax::Await).unwrap();
        let bases = space.models().iter().cloned().chain(random_hybrids(seed));
        let languages = bases.filter_map(|base| space.vary(&base, law.given.iter().copied()).ok());
        let settings = Settings { clock: Clock::Exact, workers: None };
        let systems = languages.filter_map(|language| System::new(&language, &program, settings).ok());
        let breaches = systems.take(hybrids).filter_map(|system| {
            let found = explore(&system, &budget());
            let shown = found.outcomes.iter().take(50).map(|outcome| outcome.to_string().replacen('"', "", 2));
            let shown = Vec::from_iter(shown);
            (found.stop.is_some() || !(law.holds)(&shown))
                .then(|| format!("{:?}: {shown:?} in {}", law.given, describe(system.language())))
        });
        broken.extend(breaches.take(3));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn mixed_idioms_and_schedulers_have_every_rule_that_they_need() {
    run_examples(150);
}

#[test]
fn reductions_change_nothing_in_hybrids() {
    compare_reductions(80);
}

#[test]
fn each_point_does_what_its_name_says() {
    check_laws(20);
}

#[test]
#[ignore = "a far larger sample; run it with --release"]
fn thoroughly() {
    check_laws(2000);
    run_examples(20_000);
    compare_reductions(10_000);
}
