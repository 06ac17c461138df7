//! The arguments of calls, and the parameters of functions.

use std::ops::RangeInclusive;

use super::habits;
use super::parser::Parser;
use super::token::Class;
use crate::syntax::scope::{Signature, check_arguments, check_count};
use crate::syntax::{Error, Expr, Kind, Passing, Span, Takes};

impl<'a> Parser<'a> {
    /// The arguments of a function, in parentheses.
    pub fn passed(&mut self) -> Result<Vec<Expr>, Error> {
        self.expect("(")?;
        let arguments = self.nested(|parser| parser.separated(")", Self::argument))?;
        check_arguments(&arguments).map(|()| arguments)
    }

    /// The operands of `what`, which is built in, in parentheses.
    pub fn arguments(&mut self, what: &str, takes: RangeInclusive<usize>, start: Span) -> Result<Vec<Expr>, Error> {
        let operands = self.passed()?;
        check_operands(what, &takes, &operands, self.since(start)).map(|()| operands)
    }

    fn argument(&mut self) -> Result<Expr, Error> {
        let start = self.peek().span;
        let passing = if self.eat("*") {
            Passing::Spread
        } else if self.eat("**") {
            Passing::SpreadNamed
        } else if self.peek().class == Class::Word && self.ahead(1).text == "=" {
            let name = self.name()?;
            self.advance();
            Passing::Named(name.text.to_owned())
        } else {
            return self.expression();
        };
        Ok(Kind::Argument(passing, self.expression()?.into()).at(self.since(start)))
    }

    /// Parameters, up to and including `close`.
    pub fn signature(&mut self, close: &str) -> Result<Signature<'a>, Error> {
        let mut signature = Signature::default();
        let parameters = self.separated(close, |parser| {
            let stars = [("*", Takes::Rest), ("**", Takes::NamedRest)].into_iter().find(|(stars, _)| parser.eat(stars));
            let name = parser.name().map_err(|error| stars.map_or(error.clone(), |_| error.help("write `*rest`")))?;
            Ok(match stars {
                Some((_, takes)) => (name, takes, None),
                None if parser.eat("=") => (name, Takes::OneOrDefault, Some(parser.nested(Self::expression)?)),
                None => (name, Takes::One, None),
            })
        })?;
        parameters.into_iter().try_for_each(|(name, takes, default)| signature.add(name, takes, default))?;
        Ok(signature)
    }
}

/// Checks that `what`, which is built in, can take these operands.
pub(super) fn check_operands(
    what: &str,
    takes: &RangeInclusive<usize>,
    operands: &[Expr],
    span: Span,
) -> Result<(), Error> {
    for (index, operand) in operands.iter().enumerate() {
        let (problem, help) = match &operand.kind {
            Kind::Argument(Passing::Named(name), _) if name == "end" => {
                ("takes no names", "leave it out: `print` adds no newline")
            }
            Kind::Argument(Passing::Named(_), _) => ("takes no names", "pass the value alone, or compare with `==`"),
            Kind::Argument(..) => ("takes its operands one by one", "write each of them; `all` also takes one list"),
            Kind::Float(_) if index == 0 && takes_ticks(what) => ("takes an integer", "time is counted in whole ticks"),
            _ => continue,
        };
        return Err(Error::new(operand.span, format!("`{what}` {problem}")).help(help));
    }
    check_count(what, takes, operands.len(), span).map_err(|error| match what {
        "print" if operands.is_empty() => error.help("write `print(\"\\n\")`: `print` adds no newline"),
        "print" => error.help("join the parts with `+` and `str`: `print(\"n = \" + str(n))`"),
        "get" if operands.is_empty() => habits::explain(error, ".get_nowait"),
        "pop" => habits::explain(error, ".remove"),
        "range" => error.help("a `range` counts up by 1; for another step, write a `while` loop"),
        _ => error,
    })
}

/// Whether the first operand of what is built in under this name is a time.
pub(super) fn takes_ticks(what: &str) -> bool {
    matches!(what, "sleep" | "io" | "timeout" | "block" | "start_later")
}
