//! How far work may go, and why it stopped.
//!
//! Whatever drives the machine does so through [`Budget::step`], so nothing that runs a program can overlook a limit.
//! A budget that is started from the limits of another is a part of it, and ends when that does. Only this file reads
//! the clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use super::met::Met;
use crate::tower::lc::{Alarm, Shortage};
use crate::tower::{Effects, Grain, Move, State, System};

/// How far past its deadline, or past an interruption, work may go to make a report of what it has found.
const GRACE: Duration = Duration::from_millis(150);
/// The least that a part of the work gets for its report, while the whole has that much left.
const LEAST_AFTERWARDS: Duration = Duration::from_millis(50);
/// Reading the clock costs as much as a small step, so it is read once in this much work.
const CREDIT: usize = 256;
/// How many copies of a value or an output there may be, between the step that makes it and the report that shows it.
const COPIES: usize = 16;
/// A value or an output of this size is no burden on any budget.
const LEAST_ROOM: usize = 64 << 10;

/// How far a search may go.
#[derive(Clone)]
pub struct Limits {
    /// The longest that it may take.
    pub time: Duration,
    /// The most bytes that it may hold.
    pub memory: usize,
    /// How many threads it may use.
    pub jobs: usize,
    /// Whether it may stop with [`Stop::Answered`], once it has grown large and knows of a hang or a fault.
    pub stops_at_failure: bool,
    /// Set this, from any thread, to stop it.
    pub interrupt: Arc<AtomicBool>,
    /// Called often while it runs.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// A search reckons its own memory. A host that can measure it says here whether it has run out all the same.
    pub is_out_of_memory: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// In the limits of a [`Budget`], the work that it belongs to. A budget that is started from them belongs to it too.
    pub whole: Option<Whole>,
}

impl Default for Limits {
    fn default() -> Self {
        let (stops_at_failure, interrupt, progress, is_out_of_memory, whole) = Default::default();
        let memory = usize::try_from(4_u64 << 30).unwrap_or(usize::MAX / 2);
        Self {
            time: Duration::from_secs(60),
            memory,
            jobs: 1,
            stops_at_failure,
            interrupt,
            progress,
            is_out_of_memory,
            whole,
        }
    }
}

/// All the work on one question. However it is divided, it ends a moment after its deadline or an interruption.
#[derive(Clone, Debug)]
pub struct Whole {
    started: Duration,
    time: Duration,
    /// When an interruption was first noticed.
    interrupted: Arc<OnceLock<Duration>>,
    /// Whether this part makes a report, and so outlasts an interruption for a moment.
    is_reporting: bool,
    met: Arc<Met>,
}

impl Whole {
    fn elapsed(&self) -> Duration {
        now().saturating_sub(self.started)
    }
}

static TIME_SOURCE: OnceLock<fn() -> Duration> = OnceLock::new();

/// Has limits read the time from a function that counts from any fixed moment, and says whether it was in time to.
///
/// A host with no clock of the system's, as on WebAssembly, must call this before it starts any [`Budget`].
pub fn keep_time_by(source: fn() -> Duration) -> bool {
    TIME_SOURCE.set(source).is_ok()
}

fn now() -> Duration {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    TIME_SOURCE.get_or_init(|| || ORIGIN.elapsed())()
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
    /// The program made a string or a result that the machine does not hold, whatever the limits.
    #[error("a string or a result is too large")]
    TooLarge,
    /// It was asked to stop.
    #[error("it was interrupted")]
    Interrupted,
    /// What it had found was enough to answer the question.
    #[error("the search stopped once the answer was known")]
    Answered,
    /// Real code did something that is not modelled. [`Budget::met`] says what.
    #[error("the program does something that is not modelled")]
    Refused,
    /// Real code made a random choice among too many values to try them all.
    #[error("only a sample of the program's random values was tried")]
    Sample,
    /// The answer turns on a clock reading or an address, which the model only stands in for.
    #[error("the model only stands in for clock readings and addresses")]
    StandIn,
}

/// Limits whose clock is running. Work that shares a budget shares its deadline.
#[derive(Clone)]
pub struct Budget {
    /// The limits.
    pub limits: Limits,
    /// How far into the whole it began.
    began: Duration,
    /// [`Self::in_time`], for the machine to ask in the middle of a step.
    alarm: Option<Alarm>,
}

impl Limits {
    /// Starts the clock.
    pub fn start(&self) -> Budget {
        let (whole, began) = match &self.whole {
            Some(whole) => (whole.clone(), whole.elapsed()),
            None => {
                let (started, interrupted) = (now(), Arc::default());
                (
                    Whole { started, time: self.time, interrupted, is_reporting: false, met: Arc::default() },
                    Duration::ZERO,
                )
            }
        };
        let time = self.time.min(whole.time.saturating_add(GRACE).saturating_sub(began));
        let budget = Budget { limits: Self { time, whole: Some(whole), ..self.clone() }, began, alarm: None };
        Budget { limits: budget.limits.clone(), began, alarm: Some(Arc::new(move || budget.in_time().is_err())) }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Limits::default().start()
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget").field("remaining", &self.remaining()).field("memory", &self.limits.memory).finish()
    }
}

impl Budget {
    /// For work whose size is known to be small.
    pub(crate) fn unlimited() -> Self {
        Limits { time: Duration::MAX, memory: usize::MAX, ..Limits::default() }.start()
    }

    /// The time since it was started.
    pub fn elapsed(&self) -> Duration {
        self.limits.whole.as_ref().map_or(Duration::ZERO, |whole| whole.elapsed().saturating_sub(self.began))
    }

