//! Values in a few words.

use super::Roster;
use crate::tower::{State, System, Value};

const LONGEST_VALUE: usize = 60;
/// How many characters of a string, items of a list and levels of nesting are shown.
pub(super) const LONGEST: usize = 40;
/// An exception's message is what a reader searches for, so more of it is shown.
pub(super) const LONGEST_MESSAGE: usize = 100;
const MOST_ITEMS: usize = 6;
pub(super) const DEEPEST: usize = 3;

impl Roster {
    /// A value as a program would write it, cut short if it is large. What is not data is its kind in `<` and `>`.
    pub fn value(&self, system: &System, state: &State, value: Value) -> String {
        let lens = self.lens(system, state);
        let (whole, longest) =
            (lens.value(value, 0), LONGEST_VALUE + if lens.is_error(value) { LONGEST_MESSAGE } else { 0 });
        whole.char_indices().nth(longest).map(|(end, _)| format!("{}…", &whole[..end])).unwrap_or(whole)
    }
}

pub(super) fn first_few(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MOST_ITEMS).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// A string as Python and Node write it.
pub(super) fn quoted(text: &str, longest: usize) -> String {
    let (shown, rest) = text.split_at(text.char_indices().nth(longest).map_or(text.len(), |(end, _)| end));
    let quote = if shown.contains('\'') && !shown.contains('"') { '"' } else { '\'' };
    let escaped =
        shown.replace('\\', "\\\\").replace('\n', "\\n").replace('\t', "\\t").replace(quote, &format!("\\{quote}"));
    format!("{quote}{escaped}{quote}{}", if rest.is_empty() { "" } else { "…" })
}
