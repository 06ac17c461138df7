//! From the tree to pseudocode: expressions.

use super::arguments::takes_ticks;
use super::class::check_ordinary;
use super::print::{Printer, legal};
use super::truth::{is_boolean, is_converted, is_singleton};
use super::{FUNCTIONS, KEYWORDS, Level, OPERATORS};
use crate::syntax::{Builtin, Error, Expr, Form, Kind, Lambda, Passing, Span, Spelling, Truth, deeper, literal};

/// An expression's text, and how tightly it holds together.
type Phrase = Result<(String, Level), Error>;

impl Printer {
    pub fn expression(&mut self, expr: &Expr) -> Result<String, Error> {
        self.operand(expr, Level::Conditional)
    }

    /// An expression, in parentheses if it holds less tightly than `level`.
    pub fn operand(&mut self, expr: &Expr, level: Level) -> Result<String, Error> {
        deeper(|| self.phrase(expr)).map(|phrase| enclosed(phrase, level))
    }

    /// An expression that Python takes for true just when the calculus takes this one for true.
    pub fn test(&mut self, expr: &Expr, level: Level) -> Result<String, Error> {
        let phrase = deeper(|| match (&expr.kind, expr.builtin_call()) {
            (Kind::And(operands, Truth::Calculus), _) => self.joined("and", Level::And, "true", operands, Self::test),
            (Kind::Or(operands, Truth::Calculus), _) => self.joined("or", Level::Or, "false", operands, Self::test),
            (_, Some((Builtin::Truthy, [value]))) if is_converted(value) => self.phrase(value),
            _ => self.boolean(expr),
        });
        phrase.map(|phrase| enclosed(phrase, level))
    }

    /// Whether a value is true in the calculus.
    fn boolean(&mut self, expr: &Expr) -> Phrase {
        if is_boolean(expr) {
            return deeper(|| self.phrase(expr));
        }
        Ok((format!("{} is not false", self.operand(expr, Level::Sum)?), Level::Comparison))
    }

    /// The calculus's `and`, all of whose operands but the last give nothing but `#f`.
    fn conjunction(&mut self, operands: &[Expr]) -> Phrase {
        self.joined("and", Level::And, "true", operands, |printer, operand, level| {
            let is_last = operands.last().is_some_and(|last| std::ptr::eq(last, operand));
            if is_last { printer.operand(operand, level) } else { Ok(enclosed(printer.boolean(operand)?, level)) }
        })
    }

    /// The calculus's `or`. An operand that may be 0 or the like is passed to a function, to be evaluated once.
    fn disjunction(&mut self, operands: &[Expr]) -> Phrase {
        let [first, rest @ ..] = operands else { return self.infix("or", Level::Or, "false", operands) };
        if operands.iter().rev().skip(1).all(is_boolean) {
            return self.infix("or", Level::Or, "false", operands);
        }
        let mut parts = rest.iter().flat_map(|operand| operand.walk(|_| true));
        if let Some(form) = parts.find(|part| matches!(part.kind, Kind::Form(..))) {
            return Err(unwritable(form.span, "this after an operand of `or` that may not be a boolean")
                .help("bind that operand with `let`, and test it with `if`"));
        }
        let (first, name) = (self.expression(first)?, self.names.fresh("first"));
        let (rest, _) = deeper(|| self.disjunction(rest))?;
        Ok((format!("(lambda {name}: {name} if {name} is not false else {rest})({first})"), Level::Postfix))
    }

