//! The ways of running jobs and timers that a [`Scheduler`](super::Scheduler) can pick, beyond a plain queue.
//!
//! Each keeps its state in [attributes](crate::tower::Attribute) of its own, and does nothing unless it is picked.

mod batches;
mod phases;
pub(super) mod posted;
mod rounds;
pub mod slots;
pub(super) mod starvation;
mod timer_lists;
