//! The variants: each is its neighbour's tables and files, and a few lines more.

use super::{Idioms, Table, asyncio, csharp, javascript, swift, tokio};

pub const NODE: Idioms = Idioms {
    name: "node",
    templates: &[javascript::ASYNC, NODE_TEMPLATES],
    support: &[include_str!("../support/javascript/with_node.mjs")],
    ..javascript::IDIOMS
};

const NODE_TEMPLATES: Table = &[
    ("standalone", "$A\n\nawait $0();"),
    ("batch file", "export default async function ({ output, pause, delay, now, fault, crash }) {\n    $B\n    $A\n}"),
    ("unit", "$A\nreturn endingOf($0, (reason) => crash(toJson(caught(reason))));"),
];

pub const ASYNCIO_EAGER: Idioms = Idioms {
    name: "asyncio-eager",
    templates: &[asyncio::TEMPLATES, &[("os/block", "asyncio.run($0, loop_factory=eager_loop)")]],
    ..asyncio::IDIOMS
};

pub const TOKIO_CURRENT_THREAD: Idioms = Idioms {
    name: "tokio-current-thread",
    templates: &[tokio::TEMPLATES, &[("block-on", "refuse: the one thread cannot wait for what it would have to run")]],
    support: &[tokio::IDIOMS.support[0], include_str!("../support/rust/with_current_thread.rs")],
    ..tokio::IDIOMS
};

pub const CSHARP_UI: Idioms = Idioms {
    name: "csharp-ui",
    templates: &[csharp::ASYNC, UI_TEMPLATES],
    support: &[include_str!("../support/csharp/WithUi.cs")],
    ..csharp::IDIOMS
};

const UI_TEMPLATES: Table = &[
    ("standalone", "static void Main() => UiContext.Enter(() => new Program().$0());\n\n$A"),
    (
        "unit",
        "public class Program$1 : Support\n{\n    \
         public override (string, string) Run() => EndingOf(() => UiContext.Enter(() => $0()));\n    $A\n}",
    ),
    ("os/block", "UiContext.Pump($0)"),
];

pub const SWIFT_MAIN_ACTOR: Idioms = Idioms {
    name: "swift-main-actor",
    templates: &[swift::ASYNC, MAIN_ACTOR_TEMPLATES],
    support: &[swift::IDIOMS.support[0], include_str!("../support/swift/main_actor.swift")],
    ..swift::IDIOMS
};

const MAIN_ACTOR_TEMPLATES: Table = &[
    ("standalone", "$A\n\nlaunch { exitOnError($0) }"),
    ("isolation", "@MainActor "),
    // A closure that is not `@Sendable` would be on the actor too.
    ("timeout", "await timeout($0) { @Sendable in try await $1 }"),
    ("race branch", "{ @Sendable in try await $0 }"),
    ("race branch ignored", "{ @Sendable in _ = try await $0 }"),
    ("start", "spawn({ @Sendable in try await $0 })"),
    ("block-on", "blockOn { @Sendable in try await $0 }"),
    ("async function", "@MainActor $3func $0($1) async throws -> $2 {\n    $A\n}"),
    (
        "async closure",
        "let $0: $3 = { ($1) in\n    Call.plain { @MainActor () async throws -> $2 in\n        $A\n    }\n}",
    ),
];
