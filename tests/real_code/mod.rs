//! The readers of real code, through the library.

mod checks;
mod javascript;
mod python;
mod rust;

use std::fs;

use awaitlab::explore::{Budget, Exploration, Limits, explore};
use awaitlab::models;
use awaitlab::syntax::{Error, Program, Source, Syntax};
use awaitlab::tower::{Clock, Language, Settings, System};

fn model_of(program: &Program) -> Language {
    models::by_name(program.reading.as_ref().unwrap().model).unwrap()
}

fn system(program: &Program, clock: Clock) -> Result<System, Error> {
    System::new(&model_of(program), program, Settings { clock, ..Settings::default() })
}

/// What a file does on a clock, unless it is refused before the run or during it.
fn explored(source: &Source, clock: Clock, budget: &Budget) -> Result<Exploration, Error> {
    let program = source.read()?;
    let found = explore(&system(&program, clock)?, budget);
    budget.met(&program).map(|_| found)
}

fn on_time(source: &Source) -> Result<Exploration, Error> {
    explored(source, Clock::Exact, &Limits::default().start())
}

fn outputs_on(clock: Clock, source: &Source) -> Vec<String> {
    let found = explored(source, clock, &Limits::default().start());
    let found = found.unwrap_or_else(|error| panic!("{error} in\n{}", source.text));
    assert_eq!(found.stop, None);
    found.outcomes.iter().map(|outcome| outcome.output).collect()
}

fn outputs(source: &Source) -> Vec<String> {
    outputs_on(Clock::Exact, source)
}

/// The programs in some folders of `tests/programs`, each named by its path.
fn programs_in(language: &str, folders: &[&str]) -> Vec<Source> {
    let files = folders.iter().flat_map(|folder| fs::read_dir(format!("tests/programs/{language}/{folder}")).unwrap());
    let mut files = Vec::from_iter(files.map(|entry| entry.unwrap().path()));
    files.retain(|file| file.extension().is_some_and(|own| own != "out"));
    files.sort();
    assert!(!files.is_empty());
    let source = |file: &std::path::PathBuf| {
        let syntax = match file.extension().unwrap().to_str().unwrap() {
            "py" => Syntax::Python,
            "rs" => Syntax::Rust,
            "ts" => Syntax::TypeScript,
            _ => Syntax::JavaScript,
        };
        Source::new(file.display().to_string(), fs::read_to_string(file).unwrap(), syntax)
    };
    files.iter().map(source).collect()
}
