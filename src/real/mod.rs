//! Runs on the real runtimes, behind the feature `real`.
//!
//! A [`Bench`] builds and runs programs on one runtime, and holds what they do against a model.

mod bench;
mod build;
mod cache;
mod failure;
pub mod fuzz;
mod noise;
mod process;
mod report;
mod runner;
mod toolchain;
mod verdict;

pub use bench::{Bench, Plan};
pub use cache::Cache;
pub use failure::Failure;
pub use report::{Attempt, Report, Status};
pub use toolchain::{Tool, Toolchain};
pub use verdict::{Observation, Prediction, Verdict};
