//! The example programs that are built in. Each carries its own tests.

use crate::syntax::{Source, Syntax};

/// A program that asks one question.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What kind of question it asks.
    pub topic: &'static str,
    /// Its name, which no other example has. That of real code ends in its extension.
    pub name: &'static str,
    /// Its source.
    pub text: &'static str,
}

/// Every example in pseudocode, by topic and then by name.
pub static ALL: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// Every example in real code, by language and then by name.
pub static REAL: &[Example] = include!(concat!(env!("OUT_DIR"), "/real_examples.rs"));

/// The example with this name, with or without `.await`.
pub fn by_name(name: &str) -> Option<&'static Example> {
    ALL.iter().chain(REAL).find(|example| example.name == name.strip_suffix(".await").unwrap_or(name))
}

impl Example {
    /// Its question, which is its first line.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', '/', ' '])
    }

    /// Its text, less the tests at the end.
    pub fn program(&self) -> &'static str {
        let tests = self.text.find("\n\n# expect").or_else(|| self.text.find("\n\n// expect"));
        tests.map_or(self.text, |tests| &self.text[..=tests])
    }

    /// What it is written in.
    pub fn syntax(&self) -> Syntax {
        self.name.rsplit_once('.').and_then(|(_, extension)| Syntax::from_name(extension)).unwrap_or(Syntax::Await)
    }

    /// Its source, ready to read.
    pub fn source(&self) -> Source {
        Source::new(self.name, self.text, self.syntax())
    }
}
