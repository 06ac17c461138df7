//! The statements that are made of clauses: `try` and `select`.

use super::parser::Parser;
use super::token::Class;
use crate::syntax::scope::Name;
use crate::syntax::{Branch, Catches, Error, Handler, Kind, Span};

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
        if let Some((_, catches)) = CAUGHT.into_iter().find(|(class, _)| self.eat(class)) {
            return Ok((catches, if self.eat("as") { self.name()? } else { unnamed }));
        }
        if self.at(":") {
            return Ok((if word.text == "except" { Catches::Everything } else { Catches::All }, unnamed));
        }
        let parenthesised = self.eat("(");
        let name = self.name()?;
        if name.text.starts_with(char::is_uppercase) || [".", "as", ","].contains(&self.peek().text) {
            return Err(Error::new(name.span, "this is nothing to catch by").help(
                "write `except TimeoutError:`, `except CancelledError:` or `except Exception as e:`, one to a clause",
            ));
        }
        if parenthesised {
            self.expect(")")?;
        }
        Ok((Catches::All, name))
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
