//! One tree with spans, the readers that make it, and printers back to pseudocode and the calculus.
//!
//! ```
//! use awaitlab::syntax::{Syntax, print, read};
//!
//! let program = read("fn main():\n  print(1 + 2)\n", Syntax::Await)?;
//! assert!(print(&program, Syntax::Sexp)?.contains("(print (plus 1 2))"));
//! # Ok::<(), awaitlab::syntax::Error>(())
//! ```

mod build;
mod builtin;
mod children;
mod comments;
mod error;
mod forms;
pub(crate) mod javascript;
mod library;
mod limits;
mod link;
mod literal;
mod names;
mod pasted;
mod pseudo;
pub(crate) mod python;
mod reading;
mod recognise;
pub(crate) mod rust;
mod same;
mod scope;
mod sexp;
mod source;
mod tree;
mod vocabulary;

pub use builtin::Builtin;
pub(crate) use children::Children;
pub use comments::comments;
pub use error::{Error, Span};
pub use forms::{Ability, Form, Grammar, Spelling};
pub use library::{Import, Library};
pub(crate) use limits::deeper;
pub use limits::{MAX_BYTES, MAX_DEPTH};
pub(crate) use literal::{is_hidden, quote};
pub use reading::Reading;
pub use source::{Lines, Source};
pub use tree::{
    Branch, Catches, Expr, Handler, Kind, Lambda, Passing, Program, Statement, Takes, Truth, Var, Variable,
};

/// The ways to write a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Syntax {
    /// The calculus, in `.sexp` files.
    Sexp,
    /// Pseudocode, in `.await` files.
    Await,
    /// Real Python, in `.py` files.
    Python,
    /// Real JavaScript, for Node.js. The file's name says whether it is a module, or else its text does.
    JavaScript,
    /// Real TypeScript, which is read as Node.js reads it: with its types erased.
    TypeScript,
    /// Real Rust, in `.rs` files, as edition 2024 and a debug build have it.
    Rust,
}

impl Syntax {
    /// Both of awaitlab's own, which are printed as well as read.
    pub const ALL: [Self; 2] = [Self::Sexp, Self::Await];

    /// Every one that is read.
    pub const READ: [Self; 6] = [Self::Sexp, Self::Await, Self::Python, Self::JavaScript, Self::TypeScript, Self::Rust];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sexp => "sexp",
            Self::Await => "await",
            Self::Python => "python",
            Self::JavaScript => "javascript",
            Self::TypeScript => "typescript",
            Self::Rust => "rust",
        }
    }

    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Every extension that its files may have.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Sexp => &["sexp"],
            Self::Await => &["await"],
            Self::Python => &["py"],
            Self::JavaScript => &["js", "cjs", "mjs"],
            Self::TypeScript => &["ts", "cts", "mts"],
            Self::Rust => &["rs"],
        }
    }

    /// What it is called in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Sexp => "the calculus",
            Self::Await => "pseudocode",
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::TypeScript => "TypeScript",
            Self::Rust => "Rust",
        }
    }

    /// Whether it is JavaScript or TypeScript.
    pub fn is_for_node(self) -> bool {
        matches!(self, Self::JavaScript | Self::TypeScript)
    }

    /// Whether it is a real language, whose files a real runtime can run as they are.
    pub fn is_real(self) -> bool {
        !Self::ALL.contains(&self)
    }

    /// The syntax with this name or extension, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_called = |syntax: &Self| {
            syntax.extensions().iter().chain(&[syntax.name()]).any(|own| own.eq_ignore_ascii_case(name))
        };
        Self::READ.into_iter().find(is_called)
    }
}

/// Reads a program that uses the standard forms.
pub fn read(text: &str, syntax: Syntax) -> Result<Program, Error> {
    Grammar::default().read(text, syntax)
}

/// Writes a program as text that reads back to one that does the same.
///
/// Variables are renamed where they must be, and imports stay imports. It fails for real code, and for pseudocode
/// on something that has no spelling there.
pub fn print(program: &Program, syntax: Syntax) -> Result<String, Error> {
    if syntax.is_real() || program.reading.is_some() {
        return Err(Error::new(Span::default(), "real code is only read, and never written"));
    }
    limits::with_room(|| {
        let (imports, own) = link::unlink(program, syntax)?;
        Ok(imports + &if syntax == Syntax::Sexp { sexp::print(&own) } else { pseudo::print(&own)? })
    })
}

impl Grammar {
    /// Reads a program that uses these forms, and no libraries but the standard ones.
    pub fn read(&self, text: &str, syntax: Syntax) -> Result<Program, Error> {
        self.link(&Source::new("", text, syntax))
    }
}
