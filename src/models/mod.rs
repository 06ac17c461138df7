//! The seven runtimes, as points in a design space.
//!
//! Each runtime has a folder. It picks one choice on each of the nine [`dimensions`], a scheduler, its constructs and
//! some [`idioms`], and adds the rules that are its alone. Imports point one way: [`common`], `cancellation`,
//! `dimensions`, `constructs`, `idioms`, and then the runtimes. [`Space`](crate::design::Space) finds any choice by name.

pub mod asyncio;
pub(crate) mod cancellation;
pub mod common;
pub(crate) mod constructs;
pub mod csharp;
pub mod dimensions;
pub(crate) mod first_release;
pub mod idioms;
pub(crate) mod injection;
pub mod javascript;
pub mod smol;
pub mod swift;
pub mod tokio;
pub mod trio;
pub(crate) mod variants;

use crate::tower::{Language, coroutine, exn, lc};
use crate::types::Dialect;

/// The nine dimensions along which async/await designs differ.
pub const DIMENSIONS: [&str; 9] = [
    "eagerness",
    "suspension",
    "extent",
    "reference",
    "destruction",
    "propagation",
    "awareness",
    "direction",
    "persistence",
];

/// The seven runtimes.
pub fn runtimes() -> Vec<Language> {
    let models = [
        asyncio::language,
        trio::language,
        javascript::language,
        csharp::language,
        swift::language,
        tokio::language,
        smol::language,
    ];
    models.map(|language| language()).into()
}

/// Other ways in which people run five of them.
pub fn variants() -> Vec<Language> {
    use variants::*;
    vec![node(), asyncio_eager(), tokio_current_thread(), csharp_ui(), swift_main_actor()]
}

/// The floors of the tower below the platform.
pub fn floors() -> Vec<Language> {
    vec![lc::language(), exn::language(), coroutine::python(), coroutine::rust()]
}

/// Sets a dialect's choices to those of a language, and keeps its typing rules.
pub fn dialect(language: &Language, mut dialect: Dialect) -> Dialect {
    let has = |choice| language.choices().contains(&choice);
    dialect.calls_start_tasks = has(&dimensions::eagerness::EAGER) || has(&dimensions::eagerness::SEMI_EAGER);
    dialect.handles_give_results = has(&idioms::handles::OWNED);
    dialect.promises = has(&javascript::promises::PROMISES);
    dialect.cancel_is_awaitable = has(&cancellation::dropping::CANCEL_BY_HANDLE);
    dialect
}

/// The runtime, variant or floor with this name.
pub fn by_name(name: &str) -> Option<Language> {
    runtimes().into_iter().chain(variants()).chain(floors()).find(|language| language.name == name)
}
