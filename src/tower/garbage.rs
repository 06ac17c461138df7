//! Finds the waiting tasks that nothing can reach, in languages that may collect them.

use rustc_hash::FxHashSet;

use super::canonical::references;
use super::code::Code;
use super::{Hook, Language, Object, Ref, State, System};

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
        // Lists go last, since most tasks are found without them, and they can be long.
        let (mut pending, mut lists, mut reached) = (self.roots(state), Vec::new(), FxHashSet::default());
        let mut missing: FxHashSet<Ref> = state.tasks.iter().copied().collect();
        while !missing.is_empty() {
            let Some(object) = pending.pop() else {
                let Some(list) = lists.pop() else { break };
                references(list, &self.code, &mut pending);
                continue;
            };
            missing.remove(&object);
            match &state.heap[object] {
                _ if !reached.insert(object) => {}
                list @ (Object::List(_) | Object::Chain(_)) => lists.push(list),
                other => references(other, &self.code, &mut pending),
            }
        }
        (0..).zip(&state.tasks).filter(move |(_, task)| missing.contains(task)).map(|(place, _)| place)
    }
}
