//! What the commands say of real Rust.

use awaitlab::examples;

use crate::cli::{Folder, run};

#[test]
fn the_examples_are_listed_and_printed() {
    run("examples").exits(0).says("real Rust").says("futurelock.rs").says("Is half of a frame lost");
    assert_eq!(run("examples half-read.rs").stdout, include_str!("../../programs/rust/half-read.rs"));
    assert!(examples::REAL.iter().all(|example| !example.program().contains("// expect")));
}

#[test]
fn audit_finds_each_bug_at_its_line_and_nothing_in_its_fix() {
    let bugs = [
        ("futurelock", "nothing can wake", "let _guard = lock.lock().await;"),
        ("half-read", "half of a frame was lost", "assert!(frame.is_some()"),
        ("kept-sender", "nothing can wake", "results.recv().await"),
    ];
    assert_eq!(examples::REAL.iter().filter(|own| own.topic == "real Rust").count(), 2 * bugs.len());
    for (name, message, line) in bugs {
        run(&format!("audit {name}.rs")).exits(1).says(message).says(line);
        run(&format!("audit {name}-fixed.rs")).exits(0);
    }
}

#[test]
fn a_hang_names_where_its_cause_was_made() {
    run("audit futurelock.rs").says("let mut first = Box::pin(");
    run("audit kept-sender.rs").says("= mpsc::channel(2);");
}

#[test]
fn cancel_names_the_await_that_loses_data() {
    run("cancel half-read.rs --function read_frame").exits(1).says("let body = self.parts.recv().await?;");
    run("cancel half-read-fixed.rs --function read_frame").exits(0);
}

#[test]
fn the_file_chooses_its_model() {
    for (text, model) in [
        ("#[tokio::main] async fn main() {}", "tokio"),
        ("#[tokio::main(flavor = \"current_thread\")] async fn main() {}", "tokio-current-thread"),
        ("#[tokio::test] async fn test() {}", "tokio-current-thread"),
        ("fn main() { smol::block_on(async {}) }", "smol"),
    ] {
        Folder::with("a.rs", text).run("a.rs").exits(0).says(&format!("({model}, busy clock)"));
    }
    run("kept-sender.rs --model asyncio").exits(2).remarks("it is real Rust");
}

#[test]
fn blessed_tests_are_comments_of_rust() {
    let program = "/*\n// expect count: 9\n*/\nfn main() {\n    println!(\"\n// expect count: 8\");\n}\n";
    let folder = Folder::with("a.rs", program);
    folder.run("test a.rs").exits(2).remarks("has no tests");
    folder.run("test --bless a.rs").exits(0);
    assert!(folder.read("a.rs").starts_with(&format!("{program}\n// expect tokio ")));
    folder.run("test a.rs").exits(0).says("2 checks passed");
}
