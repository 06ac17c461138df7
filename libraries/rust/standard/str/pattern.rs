//! Searching text by a text, a character, a list of characters or a closure. A span is a match's start and end.

use super::{part, text_of};
use crate::kernel;
use crate::standard::iter::{kind_of, referent};

fn accepts<P>(pattern: &mut P, character: char) -> bool {
    let pattern = referent(pattern);
    if kind_of(pattern) == "[]" {
        return kernel::slice::<_, char>(pattern, 0, kernel::len(pattern)).contains(&character);
    }
    kernel::cast::<_, &fn(char) -> bool>(pattern)(character)
}

pub fn first<P>(text: &str, pattern: &mut P) -> Option<(usize, usize)> {
    if let Some(literal) = text_of(pattern) {
        let start = kernel::plain::<_, Option<usize>>("find", (text, literal))?;
        return Some((start, start + literal.len()));
    }
    for (start, character) in text.char_indices() {
        if accepts(pattern, character) {
            return Some((start, start + character.len_utf8()));
        }
    }
    None
}

pub fn last<P>(text: &str, pattern: &mut P) -> Option<(usize, usize)> {
    if let Some(literal) = text_of(pattern) {
        let start = kernel::plain::<_, Option<usize>>("rfind", (text, literal))?;
        return Some((start, start + literal.len()));
    }
    for (start, character) in text.char_indices().rev() {
        if accepts(pattern, character) {
            return Some((start, start + character.len_utf8()));
        }
    }
    None
}

pub fn after_prefix<P>(text: &str, pattern: &mut P) -> Option<&'static str> {
    let len = match text_of(pattern) {
        Some(literal) if kernel::plain("starts_with", (text, literal)) => literal.len(),
        Some(_) => return None,
        None => accepted_len(pattern, text.chars().next()?)?,
    };
    Some(part(text, len, text.len()))
}

pub fn before_suffix<P>(text: &str, pattern: &mut P) -> Option<&'static str> {
    let len = match text_of(pattern) {
        Some(literal) if kernel::plain("ends_with", (text, literal)) => literal.len(),
        Some(_) => return None,
        None => accepted_len(pattern, text.chars().next_back()?)?,
    };
    Some(part(text, 0, text.len() - len))
}

fn accepted_len<P>(pattern: &mut P, character: char) -> Option<usize> {
    if accepts(pattern, character) { Some(character.len_utf8()) } else { None }
}

pub fn around(text: &str, span: (usize, usize)) -> (&'static str, &'static str) {
    (part(text, 0, span.0), part(text, span.1, text.len()))
}

/// The first matches that do not overlap, up to a limit.
pub fn spans<P>(text: &str, mut pattern: P, limit: usize) -> Vec<(usize, usize)> {
    let mut found = vec![];
    let mut from = 0usize;
    while kernel::len(&found) < limit
        && let Some((start, end)) = first(part(text, from, text.len()), &mut pattern)
    {
        kernel::push(&mut found, (from + start, from + end));
        from += end;
        // The empty text matches once at each boundary.
        if start == end {
            let Some(skipped) = part(text, from, text.len()).chars().next() else { break };
            from += skipped.len_utf8();
        }
    }
    found
}

/// What lies between the matches, in at most so many pieces.
pub fn pieces<P>(text: &str, pattern: P, limit: usize) -> Vec<&'static str> {
    let mut found = vec![];
    if limit == 0 {
        return found;
    }
    if limit == usize::MAX
        && let Some(literal) = text_of(&pattern)
    {
        return kernel::plain("split", (text, literal));
    }
    let mut from = 0usize;
    for (start, end) in spans(text, pattern, limit - 1) {
        kernel::push(&mut found, part(text, from, start));
        from = end;
    }
    kernel::push(&mut found, part(text, from, text.len()));
    found
}

pub fn pieces_from_end<P>(text: &'static str, mut pattern: P, limit: usize) -> Vec<&'static str> {
    if let Some("") = text_of(&pattern) {
        kernel::refuse("`rsplit` by the empty text", "Use `chars().rev()`.");
    }
    let mut found = vec![];
    let mut rest = text;
    while kernel::len(&found) + 1 < limit
        && let Some(span) = last(rest, &mut pattern)
    {
        let (before, after) = around(rest, span);
        kernel::push(&mut found, after);
        rest = before;
    }
    if limit > 0 {
        kernel::push(&mut found, rest);
    }
    found
}
