//! A search that passes over waits, or mutes the output, finds what a plain one does.

use awaitlab::explore::{Budget, Reductions, explore, explore_with};
use awaitlab::tower::Clock;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::rust;
use crate::properties::programs;
use crate::real_code::system;

const STATEMENTS: [&str; 8] = [
    "print!(\"{n}\");",
    "sleep(Duration::from_millis(n)).await;",
    "sleep(Duration::from_millis(5)).await; print!(\"{n}\");",
    "let _loud = Loud(n); sleep(Duration::from_millis(1)).await;",
    "*count.lock().await += 1;",
    "assert!(*count.lock().await < 1);",
    "let _guard = count.lock().await; sleep(Duration::from_millis(2)).await;",
    "let _guard = count.lock().await; if n == 1 { count.lock().await; }",
];
const ENDS: [&str; 6] = [
    "one.await.ok(); two.await.ok();",
    "two.await.ok();",
    "sleep(Duration::from_millis(3)).await;",
    "one.abort(); print!(\"{}\", one.await.is_ok());",
    "print!(\"{}\", one.is_finished()); two.await.ok();",
    "drop(one); two.await.ok();",
];

fn program(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut pick = |texts: &[&'static str]| *texts.choose(&mut random).unwrap();
    let (body, result, end) = ([(); 2].map(|()| pick(&STATEMENTS)).concat(), pick(&["n", "n", "Loud(0)"]), pick(&ENDS));
    format!(
        "use std::{{sync::Arc, time::Duration}};\nuse tokio::{{sync::Mutex, time::sleep}};\nstruct Loud(u64);\n\
         impl Drop for Loud {{ fn drop(&mut self) {{ print!(\"-{{}}\", self.0) }} }}\n\
         async fn work(n: u64, count: Arc<Mutex<u32>>) -> impl Send {{ {body} {result} }}\n\
         #[tokio::main]\nasync fn main() {{\nlet count = Arc::new(Mutex::new(0));\n\
         let (one, two) = (tokio::spawn(work(1, count.clone())), tokio::spawn(work(2, count)));\n{end} print!(\".\");\n}}"
    )
}

#[test]
fn haste_and_muting_lose_nothing() {
    let mut states = [0, 0];
    for (seed, text) in (0..programs(4)).map(|seed| (seed, program(seed))) {
        let clock = if seed % 4 == 3 { Clock::Exact } else { Clock::Busy };
        let system = system(&rust(&text).read().unwrap(), clock).unwrap().watching();
        let plain =
            explore_with(&system, &system.start(), Reductions { haste: false, ..Reductions::ALL }, &Budget::default());
        let [hasty, muted] = [system.clone(), system.muted()].map(|own| explore(&own, &Budget::default()));
        assert_eq!(
            (plain.stop, hasty.outcomes.first_difference(&plain.outcomes, &Budget::default())),
            (None, Ok(None)),
            "{text}"
        );
        assert_eq!([&hasty.symptoms, &muted.symptoms], [&plain.symptoms; 2], "{text}");
        states = [states[0] + hasty.states, states[1] + plain.states];
    }
    assert!(states[0] < states[1], "{states:?}");
}
