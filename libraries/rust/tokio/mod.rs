//! tokio 1.55.1, without its network, files, processes and signals.

// The machine runs a pattern or plain arithmetic much faster than a call.
#![allow(
    clippy::redundant_pattern_matching,
    clippy::manual_div_ceil,
    clippy::manual_unwrap_or,
    clippy::manual_unwrap_or_default,
    clippy::implicit_saturating_sub,
    clippy::ptr_arg
)]
#![allow(clippy::new_without_default, clippy::should_implement_trait)]

pub mod macros;
pub mod runtime;
pub mod sync;
pub mod task;
pub mod time;

pub mod io {
    pub use std::io::{Error, ErrorKind, Result};
}

pub use self::task::spawn;
