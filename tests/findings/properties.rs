//! Seeded properties of findings, on programs that are made to go wrong. `AWAITLAB_PROGRAMS=500` makes a longer run.

use std::collections::BTreeSet;

use awaitlab::explore::findings::{Symptom, points_in};
use awaitlab::explore::{Budget, Exploration, Limits, Reductions, explore_with};
use awaitlab::models;
use awaitlab::syntax::Program;
use awaitlab::tower::{Language, Lapse, Note, Settings, System};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::findings::{EXACT, LATE, audited, source};

/// `@` is a later function.
const STATEMENTS: [&str; 27] = [
    "n += 1",
    "print(n)",
    "n += 1\n  assert n == 1",
    "await sleep(1)",
    "await sleep(2)",
    "await yield()",
    "if n == 0: throw \"boom\"",
    "@",
    "await @",
    "spawn @",
    "let job = spawn @",
    "let job = spawn @\n  await sleep(1)\n  if n == 0: await job",
    "let call = @\n  if n == 0: await call",
    "try: await @\n  catch: n += 1",
    "try: await timeout(1, @)\n  catch: pass",
    "try: await @\n  finally: n += 1",
    "try: await sleep(1)\n  finally: await sleep(1)",
    "with lock: await @",
    "await race(@, sleep(1))",
    "await all(@, @)",
    "let call = @\n  await race(borrow call, sleep(1))\n  with lock: n += 1",
    "group: spawn @",
    "detach @",
    "await shield(@)",
    "await Event().wait()",
    "if n == 0: await never.wait()",
    "while n == 0: await sleep(1)",
];

fn generate(seed: u64) -> String {
    let (mut random, names) = (ChaCha8Rng::seed_from_u64(seed), ["main", "f", "g"]);
    let mut text = "let n = 0\nlet lock = Lock()\nlet never = Event()\n".to_owned();
    for (index, name) in names.iter().enumerate() {
        let later = &names[index + 1..];
        text += &format!("async fn {name}():\n");
        for line in 0..random.random_range(1..=2) {
            // Main starts with a call, and the last function has nothing to call.
            let fits = |own: &&&str| if own.contains('@') { !later.is_empty() } else { index + line > 0 };
            let fitting: Vec<_> = STATEMENTS.iter().filter(fits).collect();
            let call = format!("{}()", later.choose(&mut random).unwrap_or(name));
            text += &format!("  {}\n", fitting.choose(&mut random).unwrap().replace('@', &call));
        }
    }
    text
}

/// Checks a property in each model that can run each program. It gives whether the program was small enough to decide.
fn for_all(programs: usize, mut property: impl FnMut(&str, &Program, &Language, Settings) -> bool) {
    let programs = std::env::var("AWAITLAB_PROGRAMS").map_or(programs, |count| count.parse().unwrap());
    let (mut tried, mut decided) = (0, 0);
    for language in models::runtimes().into_iter().chain(models::variants()) {
        for settings in [LATE, EXACT].into_iter().cycle().take(programs) {
            let text = generate(tried);
            let program = source(&text).read().unwrap();
            println!("{}, {settings:?}:\n{text}", language.name);
            let is_supported = System::new(&language, &program, settings).is_ok();
            decided += u64::from(is_supported && property(&text, &program, &language, settings));
            tried += 1;
        }
    }
    assert!(2 * decided > tried, "only {decided} of {tried} programs were decided");
}

fn search(system: &System, reductions: Reductions) -> Option<Exploration> {
    let budget = Limits { memory: 2 << 20, ..Limits::default() }.start();
    Some(explore_with(system, &system.start(), reductions, &budget)).filter(|found| found.stop.is_none())
}

#[test]
fn reductions_lose_no_symptom_and_watching_changes_no_outcome() {
    let mut kinds = BTreeSet::new();
    for_all(20, |_, program, language, settings| {
        let plain = System::new(language, program, settings).unwrap();
        let watching = plain.clone().watching();
        let searches =
            [Reductions::NONE, Reductions { collapse: true, shortcuts: true, ..Reductions::NONE }, Reductions::ALL];
        let [Some(full), Some(collapsed), Some(reduced)] = searches.map(|own| search(&watching, own)) else {
            return false;
        };
        assert_eq!(reduced.symptoms, collapsed.symptoms);
        // The full relation can also end the process between a task's last effect and its return, which loses nothing,
        // or collect a task just before the exit that cuts it off anyway.
        let at_exit = |symptom: &&Symptom| {
            matches!(symptom, Symptom::Unnoticed(Note { lapse: Lapse::CutOff(_) | Lapse::CleanUpSkipped, .. }))
        };
        let kept = full.symptoms.iter().filter(|symptom| !at_exit(symptom) || reduced.symptoms.contains(symptom));
        assert_eq!(Vec::from_iter(kept.cloned()), reduced.symptoms);
        let unwatched = search(&plain, Reductions::ALL).unwrap();
        assert_eq!(unwatched.outcomes.first_difference(&reduced.outcomes, &Budget::default()), Ok(None));
        kinds.extend(reduced.symptoms.iter().map(|symptom| match symptom {
            Symptom::Unnoticed(note) => format!("{:?}", note.lapse),
            Symptom::Fault(_) => "Fault".to_owned(),
            other => format!("{other:?}"),
        }));
        true
    });
    assert!(kinds.len() >= 11, "only these kinds of symptom were tried: {kinds:?}");
}

#[test]
fn every_finding_has_a_schedule_that_replays() {
    for_all(8, |text, program, language, settings| {
        let late = System::new(language, program, LATE).unwrap().watching();
        search(&late, Reductions::ALL).map(|_| audited(text, &language.name, settings)).is_some()
    });
}

#[test]
fn injection_only_adds_outcomes_and_survives_the_reductions() {
    for_all(4, |_, program, language, settings| {
        let Some(plain) = search(&System::new(language, program, settings).unwrap(), Reductions::ALL) else {
            return false;
        };
        let points = points_in(program, "f").unwrap();
        for system in points.iter().filter_map(|point| point.system(language, program, settings).ok()) {
            let (Some(full), Some(reduced)) = (search(&system, Reductions::NONE), search(&system, Reductions::ALL))
            else {
                return false;
            };
            assert_eq!(full.symptoms, reduced.symptoms);
            assert_eq!(full.outcomes.first_difference(&reduced.outcomes, &Budget::default()), Ok(None));
            // A run that can be cancelled has a way out of what was a trap.
            let lost = plain.outcomes.difference(&reduced.outcomes, &Budget::default()).0;
            assert!(lost.is_empty() || plain.symptoms.iter().any(Symptom::is_hang), "{:?}", lost.iter().next());
        }
        true
    });
}
