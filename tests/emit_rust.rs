//! Emitted Rust is what a person would write.

use awaitlab::native::{Target, emit};
use awaitlab::syntax::{self, Syntax};

fn emitted(text: &str, target: Target) -> emit::Emitted {
    emit::standalone(&syntax::read(text, Syntax::Await).unwrap(), target).unwrap()
}

/// The source of a program whose `main` has these lines.
fn source(lines: &str, target: Target) -> String {
    let functions = "async fn work():\n  await sleep(1)\nasync fn fail():\n  throw 1\nfn show(text):\n  print(text)\n";
    let functions = functions.split_inclusive('\n').collect::<Vec<_>>();
    let is_used = |function: &&[&str]| lines.contains(function[0].split([' ', '(']).rev().nth(1).unwrap());
    let used = functions.chunks(2).filter(is_used).flatten().copied().collect::<String>();
    emitted(&format!("{used}async fn main():\n  {}\n", lines.replace('\n', "\n  ")), target).source
}

#[test]
fn futurelock_is_short_and_lends_its_future() {
    let example = awaitlab::examples::by_name("futurelock").unwrap();
    let source = emitted(example.text, Target::Tokio).source;
    assert!(source.lines().count() <= 60 && source.lines().skip(1).all(|line| line.len() <= 80), "{source}");
    assert!(source.contains("let mut first = pin!(work(lock.clone()));"), "{source}");
    assert!(source.contains("tokio::select! {\n        _ = &mut first => {}\n"), "{source}");
    assert!(source.contains("work(lock).await;") && !source.contains("Result"), "{source}");
}

#[test]
fn work_is_a_plain_local_unless_it_is_shared() {
    for (lines, is_shared) in [
        ("let job = spawn work()\nawait job", false),
        ("let job = spawn work()\nif now() > 0:\n  await job\nelse:\n  job.cancel()", false),
        ("let job = work()\nwhile true:\n  await race(borrow job, sleep(1))", false),
        ("for i in range(2):\n  let job = work()\n  await timeout(1, job)", false),
        ("let job = work()\nfor i in range(2):\n  await job", true),
        ("let job = work()\nawait race(borrow job, borrow job)", true),
        ("let job = work()\nawait spawn borrow job", true),
        ("let job = spawn work()\nlet jobs = [job]", true),
        ("let job = spawn work()\nawait job\njob.cancel()", true),
        ("let job = spawn work()\ntry:\n  await job\nfinally:\n  job.cancel()", true),
    ] {
        for target in [Target::Tokio, Target::Smol] {
            let source = source(lines, target);
            assert_eq!(source.contains("struct Held"), is_shared, "{source}");
        }
    }
}

#[test]
fn a_last_use_moves() {
    for (lines, clones) in [
        ("show(text)\nshow(text)", 1),
        ("if now() > 0:\n  show(text)\nelse:\n  show(text)", 0),
        ("for i in range(2):\n  show(text)", 1),
        ("try:\n  show(text)\ncatch:\n  show(text)", 1),
    ] {
        let source = source(&format!("let text = \"a\"\n{lines}"), Target::Tokio);
        assert_eq!(source.matches("text.clone()").count(), clones, "{source}");
    }
}

#[test]
fn only_what_can_fail_gives_a_result() {
    let source = source("await work()\ntry:\n  await fail()\ncatch:\n  pass", Target::Tokio);
    for head in ["async fn work() {", "async fn fail() -> Result<()> {", "async fn main() {"] {
        assert!(source.contains(head), "{source}");
    }
}

#[test]
fn only_all_of_a_list_needs_the_futures_crate() {
    for target in [Target::Tokio, Target::Smol] {
        let needs = |operands| {
            let text = format!("async fn main():\n  await all({operands})\n");
            emitted(&text, target).build_command.contains("futures")
        };
        assert!(needs("[sleep(1)]") && !needs("sleep(1), sleep(2)"));
    }
}
