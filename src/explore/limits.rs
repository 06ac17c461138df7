//! How far a search may go, and why it stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How far a search may go.
#[derive(Clone)]
pub struct Limits {
    /// The longest that it may take.
    pub time: Duration,
    /// The most bytes that it may hold.
    pub memory: usize,
    /// How many threads it may use.
    pub jobs: usize,
    /// Set this, from any thread, to stop it.
    pub interrupt: Arc<AtomicBool>,
    /// Called often while it runs.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory: 4 << 30, jobs: 1, interrupt: Arc::default(), progress: None }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The states that it has found.
    pub states: usize,
    /// The bytes that it holds.
    pub memory: usize,
}

/// Why a search stopped before it was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// It ran out of time.
    #[error("the time limit was reached")]
    Time,
    /// It ran out of memory.
    #[error("the memory limit was reached")]
    Memory,
    /// It was asked to stop.
    #[error("it was interrupted")]
    Interrupted,
    /// What it had found was enough to answer the question.
    #[error("the search stopped once the answer was known")]
    Answered,
}

/// Limits whose clock is running. Work that shares a budget shares its deadline.
#[derive(Clone)]
pub struct Budget {
    /// The limits.
    pub limits: Limits,
    started: Instant,
}

impl Limits {
    /// Starts the clock.
    pub fn start(&self) -> Budget {
        Budget { limits: self.clone(), started: Instant::now() }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Limits::default().start()
    }
}

impl Budget {
    /// The time until the deadline.
    pub fn remaining(&self) -> Duration {
        self.limits.time.saturating_sub(self.started.elapsed())
    }

    /// Reports progress, and says whether the work may go on.
    pub fn check(&self, progress: Progress) -> Result<(), Stop> {
        if let Some(report) = &self.limits.progress {
            report(progress);
        }
        if self.limits.interrupt.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if progress.memory > self.limits.memory {
            Err(Stop::Memory)
        } else if self.started.elapsed() > self.limits.time {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}
