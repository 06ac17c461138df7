//! The parser's state, and its steps from token to token.

use std::mem::replace;

use foldhash::HashSet;

use super::class::Classes;
use super::locals::Locals;
use super::token::{Class, Token};
use super::{KEYWORDS, habits};
use crate::syntax::limits::{check_depth, with_room};
use crate::syntax::scope::{Jumps, Name, Scope};
use crate::syntax::{Builtin, Error, Expr, Form, Grammar, Kind, Span, Spelling, Var};

pub(super) struct Parser<'a> {
    pub grammar: &'a Grammar,
    pub scope: Scope<'a>,
    pub locals: Locals<'a>,
    pub classes: Classes<'a>,
    /// How many top-level variables there are. They are numbered first.
    pub globals: u32,
    /// The variables that are bound as Python binds them: by an assignment, by a `def`, or in one.
    pub without_let: HashSet<Var>,
    /// The variables that a function other than their own has mentioned so far.
    pub captured: HashSet<Var>,
    /// The variables that have been read or assigned so far.
    pub used: HashSet<Var>,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    /// The most links on any path down the chain being read. Loops build chains, so `depth` misses them.
    links: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: Vec<Token<'a>>, grammar: &'a Grammar, scope: Scope<'a>) -> Self {
        let (locals, without_let, captured, used) = Default::default();
        let classes = Classes { vars: scope.classes.iter().copied().collect(), ..Classes::among(&tokens) };
        Self {
            grammar,
            scope,
            locals,
            classes,
            globals: 0,
            without_let,
            captured,
            used,
            tokens,
            next: 0,
            depth: 0,
            links: 0,
        }
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn at_line_end(&self) -> bool {
        self.peek().class == Class::Newline
    }

    /// The distance to the statement after the one at a distance, found without parsing it.
    pub fn after_statement(&self, mut distance: usize) -> usize {
        while !matches!(self.ahead(distance).class, Class::Newline | Class::End) {
            distance += 1;
        }
        match self.ahead(distance + 1).class {
            Class::Indent(after) => after - self.next,
            _ => distance + 1,
        }
    }

    pub fn advance(&mut self) -> Name<'a> {
        let Token { text, span, .. } = self.peek();
        self.next += 1;
        Name { text, span }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn end_line(&mut self) -> Result<(), Error> {
        if !self.at_line_end() {
            return Err(self.expected("the end of the line"));
        }
        self.next += 1;
        Ok(())
    }

    /// From a place to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.min(self.tokens.len()) - 1].span)
    }

    pub fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let found = match token.class {
            Class::Word | Class::Number | Class::Symbol => &format!("`{}`", token.text),
            Class::String => "a string",
            Class::Newline => "the end of the line",
            Class::Indent(_) => "an indented line",
            Class::Dedent => "the end of the block",
            Class::End => "the end of the file",
        };
        let error = Error::new(token.span, format!("expected {what}, found {found}"));
        let follows_string =
            self.next > 0 && self.tokens.get(self.next - 1).is_some_and(|last| last.class == Class::String);
        if token.class == Class::String && follows_string {
            return error.help("join strings with `+`");
        }
        habits::explain(error, token.text)
    }

    /// Any word, as a field or a method may be.
    pub fn word(&mut self) -> Result<Name<'a>, Error> {
        if self.peek().class == Class::Word { Ok(self.advance()) } else { Err(self.expected("a name")) }
    }

    /// A word that can name a variable.
    pub fn name(&mut self) -> Result<Name<'a>, Error> {
        variable_name(self.word()?)
    }

    /// Items between commas, up to and including `close`.
    pub fn separated<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.at(close) && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Whether the next token is this word, and the program has not bound it.
    pub fn at_special(&self, word: &str) -> bool {
        self.at(word) && self.scope.find(word).is_none()
    }

    /// The form that the next word spells in this way.
    pub fn at_form(&self, spelling: fn(&'static str) -> Spelling) -> Option<&'static Form> {
        let is_spelt =
            |form: &Form| self.at_special(form.spelling.word()) && form.spelling == spelling(form.spelling.word());
        self.grammar.has_word(self.peek().text).then(|| self.grammar.find(is_spelt))?
    }

    /// A call of a built-in function, written from `start` to here.
    pub fn builtin(&self, builtin: Builtin, arguments: Vec<Expr>, start: Span) -> Expr {
        let span = self.since(start);
        Kind::applying(builtin, arguments, span).at(span)
    }

    /// Reads one level down.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        check_depth(self.depth, self.peek().span)?;
        self.depth += 1;
        let result = with_room(|| read(self));
        self.depth -= 1;
        result
    }

    /// Reads something that grows by [`Self::link`].
    pub fn chain(&mut self, read: impl FnOnce(&mut Self) -> Result<Expr, Error>) -> Result<Expr, Error> {
        let beside = replace(&mut self.links, 0);
        let result = read(self);
        self.links = self.links.max(beside);
        result
    }

    pub fn link(&mut self, span: Span) -> Result<(), Error> {
        self.links += 1;
        check_depth(self.links, span)
    }

    /// Reads in a scope of its own, from which these jumps are possible.
    pub fn scoped<T>(&mut self, jumps: Jumps, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let (block, outer) = (self.scope.enter(), replace(&mut self.scope.jumps, jumps));
        let result = read(self);
        self.scope.leave(block);
        self.scope.jumps = outer;
        result
    }
}

pub(super) fn variable_name(name: Name) -> Result<Name, Error> {
    if KEYWORDS.contains(&name.text) {
        return Err(Error::new(name.span, format!("`{}` is a keyword, and cannot name a variable", name.text)));
    }
    Ok(name)
}
