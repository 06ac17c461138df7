//! What each form means, and a check that no rule could be taken away without some test noticing.

mod floors;
mod knock_out;
mod runtimes;

use awaitlab::explore::{Budget, explore};
use awaitlab::models;
use awaitlab::syntax::{self, Syntax};
use awaitlab::tower::{Clock, Ending, Settings, System};

/// The languages, separated by spaces; a program; and its outcomes on the exact clock, separated by ` | `.
/// An outcome is its output, if any, then `=` and its value, `!` and its error, or `?` and any other ending.
type Case = (&'static str, &'static str, &'static str);

const EXACT: Settings = Settings { clock: Clock::Exact, workers: None };

fn read(text: &str) -> syntax::Program {
    let syntax = if text.contains("fn main") || text.contains("def main") { Syntax::Await } else { Syntax::Sexp };
    syntax::read(text, syntax).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn outcomes(language: &str, text: &str, settings: Settings) -> String {
    let system = match System::new(&models::by_name(language).unwrap(), &read(text), settings) {
        Ok(system) => system,
        Err(error) => return format!("refused: {error}"),
    };
    let found = explore(&system, &Budget::default());
    assert_eq!(found.stop, None, "{text}");
    let shown = found.outcomes.iter().take(8).map(|outcome| {
        let json = outcome.ending.data().map(|data| serde_json::to_string(data).unwrap().replace('"', ""));
        match (outcome.ending, json) {
            (Ending::Value(_), Some(json)) if json == "null" && !outcome.output.is_empty() => outcome.output,
            (Ending::Value(_), Some(json)) => format!("{}={json}", outcome.output),
            (_, Some(json)) => format!("{}!{json}", outcome.output),
            (Ending::Fault(fault), _) => format!("{}?{}", outcome.output, fault.message),
            (ending, _) => format!("{}?{}", outcome.output, ending.name()),
        }
    });
    shown.collect::<Vec<_>>().join(" | ")
}

fn check(cases: &[Case]) {
    let mut failures = Vec::new();
    for &(languages, text, expected) in cases {
        for language in languages.split(' ') {
            let found = outcomes(language, text, EXACT);
            if found != expected.replace("{language}", language) {
                failures.push(format!("{language}: {text}\n  expected {expected}\n  found    {found}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
