//! One tree with spans, the two readers that make it, and printers back to both.

mod builtin;
mod error;
mod forms;
mod tree;

pub use builtin::Builtin;
pub use error::{Error, Span};
pub use forms::{Form, Grammar, Spelling};
pub use tree::{Expr, Kind, Lambda, Program, Statement, Var, Variable};

/// Runs one level of a recursive walk, on a fresh piece of stack if this one is nearly full.
pub fn deeper<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, walk)
}
