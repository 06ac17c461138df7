//! tokio.

use super::{Idioms, Table};

pub const IDIOMS: Idioms = Idioms {
    name: "tokio",
    language: &super::rust::RUST,
    templates: &[TEMPLATES],
    support: &[include_str!("../support/rust/with_tokio.rs")],
    dialect: |dialect| dialect.handles_give_results = true,
};

pub const TEMPLATES: Table = &[
    ("build", "cargo init --name program && cargo add tokio --features full && cargo run"),
    ("cancel", "@0.abort()"),
    ("race", "tokio::select! { $* }"),
    ("race call", "async move { tokio::select! { $* } }"),
    ("all call", "async move { tokio::try_join!($*).map(|tuple| List::of(<[$I; $N]>::from(tuple))) }"),
    ("race branch", "won = $0 => won"),
    ("all", "tokio::try_join!($*).map(|tuple| List::of(<[$I; $N]>::from(tuple)))"),
    ("race branch ignored", "won = $0 => won.map(drop)"),
    ("all ignored", "tokio::try_join!($*)"),
    ("detach", "drop(spawn($0))"),
    ("shield", "spawn($0).wait().await"),
    ("with", "{\n    let $1 = $0.lock_owned().await;\n    $A\n}"),
    ("block-on", "block_on($0)"),
];
