//! How a program ends.

use std::sync::Arc;

use super::Float;
use crate::syntax::{Span, deeper};

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    /// It gave a result.
    Value(Data),
    /// It threw something that nothing caught.
    Error(Data),
    /// It waits, and nothing is left that could wake it.
    Deadlock,
    /// It misused the language, or an assertion failed.
    Fault(Fault),
    /// It entered a set of states that it cannot leave.
    Forever,
}

/// Misuse of the language at run time, or a failed assertion.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fault {
    /// The place.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// The place in a library, if it happened inside a call of one.
    pub within: Option<Span>,
}

impl Fault {
    /// How the message of a failed assertion begins.
    pub(super) const ASSERTION: &str = "assertion failed";

    /// Whether an assertion failed, as opposed to the language being misused.
    pub fn is_assertion(&self) -> bool {
        self.message.starts_with(Self::ASSERTION)
    }

    /// The cause alone, and what to write instead if the message goes on to say that.
    pub fn cause_and_advice(&self) -> (&str, Option<&str>) {
        // A `;` may also be in the program's own text, which is quoted unless it is an assertion's.
        match self.message.split_once("; ") {
            Some((cause, advice)) if !self.is_assertion() && !cause.contains('"') => (cause, Some(advice)),
            _ => (&self.message, None),
        }
    }
}

/// A value, copied out of the machine. Copies of it share their parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Data {
    /// No value.
    Void,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(Float),
    /// A string. A cancellation reads as `"cancelled"`, and an instance of `Exception` as its class and message.
    Str(String),
    /// A list.
    List(Arc<[Data]>),
    /// A struct's fields.
    Struct(Arc<[(String, Data)]>),
    /// Something that is not plain data, by the name of its kind, such as `function`.
    Opaque(&'static str),
}

impl Ending {
    /// Roughly how many bytes a copy of it takes, if it shares nothing.
    pub(crate) fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Value(data) | Self::Error(data) => data.weight(),
                Self::Fault(fault) => fault.message.len(),
                Self::Deadlock | Self::Forever => 0,
            }
    }
}

impl Data {
    fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Str(text) => text.len(),
                Self::List(items) => deeper(|| items.iter().map(Self::weight).sum()),
                Self::Struct(fields) => deeper(|| fields.iter().map(|(name, data)| name.len() + data.weight()).sum()),
                _ => 0,
            }
    }
}
