//! Finds the waiting tasks that nothing can reach, in languages that may collect them.

use super::code::Code;
use super::{Hook, Language, State, System};

/// Told of an unfinished task that nothing can reach. A language that answers it may collect one at any point.
pub static COLLECT: Hook = Hook { purpose: "collecting a task" };

/// The forms that make things which a task can wait on, and which no timer or other task has to hold.
const UNROOTED: [&str; 4] = ["lock", "channel", "event", "notify"];

/// Whether a task of this program could be collected.
pub(super) fn matters(code: &Code, language: &Language) -> bool {
    language.answer(&COLLECT).is_some() && UNROOTED.iter().any(|form| code.forms.contains(form))
}

impl System {
    /// The places, among the unfinished tasks, of those that nothing can reach.
    pub(super) fn unreachable_tasks(&self, state: &State) -> impl Iterator<Item = u32> {
        let reached = self.reachable(state, self.roots(state));
        (0..).zip(&state.tasks).filter(move |(_, task)| !reached[task.index()]).map(|(place, _)| place)
    }
}
