//! The program generator.

use std::collections::BTreeSet;

use awaitlab::explore::Limits;
use awaitlab::models;
use awaitlab::native::generate::{Cost, Recipe, Template};
use awaitlab::native::{Target, emit};
use awaitlab::real::Prediction;
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::Clock;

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
    assert_eq!(allowing("cancel"), "asyncio tokio smol");
    assert_eq!(allowing("is-cancelled"), "swift");
    assert_eq!(allowing("join-again"), "asyncio trio javascript csharp swift");
    assert_eq!(allowing("timeout-on-task"), "asyncio trio javascript csharp tokio smol");
}

#[test]
fn programs_can_be_emitted_and_some_hang_but_none_has_a_fault() {
    let mut hangs = 0;
    for target in Target::ALL {
        let language = models::by_name(target.name()).unwrap();
        let recipe = Recipe { size: Cost { steps: 10, tasks: 2 }, ..Recipe::for_languages(&[&language]) };
        for seed in 0..15 {
            let text = recipe.generate(seed);
            let program = read(&text, Syntax::Await).unwrap();
            emit::unit(&program, target, 0).unwrap_or_else(|error| panic!("{target:?}: {error}\n{text}"));
            let prediction = Prediction::new(&language, &program, Clock::Late, &Limits::default()).unwrap();
            let endings = prediction.late.endings();
            assert!(prediction.stop.is_none() && !endings.is_empty(), "{target:?}\n{text}");
            assert!(endings.iter().all(|ending| ending.name() != "fault"), "{target:?}: {endings:?}\n{text}");
            hangs += usize::from(endings.iter().any(|ending| ending.name() == "deadlock"));
        }
    }
    assert!(hangs > 0);
}
