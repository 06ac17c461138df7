//! What to write instead, for the faults that come of a missing `await` or of a habit from Python.

use crate::syntax::Builtin;
use crate::tower::{Abrupt, Machine, Object, Step, Value, fault};

impl Machine<'_> {
    /// Whether a value stands for a result that `await` would give.
    pub(in crate::tower) fn is_awaitable(&self, value: Value) -> bool {
        matches!(self.state.heap.get(value), Some(Object::Coroutine(_) | Object::Future(_) | Object::Task(_)))
    }

    /// Describes something awaitable that is used in place of its result.
    pub(in crate::tower) fn describe_unawaited(&self, value: Value) -> String {
        format!("{} that was not awaited; write `await` before it to get its result", self.describe(value))
    }

    /// Describes a value that is not what was expected, with what to write if that is plain.
    pub(in crate::tower) fn describe_misfit(&self, expected: &str, value: Value) -> String {
        let wants_work = matches!(expected, "something that can be awaited" | "a call of an async function");
        let advice = match self.kind(value) {
            "function" | "method" if wants_work => "call it, as in `f()`",
            "generator" | "async generator" if wants_work => {
                "a function with `yield x` is a generator, so loop over it, or write `await yield()` in it to let others run"
            }
            _ if wants_work => "if this is a function's result, write `async fn` for that function",
            "list" | "string" | "map" | "set" if expected == "a struct" => {
                "it has no fields, and its length is `len(x)`"
            }
            _ => return self.describe(value),
        };
        format!("{}; {advice}", self.describe(value))
    }

    /// Faults on something awaitable, in a test or a comparison.
    pub(super) fn require_awaited(&self, value: Value) -> Step<()> {
        if self.is_awaitable(value) { fault(format!("this tests {}", self.describe_unawaited(value))) } else { Ok(()) }
    }

    /// Adds what to write to the fault of a built-in function, if Python would have taken its operands.
    #[cold]
    pub(super) fn advised(&self, abrupt: Abrupt, builtin: Builtin, operands: &[Value]) -> Abrupt {
        use Builtin::*;
        let kinds: Vec<_> = operands.iter().take(3).map(|&operand| self.kind(operand)).collect();
        let advice = match (builtin, &kinds[..]) {
            (Plus, ["list", "list"]) => "to join lists, write `for x in more: xs.append(x)`",
            (Plus, ["string", "integer" | "boolean"] | ["integer" | "boolean", "string"]) => {
                "write `str(x)` to make text"
            }
            (Multiply, ["string" | "list", "integer"] | ["integer", "string" | "list"]) => {
                "to repeat, write a `for` loop"
            }
            (Modulo, ["string", _]) => "join text with `+` and `str`",
            (Plus | Subtract | Multiply, ["boolean", "boolean" | "integer"] | ["integer", "boolean"]) => {
                "to count a boolean, write `1 if b else 0`"
            }
            (Less | Greater | LessOrEqual | GreaterOrEqual, ["string", "string"] | ["list", "list"]) => {
                "only numbers have an order, so compare with `==`, or compare numbers"
            }
            (ListRef, ["string", _]) => "a string has no items, so keep the characters in a list",
            (Length | ListRef | ListSet, ["struct", ..]) => {
                "a struct is not a dict: its field is `s.x`, and a map is `Map()`"
            }
            (In, [_, "string"]) => "a string cannot be searched, so keep its parts in a list",
            (Pop, ["list", _]) => {
                "a list only grows; `car(xs)` is its first item, and `cdr(xs)` a new list of the rest"
            }
            (ListRef | ListSet, ["list", "integer", ..]) if matches!(operands[1], Value::Int(..0)) => {
                "to count from the end, write `xs[len(xs) - 1]`"
            }
            (Print | ToString | Format, ["void"]) => "to show it, write `\"None\" if x is none else str(x)`",
            (Print | ToString | Format, ["list" | "struct" | "map" | "set" | "object"]) => "print its parts one by one",
            (ToInteger | ToFloat, ["string"]) => "text is not read as a number, so keep the number itself",
            (Plus, ["string", "float" | "object"] | ["float" | "object", "string"]) => "write `str(x)` to make text",
            _ => return abrupt,
        };
        match abrupt {
            Abrupt::Fault(problem) => Abrupt::Fault(format!("{problem}; {advice}")),
            other => other,
        }
    }
}
