//! Operators and literals.

use super::parser::Parser;
use super::token::Class;
use super::{KEYWORDS, Level, OPERATORS, truth};
use crate::syntax::scope::distinct;
use crate::syntax::{Builtin, Error, Expr, Kind, Spelling, Syntax, literal};

const NO_DICTS: &str =
    "a map is `Map()` and a set is `Set()`, both empty at first; a struct is `{x: 1, y: 2}`, and its field is `s.x`";

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Expr, Error> {
        let start = self.peek().span;
        let value = self.operators(Level::Or)?;
        if !self.eat("if") {
            return Ok(value);
        }
        let test = truth::test(self.operators(Level::Or)?);
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(Kind::If(test.into(), value.into(), otherwise.into()).at(self.since(start)))
    }

    /// An expression of which only the truth matters.
    pub fn test(&mut self) -> Result<Expr, Error> {
        self.expression().map(truth::test)
    }

    /// An expression whose operators hold at least as tightly as `level`.
    fn operators(&mut self, level: Level) -> Result<Expr, Error> {
        self.chain(|parser| {
            let start = parser.peek().span;
            let mut left = if level <= Level::Not && parser.eat("not") {
                let operand = parser.nested(|parser| parser.operators(Level::Not))?;
                parser.builtin(Builtin::Not, vec![truth::test(operand)], start)
            } else {
                parser.prefixed()?
            };
            let mut compared = false;
            while let Some(&(symbol, own, builtin)) =
                OPERATORS.iter().find(|(symbol, own, _)| parser.at(symbol) && *own >= level)
            {
                let place = parser.advance().span;
                if own == Level::Comparison && std::mem::replace(&mut compared, true) {
                    return Err(Error::new(place, "comparisons cannot be chained").help("write `a < b and b < c`"));
                }
                if symbol == "not" {
                    parser.expect("in")?;
                }
                let is_negated = matches!(symbol, "!=" | "not") || symbol == "is" && parser.eat("not");
                let right = parser.operators(own.tighter())?;
                if symbol == "is" && !truth::is_singleton(&right) {
                    return Err(
                        Error::new(place, "`is` compares only with `none`, `true` and `false`").help("write `==`")
                    );
                }
                parser.link(place)?;
                left = parser.builtin(builtin, vec![left, right], start);
                if is_negated {
                    left = parser.builtin(Builtin::Not, vec![left], start);
                }
            }
            for (word, own, kind) in [("and", Level::And, Kind::And as fn(_, _) -> _), ("or", Level::Or, Kind::Or)] {
                if own >= level && parser.at(word) {
                    let mut operands = vec![left];
                    while parser.eat(word) {
                        operands.push(parser.operators(own.tighter())?);
                    }
                    let truth = truth::needed_by(&operands);
                    left = kind(operands, truth).at(parser.since(start));
                }
            }
            Ok(left)
        })
    }

    /// An operand, with any `-`, `await`, `spawn` or the like before it.
    fn prefixed(&mut self) -> Result<Expr, Error> {
        let start = self.peek().span;
        if self.eat("-") {
            if self.peek().class == Class::Number {
                let digits = format!("-{}", self.advance().text);
                return Ok(literal::number(&digits, self.since(start))?.at(self.since(start)));
            }
            let operand = self.nested(Self::prefixed)?;
            return Ok(self.builtin(Builtin::Subtract, vec![operand], start));
        }
        let Some(form) = self.at_form(Spelling::Prefix).filter(|_| !self.at_prefix_call()) else {
            return self.postfixed(None);
        };
        self.advance();
        if form.name == "join" && !self.at("-") && self.at_form(Spelling::Prefix).is_none() {
            return self.postfixed(Some(start));
        }
        let operand = self.nested(Self::prefixed)?;
        self.form(form, vec![operand], start)
    }

    /// Whether a word such as `spawn` touches a `(`, so that `spawn(f()).cancel()` cancels the task.
    fn at_prefix_call(&self) -> bool {
        !self.at("await") && self.ahead(1).text == "(" && self.ahead(1).span.start == self.peek().span.end
    }

    /// A literal, a name, or something in brackets.
    pub fn primary(&mut self) -> Result<Expr, Error> {
        let token = self.peek();
        let constant = match (token.class, token.text) {
            (Class::Number, digits) => literal::number(digits, token.span)?,
            (Class::String, quoted) => Kind::Str(literal::string(quoted, 0, Syntax::Await)?.0),
            (_, "true" | "True") => Kind::Bool(true),
            (_, "false" | "False") => Kind::Bool(false),
            (_, "none" | "None" | "void") => Kind::Void,
            (_, "(" | "[" | "{") => return self.nested(Self::bracketed),
            (_, "lambda" | "async") => return self.nested(Self::lambda),
            (Class::Word, "r" | "b" | "u" | "rb" | "br") if self.ahead(1).class == Class::String => {
                return Err(Error::new(token.span, "a string has no prefix").help(r"leave it out, and write a \ as \\"));
            }
            (Class::Word, "f" | "F" | "rf" | "fr") if self.ahead(1).class == Class::String => {
                return Err(Error::new(token.span.to(self.ahead(1).span), "there are no f-strings")
                    .help("join text with `+` and `str`: `\"n = \" + str(n)`"));
            }
            (Class::Word, word) if !KEYWORDS.contains(&word) => return self.variable(),
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        Ok(constant.at(token.span))
    }

    fn bracketed(&mut self) -> Result<Expr, Error> {
        let open = self.advance();
        match open.text {
            "(" => {
                let inner = self.expression()?;
                self.expect(")").map(|()| inner)
            }
            "[" => {
                let items = self.separated("]", Self::expression)?;
                Ok(self.builtin(Builtin::List, items, open.span))
            }
            _ => {
                let fields = self.separated("}", |parser| {
                    let name = parser.word().map_err(|error| error.help(NO_DICTS))?;
                    parser.expect(":").map_err(|error| error.help(NO_DICTS))?;
                    Ok((name, parser.expression()?))
                })?;
                distinct(&fields.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
                let fields = fields.into_iter().map(|(name, value)| (name.text.to_owned(), value));
                Ok(Kind::Struct(fields.collect()).at(self.since(open.span)))
            }
        }
    }
}
