//! The languages and forms that commands can use, and the one place where a model's name is resolved.

use super::Failure;
use crate::models;
use crate::syntax::Grammar;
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
            others: models::floors(),
            grammar: Grammar::default(),
            dialect: Dialect::default(),
        }
    }
}

impl Catalogue {
    pub(super) fn languages(&self) -> impl Iterator<Item = &Language> {
        self.runtimes.iter().chain(&self.others)
    }

    /// The language that a user means by this name.
    pub(super) fn model(&self, name: &str) -> Result<Language, Failure> {
        self.languages().find(|language| language.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
            let names: Vec<_> = self.languages().map(|language| language.name.as_str()).collect();
            Failure::new(format!("there is no model `{name}`; the models are {}", names.join(", ")))
        })
    }

    /// Each of these languages once, or the runtimes if none is named.
    pub(super) fn models(&self, names: &[String]) -> Result<Vec<Language>, Failure> {
        let firsts = names.iter().enumerate().filter(|&(at, name)| !names[..at].contains(name));
        if names.is_empty() { Ok(self.runtimes.clone()) } else { firsts.map(|(_, name)| self.model(name)).collect() }
    }
}
