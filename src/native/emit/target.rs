//! The runtimes that programs can be written for.

use super::targets::{self, Idioms, Language};
use crate::tower;
use crate::types::Dialect;

/// A real runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// Python's asyncio.
    Asyncio,
    /// Python with Trio.
    Trio,
    /// JavaScript as browsers run it, on Node.js.
    JavaScript,
    /// C# with no synchronization context.
    CSharp,
    /// Swift's structured concurrency.
    Swift,
    /// Rust with tokio's multi-threaded runtime.
    Tokio,
    /// Rust with smol.
    Smol,
    /// Node.js with its own default, where an unhandled rejection ends the process.
    Node,
    /// asyncio with the eager task factory.
    AsyncioEager,
    /// tokio's current-thread runtime.
    TokioCurrentThread,
    /// C# with a single-threaded synchronization context.
    CSharpUi,
    /// Swift with every async function on the main actor.
    SwiftMainActor,
}

/// The language that a runtime's programs are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Host {
    /// Python.
    Python,
    /// JavaScript.
    JavaScript,
    /// C#.
    CSharp,
    /// Swift.
    Swift,
    /// Rust.
    Rust,
}

impl Target {
    /// Every one.
    pub const ALL: [Self; 12] = [
        Self::Asyncio,
        Self::Trio,
        Self::JavaScript,
        Self::CSharp,
        Self::Swift,
        Self::Tokio,
        Self::Smol,
        Self::Node,
        Self::AsyncioEager,
        Self::TokioCurrentThread,
        Self::CSharpUi,
        Self::SwiftMainActor,
    ];

    fn idioms(self) -> &'static Idioms {
        match self {
            Self::Asyncio => &targets::asyncio::IDIOMS,
            Self::Trio => &targets::trio::IDIOMS,
            Self::JavaScript => &targets::javascript::IDIOMS,
            Self::CSharp => &targets::csharp::IDIOMS,
            Self::Swift => &targets::swift::IDIOMS,
            Self::Tokio => &targets::tokio::IDIOMS,
            Self::Smol => &targets::smol::IDIOMS,
            Self::Node => &targets::variants::NODE,
            Self::AsyncioEager => &targets::variants::ASYNCIO_EAGER,
            Self::TokioCurrentThread => &targets::variants::TOKIO_CURRENT_THREAD,
            Self::CSharpUi => &targets::variants::CSHARP_UI,
            Self::SwiftMainActor => &targets::variants::SWIFT_MAIN_ACTOR,
        }
    }

    /// The name of its model.
    pub fn name(self) -> &'static str {
        self.idioms().name
    }

    /// The target whose model has this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|target| target.name() == name)
    }

    /// The real runtime that a model is held against: the one that it names, or else the one with its name.
    pub fn of(model: &tower::Language) -> Option<Self> {
        Self::from_name(model.held_against.unwrap_or(&model.name))
    }

    /// The language of its programs.
    pub fn language(self) -> Host {
        self.host().host
    }

    /// What the type checker must know about it.
    pub fn dialect(self) -> Dialect {
        let mut dialect = Dialect::default();
        (self.idioms().dialect)(&mut dialect);
        dialect
    }

    pub(super) fn host(self) -> &'static Language {
        self.idioms().language
    }

    /// Its templates. Of two with one key, the later holds.
    pub(super) fn templates(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let tables = [targets::COMMON].into_iter().chain(self.host().templates.iter().copied());
        tables.chain(self.idioms().templates.iter().copied()).flatten().copied()
    }

    /// A template that every target has.
    pub(super) fn template(self, key: &str) -> &'static str {
        self.templates().filter(|&(own, _)| own == key).last().expect("every target says how to lay out a file").1
    }

    /// Its support files. Of two pieces with one name, the later holds.
    pub(super) fn support(self, with_hooks: bool) -> impl Iterator<Item = &'static str> {
        let hooks = with_hooks.then_some(self.host().hooks);
        hooks.into_iter().chain([self.host().support]).chain(self.idioms().support.iter().copied())
    }
}
