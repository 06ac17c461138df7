//! The real runtimes: emitters, toolchains, real runs, the program generator and shrinking.

pub mod generate;
