//! A definition is linked only when a program reaches it, so a slip in one could go unseen.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use awaitlab::tower::Clock;

use super::script;
use crate::real_code::system;

#[test]
fn every_global_module_and_member_links() {
    let (mut pending, mut words) = (vec![PathBuf::from("libraries/javascript")], BTreeSet::new());
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let text = fs::read_to_string(path).unwrap();
                let all = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                words.extend(all.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from));
            }
        }
    }
    let uses = String::from_iter(words.iter().map(|word| format!("globalThis.{word}; require('{word}').{word};\n")));
    let program = script(&uses).read().unwrap_or_else(|error| panic!("{error}"));
    system(&program, Clock::Exact).unwrap_or_else(|error| panic!("{error}"));
    assert!(program.definitions.len() > 400, "{}", program.definitions.len());
}
