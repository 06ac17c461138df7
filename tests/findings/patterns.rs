//! Textbook programs: each bug is found early, and the search of its fix ends.

use std::fs;

use awaitlab::explore::findings::{Audit, audit};
use awaitlab::explore::{Limits, Stop, replay};
use awaitlab::models;
use awaitlab::syntax::{Syntax, read};
use awaitlab::tower::{Settings, System};

fn audited(name: &str, model: &str, stops_at_failure: bool) -> Audit {
    let text = fs::read_to_string(format!("tests/workloads/patterns/{name}.await")).unwrap();
    let (program, language) = (read(&text, Syntax::Await).unwrap(), [models::by_name(model).unwrap()]);
    let budget = Limits { stops_at_failure, ..Limits::default() }.start();
    let found = audit(&program, &language, Settings::default(), &budget).remove(0).unwrap();
    let system = System::new(&language[0], &program, found.settings).unwrap();
    for run in found.findings.iter().map(|finding| &finding.evidence.as_ref().unwrap().run) {
        assert_eq!(replay(&system, &run.schedule, &budget).as_ref(), Ok(run));
    }
    found
}

#[test]
fn a_large_search_may_stop_at_a_failure() {
    for (name, model) in [("worker-pool", "tokio"), ("conn-pool", "tokio"), ("debounce", "asyncio")] {
        let found = audited(name, model, true);
        assert_eq!((found.passes(), found.stop), (Ok(false), Some(Stop::Answered)), "{name}");
        assert!(found.states < 2000, "{name} has {} states", found.states);
    }
}

#[test]
fn a_small_one_goes_on_to_its_end_and_so_does_one_that_is_asked_to() {
    for (model, stops_at_failure) in [("asyncio", true), ("smol", false)] {
        let found = audited("pipeline", model, stops_at_failure);
        assert_eq!((found.passes(), found.stop), (Ok(false), None), "{model}");
    }
}

#[test]
fn members_that_are_alike_cost_few_states() {
    for (name, model, most) in [
        ("lock-clients-fixed", "asyncio", 7000),
        ("lock-clients-fixed", "javascript", 200),
        ("lock-clients-fixed", "swift", 3000),
        ("single-flight-fixed", "tokio", 1800),
        ("worker-pool-fixed", "csharp", 4000),
        ("worker-pool-fixed", "trio", 2000),
    ] {
        let found = audited(name, model, true);
        assert_eq!(found.passes(), Ok(true), "{name} on {model}");
        assert!(found.states <= most, "{name} on {model} has {} states", found.states);
    }
}

#[test]
fn the_same_patterns_in_python_and_javascript_cost_few_states() {
    for path in fs::read_dir("tests/workloads/real-patterns").unwrap().map(|entry| entry.unwrap().path()) {
        let (syntax, model) = match path.extension().unwrap().to_str() {
            Some("py") => (Syntax::Python, "asyncio"),
            Some("mjs") => (Syntax::JavaScript, "node"),
            _ => continue,
        };
        let (program, language) =
            (read(&fs::read_to_string(&path).unwrap(), syntax).unwrap(), [models::by_name(model).unwrap()]);
        let found =
            audit(&program, &language, Settings::for_syntax(syntax), &Limits::default().start()).remove(0).unwrap();
        assert!(found.stop.is_none() && found.findings.is_empty() && found.states < 1000, "{path:?}: {found:?}");
    }
}
