//! The libraries of real Rust files. `docs/architecture.md` says what they keep to.
//!
//! awaitlab reads these files as it reads a program. rustc only checks them, against the real `std`.

pub mod anyhow;
pub mod event_listener;
pub mod futures;
pub mod kernel;
pub mod language;
pub mod smol;
pub mod standard;
pub mod tokio;
pub mod tokio_util;
