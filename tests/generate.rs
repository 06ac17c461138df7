//! The program generator.

use std::collections::BTreeSet;

use awaitlab::explore::Limits;
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe, Template};
use awaitlab::native::{Target, emit};
use awaitlab::real::Prediction;
use awaitlab::syntax::{Program, Syntax, read};
use awaitlab::tower::{Clock, Language};

#[test]
fn a_seed_decides_a_program() {
    let programs = || (0..50).map(|seed| Recipe::default().generate(seed));
    assert!(programs().eq(programs()));
    assert_eq!(programs().collect::<BTreeSet<_>>().len(), 50);
}

#[test]
fn each_model_gets_the_statements_that_it_allows() {
    let allowing = |name: &str| {
        let template = Template::all().find(|template| template.name == name).unwrap();
        let languages = models::runtimes().into_iter().filter(|language| template.suits(language));
        languages.map(|language| language.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(allowing("cancel"), "asyncio trio javascript csharp swift tokio smol");
    assert_eq!(allowing("is-cancelled"), "trio javascript csharp swift");
    assert_eq!(allowing("join-again"), "asyncio trio javascript csharp swift");
    assert_eq!(allowing("timeout-on-task"), "asyncio trio javascript csharp tokio smol");
    assert_eq!(allowing("rendezvous"), "trio javascript csharp");
    for name in ["filter", "launch", "select", "free-permits", "future", "all-of-list", "try-send", "generator", "map"]
    {
        assert_eq!(allowing(name), "asyncio trio javascript csharp swift tokio smol", "{name}");
    }
}

/// Small programs for a runtime, with its model.
fn samples(target: Target) -> (Language, Vec<(Program, String)>) {
    let language = models::by_name(target.name()).unwrap();
    let recipe = Recipe { size: Cost { steps: 10, tasks: 2 }, ..Recipe::for_languages(&[&language]) };
    let count = std::env::var("AWAITLAB_PROGRAMS").map_or(15, |count| count.parse().unwrap());
    let with_tree = |text: String| (read(&text, Syntax::Await).unwrap(), text);
    (language, (0..count).map(|seed| with_tree(recipe.generate(seed))).collect())
}

#[test]
fn programs_can_be_emitted() {
    for target in Target::ALL {
        for (program, text) in samples(target).1 {
            emit::unit(&program, target, 0).unwrap_or_else(|error| panic!("{target:?}: {error}\n{text}"));
        }
    }
}

#[test]
fn some_programs_hang_but_none_has_a_fault() {
    let mut hangs = 0;
    for target in Target::ALL {
        let (language, programs) = samples(target);
        for (program, text) in programs {
            let prediction = Prediction::new(&language, &program, Clock::Late, &Limits::default()).unwrap();
            let endings = prediction.late.endings();
            assert!(prediction.stop.is_none() && !endings.is_empty(), "{target:?}\n{text}");
            assert!(endings.iter().all(|ending| ending.name() != "fault"), "{target:?}: {endings:?}\n{text}");
            hangs += usize::from(endings.iter().any(|ending| ending.name() == "deadlock"));
        }
    }
    assert!(hangs > 0);
}
