//! Executable models of `async`/`await` in seven runtimes.

#[cfg(feature = "cli")]
pub mod cli;
pub mod design;
pub mod examples;
pub mod explore;
pub mod models;
pub mod native;
#[cfg(feature = "cli")]
pub mod playground;
pub mod syntax;
pub mod tower;
pub mod types;
pub mod view;

/// The code in the manual runs as tests.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/writing.md")]
struct WritingYourOwn;
