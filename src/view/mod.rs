//! Answers as text and as JSON.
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
pub(crate) mod lines;
mod outcomes;
mod problem;
#[cfg(feature = "real")]
pub(crate) mod real;
mod report;
mod run;
mod sample;
pub(crate) mod text;
pub(crate) mod trace;
mod why;

pub(crate) use catalogue::{choices, examples, model, models};
pub use checked::Checked;
pub(crate) use compare::rounded;
pub use diff::Diff;
pub use dot::Drawing;
pub(crate) use expect::{FileReport, Tally, file_report};
pub use lines::{Entry, Lineup};
pub use problem::Problem;
pub use report::{Answer, Channel, Limit, Page, Replay, Report, Status, Writing};
pub use run::{Possible, Ran};
pub use sample::Sampled;
pub(crate) use why::{conclusion, space_json, why_json};
