//! Files as people save them, and files that are wrong.

use awaitlab::syntax::{Source, Syntax};

use super::script;
use crate::real_code::checks::{assert_mutants_never_panic, variants};
use crate::real_code::{on_time, outputs, programs_in};

const CLEAN: &str = "async function größe(名前) {\n    console.log(`${名前}:\nné`, 名前.length) // two units\n    return 3\n}\ngröße('日本🙂').then(console.log)\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in variants(CLEAN).into_iter().chain([format!("#!/usr/bin/env node\n{CLEAN}")]) {
        assert_eq!(outputs(&script(&text)), ["日本🙂:\nné 4\n3\n"], "{text:?}");
    }
}

#[test]
fn places_are_the_same_however_a_file_was_saved() {
    for (last_line, place) in [("x = (1,,)\n", (7, 8)), ("é = 1; fetch('x')\n", (7, 8))] {
        for source in variants(&format!("{CLEAN}{last_line}")).map(|text| script(&text)) {
            assert_eq!(source.line_column(on_time(&source).unwrap_err().span), place, "{:?}", source.text);
        }
    }
}

#[test]
fn what_node_would_not_compile_is_an_error() {
    for (name, text, words) in [
        ("a.js", "function f( {", "invalid JavaScript"),
        ("a.js", "let a; let a", "`a`"),
        ("a.js", "function f() { await g() }", "await"),
        ("a.cjs", "await 1", "await"),
        ("a.js", "let a: number = 1", "invalid JavaScript"),
        ("a.js", "```js\nconsole.log(1)\n```", "Markdown"),
        ("a.js", "Try this:\n```js\nconsole.log(1)\n```", "Markdown"),
        ("a.js", "/(/.test('')", "invalid JavaScript"),
        ("a.ts", "enum Colour { Red }", "erased"),
        ("a.ts", "class A { constructor(private a: number) {} }", "erased"),
        ("a.js", &format!("x = {}1{}", "(-".repeat(50_000), ")".repeat(50_000)), "nested"),
        ("a.js", &format!("x = 1{}", "+1".repeat(100_000)), "nested"),
        ("a.js", &"x;".repeat(600_000), "longer than 1 MiB"),
    ] {
        let syntax = if name == "a.ts" { Syntax::TypeScript } else { Syntax::JavaScript };
        let error = Source::new(name, text, syntax).read().err().unwrap_or_else(|| panic!("this is read: {text:.60}"));
        assert!(format!("{error} {:?}", error.help).contains(words), "{text:.60}: {error}");
    }
}

#[test]
fn a_file_that_does_nothing_async_is_told_so() {
    let remark = |text| script(text).read().unwrap().reading.unwrap().remark.clone().map(|remark| remark.message);
    assert!(remark("console.log(1)").unwrap().contains("no async code"));
    assert!(remark("async function main() {}").unwrap().contains("starts none"));
    assert_eq!(remark(CLEAN), None);
}

#[test]
fn a_refusal_cannot_be_caught_and_dead_code_is_not_refused() {
    for call in ["fetch('x')", "require('net')", "process.stdin", "eval('1')", "require('fs').readFile"] {
        let text = format!("function f() {{ return {call} }}\nconsole.log('a')\n");
        assert_eq!(outputs(&script(&text)), ["a\n"]);
        let caught = script(&format!("{text}try {{ f() }} catch {{}}"));
        assert!(on_time(&caught).is_err_and(|error| error.message.contains("not modelled")), "{call}");
    }
}

#[test]
fn mutants_never_panic() {
    assert_mutants_never_panic(&programs_in("javascript", &["language", "builtins", "node"]));
}