    pub fn list<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<String, Error> {
        Ok(exprs.into_iter().map(|expr| self.expression(expr)).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    fn phrase(&mut self, expr: &Expr) -> Phrase {
        let span = expr.span;
        let text = match &expr.kind {
            Kind::Void => "none".to_owned(),
            Kind::Bool(value) => value.to_string(),
            Kind::Int(value) => return Ok((value.to_string(), Level::Prefix)),
            Kind::Float(value) => return Ok((format!("{value:?}"), Level::Prefix)),
            Kind::Str(value) => literal::quote(value),
            Kind::Var(var) => self.names.of(*var),
            Kind::Builtin(builtin) => match function_name(*builtin) {
                Some(name) => name.to_owned(),
                None => return Err(unwritable(span, &format!("`{}` used in this way", builtin.name()))),
            },
            Kind::Lambda(lambda) => return self.lambda(expr, lambda),
            Kind::Call(callee, arguments) => return self.call(expr, callee, arguments),
            Kind::If(test, yes, no) => {
                let (yes, test) = (self.operand(yes, Level::Or)?, self.test(test, Level::Or)?);
                return Ok((format!("{yes} if {test} else {}", self.expression(no)?), Level::Conditional));
            }
            Kind::And(operands, Truth::Calculus) => return self.conjunction(operands),
            Kind::Or(operands, Truth::Calculus) => return self.disjunction(operands),
            Kind::And(operands, Truth::Python) => return self.infix("and", Level::And, "true", operands),
            Kind::Or(operands, Truth::Python) => return self.infix("or", Level::Or, "false", operands),
            Kind::Struct(fields) => {
                let fields = fields
                    .iter()
                    .map(|(name, value)| Ok(format!("{}: {}", field(name, span)?, self.expression(value)?)));
                format!("{{{}}}", fields.collect::<Result<Vec<_>, Error>>()?.join(", "))
            }
            Kind::Field(name, value) => format!("{}.{}", self.operand(value, Level::Postfix)?, field(name, span)?),
            Kind::Form(form, operands) => return self.form(expr, form, operands),
            Kind::Argument(passing, value) => {
                let prefix = match passing {
                    Passing::Named(name) => format!("{}=", member(name, span)?),
                    Passing::Spread => "*".into(),
                    Passing::SpreadNamed => "**".into(),
                };
                prefix + &self.expression(value)?
            }
            Kind::Class(..) => return Err(unwritable(span, "a class that is not the value of a new variable")),
            Kind::Reset(_) => return Err(unwritable(span, "`reset`")),
            Kind::Shift(..) => return Err(unwritable(span, "`shift`")),
            Kind::TraceStdout(..) => return Err(unwritable(span, "`trace-stdout`")),
            Kind::Block(..)
            | Kind::Set(..)
            | Kind::While(..)
            | Kind::For(..)
            | Kind::ForRange(..)
            | Kind::AsyncFor(..)
            | Kind::Yield(_)
            | Kind::SetField(..)
            | Kind::Select(_)
            | Kind::Break
            | Kind::Continue
            | Kind::Return(_)
            | Kind::Try(..)
            | Kind::Finally(..) => return Err(misplaced(span)),
        };
        Ok((text, Level::Postfix))
    }

    fn lambda(&mut self, expr: &Expr, lambda: &Lambda) -> Phrase {
        if self.is_tall(expr) {
            // Making a function has no effect, so it can be defined ahead of the line that is being written.
            let name = self.names.fresh("function");
            return self.function(&name, lambda).map(|()| (name, Level::Postfix));
        }
        let block = self.names.enter();
        let header = format!("{}lambda {}", if lambda.is_async { "async " } else { "" }, self.parameters(lambda)?);
        let text = format!("{}: {}", header.trim_end(), self.expression(&lambda.body)?);
        self.names.leave(block);
        Ok((text, Level::Conditional))
    }

    /// Operands with an operator between them, or `unit` if there are none.
    fn infix(&mut self, symbol: &str, level: Level, unit: &str, operands: &[Expr]) -> Phrase {
        match operands {
            [only] => deeper(|| self.phrase(only)),
            _ => self.joined(symbol, level, unit, operands, Self::operand),
        }
    }

    /// The same, given how to write an operand.
    fn joined(
        &mut self,
        symbol: &str,
        level: Level,
        unit: &str,
        operands: &[Expr],
        write: impl Fn(&mut Self, &Expr, Level) -> Result<String, Error>,
    ) -> Phrase {
        let [first, rest @ ..] = operands else { return Ok((unit.to_owned(), Level::Prefix)) };
        let mut text = write(self, first, if level >= Level::Sum { level } else { level.tighter() })?;
        for operand in rest {
            text.extend([" ", symbol, " ", &write(self, operand, level.tighter())?]);
        }
        Ok((text, level))
    }

    fn call(&mut self, expr: &Expr, callee: &Expr, arguments: &[Expr]) -> Phrase {
        if let Some((form, operands)) = expr.unawaited() {
            let text = match form.name {
                "os/io" => self.applied(Spelling::Call("sleep"), &[&operands[0]]),
                _ => self.applied(form.spelling, &Vec::from_iter(operands)),
            };
            return text.map(|text| (text, Level::Postfix));
        }
        if let Kind::Builtin(builtin) = callee.kind {
            return self.builtin(builtin, callee, arguments);
        }
        let function = self.operand(callee, Level::Postfix)?;
        // `s.f(x)` would be a method.
        let function = if matches!(callee.kind, Kind::Field(..)) { format!("({function})") } else { function };
        Ok((format!("{function}({})", self.list(arguments)?), Level::Postfix))
    }

    fn builtin(&mut self, builtin: Builtin, callee: &Expr, arguments: &[Expr]) -> Phrase {
        let operator = operator(builtin, arguments);
        let text = match (builtin, arguments, operator) {
            _ if !builtin.arity().contains(&arguments.len()) => {
                return Err(unwritable(
                    callee.span,
                    &format!("`{}` with the wrong number of operands", builtin.name()),
                ));
            }
            (Builtin::Subtract, [only], _) => {
                let level =
                    if matches!(only.kind, Kind::Int(_) | Kind::Float(_)) { Level::Postfix } else { Level::Prefix };
                return Ok((format!("-{}", self.operand(only, level)?), Level::Prefix));
            }
            (Builtin::Not, [only], _) => return self.negation(only),
            (_, _, Some(&(symbol, level, _))) if level > Level::Comparison || arguments.len() == 2 => {
                let unit = match builtin {
                    Builtin::StringAppend => "\"\"",
                    Builtin::Multiply => "1",
                    _ => "0",
                };
                return self.infix(symbol, level, unit, arguments);
            }
            (Builtin::List, ..) => format!("[{}]", self.list(arguments)?),
            (Builtin::ListRef, [list, index], _) => {
                format!("{}[{}]", self.operand(list, Level::Postfix)?, self.expression(index)?)
            }
            _ => match builtin.method() {
                Some(word) => self.applied(Spelling::Method(word), &Vec::from_iter(arguments))?,
                None => format!("{}({})", self.expression(callee)?, self.list(arguments)?),
            },
        };
        Ok((text, Level::Postfix))
    }

    fn negation(&mut self, operand: &Expr) -> Phrase {
        let call = operand.builtin_call().filter(|(_, pair)| pair.len() == 2);
        match call.and_then(|(builtin, pair)| Some((operator(builtin, pair)?.0, pair))) {
            Some(("==", pair)) => self.infix("!=", Level::Comparison, "", pair),
            Some(("in", pair)) => self.infix("not in", Level::Comparison, "", pair),
            Some(("is", pair)) => self.infix("is not", Level::Comparison, "", pair),
            _ if is_boolean(operand) => Ok((format!("not {}", self.test(operand, Level::Not)?), Level::Not)),
            _ => Ok((format!("{} is false", self.operand(operand, Level::Sum)?), Level::Comparison)),
        }
    }

    fn form(&mut self, expr: &Expr, form: &Form, operands: &[Expr]) -> Phrase {
        let (word, text) = match (form.spelling, operands) {
            (_, [io]) if form.name == "await" && is_io(io) => match sleep_time(io) {
                Some(time) => ("await", self.applied(Spelling::Call("sleep"), &[time])?),
                None => ("await", self.expression(io)?),
            },
            // Without the parentheses, the `await` would be taken for a part of what follows.
            (_, [only]) if form.name == "join" && (is_io(only) || only.unawaited().is_some()) => {
                ("await", format!("({})", self.expression(only)?))
            }
            (Spelling::Prefix(word), [only]) => (word, self.operand(only, Level::Prefix)?),
            (Spelling::Prefix(_) | Spelling::Statement(_) | Spelling::Block(_), _) => return Err(misplaced(expr.span)),
            (spelling, _) => {
                let text = self.applied(spelling, &Vec::from_iter(operands))?;
                if !spelling.is_awaited() {
                    return Ok((text, Level::Postfix));
                }
                ("await", text)
            }
        };
        Ok((format!("{word} {text}"), Level::Prefix))
    }

    /// `word(a, b)` or `a.word(b)`.
    fn applied(&mut self, spelling: Spelling, operands: &[&Expr]) -> Result<String, Error> {
        let (subject, arguments) = match operands {
            [Expr { kind: Kind::Float(_), span }, ..] if takes_ticks(spelling.word()) => {
                return Err(unwritable(*span, "a time that is a float"));
            }
            [subject, rest @ ..] if spelling.is_method() => (self.operand(subject, Level::Postfix)? + ".", rest),
            _ => (String::new(), operands),
        };
        Ok(format!("{subject}{}({})", spelling.word(), self.list(arguments.iter().copied())?))
    }
}

fn enclosed((text, own): (String, Level), level: Level) -> String {
    if own < level { format!("({text})") } else { text }
}

/// The operator that does what a built-in function does to these operands.
fn operator(builtin: Builtin, operands: &[Expr]) -> Option<&'static (&'static str, Level, Builtin)> {
    let equals_no_boolean = |expr: &Expr| matches!(expr.kind, Kind::Str(_) | Kind::Int(..0 | 2..));
    let builtin = match (builtin, operands) {
        (Builtin::Equal, [_, right]) if is_singleton(right) => builtin,
        (Builtin::Equal, _) => operands.iter().any(equals_no_boolean).then_some(Builtin::LooselyEqual)?,
        _ => general(builtin),
    };
    OPERATORS.iter().find(|(_, _, own)| *own == builtin)
}

/// The function that pseudocode has in place of one that takes fewer types.
fn general(builtin: Builtin) -> Builtin {
    match builtin {
        Builtin::Add | Builtin::StringAppend => Builtin::Plus,
        Builtin::NumberEqual => Builtin::LooselyEqual,
        Builtin::NumberToString => Builtin::ToString,
        _ => builtin,
    }
}

fn function_name(builtin: Builtin) -> Option<&'static str> {
    FUNCTIONS.iter().find(|(_, own)| *own == general(builtin)).map(|(name, _)| *name)
}

