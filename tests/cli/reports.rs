//! The reported bugs among the examples, each held against its fix.

use awaitlab::examples;

use crate::run;

/// Each report, its runtime, and the one on-time outcome that its fix takes away, as an output and an ending.
const REPORTS: &[(&str, &str, &str, &str)] = &[
    ("collected-task", "asyncio", "listener gone; main done; ", "value"),
    ("stale-reply", "asyncio", "gave up; bob got alice", "value"),
    ("nested-groups", "asyncio", "caught inner; ran on", "error"),
    ("clean-up-cut-short", "trio", "closing; timed out", "value"),
    ("no-checkpoint", "trio", "", "forever"),
    ("start-order", "trio", "connecting; listening; ", "value"),
    ("dropped-promises", "javascript", " saved ab", "value"),
    ("return-promise", "javascript", "second first ", "value"),
    ("losing-read", "javascript", "nothing yet; two", "value"),
    ("early-rejection", "node", "", "error"),
    ("ui-deadlock", "csharp-ui", "", "deadlock"),
    ("inline-continuation", "csharp", "", "deadlock"),
    ("unawaited-child", "swift", "saved", "value"),
    ("stubborn-work", "swift", "", "deadlock"),
    ("futurelock", "tokio", "", "deadlock"),
    ("half-read", "tokio", "body1 head2", "value"),
    ("blocking-overrun", "tokio", "in time", "value"),
    ("lost-wake-up", "tokio", "waiting; ", "deadlock"),
    ("fire-and-forget", "smol", "done; ", "value"),
];

/// The outcomes that only the bug has.
fn taken_away(name: &str, model: &str) -> Vec<[String; 2]> {
    let report = run(&format!("diff {name} {name}-fixed --model {model} --clock exact --json")).exits(1).json();
    let only = report["left"]["only"].as_array().unwrap().iter();
    only.map(|outcome| ["output", "ending"].map(|key| outcome[key].as_str().unwrap().to_owned())).collect()
}

#[test]
fn diff_shows_what_each_fix_takes_away() {
    for &(name, model, output, ending) in REPORTS {
        assert_eq!(taken_away(name, model), [[output, ending]], "{name}");
    }
    assert_eq!(taken_away("guard-at-exit", "smol"), [["", "value"], ["B", "value"]]);
}

#[test]
fn every_report_has_a_fix() {
    for report in examples::ALL.iter().filter(|example| example.topic == "reports") {
        let fix = format!("{}-fixed", report.name.trim_end_matches("-fixed"));
        assert!(examples::by_name(&fix).is_some(), "there is no {fix}");
    }
}
