//! Questions and answers in JSON, for any host: the playground's server, or a page that loads WebAssembly.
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

mod catalogue;
mod kinds;
mod question;

pub use catalogue::Catalogue;
pub use kinds::{Kind, offer};
pub use question::{Answer, Question, stopped};
