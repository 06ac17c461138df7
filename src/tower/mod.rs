//! The machine that every language runs on.

mod ending;

pub use ending::{Data, Ending, Fault};
