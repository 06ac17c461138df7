//! smol.

use super::{Idioms, Table};

pub const IDIOMS: Idioms = Idioms {
    name: "smol",
    language: &super::rust::RUST,
    templates: &[TEMPLATES],
    support: &[include_str!("../support/rust/with_smol.rs")],
    dialect: |dialect| (dialect.handles_give_results, dialect.cancel_is_awaitable) = (true, true),
};

const TEMPLATES: Table = &[
    ("build", "cargo init --name program && cargo add smol event-listener && cargo run"),
    ("cancel", "@0.cancel()"),
    ("cancel ignored", "@0.drop_handle()"),
    ("race", "race(vec![$*]).await"),
    ("race branch", "Box::pin($0)"),
    ("all", "all_of(vec![$*]).await"),
    ("all branch", "Box::pin($0)"),
    ("race branch ignored", "ignoring($0)"),
    ("all branch ignored", "ignoring($0)"),
    ("detach", "smol::spawn($0).detach()"),
    ("shield", "shield($0).await"),
    ("with", "{\n    let $1 = $0.lock_arc().await;\n    $A\n}"),
    ("block-on", "smol::block_on($0)"),
];
