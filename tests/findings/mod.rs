//! What `audit` and `cancel` find, through the library.

mod cancellation;
mod growth;
mod hangs;
mod patterns;
mod properties;
mod runtimes;
mod unnoticed;
mod unread;

use awaitlab::explore::findings::{Audit, Finding, audit, exits_when_idle};
use awaitlab::explore::{Budget, replay};
use awaitlab::models;
use awaitlab::syntax::{Source, Syntax};
use awaitlab::tower::{Clock, Settings, System};
use awaitlab::view::findings::json;
use serde_json::Value;

const ALL: &str = "asyncio trio javascript csharp swift tokio smol";
const LATE: Settings = Settings { clock: Clock::Late, workers: None };
const EXACT: Settings = Settings { clock: Clock::Exact, workers: None };

/// Lines count from the first that is not empty.
fn source(text: &str) -> Source {
    Source::new("test", text.trim_start(), Syntax::Await)
}

#[track_caller]
fn assert_replays(system: &System, finding: &Finding) {
    let run = &finding.evidence.as_ref().unwrap().run;
    let printed = run.schedule.to_string().parse().unwrap();
    let again = replay(system, &printed, &Budget::default()).unwrap();
    assert_eq!(again.outcome(), run.outcome(), "{finding:?}");
}

/// A complete audit, all of whose schedules replay in a system that does not watch.
#[track_caller]
fn audited(text: &str, model: &str, settings: Settings) -> Audit {
    let (program, language) = (source(text).read().unwrap(), [models::by_name(model).unwrap()]);
    let found = audit(&program, &language, settings, &Budget::default()).remove(0).unwrap();
    assert_eq!(found.stop, None);
    for finding in &found.findings {
        let settings = Settings { workers: finding.symptom.workers().or(settings.workers), ..settings };
        assert_replays(&System::new(&language[0], &program, settings).unwrap(), finding);
    }
    found
}

fn reports(text: &str, model: &str, settings: Settings) -> Vec<Value> {
    audited(text, model, settings).findings.iter().map(|finding| json::finding(&source(text), finding)).collect()
}

fn at_line(report: &Value, field: &str) -> String {
    format!("{}: {}", report["line"], report[field].as_str().unwrap())
}

/// Each model has just these findings, written `line: kind`.
#[track_caller]
fn assert_findings(text: &str, models: &str, settings: Settings, expected: &[&str]) {
    for model in models.split(' ') {
        let found: Vec<_> = reports(text, model, settings).iter().map(|report| at_line(report, "kind")).collect();
        assert_eq!(found, expected, "under {model}");
    }
}

/// Each model's first finding is of a kind, and has these tasks, written `line: what it does`.
#[track_caller]
fn assert_tasks(text: &str, models: &str, settings: Settings, kind: &str, expected: &[&str]) {
    for model in models.split(' ') {
        let first = reports(text, model, settings).remove(0);
        let tasks: Vec<_> = first["tasks"].as_array().unwrap().iter().map(|task| at_line(task, "message")).collect();
        let exits = kind == "deadlock" && exits_when_idle(&models::by_name(model).unwrap());
        assert_eq!(first["kind"], if exits { "unfinished-main" } else { kind }, "under {model}");
        assert_eq!(tasks, expected, "under {model}");
    }
}
