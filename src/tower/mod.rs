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
