//! The reported bugs among the examples, each held against its fix.

use awaitlab::examples;

use crate::cli::run;

/// Each report, its runtime, and the first thing that `audit` says of it.
const REPORTS: &[(&str, &str, &str)] = &[
    ("collected-task", "asyncio", "the listener was destroyed"),
    ("stale-reply", "asyncio", "bob got a stale reply"),
    ("nested-groups", "asyncio", "cancellation was lost"),
    ("clean-up-cut-short", "trio", "the clean-up did not finish"),
    ("no-checkpoint", "trio", "never suspends"),
    ("start-order", "trio", "the client started before the server"),
    ("dropped-promises", "javascript", "the loop ended before its callbacks"),
    ("return-promise", "javascript", "settled out of order"),
    ("losing-read", "javascript", "the first message was lost"),
    ("early-rejection", "node", "nothing catches the error"),
    ("ui-deadlock", "csharp-ui", "nothing can wake"),
    ("inline-continuation", "csharp", "nothing can wake"),
    ("unawaited-child", "swift", "the upload never finished"),
    ("stubborn-work", "swift", "nothing can wake"),
    ("futurelock", "tokio", "nothing can wake"),
    ("half-read", "tokio", "half of a message was lost"),
    ("blocking-overrun", "tokio", "overran its timeout"),
    ("lost-wake-up", "tokio", "nothing can wake"),
    ("fire-and-forget", "smol", "nothing can wake"),
    ("guard-at-exit", "smol", "the guard of A has not run"),
];

#[test]
fn audit_names_each_bug_and_finds_nothing_in_its_fix() {
    for &(name, model, bug) in REPORTS {
        let report = run(&format!("audit {name} --model {model} --strict --json")).exits(1).json();
        let first = &report["models"][0]["findings"][0];
        assert!(first["message"].as_str().unwrap().contains(bug) && first["on_time"] == true, "{name}: {first}");
        run(&format!("audit {name}-fixed --model {model} --strict")).exits(0);
    }
    run("audit stale-reply-fixed").exits(0);
}

#[test]
fn each_fix_takes_an_on_time_outcome_away() {
    for &(name, model, _) in REPORTS {
        let report = run(&format!("diff {name} {name}-fixed --model {model} --clock exact --json")).exits(1).json();
        assert!(!report["left"]["only"].as_array().unwrap().is_empty(), "{name}");
    }
}

#[test]
fn every_report_has_a_fix() {
    for report in examples::ALL.iter().filter(|example| example.topic == "reports") {
        let bug = report.name.trim_end_matches("-fixed");
        assert!(examples::by_name(&format!("{bug}-fixed")).is_some(), "{bug} has no fix");
        assert!(REPORTS.iter().any(|(name, ..)| *name == bug), "{bug} is not audited");
    }
}
