//! The floor that real Rust stands on: places, moves and drops, methods, patterns, closures and futures.
//!
//! Only what is the language's own, or must touch the stack, is here. `std` and the runtimes are in `libraries/rust`,
//! which runs on the same machine as the program.

mod calls;
mod cancellation;
mod closures;
mod coercion;
mod drops;
mod futures;
mod memory;
mod methods;
mod numbers;
mod operations;
mod ownership;
mod patterns;
mod plain;
mod primitives;
mod threads;

use std::ops::{Deref, DerefMut};

pub(crate) use self::cancellation::CANNOT_REPEAT;
pub(crate) use self::memory::{Memory, Place};
pub(crate) use self::ownership::Call;
pub(crate) use self::plain::shown;
pub(crate) use self::primitives::primitive;
pub(crate) use self::threads::IS_THREAD;
use super::coroutine::{CALL, LAZY_CALL};
use super::real::{Floor, refuse};
use super::{Choice, Event, Flow, Machine, Order, Scheduler, Step, lc};
use crate::syntax::rust::tables::Tables;

pub(super) static FLOOR: Floor = Floor {
    choice: &Choice {
        hooks: &[CALL.by(&LAZY_CALL)],
        ..Choice::new("floor", "real Rust", "Rust's own values, with its runtimes as libraries.")
    },
    keeps: &[],
    // A file makes its own executors, so it needs only a thread for each task that asks for one.
    scheduler: |model| Scheduler {
        main_on_root: true,
        keeps_timer_order: true,
        starves: model.starves,
        order: Order::Any,
        ..Scheduler::POOL
    },
    lanes: &[],
    has_polls: true,
    has_atomic_libraries: true,
    shares_variables: false,
    knows_literals: false,
    unbound: |_, _| unfit("a value"),
    call: |m, callee| Rs::new(m).call_value(callee, &[]),
    require_no_error: |m| m.input.map_or_else(|_| refuse("a panic inside the runtime"), |_| Flow::DONE),
};

/// The machine, as it is seen from Rust.
pub(in crate::tower) struct Rs<'m, 's> {
    machine: &'m mut Machine<'s>,
    tables: &'s Tables,
}

impl<'s> Deref for Rs<'_, 's> {
    type Target = Machine<'s>;

    fn deref(&self) -> &Machine<'s> {
        self.machine
    }
}

impl<'s> DerefMut for Rs<'_, 's> {
    fn deref_mut(&mut self) -> &mut Machine<'s> {
        self.machine
    }
}

impl<'m, 's> Rs<'m, 's> {
    #[inline]
    pub fn new(machine: &'m mut Machine<'s>) -> Self {
        Self { tables: Memory::tables_of(machine.system), machine }
    }

    #[inline]
    fn memory(&self) -> Memory<'_> {
        Memory { system: self.system, state: self.state, tables: self.tables }
    }

    /// Tells a trace of something, at the program's own line.
    fn tell(&mut self, event: Event) {
        if !self.effects.is_terse {
            self.record(&lc::EVALUATE);
            self.note(event);
        }
    }

    fn is_in_library(&self) -> bool {
        self.top.stack.pc().is_some_and(|pc| self.system.code.span_before(pc).is_in_library())
    }
}

/// Something has a value that no program which compiles could give it, unless a library falls short.
fn unfit<T>(what: &str) -> Step<T> {
    refuse(format!("this use of something that is not {what}"))
}

/// The file does not say enough.
fn unstated<T>(what: &str) -> Step<T> {
    super::real::refuse_with(&format!("{what}, which the file leaves to inference,"), "add a type annotation")
}
