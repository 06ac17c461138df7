//! Type inference with no annotations, and the typed tree that the emitters use.
//!
//! It is Hindley-Milner with levels. A type variable may carry a bound, which is how `+`, `print`,
//! fields and `await` work on several types. Exploring a program never needs any of this.

mod bindings;
mod builtins;
mod dialect;
mod forms;
mod functions;
mod infer;
mod optional;
mod show;
mod statements;
mod store;
mod typed;
mod unify;

pub use dialect::Dialect;
pub use forms::{Rule, Site};
pub use store::{
    ASYNC_GENERATOR, BOOL, BOX, CHANNEL, COROUTINE, EVENT, FLOAT, FUTURE, GENERATOR, Head, INT, IO, LIST, LOCK, MAP,
    NOTIFY, OPTIONAL, SEMAPHORE, SET, STRING, TASK, Type, VOID,
};
pub use typed::{Concrete, Conversion, Forgotten, Substitution, Typed};

use crate::syntax::{Error, Program};

/// Infers the type of everything in a program, or gives the first place where two types disagree.
pub fn check<'p>(program: &'p Program, dialect: &Dialect) -> Result<Typed<'p>, Error> {
    infer::check_typable(program)?;
    // Nothing is optional in a program that can do without, so its emitted code has no trace of that.
    let attempt = |optionals| infer::Checker::new(program, dialect, optionals).program();
    let optionals = optional::Optionals::of(program);
    if optionals.are_needed { attempt(Some(optionals)) } else { attempt(None).or_else(|_| attempt(Some(optionals))) }
}
