//! Remembers what rules have asked about their language, and so which other choices could have changed a run.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use super::{Choice, System, ownership};

/// The addresses of the hooks and traits that rules have asked about. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Questions(Arc<Mutex<FxHashSet<usize>>>);

impl Questions {
    fn asked(&self) -> MutexGuard<'_, FxHashSet<usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl System {
    /// The same system, keeping track of what [`Self::depends_on`] needs.
    pub fn tracking(mut self) -> Self {
        self.questions = Some(Questions::default());
        self
    }

    /// Whether any step so far might have gone otherwise, had the language gained or lost a choice.
    /// Without [`Self::tracking`], that is always so.
    pub fn depends_on(&self, choice: &Choice) -> bool {
        let Some(asked) = self.questions.as_ref().map(Questions::asked) else { return true };
        // The compiler asks about ownership before any step is taken.
        let compiled = |topic| [&ownership::MOVE.topic, &ownership::DROP.topic].contains(&topic);
        choice.scheduler.is_some()
            || !choice.replaces.is_empty()
            || choice.traits.iter().any(|&own| asked.contains(&address(own)))
            || choice.forms.is_empty() && !choice.roles.is_empty()
            || choice.forms.iter().any(|meaning| self.code.forms.contains(&meaning.form))
            || choice.hooks.iter().any(|own| compiled(own.topic) || asked.contains(&address(own.topic)))
    }

    #[inline]
    pub(super) fn note_question<T>(&self, subject: &T) {
        if let Some(questions) = &self.questions {
            questions.asked().insert(address(subject));
        }
    }
}

pub(super) fn address<T>(subject: &T) -> usize {
    std::ptr::from_ref(subject).addr()
}
