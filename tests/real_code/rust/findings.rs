//! `audit` and `cancel` on Rust files.

use awaitlab::examples;
use awaitlab::explore::Budget;
use awaitlab::explore::findings::{Gap, Role, Stage, Verdict, audit, cancel_safety, points_in};
use awaitlab::syntax::Source;
use awaitlab::tower::{Clock, Settings};

use super::rust;
use crate::real_code::{model_of, outputs};

const ON_TIME: Settings = Settings { clock: Clock::Exact, workers: None };

fn example(name: &str) -> Source {
    examples::by_name(name).unwrap().source()
}

/// The parties to all of a file's findings, each with its line.
fn parties(source: &Source) -> Vec<(usize, Role)> {
    let program = source.read().unwrap();
    let found = audit(&program, &[model_of(&program)], ON_TIME, &Budget::default()).remove(0).unwrap();
    let parties = found.findings.into_iter().flat_map(|finding| finding.evidence.unwrap().parties);
    parties.map(|party| (source.line_column(party.span.unwrap()).0, party.role)).collect()
}

fn verdicts(source: &Source, name: &str) -> Vec<Verdict> {
    let program = source.read().unwrap();
    let points = points_in(&program, name).unwrap();
    let found = cancel_safety(&program, &points, &[model_of(&program)], ON_TIME, &Budget::default()).remove(0);
    found.unwrap().points.into_iter().map(|(_, verdict)| verdict).collect()
}

#[test]
fn each_finding_names_what_became_of_its_future() {
    use Stage::*;
    let stages = |all: &[(usize, Stage)]| Vec::from_iter(all.iter().map(|&(line, stage)| (line, Role::Handles(stage))));
    let lock =
        [(10, Role::Waits { on: "lock", tasks: vec!["main".into()] }), (10, Role::Holds { of: "lock", polled: false })];
    assert_eq!(
        parties(&example("futurelock.rs")),
        [lock.into(), stages(&[(23, Made), (25, Borrowed), (24, Left)])].concat()
    );
    assert_eq!(parties(&example("half-read.rs")), stages(&[(30, Made), (14, Received), (15, Waiting), (30, Dropped)]));
    let channel =
        [(16, Role::Waits { on: "receivers", tasks: vec![] }), (8, Role::Holds { of: "sender", polled: true })];
    assert_eq!(parties(&example("kept-sender.rs")), channel);
    for fixed in ["futurelock-fixed.rs", "half-read-fixed.rs", "kept-sender-fixed.rs"] {
        assert_eq!(parties(&example(fixed)), []);
    }
}

#[test]
fn cancel_names_the_await_that_loses_data() {
    let text = example("half-read.rs").text;
    assert!(matches!(verdicts(&rust(&text), "read_frame")[..], [Verdict::Unchecked(_), Verdict::Unsafe(_)]));
    let patient = text.replace("from_millis(100)", "from_millis(900)");
    assert!(matches!(verdicts(&rust(&patient), "Connection::read_frame")[..], [Verdict::Safe, Verdict::Unsafe(_)]));
    let unchecked = rust(&patient.replace("assert!(", "_ = ("));
    assert!(matches!(&verdicts(&unchecked, "read_frame")[..], [_, Verdict::Changes(output)] if output == "None\n"));
    assert!(matches!(verdicts(&example("half-read-fixed.rs"), "read_frame")[..], [Verdict::Safe, Verdict::Safe]));
}

#[test]
fn a_call_that_owns_an_argument_is_not_called_safe() {
    let text = "async fn f(_a: String) { tokio::task::yield_now().await }\n\
        #[tokio::main] async fn main() { f(String::new()).await; assert!(true) }";
    assert!(matches!(verdicts(&rust(text), "f")[..], [Verdict::Unchecked(Gap::OwnsArguments)]));
}

#[test]
fn a_task_can_see_another_dropped_as_the_pool_closes() {
    let text = "#[tokio::main] async fn main() {
        let (sender, receiver) = tokio::sync::oneshot::channel::<()>();
        tokio::spawn(async move { let _kept = sender; std::future::pending::<()>().await });
        tokio::spawn(async move { print!(\"{}\", receiver.await.is_err()) });
        tokio::time::sleep(std::time::Duration::from_millis(5)).await;
    }";
    assert_eq!(outputs(&rust(text)), ["", "true"]);
}
