//! The real runtimes: emitters, toolchains, real runs, the program generator and shrinking.

pub mod emit;
pub mod generate;

pub use emit::{Host, Target};
