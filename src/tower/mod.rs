//! The floors of the tower, and the machine that every language runs on.
//!
//! ```text
//! lc ─┬─ exn ─┬─ python ── platform ── asyncio, trio
//!     │       └─────────── platform ── javascript, csharp, swift
//!     └─ rust ──────────── platform ── tokio, smol
//! ```
//!
//! A [`Language`] is a list of [`Choice`]s, each of which brings some [`Rule`]s. A [`System`] is a program compiled
//! for a language. It takes a [`State`] to its successors, and the rules do that work through a [`Machine`].
//!
//! # The words that a model is written in
//!
//! - A *rule* (`rules!`) is a named function of the machine and typed operands. It gives a value, raises an error, or
//!   arranges what comes next, as `m.then(&RULE, (a, b))` does.
//! - A *hook* (`hooks!`) is a question that languages answer differently. The built-in ones are in
//!   `models::common::hooks`.
//! - A *record* (`record!`) is a lock, a channel or the like in the store, with typed fields.
//! - An *attribute* (`Attribute::new`) is a typed field that one choice keeps on tasks, scopes or timers, such as
//!   tokio's budget. It takes no room at its default.
//! - A *trait* (`Trait::new`) is a fact about a language, or a role of a frame, that other rules may ask for. The
//!   built-in ones are in `models::common::traits`.
//! - A *choice* (`Choice::new`) has the forms, hooks, traits and scheduler of one point on one dimension. It lists in
//!   `rules` every rule that it can lead to, and in `needs` the dimensions that it relies on.
//!
//! # What a rule must keep to
//!
//! The search relies on these, and `tests/properties.rs` holds them against the full relation.
//!
//! - It keeps state in a record or an attribute, and reaches that through the accessors of `Machine`, which note what
//!   it touched. It makes choices with `m.choose`.
//! - It does not read or change the stack of another running thread.
//! - It is `Shared` unless no other thread could tell when it is applied. Other threads get a turn before a shared
//!   rule.
//! - Nothing that it does depends on the order of `m.tasks()`, or of a roll unless it asks with `m.in_order`.
//! - It leaves a field or an attribute at its default when the value can make no difference, so that equal situations
//!   stay equal states.

mod attribute;
mod callers;
pub(crate) mod canonical;
mod caveats;
mod code;
mod compile;
pub mod coroutine;
mod ending;
pub mod exn;
pub(crate) mod garbage;
pub(crate) mod generator;
mod hook;
pub mod inspect;
pub(crate) mod javascript;
mod language;
pub mod lc;
mod machine;
mod operand;
pub(crate) mod ownership;
pub mod platform;
pub(crate) mod python;
mod questions;
pub(crate) mod real;
mod record;
mod rule;
pub(crate) mod rust;
mod stack;
mod state;
mod system;
pub(crate) mod target;
mod value;
mod watch;

pub use attribute::{Attribute, Attributes};
pub use caveats::Caveats;
pub use ending::{Data, Ending, Fault};
pub use hook::{Answer, Hook, Topic};
pub use language::{Choice, Language, Meaning, Trait};
pub use lc::{Float, Map, Members};
pub use machine::{Effects, Event, Grain, Machine};
pub use operand::{Operand, Operands, Values};
pub use platform::{
    Clock, Future, Handle, Job, Mark, Move, Order, Overtaking, Roll, Scheduler, Scope, Source, Task, Timer, Timing,
};
pub use record::{Field, Rest};
pub use rule::{Abrupt, Flow, Rule, Sharing, Step, fault};
pub use stack::Stack;
pub use state::{State, Thread};
pub use system::{Settings, Successor, System};
pub use value::{Object, Ref, Value};
pub use watch::{Cause, Lapse, Note};
