//! The design space: hybrids of the models, model files, and why two models differ.
//!
//! ```
//! use awaitlab::design::Space;
//! use awaitlab::models;
//!
//! let (space, trio) = (Space::default(), models::trio::language());
//! let hybrid = space.vary(&trio, [("eagerness", "eager")])?;
//! assert_eq!(hybrid.choice("eagerness").unwrap().point, "eager");
//!
//! let refusal = space.vary(&trio, [("destruction", "terminated")]).unwrap_err();
//! assert_eq!(refusal.dimensions, ["destruction", "extent"]);
//! # Ok::<(), awaitlab::design::Refusal>(())
//! ```

mod distinguish;
mod file;
mod hybrid;
mod parting;
mod scheduler;
mod small_programs;
mod space;
mod why;

pub use distinguish::{Distinction, Separator, distinguish};
pub use file::{FORMAT, write_file};
pub use hybrid::{Change, Refusal, changes, hybrid};
pub use space::{BLANK, Space};
pub use why::{Account, Cause, Why, why};
