//! Every line of `corpus/expected.jsonl`, from both syntaxes and on both clocks.
//!
//! The pseudocode of the named programs is in `programs/`; everything else is in `corpus/`.

use std::path::Path;

use awaitlab::explore::{Budget, Outcome, OutcomeSet, compare, explore};
use awaitlab::syntax::{self, Program, Syntax};
use awaitlab::tower::{Clock, Data, Ending, Settings, System};
use awaitlab::{examples, models};
use serde::Deserialize;

#[derive(Deserialize)]
struct Line {
    program: String,
    model: String,
    exact: Vec<String>,
    late: Vec<String>,
}

fn lines() -> impl Iterator<Item = Line> {
    include_str!("corpus/expected.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

fn program(name: &str, syntax: Syntax) -> Program {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(name).with_extension(syntax.name());
    let text = match (examples::by_name(name), syntax) {
        (Some(example), Syntax::Await) => example.text.to_owned(),
        _ => std::fs::read_to_string(file).unwrap(),
    };
    syntax::read(&text, syntax).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The corpus writes an uncaught error as `!` and its payload, after the output.
fn outcome(written: &str) -> Outcome {
    match written.split_once('!') {
        Some((output, payload)) => (output, Ending::Error(Data::Str(payload.to_owned()))).into(),
        None => written.into(),
    }
}

fn mismatches(line: &Line, syntax: Syntax) -> Vec<String> {
    let (language, program) = (models::by_name(&line.model).unwrap(), program(&line.program, syntax));
    let check = |(clock, expected): (Clock, &Vec<String>)| {
        let name = format!("{}.{} on the {} clock", line.program, syntax.name(), clock.name());
        let system = match System::new(&language, &program, Settings { clock, ..Settings::default() }) {
            Ok(system) => system,
            Err(error) => return Some(format!("{name}: {error}")),
        };
        let found = explore(&system, &Budget::default());
        assert_eq!(found.stop, None, "{name}");
        let expected: OutcomeSet = expected.iter().map(|written| outcome(written)).collect();
        let (first, _) = found.outcomes.first_difference(&expected, &Budget::default()).unwrap()?;
        Some(format!("{name}: {first} is {}", if expected.contains(&first) { "missing" } else { "unexpected" }))
    };
    [(Clock::Exact, &line.exact), (Clock::Late, &line.late)].into_iter().filter_map(check).collect()
}

fn conforms(model: &str) {
    let own: Vec<_> = lines().filter(|line| line.model == model).collect();
    assert!(!own.is_empty());
    let wrong: Vec<_> =
        own.iter().flat_map(|line| Syntax::ALL.map(|syntax| mismatches(line, syntax)).concat()).collect();
    assert!(wrong.is_empty(), "{} mismatches in {model}:\n{}", wrong.len(), wrong.join("\n"));
}

macro_rules! conformance {
    ($($model:ident),*) => {
        $(#[test]
        fn $model() {
            conforms(stringify!($model));
        })*

        #[test]
        fn no_line_is_left_out() {
            assert!(lines().all(|line| [$(stringify!($model)),*].contains(&line.model.as_str())));
        }
    };
}

conformance!(asyncio, trio, javascript, csharp, swift, tokio, smol);

#[test]
fn three_programs_tell_all_seven_apart_on_the_exact_clock() {
    let (runtimes, exact) = (models::runtimes(), Settings { clock: Clock::Exact, ..Settings::default() });
    let groups = ["spawn-outlives-function", "call-never-awaited", "timeout-reaches-child"].map(|name| {
        let comparison = compare(&program(name, Syntax::Await), &runtimes, exact, &Budget::default());
        assert!(comparison.stop.is_none() && comparison.models.iter().all(|(_, survey)| survey.is_ok()));
        comparison.groups
    });
    let signature = |model| groups.each_ref().map(|groups| groups.iter().position(|group| group.contains(&model)));
    assert_eq!(std::collections::BTreeSet::from_iter((0..runtimes.len()).map(signature)).len(), 7);
}
