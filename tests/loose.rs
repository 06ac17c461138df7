//! A looser scheduler can do all that the real one can, and a search that it ends early misses nothing.

use awaitlab::explore::findings::Symptom;
use awaitlab::explore::{Budget, Exploration, Limits, Reductions, explore_with};
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe};
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Clock, Settings, System};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::properties::programs;

const MODELS: [&str; 4] = ["asyncio", "asyncio-eager", "smol", "csharp-ui"];
const PLAIN: Reductions = Reductions { collapse: true, stretch: true, shortcuts: true, ..Reductions::NONE };

fn system(model: &str, text: &str, workers: Option<usize>) -> System {
    let settings = Settings { clock: Clock::Late, workers };
    System::new(&models::by_name(model).unwrap(), &read(text, Syntax::Await).unwrap(), settings).unwrap().watching()
}

fn within(megabytes: usize, system: &System, reductions: Reductions) -> Option<Exploration> {
    let budget = Limits { memory: megabytes << 20, ..Limits::default() }.start();
    Some(explore_with(system, &system.start(), reductions, &budget)).filter(|found| found.stop.is_none())
}

/// Gives whether the program was small enough to decide.
fn check(real: &System, context: &str) -> bool {
    assert!(real.can_be_loosened() || context.contains("now()"), "{context}");
    let (loose, budget) = (real.loosened(), Budget::default());
    let Some((exact, plain)) = within(2, real, PLAIN).zip(within(3, &loose, PLAIN)) else { return false };
    let reduced = within(64, &loose, Reductions::ALL).unwrap();
    assert_eq!(reduced.outcomes.first_difference(&plain.outcomes, &budget).unwrap(), None, "{context}");
    assert_eq!(reduced.symptoms, plain.symptoms, "{context}");
    // An order of the real one's can be a trap that the loose one has a way out of. A search then does without it.
    if !exact.symptoms.contains(&Symptom::Forever) {
        assert_eq!(exact.outcomes.difference(&plain.outcomes, &budget).0.iter().next(), None, "{context}");
        assert!(exact.symptoms.iter().all(|own| plain.symptoms.iter().any(|other| other.is_like(own))), "{context}");
    }
    true
}

fn for_all(usual: u64, program: impl Fn(&str, u64) -> String) {
    for model in MODELS {
        let decided = (0..programs(usual)).filter(|&seed| {
            let (text, workers) = (program(model, seed), (seed % 4 == 3).then_some(2));
            check(&system(model, &text, workers), &format!("{model}, {workers:?} workers, seed {seed}:\n{text}"))
        });
        assert!(4 * decided.count() as u64 >= programs(usual), "too few programs were decided under {model}");
    }
}

#[test]
fn it_has_all_that_generated_programs_can_do() {
    for_all(4, |model, seed| {
        Recipe { size: Cost { steps: 12, tasks: 3 }, ..Recipe::for_languages(&[&models::by_name(model).unwrap()]) }
            .generate(seed)
    });
}

#[test]
fn it_has_all_that_sleepers_can_do_with_what_they_share() {
    const STEPS: [&str; 12] = [
        "await sleep(n)",
        "await sleep(1)\n  print(n)",
        "x += n",
        "let v = x\n  await sleep(1)\n  x = v + n",
        "with lock:\n    await sleep(1)\n    print(x)",
        "await pipe.send(n)",
        "if n == 1:\n    bell.set()\n  await bell.wait()",
        "try:\n    await timeout(1, nap())\n  catch e:\n    print('t')",
        "try:\n    await sleep(1)\n  finally:\n    print('f')",
        "detach nap()",
        "await race(nap(), sleep(1))",
        "if x == 1:\n    throw 'oops'",
    ];
    const MAINS: [&str; 5] = [
        "group:\n    spawn work(1)\n    spawn work(2)",
        "let a = spawn work(1)\n  let b = spawn work(2)\n  await a\n  await b",
        "let a = spawn work(1)\n  let b = spawn work(2)\n  await a",
        "let a = spawn work(1)\n  await work(2)\n  await a\n  print(await pipe.recv())",
        "await all(work(1), work(2))",
    ];
    for_all(5, |_, seed| {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let [first, second, main] = [&STEPS[..], &STEPS, &MAINS].map(|all| all.choose(random).unwrap());
        format!(
            "let x = 0\nlet lock = Lock()\nlet bell = Event()\nlet pipe = Channel(1)\nasync fn nap():\n  await sleep(1)\n\
             async fn work(n):\n  {first}\n  {}\nasync fn main():\n  {main}\n  print(x)",
            second.replace("let v", "let w").replace("v + n", "w + n")
        )
    });
}

/// Seven tasks sleep. `ending` is what main then does, knowing whether the oldest was the first to begin, and to wake.
fn sleepers(ending: &str, reductions: Reductions) -> Exploration {
    let text = format!(
        "let began = 0\nlet first = 0\nasync fn oldest():\n  began = began or 1\n  await sleep(1)\n  first = first or 1\n\
         async fn other():\n  began = began or 2\n  await sleep(1)\n  first = first or 2\n  await sleep(1)\n\
         async fn main():\n  group:\n    spawn oldest()\n    for n in range(6):\n      spawn other()\n  {ending}"
    );
    within(256, &system("asyncio", &text, None).muted(), reductions).unwrap()
}

#[test]
fn a_search_ends_early_only_once_it_has_met_all_that_the_loose_one_has() {
    let endings = |found: &Exploration| Vec::from_iter(found.outcomes.iter());
    // The real search meets some endings of the second late. In the last two, the loose one can do more.
    for (index, ending) in
        ["assert first > 0", "return first", "return began", "assert began == 1"].into_iter().enumerate()
    {
        let [with, without] = [true, false].map(|loose| sleepers(ending, Reductions { loose, ..Reductions::ALL }));
        assert_eq!((endings(&with), &with.symptoms), (endings(&without), &without.symptoms), "{ending}");
        assert!(index > 0 || with.states < without.states, "{} and {}", with.states, without.states);
    }
}
