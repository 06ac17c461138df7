//! A definition is linked only when a program reaches it, so a slip in one could go unseen.

use std::fs;
use std::path::Path;

use awaitlab::syntax::Kind;
use awaitlab::tower::Clock;

use super::python;
use crate::real_code::system;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield";

/// Each module's dotted name and text.
fn modules(folder: &Path, package: &str, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        if path.is_dir() {
            modules(&path, &format!("{package}{stem}."), found);
        } else if path.extension().is_some_and(|own| own == "py") {
            found.push((format!("{package}{stem}").replace(".__init__", ""), fs::read_to_string(&path).unwrap()));
        }
    }
}

#[test]
fn every_definition_links_and_names_only_what_exists() {
    let mut all = Vec::new();
    modules(Path::new("libraries/python"), "", &mut all);
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        Vec::from_iter(words.filter(|word| word.starts_with(|c: char| !c.is_numeric())).map(String::from))
    };
    let mut names = Vec::from_iter(all.iter().flat_map(|(_, text)| words(text)));
    names.sort();
    names.dedup();
    for runtime in ["asyncio", "trio"] {
        let is_rival =
            |name: &str| !name.starts_with(runtime) && (name.starts_with("asyncio") || name.starts_with("trio"));
        let mut text = format!("getattr\n{names:?}\nasync def main(): pass\n");
        for (name, source) in all.iter().filter(|(name, _)| !is_rival(name) && !name.starts_with('_')) {
            let used = words(source).into_iter().filter(|word| !KEYWORDS.split(' ').any(|own| own == word));
            text +=
                &format!("import {name}\n{}\n", Vec::from_iter(used.map(|word| format!("{name}.{word}"))).join("\n"));
        }
        let program = python(&text).read().unwrap_or_else(|error| panic!("{error}"));
        system(&program, Clock::Exact).unwrap_or_else(|error| panic!("{error}"));
        assert!(program.definitions.len() > 500);
        for expr in program.roots().flat_map(|root| root.walk(|_| true)).filter(|expr| expr.span.is_in_library()) {
            if let Kind::Form(form, operands) = &expr.kind {
                assert!(form.name != "refuse", "a library uses {:?}", operands[0].kind);
            }
        }
    }
}
