//! S-expressions.

mod datum;
mod import;
mod layout;
mod print;
mod read;

pub(super) use import::{imports, is_predefined};
pub(super) use print::print;
pub(super) use read::read;

/// The words that a program cannot bind.
const RESERVED: &[&str] = &[
    "and",
    "async/lambda",
    "await",
    "begin",
    "catch",
    "define",
    "field",
    "if",
    "lambda",
    "let",
    "let*",
    "letrec",
    "or",
    "os/block",
    "os/io",
    "os/start-later",
    "os/start-soon",
    "os/time",
    "reset",
    "set!",
    "shift",
    "struct",
    "throw",
    "throw-in",
    "trace-stdout",
    "void",
    "when",
];

/// The forms that the tree has beyond the calculus. A program's own binding hides one.
const EXTENSIONS: &[&str] = &[
    "async/for",
    "break",
    "class",
    "continue",
    "declare",
    "finally",
    "for",
    "for-range",
    "named",
    "return",
    "select",
    "set-field!",
    "sleep",
    "spread",
    "spread-named",
    "truthy-and",
    "truthy-or",
    "try",
    "unawaited",
    "while",
];
