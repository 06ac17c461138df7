//! Type inference with no annotations, and the typed tree that the emitters use.
//!
//! It is Hindley-Milner with levels. A type variable may carry a bound, which is how `+`, `print`,
//! fields and `await` work on several types. Exploring a program never needs any of this.
//!
//! `docs/language.md` has the everyday rules. These are the finer ones:
//!
//! - Only a name for a function that is never assigned is polymorphic. A type cannot contain itself.
//! - A test in pseudocode takes a boolean, an integer, a string, a list or void, and one in the calculus a boolean. The
//!   operands of `and` and `or` have one type, unless only the truth of the result is used.
//! - Code after a jump or an endless `while true` does not count towards the type of a branch.
//! - A handler that reads its error makes all errors strings if the program has `timeout`, `cancel`, `close`, `resolve`
//!   or `reject`, since it may then be given `"cancelled"` or the like.
//! - `shift` and `reset` may change the answer type, as in Danvy and Filinski's system.
//! - A built-in that takes any number of operands takes two when it is passed as a value.
//! - A form that suspends is an error outside an async function, and inside `atomic`.
//! - In JavaScript, C# and Swift a call gives a task. JavaScript can await any value, and flattens a result that is
//!   plainly a task. In tokio and smol, the calculus's `await` of a task gives an `ok` or `err` struct, whose type does
//!   not say that the value may be an error.
//! - Nothing is optional in a program that has types without that. In any other, so is a variable, field, channel,
//!   future or map that is plainly given `none`; a list or box that is made with one; a result that is sometimes
//!   `none`; and a parameter that is compared with `none` or stored in something optional.
//!
//! Types can grow exponentially, so inference may take 2 million steps, and 50 more for each expression.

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
