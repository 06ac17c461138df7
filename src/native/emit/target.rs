//! The runtimes that programs can be written for.

use super::language::Language;
use super::{csharp, javascript, python, rust, swift};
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

    /// How its programs are written.
    pub(super) fn description(self) -> Box<dyn Language> {
        match self {
            Self::Asyncio | Self::AsyncioEager | Self::Trio => Box::new(python::Python::new(self)),
            Self::JavaScript | Self::Node => Box::new(javascript::JavaScript::new(self)),
            Self::CSharp | Self::CSharpUi => Box::new(csharp::CSharp::new(self)),
            Self::Swift | Self::SwiftMainActor => Box::new(swift::Swift::new(self)),
            Self::Tokio | Self::TokioCurrentThread | Self::Smol => Box::new(rust::Rust::new(self)),
        }
    }

    /// The name of its model.
    pub fn name(self) -> &'static str {
        match self {
            Self::Asyncio => "asyncio",
            Self::Trio => "trio",
            Self::JavaScript => "javascript",
            Self::CSharp => "csharp",
            Self::Swift => "swift",
            Self::Tokio => "tokio",
            Self::Smol => "smol",
            Self::Node => "node",
            Self::AsyncioEager => "asyncio-eager",
            Self::TokioCurrentThread => "tokio-current-thread",
            Self::CSharpUi => "csharp-ui",
            Self::SwiftMainActor => "swift-main-actor",
        }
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
        self.description().lexicon().host
    }

    /// What the type checker must know about it.
    pub fn dialect(self) -> Dialect {
        let mut dialect = Dialect::default();
        self.description().dialect(&mut dialect);
        dialect
    }
}
