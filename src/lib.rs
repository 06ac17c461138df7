//! Executable models of `async`/`await` in seven runtimes: asyncio, Trio, JavaScript, C#, Swift, tokio and smol.
//!
//! Read a program, pair it with a model in a [`System`](tower::System), and [explore](explore::explore) that to get
//! everything that it can print:
//!
//! ```
//! use awaitlab::explore::{Budget, explore};
//! use awaitlab::syntax::{Syntax, read};
//! use awaitlab::tower::{Settings, System};
//!
//! let text = "
//! async fn save():
//!   print('A')
//!
//! async fn main():
//!   let job = spawn save()
//!   print('B')
//!   await job
//! ";
//! let program = read(text, Syntax::Await)?;
//! let system = System::new(&awaitlab::models::tokio::language(), &program, Settings::default())?;
//! let found = explore(&system, &Budget::default());
//! assert_eq!(found.stop, None, "the search is complete");
//! assert!(found.outcomes.iter().map(|outcome| outcome.output).eq(["AB", "BA"]));
//! # Ok::<(), awaitlab::syntax::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Compare runtimes on one program | [`explore::compare`], and [`design::why`] for the reason |
//! | Find a run with some output, and show it | [`explore::can`], then [`explore::trace`] |
//! | Look for hangs and lost errors | [`explore::findings::audit`] |
//! | Test a program's outcomes | [`explore::assert_outcomes`] |
//! | Write it in a runtime's own language | [`native::emit::standalone`] |
//! | Make a model of your own | [`design::Space`], or a new [`tower::Choice`] |
//! | Ask and answer in JSON | [`answers`] |
//!
//! The feature `real` adds runs on the real runtimes, and the default feature `cli` adds the command line and the
//! playground. With neither, the library touches no file or process, and builds for WebAssembly.

pub mod answers;
#[cfg(feature = "cli")]
pub mod cli;
pub mod design;
pub mod examples;
pub mod explore;
pub mod models;
pub mod native;
#[cfg(feature = "cli")]
pub mod playground;
#[cfg(feature = "real")]
pub mod real;
pub mod syntax;
pub mod tower;
pub mod types;
// Much of it is for the command line alone.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod view;
#[cfg(feature = "cli")]
mod watchdog;

/// The code in the manual runs as tests.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/writing.md")]
struct WritingYourOwn;
