//! Lays out lines of code. Text of several lines has no line break at its end.

use smallvec::SmallVec;

/// Joins the parts that are not empty.
pub(super) fn joined<T: AsRef<str>>(parts: &[T], separator: &str) -> String {
    parts.iter().map(T::as_ref).filter(|part| !part.is_empty()).collect::<SmallVec<[_; 8]>>().join(separator)
}

/// The parts, one under another.
pub(super) fn lines(parts: &[&str]) -> String {
    joined(parts, "\n")
}

/// The parts, with an empty line between them.
pub(super) fn paragraphs(parts: &[&str]) -> String {
    joined(parts, "\n\n")
}

pub(super) fn indent(text: &str) -> String {
    let mut indented = String::with_capacity(text.len() + text.len() / 2);
    for line in text.lines() {
        indented.extend([if line.is_empty() { "" } else { "    " }, line, "\n"]);
    }
    indented.pop();
    indented
}

/// An indented body between two lines.
pub(super) fn between(opening: &str, body: &str, closing: &str) -> String {
    lines(&[opening, &indent(body), closing])
}

/// `head { body }`.
pub(super) fn braced(head: &str, body: &str) -> String {
    between(format!("{head} {{").trim_start(), body, "}")
}

/// Blocks such as `try { } catch { }`, each of which starts where the one before ends.
pub(super) fn chained(blocks: &[(&str, &str)]) -> String {
    blocks.iter().map(|(head, body)| braced(head, body)).collect::<Vec<_>>().join(" ")
}

/// `if … { } else if … { } else { }`, with each test between `before` and `after`.
pub(super) fn braced_if(arms: &[(String, String)], otherwise: &str, [before, after]: [&str; 2]) -> String {
    let arms = arms.iter().map(|(test, body)| braced(&format!("if {before}{test}{after}"), body));
    arms.chain((!otherwise.is_empty()).then(|| braced("", otherwise))).collect::<Vec<_>>().join(" else ")
}

/// Some items, each as `write` gives it, with commas between them.
pub(super) fn listed<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(", ")
}

/// `\u{1f600}`.
pub(super) fn escape_in_braces(c: char) -> String {
    c.escape_unicode().to_string()
}

/// `\U0001f600`.
pub(super) fn escape_in_eight_digits(c: char) -> String {
    format!("\\U{:08x}", u32::from(c))
}
