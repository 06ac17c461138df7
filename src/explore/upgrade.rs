//! Opens a schedule of the format `s1`, whose picks are among the moves that the first release's models had.
//!
//! It is first followed on the model as it was, to learn which outcome it stood for. If its picks now lead elsewhere, a
//! search finds another run with that outcome.

use super::trace::plain_after;
use super::{Budget, Schedule, ScheduleError, replay, witness};
use crate::models::first_release;
use crate::tower::System;

impl Schedule {
    /// The same schedule in today's format. One that an earlier release wrote is followed on the model as that was, and
    /// where its picks now lead elsewhere, it becomes the schedule of another run with the same outcome.
    pub fn upgraded(self, system: &System, budget: &Budget) -> Result<Self, ScheduleError> {
        if !self.is_first_format {
            return Ok(self);
        }
        let picks = Self { is_first_format: false, ..self };
        // A playground link may hold only the first picks of a run.
        let follow = |system: &System| {
            let (run, is_whole) = match replay(system, &picks, budget) {
                Err(ScheduleError::TooShort) => (plain_after(system, &picks, budget), false),
                run => (run, true),
            };
            let Ok(run) = run else { return Ok(None) };
            run.ending
                .clone()
                .map(|_| run.outcome().map(|outcome| (outcome, is_whole)))
                .map_err(ScheduleError::Unfollowed)
        };
        let starves = picks.picks.contains(&Self::STARVE);
        let then = first_release::system(system, starves).as_ref().map_or(Ok(None), follow)?;
        let Some((then, _)) = then.filter(|then| follow(system).ok().flatten().as_ref() != Some(then)) else {
            return Ok(picks);
        };
        match witness(system, &then, budget) {
            Ok(Some(run)) => Ok(run.schedule),
            Ok(None) => Err(ScheduleError::Gone(then.to_string())),
            Err(stop) => Err(ScheduleError::NotFound(then.to_string(), stop)),
        }
    }
}
