//! Finds the comments that the readers skip.

use ruff_python_ast::PySourceType;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use super::{Span, Syntax, javascript, limits, literal, rust};

impl Syntax {
    /// The character that starts a comment.
    pub fn comment_mark(self) -> char {
        match self {
            Self::Sexp => ';',
            Self::Await | Self::Python => '#',
            Self::JavaScript | Self::TypeScript | Self::Rust => '/',
        }
    }

    /// All that starts such a comment.
    pub(crate) fn comment_start(self) -> String {
        match self.comment_mark() {
            '/' => "//".into(),
            mark => mark.into(),
        }
    }
}

/// Every comment, from its mark to the end of its line.
pub fn comments(text: &str, syntax: Syntax) -> Vec<Span> {
    if syntax == Syntax::Python {
        return limits::with_room(|| python_comments(text));
    } else if syntax.is_for_node() {
        return javascript::comments(text);
    } else if syntax == Syntax::Rust {
        return rust::comments(text);
    }
    let (mut comments, mut at) = (Vec::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        match (c, syntax) {
            ('#', Syntax::Sexp) if text[at..].starts_with(';') => at += 1,
            ('"', _) | ('\'', Syntax::Await) => match literal::string(text, start, syntax) {
                Ok((_, end)) => at = end,
                Err(_) => break,
            },
            _ if c == syntax.comment_mark() => {
                at += literal::run(&text[at..], |c| !literal::ends_line(c));
                comments.push(Span::new(start, at));
            }
            _ => {}
        }
    }
    comments
}

fn python_comments(text: &str) -> Vec<Span> {
    let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
    let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| Span::new(token.start().into(), token.end().into())).collect()
}
