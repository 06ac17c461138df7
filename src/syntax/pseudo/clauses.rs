//! The statements that are made of clauses: `try` and `select`.

use super::parser::Parser;
use super::token::Class;
use crate::syntax::scope::Name;
use crate::syntax::{Branch, Builtin, Catches, Error, Expr, Handler, Kind, Span};

/// The names that may follow `except`.
pub(super) const CAUGHT: [(&str, Catches); 4] = [
    ("Exception", Catches::Errors),
    ("BaseException", Catches::Everything),
    ("TimeoutError", Catches::Timeouts),
    ("CancelledError", Catches::Cancellations),
];

impl<'a> Parser<'a> {
    /// What follows `try`.
    pub fn attempt(&mut self, start: Span) -> Result<Kind, Error> {
        let jumps = self.scope.jumps;
        let (mut body, mut handlers) = (self.block(jumps)?, Vec::new());
        while self.at("catch") || self.at("except") {
            let (catches, name) = self.caught()?;
            let (var, body) = self.block_under(name, jumps)?;
            handlers.push(Handler { catches, var, body: *body });
        }
        if !handlers.is_empty() {
            body = Kind::Try(body, handlers).at(self.since(start)).into();
        } else if !self.at("finally") {
            return Err(
                Error::new(start, "this `try` has no `catch` or `finally`").help("add `catch e:` or `finally:`")
            );
        }
        Ok(if self.eat("finally") { Kind::Finally(body, self.block(jumps.in_cleanup())?) } else { body.kind })
    }

    /// The head of a handler: what it catches, and the name for that, which is `_` if there is none.
    fn caught(&mut self) -> Result<(Catches, Name<'a>), Error> {
        let word = self.advance();
        let unnamed = Name { text: "_", ..word };
        if self.at(":") {
            return Ok((if word.text == "except" { Catches::Everything } else { Catches::All }, unnamed));
        }
        let (start, parenthesised) = (self.peek().span, self.eat("("));
        let (first, after) = (self.peek().text, self.ahead(1 + usize::from(parenthesised)).text);
        let is_own_class = self.scope.find(first).is_some_and(|var| self.classes.vars.contains(&var));
        if self.ahead(1).text == "." {
            return Err(Error::new(self.peek().span, "a class to catch is named by one word")
                .help("write `except TimeoutError:` or `except CancelledError:`, with no prefix"));
        }
        if after == ":" && self.ahead(1).text != "," && !is_own_class && !first.starts_with(char::is_uppercase) {
            let name = self.name()?;
            return parenthesised.then(|| self.expect(")")).transpose().map(|_| (Catches::All, name));
        }
        let catches = if parenthesised {
            let classes = self.separated(")", Self::variable_or_class)?;
            Catches::Instances(self.builtin(Builtin::List, classes, start).into())
        } else if let Some((_, catches)) = CAUGHT.into_iter().find(|(class, _)| !is_own_class && self.eat(class)) {
            catches
        } else {
            Catches::Instances(self.variable_or_class()?.into())
        };
        Ok((catches, if self.eat("as") { self.name()? } else { unnamed }))
    }

    fn variable_or_class(&mut self) -> Result<Expr, Error> {
        if self.peek().class == Class::Word { self.variable() } else { Err(self.expected("the name of a class")) }
    }

    /// What follows `select`.
    pub fn select(&mut self) -> Result<Kind, Error> {
        let usage = |error: Error| error.help("indent a `case x = c.recv():` or a `case sleep(1):` for each wait");
        self.expect(":")?;
        self.end_line().map_err(usage)?;
        if !matches!(self.peek().class, Class::Indent(_)) {
            return Err(usage(self.expected("an indented `case`")));
        }
        self.advance();
        let mut branches = Vec::new();
        while self.peek().class != Class::Dedent {
            self.expect("case").map_err(usage)?;
            branches.push(self.nested(Self::branch)?);
        }
        self.advance();
        Ok(Kind::Select(branches))
    }

    fn branch(&mut self) -> Result<Branch, Error> {
        let name = if self.ahead(1).text == "=" { Some(self.name()?) } else { None };
        self.eat("=");
        if self.at("await") {
            return Err(Error::new(self.peek().span, "this would wait before the `select` begins")
                .help("leave `await` out: the `select` waits for all its cases at once"));
        }
        let (work, jumps) = (self.expression()?, self.scope.jumps);
        let (var, body) = match name {
            Some(name) => self.block_under(name, jumps).map(|(var, body)| (Some(var), body))?,
            None => (None, self.block(jumps)?),
        };
        Ok(Branch { var, work, body: *body })
    }
}
