//! The parts of tokio-util 0.7 that stop tasks, wait for them and pin them to threads.

mod pinned;
pub mod sync;
pub mod task;
