//! Why a real runtime gave no answer.

use std::ffi::OsStr;
use std::path::PathBuf;

/// Why a real runtime gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A program that it needs was not found.
    #[error("{0}")]
    Missing(String),
    /// A compiler or a runtime failed, or went past a limit.
    #[error("{} {what}", tool.display())]
    Tool {
        /// Its path.
        tool: PathBuf,
        /// What it did.
        what: String,
    },
    /// The system refused something.
    #[error("cannot {0}")]
    System(String),
    /// The user asked to stop.
    #[error("it was interrupted")]
    Interrupted,
}

impl Failure {
    pub(super) fn io(verb: &str, path: impl AsRef<OsStr>, cause: std::io::Error) -> Self {
        Self::System(format!("{verb} {}: {cause}", path.as_ref().display()))
    }
}
