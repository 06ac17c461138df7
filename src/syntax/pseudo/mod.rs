//! Pseudocode.

mod arguments;
mod assignment;
mod call;
mod class;
mod clauses;
mod diagnosis;
mod expression;
mod function;
mod habits;
mod import;
mod locals;
mod parser;
mod print;
mod print_definition;
mod print_expression;
mod statement;
mod token;
mod truth;

pub(super) use function::read;
pub(super) use import::{has_main, imports};
pub(super) use print::print;
pub(super) use print_expression::needed_word;
pub(super) use token::is_word_char;

use super::{Builtin, Form};

/// The words that a program cannot bind.
const KEYWORDS: &[&str] = &[
    "False", "None", "True", "and", "async", "await", "break", "catch", "continue", "def", "elif", "else", "except",
    "false", "finally", "fn", "for", "if", "in", "lambda", "let", "none", "not", "or", "pass", "raise", "return",
    "true", "try", "void", "while",
];

/// The built-in functions that have names. Operators and brackets stand for the others.
const FUNCTIONS: &[(&str, Builtin)] = &[
    ("print", Builtin::Print),
    ("len", Builtin::Length),
    ("str", Builtin::ToString),
    ("format", Builtin::Format),
    ("bool", Builtin::Truthy),
    ("equal", Builtin::Equal),
    ("quotient", Builtin::Quotient),
    ("remainder", Builtin::Remainder),
    ("box", Builtin::Box),
    ("unbox", Builtin::Unbox),
    ("set_box", Builtin::SetBox),
    ("ok", Builtin::Ok),
    ("err", Builtin::Err),
    ("cons", Builtin::Cons),
    ("car", Builtin::Car),
    ("cdr", Builtin::Cdr),
    ("is_empty", Builtin::IsEmpty),
    ("for_each", Builtin::ForEach),
    ("Map", Builtin::Map),
    ("Set", Builtin::Set),
    ("float", Builtin::ToFloat),
    ("int", Builtin::ToInteger),
    ("isinstance", Builtin::IsInstance),
    ("super", Builtin::Super),
    ("BaseException", Builtin::BaseException),
    ("Exception", Builtin::Exception),
    ("TimeoutError", Builtin::TimeoutError),
    ("CancelledError", Builtin::CancelledError),
];

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Prefix,
    Postfix,
}

impl Level {
    /// The level of a binary operator's right operand.
    fn tighter(self) -> Self {
        match self {
            Self::Conditional => Self::Or,
            Self::Or => Self::And,
            Self::And => Self::Not,
            Self::Not => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            _ => Self::Prefix,
        }
    }
}

/// The binary operators that call a built-in function. `!=`, `is not` and `not in` negate its result.
const OPERATORS: &[(&str, Level, Builtin)] = &[
    ("==", Level::Comparison, Builtin::LooselyEqual),
    ("!=", Level::Comparison, Builtin::LooselyEqual),
    ("is", Level::Comparison, Builtin::Equal),
    ("in", Level::Comparison, Builtin::In),
    ("not", Level::Comparison, Builtin::In),
    ("<", Level::Comparison, Builtin::Less),
    (">", Level::Comparison, Builtin::Greater),
    ("<=", Level::Comparison, Builtin::LessOrEqual),
    (">=", Level::Comparison, Builtin::GreaterOrEqual),
    ("+", Level::Sum, Builtin::Plus),
    ("-", Level::Sum, Builtin::Subtract),
    ("*", Level::Product, Builtin::Multiply),
    ("/", Level::Product, Builtin::ExactQuotient),
    ("//", Level::Product, Builtin::FloorQuotient),
    ("%", Level::Product, Builtin::Modulo),
];

/// One of the few forms that pseudocode itself is defined by.
fn standard(name: &str) -> &'static Form {
    Form::standard(name).expect("the form is in the standard table")
}
