//! Runs on the real runtimes, behind the feature `real`.
//!
//! A [`Bench`] builds and runs programs on one runtime, and holds what they do against a model. Real code needs no
//! harness, and is run as a [`Script`].

mod bench;
mod binary;
mod build;
mod cache;
mod crates;
mod failure;
pub mod fuzz;
mod noise;
mod process;
mod report;
mod runner;
mod rust_output;
mod script;
mod toolchain;
mod verdict;

pub use bench::{Bench, Entrant, Plan};
pub use cache::Cache;
pub use failure::Failure;
pub use report::{Attempt, Report, Status};
pub use script::Script;
pub use toolchain::{Tool, Toolchain};
pub use verdict::{Observation, Prediction, Verdict};
