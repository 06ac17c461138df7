//! The languages and forms that questions can use.

use crate::design::Space;
use crate::models;
use crate::syntax::{Grammar, Library};
use crate::tower::Language;
use crate::types::Dialect;

/// The languages and forms that are on offer.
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
    /// Libraries that any program may import, beside the standard ones.
    pub libraries: Vec<Library>,
}

impl Default for Catalogue {
    /// Everything that awaitlab comes with.
    fn default() -> Self {
        Self {
            runtimes: models::runtimes(),
            others: [models::variants(), models::floors()].concat(),
            grammar: Grammar::default(),
            dialect: Dialect::default(),
            libraries: Vec::new(),
        }
    }
}

impl Catalogue {
    pub(crate) fn languages(&self) -> impl Iterator<Item = &Language> {
        self.runtimes.iter().chain(&self.others)
    }

    /// The model with this name, in any case.
    pub fn named(&self, name: &str) -> Option<&Language> {
        self.languages().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The design space that its models span.
    pub fn space(&self) -> Space {
        Space::new(self.languages().cloned())
    }
}
