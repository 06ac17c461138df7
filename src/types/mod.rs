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
mod show;
mod store;
mod typed;
mod unify;

pub use dialect::Dialect;
pub use forms::{Rule, Site};
pub use store::{BOOL, BOX, CHANNEL, COROUTINE, EVENT, Head, INT, IO, LIST, LOCK, NOTIFY, STRING, TASK, Type, VOID};
pub use typed::{Concrete, Forgotten, Substitution, Typed};

use crate::syntax::{Error, Program};

/// Infers the type of everything in a program, or gives the first place where two types disagree.
pub fn check<'p>(program: &'p Program, dialect: &Dialect) -> Result<Typed<'p>, Error> {
    infer::Checker::new(program, dialect).program()
}
