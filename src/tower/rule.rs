//! Named rules.

use std::fmt;

use super::{Machine, Value};

/// One named piece of semantics. Write rules with [`rules!`](crate::rules).
pub struct Rule {
    /// The name that traces, docs and coverage show.
    pub name: &'static str,
    /// What it does, and what it mirrors in a real runtime.
    pub about: &'static str,
    /// Whether another thread could tell when it is applied.
    pub sharing: Sharing,
    /// What each of its operands must be.
    pub operands: &'static [&'static str],
    /// Applies it to its operands. What the frame above it gave is in [`Machine::input`].
    pub apply: fn(&mut Machine<'_>, &[Value]) -> Step,
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Rule {}

/// Whether another thread could tell when a rule is applied.
#[derive(Clone, Copy, Debug)]
pub enum Sharing {
    /// No: it concerns only its own stack. `shift` may capture its frame.
    Local,
    /// Not once its first operand, a future, has settled.
    Settled,
    /// Not if its operands pass this test, which no other thread may be able to make them fail again.
    Unless(fn(&Machine<'_>, &[Value]) -> bool),
    /// Perhaps, so other threads get a turn before it. When in doubt, this is right.
    Shared,
}

impl PartialEq for Sharing {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// What applying a rule comes to.
pub type Step<T = Flow> = Result<T, Abrupt>;

/// How the thread goes on after a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The top frame gets this value.
    Give(Value),
    /// The top frame gets whatever the rule itself got, value or error.
    Pass,
    /// The rule has arranged what happens next, by a call or a suspension, say.
    Continue,
}

impl Flow {
    /// Gives void.
    pub const DONE: Step = Ok(Self::Give(Value::Void));

    /// Gives a value.
    pub fn give(value: impl Into<Value>) -> Step {
        Ok(Self::Give(value.into()))
    }
}

/// How a rule is cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Abrupt {
    /// The top frame gets this error. `m.input?` passes an error on in this way.
    Raise(Value),
    /// The program misused the language, and the run ends.
    Fault(String),
    /// A value is too large for the machine to make, and the search stops.
    TooLarge,
}

impl From<Value> for Abrupt {
    fn from(error: Value) -> Self {
        Self::Raise(error)
    }
}

/// Ends the run as a fault, at the place that the thread has reached.
pub fn fault<T>(message: impl Into<String>) -> Step<T> {
    Err(Abrupt::Fault(message.into()))
}

/// Defines [`Rule`](crate::tower::Rule)s. A rule's doc comment is also its explanation to users.
///
/// ```
/// use awaitlab::tower::Flow;
///
/// awaitlab::rules! {
///     /// Doubles a number.
///     pub DOUBLE = "double", Local, |_m, number: i64| {
///         Flow::give(number.saturating_mul(2))
///     }
/// }
/// assert_eq!((DOUBLE.name, DOUBLE.about), ("double", "Doubles a number."));
/// ```
#[macro_export]
macro_rules! rules {
    ($(
        $(#[doc = $doc:literal])+
        $visibility:vis $rule:ident = $name:literal, $sharing:ident $(($test:expr))?,
        |$m:ident $(, $operand:ident: $type:ty)*| $body:block
    )*) => {$(
        $(#[doc = $doc])+
        $visibility static $rule: $crate::tower::Rule = $crate::tower::Rule {
            name: $name,
            about: concat!($($doc),+).trim_ascii(),
            sharing: $crate::tower::Sharing::$sharing $(($test))?,
            operands: &[$(<$type as $crate::tower::Operand>::EXPECTED),*],
            apply: |$m, mut _operands| {
                $(let $operand: $type = $m.operand(&mut _operands)?;)*
                $body
            },
        };
    )*};
}
