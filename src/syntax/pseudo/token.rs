//! From text to tokens, with indentation made explicit.

use crate::syntax::limits::check_depth;
use crate::syntax::literal::{self, Brackets, ends_line, run};
use crate::syntax::{Error, Span, Syntax};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Word,
    Number,
    String,
    Symbol,
    Newline,
    /// The start of a block, with the index of the token after its `Dedent`.
    Indent(usize),
    Dedent,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub class: Class,
    /// As written, and empty for layout.
    pub text: &'a str,
    pub span: Span,
}

/// Longest first. Some are here only so that the parser can say what to write instead.
const SYMBOLS: &[&str] = &[
    "===", "!==", "//=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "//", "/*", "&&", "||", "->", "=>",
    "++", "**", "<<", ">>", "::", ":=", "(", ")", "[", "]", "{", "}", ",", ":", ".", "=", "<", ">", "+", "-", "*", "/",
    "%", ";", "!", "?", "&", "|", "@", "^", "~", "\\",
];

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Error> {
    let mut lexer =
        Lexer { text, at: literal::start(text), tokens: Vec::with_capacity(text.len() / 3), blocks: Vec::new() };
    while lexer.at < text.len() {
        lexer.line()?;
    }
    while lexer.blocks.len() > 1 {
        lexer.dedent();
    }
    lexer.layout(Class::End);
    Ok(lexer.tokens)
}

/// The length of the number that a text starts with, and of any letters that are stuck to it.
fn number_length(text: &str) -> usize {
    let length = run(text, |c| is_word_char(c) || c == '.');
    let has_signed_exponent = text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']);
    if has_signed_exponent { length + 1 + run(&text[length + 1..], is_word_char) } else { length }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    /// Each open block's margin and the index of its `Indent`. The first is the file itself.
    blocks: Vec<(String, usize)>,
}

impl Lexer<'_> {
    /// Skips spaces and a comment, and gives the character after them.
    fn skip_space(&mut self) -> Option<char> {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| byte == b' ').count();
        if let Some(&byte @ b'$'..=b'~') = self.text.as_bytes().get(self.at) {
            return Some(byte.into());
        }
        self.at += run(&self.text[self.at..], |c| c.is_whitespace() && !ends_line(c));
        if self.text[self.at..].starts_with('#') {
            self.at += run(&self.text[self.at..], |c| !ends_line(c));
        }
        self.text[self.at..].chars().next()
    }

    /// One line, and those that its brackets join to it.
    fn line(&mut self) -> Result<(), Error> {
        let start = self.at;
        if self.skip_space().is_some_and(|c| !ends_line(c)) {
            self.margin(start)?;
            let mut brackets = Brackets::default();
            while let Some(c) = self.skip_space().filter(|&c| !ends_line(c) || !brackets.is_empty()) {
                if ends_line(c) { self.at += 1 } else { self.token(c, &mut brackets)? }
            }
            brackets.finish()?;
            self.layout(Class::Newline);
        }
        self.at += 1;
        Ok(())
    }

    fn margin(&mut self, start: usize) -> Result<(), Error> {
        // Text pasted from a web page mixes in other kinds of space.
        let margin: String = self.text[start..self.at].chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        let span = Span::new(start, self.at + usize::from(start == self.at));
        let Some((current, _)) = self.blocks.last() else {
            self.blocks.push((margin, 0));
            return Ok(());
        };
        if margin.len() > current.len() && margin.starts_with(current) {
            self.blocks.push((margin, self.tokens.len()));
            self.tokens.push(Token { class: Class::Indent(0), text: "", span });
            return check_depth(self.blocks.len() - 1, span);
        }
        let Some(level) = self.blocks.iter().rposition(|(open, _)| *open == margin) else {
            let help = if current.starts_with(&margin) {
                "line it up with the block that it belongs to"
            } else {
                "tabs and spaces are mixed; indent with one or the other"
            };
            return Err(Error::new(span, "this indentation matches no open block").help(help));
        };
        while self.blocks.len() > level + 1 {
            self.dedent();
        }
        Ok(())
    }

    fn dedent(&mut self) {
        self.layout(Class::Dedent);
        if let Some((_, indent)) = self.blocks.pop() {
            self.tokens[indent].class = Class::Indent(self.tokens.len());
        }
    }

    /// Adds a token that takes no room, right after the last one.
    fn layout(&mut self, class: Class) {
        let end = self.tokens.last().map_or(0, |token| token.span.end);
        self.tokens.push(Token { class, text: "", span: Span { start: end, end } });
    }

    fn token(&mut self, first: char, brackets: &mut Brackets) -> Result<(), Error> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let (class, length) = match first {
            '"' | '\'' if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                return Err(Error::new(Span::new(start, start + 3), "there are no triple-quoted strings")
                    .help(r"start a comment with `#`, and write a line break in a string as \n"));
            }
            '"' | '\'' => (Class::String, literal::string(self.text, start, Syntax::Await)?.1 - start),
            '0'..='9' => (Class::Number, number_length(rest)),
            _ if is_word_char(first) => (Class::Word, run(rest, is_word_char)),
            _ => {
                let symbol = SYMBOLS
                    .iter()
                    .find(|symbol| symbol.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(**symbol));
                (Class::Symbol, symbol.ok_or_else(|| literal::stray(first, start))?.len())
            }
        };
        self.at += length;
        let span = Span::new(start, self.at);
        self.tokens.push(Token { class, text: &rest[..length], span });
        match first {
            '(' | '[' | '{' => brackets.open(first, span),
            ')' | ']' | '}' => brackets.close(first, span).map(drop),
            _ => Ok(()),
        }
    }
}
