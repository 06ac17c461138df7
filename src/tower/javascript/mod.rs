//! The floor that real JavaScript stands on: its objects, calls, operators and generators.
//!
//! Only what must be quick, or must touch the stack, is here. Promises and the microtask queue are the model's own. The
//! built-in classes and the rest of Node are in `libraries/javascript`, which runs on the same machine as the program.

mod bigints;
mod calls;
mod numbers;
mod objects;
mod operations;
mod operators;
mod primitives;
mod promises;
mod properties;
mod rounding;
mod strings;
mod tasks;

use std::ops::{Deref, DerefMut};

pub(crate) use self::numbers::number_text;
pub(crate) use self::objects::{ENUMERABLE, Kind, Objects};
pub(crate) use self::primitives::primitive;
pub(crate) use self::tasks::{DUE_OR_NOT, IMMEDIATE, MICROTASK, SETTLED, TICK, TIMER};
use super::platform::REACTION;
use super::real::{FIRST_CONSTANT, Floor, Lane, refuse};
use super::{Choice, Flow, Machine, Object, Step, Value};
use crate::syntax::javascript::Known;

/// `null`. Void is `undefined`, and unset a hole in an array.
pub(crate) const NULL: Value = FIRST_CONSTANT;

pub(super) static FLOOR: Floor = Floor {
    choice: &Choice::new("floor", "real JavaScript", "JavaScript's own values, with the rest of Node as libraries."),
    keeps: &["promises", "propagation"],
    scheduler: |model| model,
    lanes: &[
        Lane { name: "next tick", rule: &TICK, role: None },
        Lane { name: "microtask", rule: &MICROTASK, role: Some(&REACTION) },
        Lane { name: "timer", rule: &TIMER, role: None },
        Lane { name: "immediate", rule: &IMMEDIATE, role: None },
    ],
    has_polls: false,
    has_atomic_libraries: false,
    shares_variables: false,
    knows_literals: true,
    unbound: |m, _| Js(m).unbound(),
    call: |m, callee| Js(m).call(callee, Value::Void, &[]),
    require_no_error: |m| Js(m).require_no_error(),
};

/// The machine, as it is seen from JavaScript.
pub(in crate::tower) struct Js<'m, 's>(pub &'m mut Machine<'s>);

impl<'s> Deref for Js<'_, 's> {
    type Target = Machine<'s>;

    fn deref(&self) -> &Machine<'s> {
        self.0
    }
}

impl<'s> DerefMut for Js<'_, 's> {
    fn deref_mut(&mut self) -> &mut Machine<'s> {
        self.0
    }
}

impl Js<'_, '_> {
    #[inline]
    fn objects(&self) -> Objects<'_> {
        Objects { system: self.system, state: self.state }
    }

    fn make(&mut self, object: Object) -> Value {
        self.allocate(object).into()
    }

    /// Leaves the rest of an operation to a library.
    fn defer(&mut self, function: Known, arguments: &[Value]) -> Step {
        self.call(self.objects().known(function), Value::Void, arguments)
    }

    /// Throws a built-in error. With no message, the wording is not known.
    fn fail(&mut self, class: &str, message: Option<String>) -> Step {
        let operands = [self.new_text(class)?, message.map_or(Ok(Value::Void), |own| self.new_text(own))?];
        self.defer(Known::Fail, &operands)
    }

    fn type_error(&mut self, message: impl Into<String>) -> Step {
        self.fail("TypeError", Some(message.into()))
    }

    /// A variable has been read before its declaration has run.
    fn unbound(&mut self) -> Step {
        let place = self.top.stack.pc().map(|pc| self.system.code.span_before(pc)).unwrap_or_default();
        let name = self.objects().reading().source.text.get(place.start as usize..place.end as usize);
        let message = match name {
            None => return refuse("what a library does here"),
            Some(name) if name != "this" && name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c)) => {
                format!("Cannot access '{name}' before initialization")
            }
            Some(_) => {
                "Must call super constructor in derived class before accessing 'this' or returning from derived constructor".into()
            }
        };
        self.fail("ReferenceError", Some(message))
    }

    fn require_no_error(&mut self) -> Step {
        let Err(error) = self.input else { return Flow::DONE };
        let objects = self.objects();
        let message = objects.named(error, "message").and_then(|own| objects.text(own)).unwrap_or_default();
        refuse(format!("an error ({message}) inside the runtime"))
    }
}

/// A library has given the machine something that it does not take.
fn unfit<T>(what: &str) -> Step<T> {
    refuse(format!("this use of something that is not {what}"))
}
