//! The real runtimes: emitters, toolchains, real runs, the program generator and shrinking.
//!
//! A [`Bench`] builds and runs programs on one runtime, and holds what they do against a model.

mod bench;
mod build;
mod cache;
pub mod emit;
mod failure;
pub mod fuzz;
pub mod generate;
mod noise;
mod process;
mod report;
mod runner;
mod shrink;
mod toolchain;
mod verdict;

pub use bench::{Bench, Plan};
pub use cache::Cache;
pub use emit::{Host, Target};
pub use failure::Failure;
pub use report::{Attempt, Report, Status};
pub use shrink::shrink;
pub use toolchain::{Tool, Toolchain};
pub use verdict::{Observation, Prediction, Verdict};
