//! What the floors of the real languages share.

mod constants;
mod floor;
mod handling;
mod tasks;

pub(crate) use self::constants::{Constants, FIRST_CONSTANT};
pub(crate) use self::floor::{Floor, Lane};
pub(super) use self::handling::{CATCH, CLEAN_UP, HANDLING};
pub(crate) use self::tasks::{BLOCK, CALL_JOB, OWNER};
pub(super) use self::tasks::{JOB_ENDED, PARK, PICKED, RUN_NOW, WAKE_TASK};
use super::lc::LC;
use super::platform::{FINISH, PLATFORM};
use super::{Choice, Language, Meaning, Step, fault};
use crate::syntax::Reading;

/// How many ticks of the clock a second has.
pub(super) const TICKS: f64 = 1e6;

static REAL: Choice = Choice {
    forms: &[Meaning::new("catch", &handling::TRY), Meaning::new("finally", &handling::GUARD)],
    hooks: &[FINISH.by(&tasks::FINISH_TASK)],
    ..Choice::new("real code", "libraries", "A real language's runtime is a library in that language.")
};

/// The language in which a model runs a real file. The file brings its runtime's library, so little else stays
/// but the scheduler.
pub(super) fn language(model: &Language, reading: &Reading) -> Language {
    let floor = Floor::of(reading);
    let kept = Vec::from_iter(floor.keeps.iter().chain(&["injection"]).filter_map(|own| model.choice(own)));
    let mut language = Language::new(&model.name, &[&LC, &PLATFORM, &REAL, floor.choice]).with(&kept);
    (language.scheduler, language.held_against) = ((floor.scheduler)(model.scheduler), model.held_against);
    language
}

/// Ends the answer, because the program has come to something that is not modelled.
pub(super) fn refuse<T>(what: impl std::fmt::Display) -> Step<T> {
    fault(format!("{what} is not modelled"))
}

/// The same, with what to write in its place.
pub(super) fn refuse_with<T>(what: &str, advice: &str) -> Step<T> {
    fault(format!("{what} is not modelled\n{advice}").trim_end())
}
