//! Choices outside the nine dimensions that more than one runtime makes.

pub(crate) mod eager_start;
pub(crate) mod exit;
pub(crate) mod handles;
pub mod io;
pub(crate) mod negative_delay;
pub(crate) mod polled_timeout;
pub(crate) mod racing_timeout;
pub(crate) mod scope_timeout;
