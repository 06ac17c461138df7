//! The one place where a model's name, or the path of a model file, is resolved.

use std::fs::File;
use std::path::Path;

use super::input::read_text;
use super::{Catalogue, Problem};
use crate::syntax::{Source, Syntax};
use crate::tower::Language;

impl Catalogue {
    /// The language that a user means by this name, or by this path of a model file.
    pub(super) fn model(&self, name: &str) -> Result<Language, Problem> {
        if let Some(language) = self.named(name) {
            return Ok(language.clone());
        }
        let path = Path::new(name);
        if !path.exists() && path.extension().is_none() && !name.contains(std::path::is_separator) {
            let names = Vec::from_iter(self.languages().map(|language| language.name.as_str())).join(", ");
            return Err(Problem::new(format!(
                "there is no model `{name}`; the models are {names}, and any model file"
            )));
        }
        let file = File::open(path).map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
        // The syntax is a program's, and plays no part in showing an error.
        let source = Source::new(name, read_text(file, name)?, Syntax::Await);
        self.space().read(&source.text, name).map_err(|error| Problem::at(&source, &error))
    }

    /// Each of these languages once, or the runtimes if none is named.
    pub(super) fn models(&self, names: &[String]) -> Result<Vec<Language>, Problem> {
        let firsts = names.iter().enumerate().filter(|&(at, name)| !names[..at].contains(name));
        if names.is_empty() { Ok(self.runtimes.clone()) } else { firsts.map(|(_, name)| self.model(name)).collect() }
    }
}
