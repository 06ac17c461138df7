//! Finds the cause of an error, where the parser has stumbled on something before or after it.

use super::token::{Class, Token, tokens};
use crate::syntax::{Error, Span};

/// The words that go on with a statement, and so are never the start of its block.
const CLAUSES: [&str; 6] = ["elif", "else", "catch", "except", "finally", "case"];

/// A line's tokens, with those of the lines that its brackets join to it.
struct Line<'t> {
    tokens: &'t [Token<'t>],
    /// How many blocks it is in.
    depth: usize,
}

impl Line<'_> {
    fn span(&self) -> Span {
        self.tokens[0].span.to(self.last().span)
    }

    fn last(&self) -> &Token<'_> {
        &self.tokens[self.tokens.len() - 1]
    }

    fn starts_with(&self, words: &[&str]) -> bool {
        words.contains(&self.tokens[0].text)
    }

    fn is_definition(&self) -> bool {
        self.starts_with(&["fn", "def", "async", "class", "function"])
    }

    /// Whether it should have a block, even if it lacks its `:`.
    fn is_header(&self) -> bool {
        let words = ["if", "while", "for", "try", "with", "group", "select", "atomic", "do"];
        self.last().text == ":" || self.is_definition() || self.starts_with(&CLAUSES) || self.starts_with(&words)
    }
}

/// The error, or one that is nearer to what went wrong.
pub(super) fn diagnose(error: Error, text: &str) -> Error {
    let tokens = tokens(text).unwrap_or_default();
    let lines = lines(&tokens);
    let Some(at) = lines.iter().position(|line| error.span.start <= line.span().end) else { return error };
    // Top-level names are bound before any block is read, so a block that has slipped out shows as a later error.
    let indentation = (0..=at).find_map(|index| indentation(&lines, index));
    indentation.or_else(|| foreign_shape(&lines[at], &error)).unwrap_or(error)
}

fn lines<'t>(tokens: &'t [Token<'t>]) -> Vec<Line<'t>> {
    let mut depth = 0;
    let line = |tokens: &'t [Token<'t>]| {
        let (layout, tokens) = tokens.split_at(tokens.iter().position(|token| !token.text.is_empty())?);
        depth =
            if matches!(layout, [Token { class: Class::Indent(_), .. }]) { depth + 1 } else { depth - layout.len() };
        Some(Line { tokens, depth })
    };
    tokens.split(|token| token.class == Class::Newline).filter_map(line).collect()
}

/// What is wrong with the indentation of a line, or of the one that should start its block.
fn indentation(lines: &[Line], index: usize) -> Option<Error> {
    let (line, next) = (&lines[index], lines.get(index + 1));
    let opens_a_block = next.is_some_and(|next| next.depth > line.depth);
    if line.last().text == ":" && !opens_a_block && !line.starts_with(&["select"]) {
        let is_its_own = |next: &&Line| {
            !next.starts_with(&CLAUSES)
                && (!next.is_definition() || line.starts_with(&["class"]) && next.tokens[0].text != "class")
        };
        return next.filter(is_its_own).map(|next| {
            Error::new(next.span(), "this line is not indented, so the block above it is empty")
                .note(line.last().span, "the block starts here")
                .help("indent every line of the block; an empty block is `pass`")
        });
    }
    let before = &lines[index.checked_sub(1)?];
    if line.depth > before.depth && !before.is_header() {
        return Some(
            Error::new(line.span(), "this line is indented, but the line above it starts no block")
                .help("line it up with the line above"),
        );
    }
    (line.depth < before.depth && opens_a_block && !line.is_header()).then(|| {
        Error::new(line.span(), "this line is indented less than those around it").help("line it up with them")
    })
}

/// A construct of another language, in which a name comes before the token that gives it away.
fn foreign_shape(line: &Line, error: &Error) -> Option<Error> {
    let (mut brackets, is_loop) = (0, line.tokens.iter().take(2).any(|token| token.text == "for"));
    let assigns = line.tokens.iter().any(|token| token.text == "=") && !line.is_header();
    let is_unexplained = error.help.as_ref().is_none_or(|help| help.starts_with("did you mean"));
    let mut is_target = assigns || is_loop;
    for (index, token) in line.tokens.iter().enumerate() {
        let (cause, help) = match token.text {
            "for" if brackets > 0 && line.tokens[index - 1].text != "." => {
                ("there are no comprehensions", "write `let xs = []`, and then a `for` loop with `xs.append(x)`")
            }
            "=>" => ("there are no arrow functions", "write `lambda x: x + 1`, or `fn name(x):` and a block"),
            ":=" => ("an assignment is not an expression", "write `let x = value` on a line of its own"),
            "," if brackets == 0 && is_target && is_loop => (
                "a loop has only one variable",
                "write `for i in range(len(xs)):` and `xs[i]`, or `for k in d:` and `d[k]`",
            ),
            "," if brackets == 0 && is_target => ("there are no tuples", "write one assignment to a line"),
            ":" if index == 1 && assigns => ("types are inferred", "leave the annotation out: `let x = value`"),
            text => {
                brackets += i32::from(matches!(text, "(" | "[" | "{")) - i32::from(matches!(text, ")" | "]" | "}"));
                is_target &= !matches!(text, "=" | "in" | "lambda" | "assert");
                continue;
            }
        };
        // An earlier error that has advice of its own is a mistake of its own.
        let is_cause = error.span == token.span || error.span.start < token.span.start && is_unexplained;
        return is_cause.then(|| Error::new(token.span, cause).help(help));
    }
    None
}
