//! The libraries of real Rust files. `language` has what lowered code calls, and each crate has a module.
//!
//! awaitlab reads these files as it reads a program. rustc only checks them, against the real `std`.
//!
//! A library keeps to these rules. `kernel.rs` lists what the machine gives it.
//!
//! - It passes clippy, as `.ci/run` checks. To the machine, `std` is `standard`.
//! - It is formatted by rustfmt, so that the reader can find an item by its indentation and parse only that. It has no
//!   `macro_rules!`, no `unsafe`, no block comment and no raw string.
//! - What few programs need is a method of a type that only they make, since a method is linked only with its type.
//! - What it leaves out is refused by name, so it never approximates. `kernel::refuse` adds advice.
//! - Its code is atomic between calls of `kernel::turn`, which it makes once before each operation that another thread
//!   could observe.
//! - It polls a future with `kernel::poll`, which tells the search that futures are combined. Only a runtime uses
//!   `poll_task`.
//! - It calls a trait's method on the program's values by its path, as in `Clone::clone(x)`, and uses operators only on
//!   primitives.
//! - An `impl` is in the file of its type, or else of its trait. One for `i32` stands for every integer type, and one
//!   for `(T,)` for every tuple.
//! - It keeps no counter that only grows, and resets what no longer matters, so that equal situations are equal states.
//! - For findings, it tells the kernel what a pending future waits for. A guard has a field `holds`, a sender `feeds`
//!   and a receiver `drains`.

pub mod anyhow;
pub mod event_listener;
pub mod futures;
pub mod kernel;
pub mod language;
pub mod smol;
pub mod standard;
pub mod tokio;
pub mod tokio_util;
