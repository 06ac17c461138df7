//! Libraries: files of pseudocode whose definitions a program imports.

use std::iter;
use std::sync::LazyLock;

use foldhash::HashSet;

use super::scope::suggest;
use super::{Error, MAX_BYTES, Source, Span, Syntax, Var, javascript, pseudo, python, rust, sexp};

/// The most libraries that one program is given.
const MOST_LIBRARIES: usize = 100;

/// A file of pseudocode that programs can import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Library {
    /// What follows `import`.
    pub name: String,
    /// Its text.
    pub source: Source,
}

/// A program's use of a library.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// The library's name.
    pub name: String,
    /// Where that is written.
    pub span: Span,
    /// The variables that it brings into scope.
    pub exports: Vec<Var>,
}

impl Library {
    /// A library whose file is named after it.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source::new(format!("{name}.await"), text, Syntax::Await) }
    }

    /// Whether it is a program as well.
    pub fn has_main(&self) -> bool {
        pseudo::has_main(&self.source.text)
    }

    /// Those that come with awaitlab.
    pub fn standard() -> &'static [Self] {
        static ALL: LazyLock<Vec<Library>> = LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/libraries.rs")));
        &ALL
    }
}

impl Import {
    /// A name is one word, so that it can stand for no file but one in the program's own folder.
    pub(super) fn new(name: &str, span: Span) -> Result<Self, Error> {
        if name.is_empty() || !name.chars().all(pseudo::is_word_char) {
            let help = "a library is beside the program: for `barrier.await`, the name is `barrier`";
            return Err(advised(Error::new(span, "a library's name is one word").help(help), name));
        }
        Ok(Self { name: name.into(), span, exports: Vec::new() })
    }

    pub(super) fn missing(&self, source: &Source) -> Error {
        let (name, known) = (&self.name, Vec::from_iter(source.at_hand().map(|library| library.name.as_str())));
        let error = Error::new(self.span, format!("there is no library `{name}`"))
            .help(format!("put `{name}.await` beside the program, or import one of {}", known.join(", ")));
        advised(suggest(error, name, known.into_iter()), name)
    }
}

/// Changes the help if what is imported is a module of a real language, of which pseudocode has no need.
fn advised(error: Error, written: &str) -> Error {
    const BUILT_IN: [&str; 9] = ["anyio", "asyncio", "futures", "queue", "smol", "threading", "time", "tokio", "trio"];
    if written.split(|c| !pseudo::is_word_char(c)).next().is_some_and(|first| BUILT_IN.contains(&first)) {
        return error.help("there is nothing to import: `sleep`, `spawn` and the rest are built in");
    }
    error
}

/// What a text imports, once each. One that cannot be read at all imports nothing, and its reader will say why.
pub(super) fn imports(text: &str, syntax: Syntax) -> Result<Vec<Import>, Error> {
    let mut imports = match syntax {
        _ if text.len() > MAX_BYTES || !text.contains("import") => Vec::new(),
        Syntax::Await => pseudo::imports(text)?,
        Syntax::Sexp => sexp::imports(text)?,
        _ => Vec::new(),
    };
    let mut seen = HashSet::default();
    imports.retain(|import| seen.insert(import.name.clone()));
    Ok(imports)
}

impl Source {
    /// The libraries that it can import. A [`Span`] numbers them from 1.
    pub(super) fn at_hand(&self) -> impl Iterator<Item = &Library> {
        let (own, standard) = match self.syntax {
            Syntax::Python => (&[][..], python::sources()),
            Syntax::JavaScript | Syntax::TypeScript => (&[][..], javascript::sources()),
            Syntax::Rust => (&[][..], rust::sources()),
            Syntax::Await | Syntax::Sexp => (&self.libraries[..], Library::standard()),
        };
        own.iter().chain(standard)
    }

    /// Adds the libraries that it imports, and those that they do, as far as `find` has them.
    ///
    /// `find` is given only single words. It gives the source of that name, if there is one, or why it cannot.
    pub fn gather(&mut self, mut find: impl FnMut(&str) -> Result<Option<Source>, String>) -> Result<(), Error> {
        for file in 0.. {
            let libraries = self.libraries.iter().map(|library| &library.source);
            let Some(importer) = iter::once(&*self).chain(libraries).nth(file) else { break };
            for Import { name, span, .. } in imports(&importer.text, importer.syntax).unwrap_or_default() {
                if self.libraries.iter().all(|library| library.name != name) {
                    let refusal = |cause| Error::new(span.in_file(file), cause);
                    self.libraries.extend(find(&name).map_err(refusal)?.map(|source| Library { name, source }));
                    self.check_size().map_err(refusal)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_size(&self) -> Result<(), String> {
        let bytes: usize = self.libraries.iter().map(|library| library.source.text.len()).sum();
        if self.libraries.len() > MOST_LIBRARIES || bytes > MAX_BYTES {
            return Err(format!("a program may have {MOST_LIBRARIES} libraries, of {} MiB in all", MAX_BYTES >> 20));
        }
        Ok(())
    }
}