/// The word that an expression is written with, which no variable may hide.
pub fn needed_word(expr: &Expr) -> Option<&'static str> {
    match &expr.kind {
        Kind::Builtin(builtin) => function_name(*builtin),
        Kind::ForRange(..) => Some("range"),
        Kind::Yield(_) => Some("yield"),
        Kind::Class(..) => Some("object"),
        Kind::Form(form, operands) if form.name == "await" && operands.first().and_then(sleep_time).is_some() => {
            Some("sleep")
        }
        Kind::Call(..) => expr.unawaited().filter(|(form, _)| form.name == "os/io").map(|_| "sleep"),
        Kind::Form(form, _) if !form.spelling.is_method() => Some(form.spelling.word()),
        _ => None,
    }
}

fn is_io(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Form(form, _) if form.name == "os/io")
}

/// The delay of I/O that gives void.
pub(super) fn sleep_time(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        Kind::Form(_, operands) if is_io(expr) && operands.get(1)?.kind == Kind::Void => operands.first(),
        _ => None,
    }
}

pub(super) fn field(name: &str, span: Span) -> Result<&str, Error> {
    if legal(name) == name && name != "await" {
        Ok(name)
    } else {
        Err(unwritable(span, &format!("a field named `{name}`")))
    }
}

/// The name of a member of a class, or of an argument.
pub(super) fn member(name: &str, span: Span) -> Result<&str, Error> {
    let is_fit = !KEYWORDS.contains(&name) && (name == "__init__" || check_ordinary(name, span).is_ok());
    if is_fit { field(name, span) } else { Err(unwritable(span, &format!("the name `{name}` here"))) }
}

fn misplaced(span: Span) -> Error {
    unwritable(span, "a statement in the middle of an expression").help("bind its value with `let` first")
}

pub(super) fn unwritable(span: Span, what: &str) -> Error {
    Error::new(span, format!("pseudocode cannot write {what}"))
}
