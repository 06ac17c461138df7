//! Library values as text and as JSON.
//!
//! Text is coloured with ANSI codes, which the caller strips where they are unwanted. Nothing that a program
//! prints can add codes of its own.

mod catalogue;
mod checked;
mod compare;
mod diff;
mod distinguish;
mod dot;
mod expect;
pub mod findings;
pub mod json;
mod layout;
mod outcomes;
#[cfg(feature = "real")]
pub mod real;
mod run;
mod sample;
pub mod text;
pub mod trace;
mod why;

pub use catalogue::{choices, examples, model, models};
pub use checked::Checked;
pub use compare::{comparison, rounded};
pub use diff::difference;
pub use distinguish::{distinction, distinction_json};
pub use dot::Drawing;
pub use expect::{FileReport, Tally, file_report};
pub use outcomes::{Listing, survey};
pub use run::{can, run_ending};
pub use sample::sample;
pub use why::{conclusion, refusal_json, space_json, why, why_json};
