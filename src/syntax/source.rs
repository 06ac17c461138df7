//! A named text, and errors shown in it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::literal::{self, ends_line, is_hidden};
use super::{Error, Program, Span, Syntax};

/// A program's text, and what to call it in messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Usually its path.
    pub name: String,
    /// The text.
    pub text: String,
    /// How it is written.
    pub syntax: Syntax,
}

impl Source {
    /// Reads it, with the standard forms.
    pub fn read(&self) -> Result<Program, Error> {
        super::read(&self.text, self.syntax)
    }

    /// The line and the column, in characters, at which a place starts. Both count from 1.
    pub fn line_column(&self, span: Span) -> (usize, usize) {
        let before = &self.body()[..self.offset(span.start)];
        let line_ends = before.matches(ends_line).count() - before.matches("\r\n").count();
        (line_ends + 1, before.chars().rev().take_while(|&c| !ends_line(c)).count() + 1)
    }

    /// An error with the lines that it is about, safe to write to a terminal. It has no final newline.
    pub fn render(&self, error: &Error, colour: bool) -> String {
        let mut report = annotate_snippets::Group::with_title(Level::ERROR.primary_title(tidy(&error.message)));
        if error.span == Span::default() {
            report = report.element(annotate_snippets::Origin::path(tidy(&self.name)));
        } else {
            let notes = error.notes.iter();
            let notes =
                notes.map(|(span, remark)| AnnotationKind::Context.span(self.first_line(*span)).label(tidy(remark)));
            let place = AnnotationKind::Primary.span(self.first_line(error.span));
            report = report
                .element(Snippet::source(self.shown()).path(tidy(&self.name)).annotation(place).annotations(notes));
        }
        let report = report.elements(error.help.iter().map(|help| Level::HELP.message(tidy(help))));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }

    /// The text after any byte-order mark.
    fn body(&self) -> &str {
        &self.text[literal::start(&self.text)..]
    }

    /// The nearest offset in the body, so that even a place from another source is safe to use.
    fn offset(&self, offset: u32) -> usize {
        let (body, offset) = (self.body(), (offset as usize).saturating_sub(literal::start(&self.text)));
        (0..=offset.min(body.len())).rfind(|&at| body.is_char_boundary(at)).unwrap_or(0)
    }

    fn first_line(&self, span: Span) -> Range<usize> {
        let (start, end) = (self.offset(span.start), self.offset(span.end.max(span.start)));
        start..start + literal::run(&self.body()[start..end], |c| !ends_line(c))
    }

    /// The body with each hidden character replaced by one of its length, so that offsets still hold.
    fn shown(&self) -> String {
        let body = self.body();
        let show = |(at, c): (usize, char)| match c {
            '\r' if !body[at..].starts_with("\r\n") => '\n',
            '\r' | '\n' | '\t' => c,
            _ if is_hidden(c) => ['?', '¿', '\u{fffd}'][c.len_utf8() - 1],
            _ => c,
        };
        body.char_indices().map(show).collect()
    }
}

/// A message with hidden characters escaped, and its middle cut if a huge name makes it long.
fn tidy(message: &str) -> String {
    const KEPT: usize = 300;
    let length = message.chars().count();
    let mut tidy = String::new();
    for (index, c) in message.chars().enumerate() {
        match c {
            _ if (KEPT..length.saturating_sub(KEPT)).contains(&index) => tidy.extend((index == KEPT).then_some('…')),
            _ if is_hidden(c) => tidy.extend(c.escape_default()),
            _ => tidy.push(c),
        }
    }
    tidy
}
