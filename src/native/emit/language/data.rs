//! A language's types and values.

use crate::native::emit::walk::{Code, Field, Result, Writer};
use crate::syntax::Builtin;
use crate::types::Concrete;

/// A constant.
#[derive(Clone, Copy)]
pub enum Literal<'l> {
    Void,
    Bool(bool),
    Int(i64),
    /// A string, already quoted and escaped.
    String(&'l str),
}

/// What the walk does with data, beyond the program's built-ins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    And,
    Or,
    /// The value in a variable's cell.
    ReadCell,
    /// The program's value for an error of the language.
    Caught,
    /// A copy of a list.
    Snapshot,
    /// Prints a string, and appends it to the list before it, in one step.
    Record,
    /// The strings of a list, as one.
    Concatenate,
}

/// How a language writes types and values.
pub trait Data {
    /// A type, given its arguments as they are written. Only a typed language is asked.
    fn spell(&self, w: &mut Writer, ty: &Concrete, _arguments: &[String]) -> Result<String> {
        w.lacks(ty.head.name())
    }

    fn literal(&self, literal: Literal) -> String;

    /// A built-in, in its simplest shape. Operators have two operands, `NumberEqual` also compares booleans, `Truthy`
    /// is given an integer, `ToString` an integer or a boolean, `Format` a boolean, and `Print` a string. The walk
    /// writes `Plus`, `LooselyEqual`, `NumberToString`, `ForEach`, `Ok` and `Err` with the others.
    fn builtin(&self, w: &mut Writer, builtin: Builtin, operands: &[Code], ty: &Concrete) -> Result<Code>;

    fn operation(&self, w: &mut Writer, operation: Operation, operands: &[Code], ty: &Concrete) -> Result<Code>;

    /// A new struct. Its fields are in the order of their names.
    fn structure(&self, w: &mut Writer, fields: Vec<(Field, Code)>, ty: &Concrete) -> Result<Code>;

    fn field(&self, w: &mut Writer, holder: Code, field: &Field) -> Result<Code>;
}
