//! The programs in `tests/programs/rust`.

use awaitlab::examples;
use awaitlab::tower::Ending;

use super::rust;
use crate::real_code::checks::{assert_printed, assert_reductions_hold, assert_refused};
use crate::real_code::{on_time, outputs, programs_in};

const HANG: [&str; 3] = ["buffered-stream-lock", "executor-never-run", "mpsc-original-sender-kept"];
const FAIL: [&str; 3] = ["join-vs-try-join-on-error", "panics", "task-panic-reaches-join-handle"];

#[test]
fn the_language_and_its_library_print_just_what_a_debug_build_does() {
    assert_printed(programs_in("rust", &["language", "library"]), true);
}

#[test]
fn tokio_and_smol_have_their_real_output_on_time() {
    assert_printed(programs_in("rust", &["tokio", "smol"]), false);
}

#[test]
fn those_that_really_hang_or_fail_always_do() {
    let programs = programs_in("rust", &["language", "tokio", "smol"]);
    for name in HANG.into_iter().chain(FAIL) {
        let source = programs.iter().find(|source| source.name.ends_with(&format!("/{name}.rs"))).unwrap();
        let found = on_time(source).unwrap();
        match found.outcomes.endings()[..] {
            [Ending::Deadlock] => assert!(HANG.contains(&name), "{name} hangs"),
            [Ending::Error(_)] => assert!(FAIL.contains(&name), "{name} fails"),
            ref other => panic!("{name} ends in {other:?}"),
        }
    }
}

#[test]
fn what_is_not_modelled_is_refused_at_the_programs_own_line() {
    assert_refused(programs_in("rust", &["refused"]));
}

#[test]
fn reductions_change_nothing_and_every_outcome_replays() {
    let mut programs = programs_in("rust", &["tokio"]);
    programs.retain(|source| source.text.lines().count() < 22);
    programs.extend(examples::REAL.iter().filter(|own| own.topic == "real Rust").map(examples::Example::source));
    assert_reductions_hold(programs);
}

#[test]
fn an_order_that_is_left_open_is_tried_each_way() {
    let select = |biased: &str| {
        let branches = "_ = async {} => print!(\"a\"), _ = async {} => print!(\"b\")";
        outputs(&rust(&format!("#[tokio::main] async fn main() {{ tokio::select! {{ {biased} {branches} }} }}")))
    };
    assert_eq!(select(""), ["a", "b"]);
    assert_eq!(select("biased;"), ["a"]);
    let set = "fn main() { print!(\"{:?}\", std::collections::HashSet::from([1, 2])) }";
    assert_eq!(outputs(&rust(set)), ["{1, 2}", "{2, 1}"]);
}

#[test]
fn a_file_without_main_runs_its_tests_in_the_order_of_their_names() {
    let text = "#[tokio::test] async fn b() { print!(\"b\") }\n#[test] fn a() { print!(\"a\") }\n\
        #[test] #[ignore] fn c() { print!(\"c\") }";
    assert_eq!(outputs(&rust(text)), ["ab"]);
}

#[test]
fn a_file_gets_the_model_that_it_names() {
    for (text, model) in [
        ("fn main() -> std::io::Result<()> { smol::block_on(async { Ok(()) }) }", "smol"),
        ("#[tokio::main(flavor = \"current_thread\")] async fn main() {}", "tokio-current-thread"),
        ("#[tokio::main] async fn main() { smol::future::yield_now().await }", "tokio"),
    ] {
        assert_eq!(rust(text).read().unwrap().reading.unwrap().model, model);
    }
}
