//! The languages and forms that commands can use, and the one place where a model's name is resolved.

use std::fs::File;
use std::path::Path;

use super::Failure;
use super::input::read_text;
use crate::design::Space;
use crate::models;
use crate::syntax::{Grammar, Source, Syntax};
use crate::tower::Language;
use crate::types::Dialect;

/// The languages and forms that the command line offers.
#[derive(Clone)]
pub struct Catalogue {
    /// The models that `compare` shows unless it is told which.
    pub runtimes: Vec<Language>,
    /// Languages that are run only when they are named.
    pub others: Vec<Language>,
    /// The forms that programs may use.
    pub grammar: Grammar,
    /// The typing rules of those forms.
    pub dialect: Dialect,
}

impl Default for Catalogue {
    /// Everything that awaitlab comes with.
    fn default() -> Self {
        Self {
            runtimes: models::runtimes(),
            others: [models::variants(), models::floors()].concat(),
            grammar: Grammar::default(),
            dialect: Dialect::default(),
        }
    }
}

impl Catalogue {
    pub(super) fn languages(&self) -> impl Iterator<Item = &Language> {
        self.runtimes.iter().chain(&self.others)
    }

    /// The design space that its models span.
    pub fn space(&self) -> Space {
        Space::new(self.languages().cloned())
    }

    /// The language that a user means by this name, or by this path of a model file.
    pub(super) fn model(&self, name: &str) -> Result<Language, Failure> {
        if let Some(language) = self.languages().find(|language| language.name.eq_ignore_ascii_case(name)) {
            return Ok(language.clone());
        }
        let path = Path::new(name);
        if !path.exists() && path.extension().is_none() && !name.contains(std::path::is_separator) {
            let names = Vec::from_iter(self.languages().map(|language| language.name.as_str())).join(", ");
            return Err(Failure::new(format!(
                "there is no model `{name}`; the models are {names}, and any model file"
            )));
        }
        let file = File::open(path).map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
        // The syntax is a program's, and plays no part in showing an error.
        let source = Source { name: name.to_owned(), text: read_text(file, name)?, syntax: Syntax::Await };
        self.space().read(&source.text, name).map_err(|error| Failure::at(&source, &error))
    }

    /// Each of these languages once, or the runtimes if none is named.
    pub(super) fn models(&self, names: &[String]) -> Result<Vec<Language>, Failure> {
        let firsts = names.iter().enumerate().filter(|&(at, name)| !names[..at].contains(name));
        if names.is_empty() { Ok(self.runtimes.clone()) } else { firsts.map(|(_, name)| self.model(name)).collect() }
    }
}
