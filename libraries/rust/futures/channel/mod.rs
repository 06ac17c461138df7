//! The channels of futures.

pub mod errors;
pub mod mpsc;
pub mod oneshot;
