//! The hangs that a runtime's pool adds, and those that its exit takes away.

use super::Symptom;
use crate::models::dimensions::{destruction, extent};
use crate::tower::Language;

/// A pool with one worker for each core, which is too small for a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool {
    /// The program can hang on this many cores, and on any fewer.
    pub cores: usize,
    /// Whether it is known not to on one more.
    pub is_most: bool,
    /// Whether the workers are busy for ever, and not blocked.
    pub is_endless: bool,
}

impl Pool {
    /// The symptom that a search with that many workers meets.
    pub fn hang(&self) -> Symptom {
        if self.is_endless { Symptom::Forever } else { Symptom::Deadlock }
    }
}

/// Whether a language's process lasts for just as long as its one thread has work, and so ends where others deadlock.
pub fn exits_when_idle(language: &Language) -> bool {
    let chose = |choice| language.choices().contains(&choice);
    language.scheduler.single_threaded && chose(&destruction::AWAITED) && chose(&extent::INDEFINITE)
}
