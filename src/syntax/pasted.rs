//! What comes along when a program is copied from a document or a terminal.

use super::literal::{self, ends_line, run};
use super::{Error, Span, Syntax};

/// The error for the first Markdown fence or prompt that is outside all strings and comments.
pub(super) fn leftover(text: &str, syntax: Syntax) -> Option<Error> {
    let (mut at, mut starts_line) = (literal::start(text), true);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let line = || run(rest, |c| !ends_line(c));
        if rest.starts_with("```") || starts_line && rest.starts_with("~~~") {
            let error = Error::new(Span::new(at, at + line()), "this is a Markdown code fence, not part of a program");
            return Some(error.help("delete the fences, and keep only the program between them"));
        }
        if starts_line && rest.starts_with(">>>") {
            let error = Error::new(Span::new(at, at + 3), "this is Python's `>>>` prompt, not part of a program");
            return Some(error.help("delete `>>> ` and `... ` from the start of each line, and any output"));
        }
        at = match (c, syntax) {
            // A quote that opens no string may be an apostrophe in the prose around a fence.
            ('"', _) | ('\'', Syntax::Await) => literal::string(text, at, syntax).map_or(at + line(), |(_, end)| end),
            _ if c == syntax.comment_mark() => at + line(),
            _ => at + c.len_utf8(),
        };
        starts_line = ends_line(c) || starts_line && c.is_whitespace();
    }
    None
}
