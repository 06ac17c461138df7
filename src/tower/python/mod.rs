//! The floor that real Python stands on: its objects, calls, generators and exceptions.
//!
//! Only what must be quick, or must touch the stack, is here. Whatever does not fit a fast path, errors included, is
//! handed to a function in `libraries/python/builtins`, which runs on the same machine as the program.

mod attributes;
mod calls;
mod classes;
mod collections;
mod comparing;
mod errors;
mod findings;
mod generators;
mod lifetimes;
mod numbers;
mod operations;
mod plain;
mod primitives;
mod tasks;
mod telling;
mod values;

use std::ops::{Deref, DerefMut};

pub(super) use self::attributes::ATTRIBUTES;
pub(crate) use self::findings::CHECK;
pub(crate) use self::telling::GROUP_CANCELS;
pub(super) use self::values::{FUNCTION, GENERATOR, METHOD, TUPLE};
use super::coroutine::{CALL, LAZY_CALL};
use super::garbage::COLLECT;
use super::real::{Constants, FIRST_CONSTANT, Floor, refuse};
use super::{Choice, Machine, Step, Value};
use crate::syntax::Reading;
use crate::syntax::python::{Known, Name};

/// What stands for no value.
pub(crate) const MISSING: Value = FIRST_CONSTANT;

pub(super) static FLOOR: Floor = Floor {
    choice: &Choice {
        hooks: &[CALL.by(&LAZY_CALL), COLLECT.by(&tasks::COLLECT_TASK)],
        ..Choice::new("floor", "real Python", "Python's own values, with its runtimes as libraries.")
    },
    keeps: &[],
    scheduler: |model| model,
    lanes: &[],
    has_polls: true,
    has_atomic_libraries: false,
    shares_variables: true,
    knows_literals: false,
    unbound: |m, is_local| Py(m).unbound(is_local),
    call: |m, callee| Py(m).call(callee, &[]),
    require_no_error: |m| Py(m).require_no_error(),
};

/// The machine, as it is seen from Python.
pub(in crate::tower) struct Py<'m, 's>(pub &'m mut Machine<'s>);

impl<'s> Deref for Py<'_, 's> {
    type Target = Machine<'s>;

    fn deref(&self) -> &Machine<'s> {
        self.0
    }
}

impl<'s> DerefMut for Py<'_, 's> {
    fn deref_mut(&mut self) -> &mut Machine<'s> {
        self.0
    }
}

impl<'s> Py<'_, 's> {
    fn constants(&self) -> &'s Constants {
        &self.system.code.constants
    }

    fn reading(&self) -> &'s Reading {
        self.system.program.reading.as_ref().expect("only a real file has Python's operations")
    }

    fn known(&self, known: Known) -> Value {
        let frozen = self.constants().known.get(known as usize);
        frozen.copied().unwrap_or_else(|| self.state.globals[self.reading().known[known as usize]])
    }

    fn name(&self, name: Name) -> u32 {
        self.constants().names[name as usize]
    }

    /// Leaves the rest of an operation to a library.
    fn defer(&mut self, function: Known, arguments: &[Value]) -> Step {
        self.call(self.known(function), arguments)
    }
}
