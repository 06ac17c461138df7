//! From text to nested lists.

use crate::syntax::literal::{self, Brackets, ends_line, is_hidden, run};
use crate::syntax::scope::Name;
use crate::syntax::{Error, Kind, Span, Syntax};

pub(super) struct Datum<'a> {
    pub shape: Shape<'a>,
    pub span: Span,
}

pub(super) enum Shape<'a> {
    Literal(Kind),
    Symbol(&'a str),
    List(Vec<Datum<'a>>),
}

impl<'a> Datum<'a> {
    pub fn symbol(&self) -> Option<Name<'a>> {
        match self.shape {
            Shape::Symbol(text) => Some(Name { text, span: self.span }),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&[Self]> {
        match &self.shape {
            Shape::List(items) => Some(items),
            _ => None,
        }
    }

    /// The symbol that a list starts with, and the rest of it.
    pub fn headed(&self) -> Option<(Name<'a>, &[Self])> {
        let (head, rest) = self.list()?.split_first()?;
        Some((head.symbol()?, rest))
    }
}

pub(super) fn is_symbol_char(c: char) -> bool {
    !c.is_whitespace() && !is_hidden(c) && !"()[]{}\";'`,“”„‘’«»−–—".contains(c)
}

/// Whether an atom is meant as a number.
pub(super) fn is_numeric(atom: &str) -> bool {
    let digits = atom.strip_prefix(['+', '-']).unwrap_or(atom);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.replace("e-", "e").chars().all(|c| c.is_ascii_digit() || "._/e".contains(c))
}

/// A list that is being read.
#[derive(Default)]
struct Open<'a> {
    items: Vec<Datum<'a>>,
    /// Each `#;` that still waits for a datum to hide.
    comments: Vec<Span>,
}

impl<'a> Open<'a> {
    fn finish(self) -> Result<Vec<Datum<'a>>, Error> {
        self.comments.last().map_or(Ok(self.items), |&span| Err(Error::new(span, "`#;` has nothing to comment out")))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Datum<'_>>, Error> {
    let (mut brackets, mut outer, mut open) = (Brackets::default(), Vec::new(), Open::default());
    let mut at = literal::start(text);
    while let Some(c) = text[at..].chars().next() {
        let (start, rest) = (at, &text[at..]);
        at += c.len_utf8();
        let mut span = Span::new(start, at);
        let shape = match c {
            _ if c.is_whitespace() => continue,
            ';' => {
                at = start + run(rest, |c| !ends_line(c));
                continue;
            }
            '#' if rest.starts_with("#;") => {
                at += 1;
                open.comments.push(Span::new(start, at));
                continue;
            }
            '(' | '[' => {
                brackets.open(c, span)?;
                outer.push(std::mem::take(&mut open));
                continue;
            }
            ')' | ']' => {
                span = brackets.close(c, span)?;
                Shape::List(std::mem::replace(&mut open, outer.pop().unwrap_or_default()).finish()?)
            }
            '"' => {
                let value;
                (value, at) = literal::string(text, start, Syntax::Sexp)?;
                span = Span::new(start, at);
                Shape::Literal(Kind::Str(value))
            }
            '\'' if rest.starts_with("'(") => {
                return Err(Error::new(span, "there is no quotation").help("write a list as `(list 1 2)`"));
            }
            _ if is_symbol_char(c) => {
                at = start + run(rest, is_symbol_char);
                span = Span::new(start, at);
                atom(&text[start..at], span)?
            }
            _ => return Err(literal::stray(c, start)),
        };
        if open.comments.pop().is_none() {
            open.items.push(Datum { shape, span });
        }
    }
    brackets.finish()?;
    open.finish()
}

fn atom(text: &str, span: Span) -> Result<Shape<'_>, Error> {
    Ok(match text {
        "#t" | "#true" => Shape::Literal(Kind::Bool(true)),
        "#f" | "#false" => Shape::Literal(Kind::Bool(false)),
        _ if text.starts_with('#') => {
            return Err(Error::new(span, format!("`{text}` means nothing in an s-expression"))
                .help("the booleans are `#t` and `#f`, and a comment starts with `;`"));
        }
        _ if is_numeric(text) => Shape::Literal(literal::number(text, span)?),
        _ => Shape::Symbol(text),
    })
}
