//! What `emit` writes for Python, JavaScript or Rust, read back as real code, has the outputs of the pseudocode on time.
//!
//! The two sides share only the kernel: one has the runtime's rules in Rust, and the other its library in its own
//! language. So this compares whole sets of outputs between two models that were written apart, which real runs cannot do.

use std::fs;
use std::ops::Range;

use awaitlab::explore::{Budget, Can, Exploration, OutcomeSet, can, explore};
use awaitlab::models;
use awaitlab::native::generate::Recipe;
use awaitlab::native::{Target, emit};
use awaitlab::syntax::{self, Program, Source, Syntax};
use awaitlab::tower::{Clock, Ending, Language, Settings, System};

const TARGETS: [Target; 3] = [Target::Asyncio, Target::Trio, Target::Node];
/// These take longer to search, so fewer of their programs are tried.
const RUST: [Target; 2] = [Target::Tokio, Target::Smol];
/// How large those may be, as pseudocode.
const MOST_STATES: usize = 1000;
/// How many of the outputs that only one side has on time are looked into.
const MOST_OUTPUTS: usize = 8;

fn on(clock: Clock, language: &Language, program: &Program) -> Option<Exploration> {
    let system = System::new(language, program, Settings { clock, workers: None }).ok()?;
    Some(explore(&system, &Budget::default()))
}

fn fault(outcomes: &OutcomeSet) -> Option<&Ending> {
    outcomes.endings().into_iter().find(|ending| matches!(ending, Ending::Fault(_)))
}

/// How the two differ, if they do. Gives nothing for a program that the runtime does not allow.
fn difference(text: &str, target: Target) -> Option<Option<String>> {
    let (language, program) = (models::by_name(target.name()).unwrap(), syntax::read(text, Syntax::Await).unwrap());
    // A fault is a misuse of the pseudocode, for which real code has no one ending.
    let expected = on(Clock::Exact, &language, &program).filter(|own| fault(&own.outcomes).is_none())?;
    let source = emit::standalone(&program, target).ok()?.source;
    // Rust's reader refuses a hasher's random seed, and a thread-local value on a worker.
    let is_refused = source.contains("RandomState") || source.contains("thread_local!");
    if RUST.contains(&target) && (is_refused || expected.states > MOST_STATES) {
        return None;
    }
    let (name, syntax) = match target {
        Target::Node => ("a.mjs", Syntax::JavaScript),
        Target::Tokio | Target::Smol => ("a.rs", Syntax::Rust),
        _ => ("a.py", Syntax::Python),
    };
    let real = match Source::new(name, source, syntax).read() {
        Ok(real) => real,
        Err(error) => return Some(Some(error.to_string())),
    };
    let found = on(Clock::Exact, &language, &real).expect("the model is the file's own").outcomes;
    if found.is_empty() || fault(&found).is_some() {
        return Some(Some(format!("real code has no answer: {:?}", fault(&found))));
    }
    let only_in = |one: &OutcomeSet, other: &OutcomeSet| {
        let (outputs, _) = one.outputs().difference(&other.outputs(), &Budget::default());
        Vec::from_iter(outputs.iter().take(MOST_OUTPUTS).map(|outcome| outcome.output))
    };
    let can_print = |program: &Program, clock, workers, output: &str| {
        let system = System::new(&language, program, Settings { clock, workers }).unwrap();
        matches!(can(&system, output, &Budget::default()), Can::Yes(_))
    };
    // A task of smol's that is woken just as its poll ends is queued only afterwards. Pseudocode needs a second worker for that.
    let is_overtaken = |output: &str| target == Target::Smol && can_print(&program, Clock::Exact, Some(2), output);
    let extra = only_in(&found, &expected.outcomes).into_iter().find(|output| !is_overtaken(output));
    let extra = extra.map(|output| format!("only real code has {output:?}"));
    let missing = only_in(&expected.outcomes, &found).into_iter().find(|output| match target {
        // Pseudocode may collect a task between any two statements, and real code only between turns of the loop.
        _ if expected.rules.contains("collect-task") => false,
        // `Math.random` is only sampled.
        Target::Node if text.contains("choose(") => false,
        // smol's one thread takes timers of one deadline in the order that they were set, which pseudocode leaves open.
        Target::Smol if text.contains("sleep(") => false,
        // A delay of 0 takes no time in pseudocode. In Node and Rust it takes a little, which breaks ties that are open there.
        Target::Node | Target::Tokio | Target::Smol if text.contains("(0") || text.contains(" 0)") => {
            !can_print(&real, Clock::Late, None, output)
        }
        _ => true,
    });
    Some(extra.or(missing.map(|output| format!("only the pseudocode has {output:?}"))))
}

fn assert_same(target: Target, programs: impl Iterator<Item = (String, String)>) {
    let (mut compared, mut report) = (0, String::new());
    for (name, text) in programs {
        let Some(difference) = difference(&text, target) else { continue };
        compared += 1;
        report.extend(difference.map(|difference| format!("{name} on {target:?}: {difference}\n{text}\n")));
    }
    assert!(report.is_empty(), "{report}");
    assert!(compared >= 10, "only {compared} programs were compared on {target:?}");
}

fn assert_same_for_seeds(targets: &[Target], seeds: Range<u64>) {
    let check = |target: Target| {
        let recipe = Recipe::for_languages(&[&models::by_name(target.name()).unwrap()]);
        assert_same(target, seeds.clone().map(|seed| (format!("seed {seed}"), recipe.generate(seed))));
    };
    std::thread::scope(|scope| targets.iter().for_each(|&target| _ = scope.spawn(move || check(target))));
}

/// Compares one in so many of the corpus's programs.
fn assert_same_for_corpus(stride: usize) {
    let mut paths = Vec::from_iter(fs::read_dir("tests/corpus").unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().unwrap() == "await");
    paths.sort();
    for target in TARGETS {
        let paths = paths.iter().step_by(stride);
        assert_same(target, paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())));
    }
}

#[test]
fn some_of_the_corpus_reads_back_the_same() {
    assert_same_for_corpus(3);
}

#[test]
fn generated_programs_read_back_the_same() {
    assert_same_for_seeds(&TARGETS, 0..25);
    assert_same_for_seeds(&[Target::Smol], 0..14);
}

#[test]
#[ignore = "takes minutes"]
fn the_corpus_and_many_generated_programs_read_back_the_same() {
    assert_same_for_corpus(1);
    assert_same_for_seeds(&TARGETS, 25..1000);
    assert_same_for_seeds(&RUST, 0..60);
}
