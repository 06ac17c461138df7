//! What the checker must know about a language.

use super::forms::{self, Rule};
use super::store::{AWAITABLE, COROUTINE, IO, TASK};
use rustc_hash::FxHashMap;

/// The few choices of a language that show in its types, and a typing rule for each form.
///
/// The default is a lazy language, such as Python, with every standard form.
#[derive(Clone, Debug)]
pub struct Dialect {
    /// Whether calling an async function, or starting I/O, gives a task. If not, a call gives a coroutine.
    pub calls_start_tasks: bool,
    /// Whether `await` on a task gives the `Ok` or `Err` struct, as on a Rust handle.
    pub handles_give_results: bool,
    /// Whether any value may be awaited, and a task whose result is a task adopts it, as promises do.
    pub promises: bool,
    /// Whether `cancel` gives something to await.
    pub cancel_is_awaitable: bool,
    rules: FxHashMap<&'static str, Rule>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            calls_start_tasks: false,
            handles_give_results: false,
            promises: false,
            cancel_is_awaitable: false,
            rules: forms::STANDARD.iter().copied().collect(),
        }
    }
}

impl Dialect {
    /// Adds or replaces the typing rule of the form with this name.
    pub fn set_rule(&mut self, form: &'static str, rule: Rule) {
        self.rules.insert(form, rule);
    }

    pub(super) fn rule(&self, form: &str) -> Option<Rule> {
        self.rules.get(form).copied()
    }

    /// The type that a call of an async function gives.
    pub(super) fn call(&self) -> &'static str {
        if self.calls_start_tasks { TASK } else { COROUTINE }
    }

    /// The heads of the types that can be awaited, if not all can.
    pub(super) fn awaitable(&self) -> Option<&'static [&'static str]> {
        (!self.promises).then_some(if self.calls_start_tasks { &[TASK] } else { &AWAITABLE })
    }

    /// The type that starting I/O gives.
    pub(super) fn io(&self) -> &'static str {
        if self.calls_start_tasks { TASK } else { IO }
    }
}
