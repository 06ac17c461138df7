//! The `(import name)`s that a program starts with, which must be known before the rest can be read.

use super::datum::{self, Datum};
use super::{EXTENSIONS, RESERVED};
use crate::syntax::{Builtin, Error, Form, Import};

pub fn imports(text: &str) -> Result<Vec<Import>, Error> {
    let import = |datum: &Datum| match datum.list() {
        Some([_, name]) => Import::new(name.symbol().map_or("", |name| name.text), name.span),
        _ => Err(Error::new(datum.span, "malformed `import`").help("write `(import name)`")),
    };
    datum::parse(text).unwrap_or_default().iter().take_while(|datum| is_import(datum)).map(import).collect()
}

pub(super) fn is_import(datum: &Datum) -> bool {
    datum.headed().is_some_and(|(head, _)| head.text == "import")
}

/// Whether a word means something in every program.
pub fn is_predefined(word: &str) -> bool {
    let is_builtin = Builtin::ALL.iter().any(|builtin| builtin.name() == word);
    is_builtin || RESERVED.contains(&word) || EXTENSIONS.contains(&word) || Form::standard(word).is_some()
}
