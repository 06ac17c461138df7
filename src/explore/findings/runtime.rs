//! The hangs that a runtime's pool adds, and those that its exit takes away.

use super::Symptom;
use crate::explore::{Budget, Stop, explore, find_ending};
use crate::models::dimensions::{destruction, extent};
use crate::syntax::Ability;
use crate::syntax::Program;
use crate::tower::{Clock, Ending, Language, Settings, System};

/// The largest pool that is tried.
const MOST_CORES: usize = 8;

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

/// The largest fixed pool that a program can hang on, and whether it can on time, if that is known.
pub(super) fn exhaust_pool(
    program: &Program,
    language: &Language,
    settings: Settings,
    budget: &Budget,
) -> Result<Option<(Pool, Option<bool>)>, Stop> {
    if !language.scheduler.fixed_pool || settings.workers.or(language.scheduler.workers).is_some() {
        return Ok(None);
    }
    let on = |clock, cores| System::new(language, program, Settings { clock, workers: Some(cores) });
    // Only waiting on its thread, or a loop, can hold a worker for good.
    let can_hold = |system: &System| system.code.may_loop || system.code.may(Ability::BlockOn);
    let Some(smallest) = on(settings.clock, 1).ok().filter(can_hold) else { return Ok(None) };
    // A whole search has more reductions than a search for a run, so it is the quicker to show that there is none.
    let whole = explore(&smallest.muted(), &budget.within(budget.remaining() / 4));
    if whole.stop.is_none() && !whole.symptoms.iter().any(Symptom::is_hang) {
        return Ok(None);
    }
    let hang = |clock, cores, budget: &Budget| {
        let system = on(clock, cores).expect("it compiled with one worker");
        let run = find_ending(&system, &|ending| matches!(ending, Ending::Deadlock | Ending::Forever), budget)?;
        Ok::<_, Stop>(run.map(|run| Pool { cores, is_most: false, is_endless: run.ending == Ok(Ending::Forever) }))
    };
    let Some(mut pool) = hang(settings.clock, 1, budget)? else { return Ok(None) };
    // The hang is certain, so what is left to learn of it gets only part of the time.
    let budget = budget.within(budget.remaining() / 4);
    while pool.cores < MOST_CORES && !pool.is_most {
        match hang(settings.clock, pool.cores + 1, &budget) {
            Ok(larger) => pool = larger.unwrap_or(Pool { is_most: true, ..pool }),
            Err(_) => break,
        }
    }
    let on_time = hang(Clock::Exact, pool.cores, &budget).ok().map(|found| found.is_some());
    Ok(Some((pool, on_time)))
}
