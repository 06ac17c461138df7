//! The parts of tokio-util 0.7 that stop tasks and wait for them.

pub mod sync;
pub mod task;
