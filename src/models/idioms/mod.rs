//! Choices outside the nine dimensions that more than one runtime makes.

pub mod eager_start;
pub mod exit;
pub mod handles;
pub mod io;
pub mod negative_delay;
pub mod polled_timeout;
pub mod racing_timeout;
pub mod scope_timeout;