    /// The time until the deadline.
    pub fn remaining(&self) -> Duration {
        self.limits.time.saturating_sub(self.elapsed())
    }

    /// A part of this budget that takes no longer than this.
    pub fn within(&self, time: Duration) -> Self {
        Limits { time: time.min(self.remaining()), ..self.limits.clone() }.start()
    }

    /// The rest of this budget, for a question of its own: it has [met](Self::met) nothing yet.
    pub fn afresh(&self) -> Self {
        let whole = self.limits.whole.clone().map(|whole| Whole { met: Arc::default(), ..whole });
        Limits { time: self.remaining(), whole, ..self.limits.clone() }.start()
    }

    pub(super) fn record(&self) -> Option<&Met> {
        self.limits.whole.as_ref().map(|whole| &*whole.met)
    }

    /// A budget for working on what searches found, even if they have spent this one or were interrupted.
    pub fn afterwards(&self) -> Self {
        let whole = self.limits.whole.clone().map(|whole| Whole { is_reporting: true, ..whole });
        let time = match self.in_time() {
            Err(Stop::Interrupted) => GRACE,
            _ => self.remaining().max(self.limits.time / 10).max(LEAST_AFTERWARDS),
        };
        Limits { time, whole, ..self.limits.clone() }.start()
    }

    /// A part of this budget that leaves [`Self::afterwards`] a tenth of its time, within reason.
    pub(super) fn leaving_time(&self) -> Self {
        let left = (self.limits.time / 10).min(Duration::from_secs(2)).saturating_sub(GRACE);
        self.within(self.remaining().saturating_sub(left))
    }

    /// The most bytes that one value or one output may take.
    pub(super) fn room(&self) -> usize {
        (self.limits.memory / COPIES).max(LEAST_ROOM)
    }

    /// Reports progress, and says whether the work may go on.
    pub fn check(&self, progress: Progress) -> Result<(), Stop> {
        if let Some(report) = &self.limits.progress {
            report(progress);
        }
        self.holds(progress.memory)
    }

    /// Whether work that holds this many bytes may go on.
    pub(super) fn holds(&self, bytes: usize) -> Result<(), Stop> {
        let is_full = || bytes > self.limits.memory || self.limits.is_out_of_memory.as_ref().is_some_and(|ask| ask());
        match self.in_time() {
            Ok(()) | Err(Stop::Time) if is_full() => Err(Stop::Memory),
            verdict => verdict,
        }
    }

    /// Whether work that takes no more memory may go on. Once it may not, it never may again.
    pub fn in_time(&self) -> Result<(), Stop> {
        self.record().map_or(Ok(()), Met::allows)?;
        let elapsed = self.elapsed();
        let is_excused = |whole: &Whole| {
            let at = self.began + elapsed;
            at < *whole.interrupted.get_or_init(|| at) + GRACE && whole.is_reporting
        };
        let is_interrupted = self.limits.interrupt.load(Ordering::Relaxed);
        match (is_interrupted, elapsed >= self.limits.time) {
            (true, is_late) if !self.limits.whole.as_ref().is_some_and(is_excused) || is_late => Err(Stop::Interrupted),
            (_, true) => Err(Stop::Time),
            _ => Ok(()),
        }
    }

    /// [`System::step`], if the limits allow it. After an error the state is of no further use.
    pub fn step(
        &self,
        system: &System,
        state: &mut State,
        choice: Move,
        grain: Grain,
        effects: &mut Effects,
    ) -> Result<(), Stop> {
        let (allowance, worked) = (&mut effects.allowance, effects.work);
        if !allowance.alarm.as_ref().zip(self.alarm.as_ref()).is_some_and(|(set, own)| Arc::ptr_eq(set, own)) {
            allowance.alarm.clone_from(&self.alarm);
            (allowance.room, allowance.credit) = (Some(self.room()), 0);
        }
        if allowance.credit == 0 {
            self.holds(0)?;
            allowance.credit = CREDIT;
        }
        system.step(state, choice, grain, effects);
        let spent = 1 + effects.work.saturating_sub(worked) + state.heap.objects.len();
        effects.allowance.credit = effects.allowance.credit.saturating_sub(spent);
        match effects.allowance.shortage {
            Some(Shortage::Room) => Err(Stop::Memory),
            Some(Shortage::Time) => self.in_time().and(Err(Stop::Time)),
            None if effects.too_large => Err(Stop::TooLarge),
            None => match (&system.program.reading, self.record()) {
                (Some(reading), Some(met)) => met.note(reading, state, effects.caveats),
                _ => Ok(()),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn no_part_outlasts_the_whole_by_more_than_the_grace() {
        let whole = Limits { time: HOUR, ..Limits::default() }.start();
        let greedy = Limits { time: 100 * HOUR, ..whole.limits.clone() }.start();
        let nested = (0..50).fold(greedy, |part, _| part.afterwards());
        assert!((HOUR / 2..=HOUR + GRACE).contains(&nested.remaining()));
    }

    #[test]
    fn all_reports_share_one_grace_after_an_interruption() {
        let whole = Limits { time: HOUR, ..Limits::default() }.start();
        whole.limits.interrupt.store(true, Ordering::Relaxed);
        assert_eq!(whole.within(HOUR).in_time(), Err(Stop::Interrupted));
        std::thread::sleep(GRACE);
        assert_eq!(whole.afterwards().in_time(), Err(Stop::Interrupted));
    }

    #[test]
    fn a_host_can_say_that_memory_has_run_out() {
        let budget = Limits { is_out_of_memory: Some(Arc::new(|| true)), ..Limits::default() }.start();
        assert_eq!((budget.within(HOUR).holds(0), budget.in_time()), (Err(Stop::Memory), Ok(())));
    }
}
