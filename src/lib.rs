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
