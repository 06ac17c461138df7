//! Files as people save them, and files that are wrong.

use super::rust;
use crate::real_code::checks::{assert_mutants_never_panic, variants};
use crate::real_code::{on_time, outputs, programs_in};

const CLEAN: &str = "// é\nfn größe(名前: &str) -> usize {\n    println!(\"{名前}:\nné \\\n        {}\", 名前.chars().count());\n    名前.len()\n}\n\nfn main() {\n    println!(\"{}\", größe(\"日本🙂\"));\n";

/// To rustc, a carriage return alone ends no line.
fn saved(text: &str) -> impl Iterator<Item = String> {
    variants(text).into_iter().filter(|text| text.contains('\n'))
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = format!("{CLEAN}}}\n");
    for text in
        saved(&text).chain([format!("#!/usr/bin/env rust-script\n{text}"), format!("#![allow(unused)]\n{text}")])
    {
        assert_eq!(outputs(&rust(&text)), ["日本🙂:\nné 3\n10\n"], "{text:?}");
    }
}

#[test]
fn places_are_the_same_however_a_file_was_saved() {
    for (last_line, place) in [("let é = (1,,); }\n", (11, 12)), ("let é = std::io::stdin(); }\n", (11, 9))] {
        for text in saved(&format!("{CLEAN}{last_line}")) {
            let error = on_time(&rust(&text)).unwrap_err();
            assert_eq!(rust(&text).line_column(error.span), place, "{text:?}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    for (text, words) in [
        ("fn main() {", "not closed"),
        ("fn main() { \"a }", "not closed"),
        ("fn main() { let = 1; }", "invalid Rust"),
        ("fn main() {}\nfn", "end of input"),
        ("fn main() {}\0", "invalid Rust"),
        ("// a\rfn main() {}\r", "carriage returns"),
        ("let x = 1;", "invalid Rust"),
        ("```rust\nfn main() {}\n```", "Markdown"),
        ("fn main() { break; }", "not inside"),
        ("fn main() { println!(\"{} {}\", 1); }", "lacks an argument"),
        ("fn main() { println!(\"{\"); }", "brace"),
        ("async fn main() {}", "#[tokio::main]"),
        ("type A = A; fn main() { let _x: A; }", "nested"),
        (&format!("// {}", "a".repeat(1 << 20)), "longer than 1 MiB"),
    ] {
        let error = on_time(&rust(text)).err().unwrap_or_else(|| panic!("this is read: {text:.60}"));
        assert!(format!("{error} {:?}", error.help).contains(words), "{text:.60}: {error}");
    }
}

#[test]
fn deep_nesting_is_an_error() {
    for (before, middle, after) in
        [("(", "1", ")"), ("-", "1", ""), ("", "1", "+1"), ("", "1", ".abs()"), ("|| ", "1", "")]
    {
        let text = format!("fn main() {{ {}{middle}{}; }}", before.repeat(10_000), after.repeat(10_000));
        assert!(rust(&text).read().is_err_and(|error| error.message.contains("nested")), "{text:.60}");
    }
    let text = format!("fn main() {{ let _x: {}u8{}; }}", "Box<".repeat(5000), ">".repeat(5000));
    assert!(rust(&text).read().is_err_and(|error| error.message.contains("nested")));
}

#[test]
fn a_file_that_starts_nothing_is_told_so() {
    let remark = |text| rust(text).read().unwrap().reading.unwrap().remark.clone().map(|remark| remark.message);
    for text in ["", "\n// nothing\n", "async fn helper() {}"] {
        assert!(remark(text).unwrap().contains("starts none"));
    }
    assert_eq!(remark("#[tokio::main] async fn main() {}"), None);
}

#[test]
fn a_refusal_cannot_be_caught_and_dead_code_is_not_refused() {
    for call in ["std::io::stdin()", "vec![1].spare_capacity_mut()", "u64::MAX as u128 * 4"] {
        let text = |run| {
            format!(
                "fn f() {{ {call}; }}\nfn main() {{ print!(\"a\"); if {run} {{ _ = std::panic::catch_unwind(f); }} }}"
            )
        };
        assert_eq!(outputs(&rust(&text(false))), ["a"]);
        assert!(on_time(&rust(&text(true))).is_err_and(|error| error.message.contains("not modelled")), "{call}");
    }
}

#[test]
fn a_file_may_define_thousands_of_functions() {
    let functions = String::from_iter(
        (0..3000).map(|n| format!("fn f{n}() -> u32 {{ if true {{ {n} }} else {{ f{}() }} }}\n", n.max(1) - 1)),
    );
    assert_eq!(outputs(&rust(&format!("{functions}fn main() {{ print!(\"{{}}\", f2999()) }}"))), ["2999"]);
}

#[test]
fn mutants_never_panic() {
    assert_mutants_never_panic(&programs_in("rust", &["language", "library", "tokio", "smol"]));
}
