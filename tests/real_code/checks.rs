//! What holds for every reader.

use std::fs;
use std::path::Path;
use std::time::Duration;

use awaitlab::explore::{Budget, Can, Limits, Reductions, can, explore, explore_with, replay};
use awaitlab::syntax::Source;
use awaitlab::tower::Clock;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::real_code::{explored, on_time, system};

/// Beside each program is what its runtime printed.
pub fn assert_printed(programs: Vec<Source>, has_one_outcome: bool) {
    for source in programs {
        let file = Path::new(&source.name);
        let found = on_time(&source).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        let (real, first) = (fs::read_to_string(file.with_extension("out")).unwrap(), found.outcomes.iter().next());
        assert_eq!(found.stop, None, "{file:?}");
        assert!(found.outcomes.contains_output(&real), "{file:?} gives {first:?}");
        assert!(!has_one_outcome || found.outcomes.iter().count() == 1, "{file:?} has several outcomes");
    }
}

/// The first line of each program is a comment with words of its refusal.
pub fn assert_refused(programs: Vec<Source>) {
    for source in programs {
        let (file, (_, words)) = (&source.name, source.text.lines().next().unwrap().split_once(" refused: ").unwrap());
        let Err(error) = on_time(&source) else { panic!("{file} is not refused") };
        assert!(format!("{error} {:?}", error.help).contains(words), "{file}: {error}");
        assert!(!error.span.is_in_library(), "{file}");
    }
}

/// The search works on canonical states, and a replay on the machine's own.
pub fn assert_reductions_hold(programs: Vec<Source>) {
    let budget = Budget::default();
    for source in programs.into_iter().filter(|source| source.text.lines().count() < 34) {
        let (file, program) = (&source.name, source.read().unwrap());
        let [exact, busy] = [Clock::Exact, Clock::Busy].map(|clock| system(&program, clock).unwrap());
        let (on_time, all) = (explore(&exact, &budget).outcomes, explore(&busy, &budget).outcomes);
        let plain = explore_with(&exact, &exact.start(), Reductions { collapse: true, ..Reductions::NONE }, &budget);
        assert!(plain.outcomes.equals(&on_time, &budget).unwrap(), "{file}");
        assert!(on_time.difference(&all, &budget).0.is_empty(), "{file} loses an outcome on the busy clock");
        for outcome in all.iter().take(3) {
            let Can::Yes(run) = can(&busy, &outcome.output, &budget) else { panic!("{file}: {outcome:?}") };
            assert_eq!(replay(&busy, &run.schedule, &budget).unwrap().output, outcome.output, "{file}");
        }
    }
}

/// A text as editors save it.
pub fn variants(text: &str) -> [String; 6] {
    let [windows, mac] = ["\r\n", "\r"].map(|end| text.replace('\n', end));
    [
        format!("\u{feff}{windows}"),
        windows,
        mac,
        text.replace("    ", "\t"),
        text.trim_end().into(),
        format!("\u{feff}{text}"),
    ]
}

/// Swaps, drops and repeats the lines and the words of good programs. `AWAITLAB_MUTANTS` sets how many are tried.
pub fn assert_mutants_never_panic(programs: &[Source]) {
    let count = std::env::var("AWAITLAB_MUTANTS").map_or(50, |count| count.parse().unwrap());
    let mut were_read = 0;
    for seed in 0..count {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let source = programs.choose(&mut random).unwrap();
        let by_lines = random.random_ratio(1, 3);
        let ends = |c: char| if by_lines { c == '\n' } else { !c.is_alphanumeric() && c != '_' };
        let mut pieces = Vec::from_iter(source.text.split_inclusive(ends));
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..pieces.len());
            let alike = Vec::from_iter(pieces.iter().filter(|own| own.chars().last() == pieces[at].chars().last()));
            pieces[at] = if random.random_ratio(1, 8) { "" } else { alike.choose(&mut random).unwrap() };
        }
        let mutant = Source::new(&source.name, pieces.concat(), source.syntax);
        let limits = Limits { time: Duration::from_millis(100), jobs: 1, ..Limits::default() };
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| explored(&mutant, Clock::Exact, &limits.start())));
        were_read += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed} panics:\n{}", mutant.text)).is_ok());
    }
    assert!(were_read > count / 4, "only {were_read} mutants got as far as a run");
}
