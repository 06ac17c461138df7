//! Finds a run that shows a symptom.

use std::time::Duration;

use super::parties::{Party, Reenactment};
use super::{Symptom, trap};
use crate::explore::run::complete;
use crate::explore::sample::GLIMPSED;
use crate::explore::trace::plainest;
use crate::explore::witness::shortest_ending;
use crate::explore::{Budget, Run, Schedule, Sighting, Stop, find_ending, sample};
use crate::syntax::Span;
use crate::tower::{Ending, Note, System};

/// The longest that is spent on proving a run the shortest, or on taking one to an end that does not matter.
const PATIENCE: Duration = Duration::from_secs(5);

/// How a symptom comes about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// A run that has it.
    pub run: Run,
    /// Whether it is known that no run with this deadlock, fault or error has fewer steps.
    pub is_shortest: bool,
    /// Whether it is known to be the [plainest] run, which needs no schedule.
    pub is_plainest: bool,
    /// The tasks that are involved in a hang or an exception group, or the one that is cut off.
    pub parties: Vec<Party>,
    /// The error that nobody observed, or the message of a real program's assertion, in a few words.
    pub error: Option<String>,
    /// Where the error that ends the run arose, unless it is a cancellation.
    pub thrown: Option<Span>,
}

impl Evidence {
    pub(super) fn find(system: &System, symptom: &Symptom, budget: &Budget) -> Result<Self, Stop> {
        match symptom {
            Symptom::Assertion(note) | Symptom::Unnoticed(note) | Symptom::UnawaitedSleep(note) => {
                Self::of_note(system, *note, budget)
            }
            Symptom::UnfinishedMain => Self::of_ending(system, &Symptom::Deadlock, budget),
            Symptom::PoolExhausted(pool) => {
                Self::of_ending(&system.clone().with_workers(pool.cores), &pool.hang(), budget)
            }
            // Any run will do.
            Symptom::Unread(_) => Ok(Self::of(complete(system, &Schedule::default(), &part(budget, 64)))),
            _ => Self::of_ending(system, symptom, budget),
        }
    }

    fn of(run: Run) -> Self {
        Self { run, is_shortest: false, is_plainest: false, parties: Vec::new(), error: None, thrown: None }
    }

    fn of_ending(system: &System, symptom: &Symptom, budget: &Budget) -> Result<Self, Stop> {
        let wanted = |ending: &Ending| Symptom::of_ending(ending).is_some_and(|own| own.is_like(symptom));
        if let Some(run) = usual_run(system, budget).filter(|run| run.ending.as_ref().is_ok_and(wanted)) {
            return Ok(Self { is_plainest: true, ..Self::of_run(system, symptom, run, budget)? });
        }
        let shortest = (*symptom != Symptom::Forever).then(|| shortest_ending(system, &wanted, &part(budget, 3)));
        let (run, is_shortest) = match shortest {
            Some(Ok(Some(run))) => (run, true),
            _ => (any_run(system, &wanted, budget)?, false),
        };
        Ok(Self { is_shortest, ..Self::of_run(system, symptom, run, budget)? })
    }

    /// What a run whose ending is a symptom says of it.
    pub(super) fn of_run(system: &System, symptom: &Symptom, run: Run, budget: &Budget) -> Result<Self, Stop> {
        let mut evidence = Self::of(run);
        match symptom {
            Symptom::Deadlock => {
                let end = Reenactment::of(system, &evidence.run, budget)?;
                evidence.parties = end.waits(&end.tasks());
            }
            Symptom::Forever => {
                evidence.parties = trap::parties(Reenactment::of(system, &evidence.run, budget)?, budget)?
            }
            Symptom::UncaughtError => {
                let watching = system.clone().watching();
                let end = Reenactment::of(&watching, &evidence.run, budget)?;
                (evidence.thrown, evidence.parties) = (end.thrown(), end.raisers());
            }
            _ => {}
        }
        Ok(evidence)
    }

    fn of_note(system: &System, note: Note, budget: &Budget) -> Result<Self, Stop> {
        let watching = system.clone().watching();
        if let Some(run) = usual_run(system, budget)
            && let Some((parties, error)) = Reenactment::of_note(&watching, &run, note, budget)?
        {
            return Ok(Self { parties, error, is_plainest: true, ..Self::of(run) });
        }
        let until = system.clone().watching_until(note);
        let start = found(find_ending(&until, &|ending| *ending == note.ending(), budget))?;
        let run = complete(system, &start.schedule, &part(budget, 2));
        // A run that was stopped is taken for an endless one, which this program does not have.
        if let (Err(stop), false) = (&run.ending, system.code.may_loop) {
            return Err(*stop);
        }
        let (parties, error) = Reenactment::of_note(&watching, &run, note, budget)?.unwrap_or_default();
        Ok(Self { parties, error, ..Self::of(run) })
    }
}

/// The run that someone who has tried a real program is likely to have seen, and so the best one to show.
fn usual_run(system: &System, budget: &Budget) -> Option<Run> {
    system.program.reading.as_ref().map(|_| plainest(system, &part(budget, 16))).filter(|run| run.ending.is_ok())
}

/// A search that was stopped may have met the ending in a random run, far deeper than a breadth-first one gets.
fn any_run(system: &System, wanted: &dyn Fn(&Ending) -> bool, budget: &Budget) -> Result<Run, Stop> {
    let at_random = || {
        let sightings = sample(system, GLIMPSED, &part(budget, 8)).seen.into_iter();
        let shortest = sightings.filter(|own| wanted(&own.outcome.ending)).min_by_key(|own| own.schedule.picks.len());
        shortest.map(|Sighting { outcome, schedule, .. }| Run {
            output: outcome.output,
            ending: Ok(outcome.ending),
            schedule,
        })
    };
    if let Some(run) = budget.limits.stops_at_failure.then(at_random).flatten() {
        return Ok(run);
    }
    let most = budget.within(budget.remaining().mul_f32(0.75));
    found(find_ending(system, wanted, &most)).or_else(|stop| at_random().ok_or(stop))
}

fn found(run: Result<Option<Run>, Stop>) -> Result<Run, Stop> {
    Ok(run?.expect("what one search has met, a complete search for it finds"))
}

fn part(budget: &Budget, parts: u32) -> Budget {
    budget.within(PATIENCE.min(budget.remaining() / parts))
}
