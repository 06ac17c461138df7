//! The one way to ask each question, for the command line, the playground's server and WebAssembly alike.
//!
//! An [`Asked`] has a method for each question. Its answer is a [`Report`](crate::view::Report), which can be shown
//! as text or as JSON:
//!
//! ```
//! use awaitlab::answers::{Asked, Catalogue};
//! use awaitlab::explore::Budget;
//! use awaitlab::syntax::{Source, Syntax};
//!
//! let (catalogue, source) = (Catalogue::default(), Source::new("mine", "async fn main():\n  print('A')", Syntax::Await));
//! let asked = Asked::new(&catalogue, source, Default::default())?;
//! assert_eq!(asked.compare(&catalogue.runtimes, &Budget::default())?.found.groups.len(), 1);
//! # Ok::<(), awaitlab::view::Problem>(())
//! ```
//!
//! A host that is not written in Rust sends a [`Question`] in JSON, and gets the part of the answer that fits a screen:
//!
//! ```
//! use awaitlab::answers::{Catalogue, Kind, Question};
//! use awaitlab::explore::Budget;
//!
//! let question: Question = serde_json::from_str(r#"{"program": "async fn main():\n  print('A')"}"#)?;
//! let compare = Kind::from_name("compare").unwrap();
//! let answer = compare.answer(question, &Catalogue::default(), Budget::default()).unwrap();
//! assert_eq!(answer["groups"][0]["on_time"]["first"][0]["output"], "A");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod asked;
mod catalogue;
#[cfg(feature = "real")]
mod for_real;
mod kinds;
mod listing;
mod question;
mod real_code;
mod session;
mod testing;

pub use asked::{Asked, Which, distinguish, target};
pub use catalogue::Catalogue;
#[cfg(feature = "real")]
pub use for_real::{fuzzed_runtimes, runtimes};
pub use kinds::{Kind, offer};
pub use question::Question;
pub use real_code::compare_files;
pub use session::Session;
pub use testing::Testing;
