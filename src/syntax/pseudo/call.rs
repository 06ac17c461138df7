//! Names, and what may follow an operand: calls, methods, fields and indices.

use std::ops::RangeInclusive;

use super::parser::Parser;
use super::token::Class;
use super::{FUNCTIONS, KEYWORDS, METHODS, habits, standard};
use crate::syntax::scope::{Name, check_count, suggest};
use crate::syntax::{Builtin, Error, Expr, Form, Kind, Span, Spelling};

/// The operand so far. What some forms mean depends on whether the `await` before them is theirs.
enum Operand {
    Plain(Expr),
    Form(&'static Form, Vec<Expr>, Span),
    Sleep(Expr, Span),
}

impl<'a> Parser<'a> {
    /// An operand and all that follows it, as the operand of the `await` at `awaited` if there is one.
    pub fn postfixed(&mut self, awaited: Option<Span>) -> Result<Expr, Error> {
        self.chain(|parser| {
            let start = parser.peek().span;
            let mut operand = parser.head()?;
            while ["(", "[", "."].contains(&parser.peek().text) {
                let subject = parser.unawaited(operand)?;
                operand = parser.suffix(subject, start)?;
                parser.link(parser.since(start))?;
            }
            let Some(start) = awaited else { return parser.unawaited(operand) };
            let wrapper = match operand {
                Operand::Form(form, operands, _) if form.spelling.is_awaited() => {
                    return Ok(Kind::Form(form, operands).at(parser.since(start)));
                }
                Operand::Sleep(ticks, span) => {
                    let io = Kind::Form(standard("os/io"), vec![ticks, Kind::Void.at(span)]).at(span);
                    return parser.form(standard("await"), vec![io], start);
                }
                Operand::Form(form, ..) if form.name == "os/io" => "await",
                _ => "join",
            };
            let operand = parser.unawaited(operand)?;
            parser.form(standard(wrapper), vec![operand], start)
        })
    }

    /// A form that is written from `start` to here.
    pub fn form(&self, form: &'static Form, operands: Vec<Expr>, start: Span) -> Result<Expr, Error> {
        let span = self.since(start);
        check_count(form.spelling.word(), &form.operands, operands.len(), span)?;
        Ok(Kind::Form(form, operands).at(span))
    }

    fn head(&mut self) -> Result<Operand, Error> {
        let start = self.peek().span;
        if self.ahead(1).text != "(" {
            return self.primary().map(Operand::Plain);
        }
        if self.at_special("sleep") {
            self.advance();
            let ticks = self.arguments("sleep", 1..=1, start)?.remove(0);
            return Ok(Operand::Sleep(ticks, self.since(start)));
        }
        match [Spelling::Call, Spelling::AwaitedCall, Spelling::Prefix].into_iter().find_map(|way| self.at_form(way)) {
            Some(form) => {
                let word = self.advance().text;
                Ok(Operand::Form(form, self.arguments(word, form.operands.clone(), start)?, self.since(start)))
            }
            None => self.primary().map(Operand::Plain),
        }
    }

    /// The operands of `what`, in parentheses.
    pub fn arguments(&mut self, what: &str, takes: RangeInclusive<usize>, start: Span) -> Result<Vec<Expr>, Error> {
        self.expect("(")?;
        let arguments = self.nested(|parser| parser.separated(")", Self::argument))?;
        check_count(what, &takes, arguments.len(), self.since(start)).map_err(|error| match what {
            "print" if arguments.is_empty() => error.help("write `print(\"\\n\")`: `print` adds no newline"),
            "pop" => habits::explain(error, ".remove"),
            "range" => error.help("a `range` counts up by 1; for another step, write a `while` loop"),
            "print" => error.help("join the parts with `+` and `str`: `print(\"n = \" + str(n))`"),
            _ => error,
        })?;
        Ok(arguments)
    }

    fn argument(&mut self) -> Result<Expr, Error> {
        if self.peek().class != Class::Word || self.ahead(1).text != "=" {
            return self.expression();
        }
        let help = if self.at("end") {
            "leave it out: `print` adds no newline"
        } else {
            "pass the value alone, or compare with `==`"
        };
        Err(Error::new(self.peek().span.to(self.ahead(1).span), "arguments have no names").help(help))
    }

    fn suffix(&mut self, subject: Expr, start: Span) -> Result<Operand, Error> {
        if self.at("(") {
            let named = FUNCTIONS.iter().find(|(_, builtin)| subject.kind == Kind::Builtin(*builtin));
            let (what, takes) = named.map_or(("", 0..=usize::MAX), |(name, builtin)| (name, builtin.arity()));
            let mut arguments = self.arguments(what, takes, start)?;
            if what == "print" && self.locals.is_def {
                arguments = arguments.into_iter().map(formatted).collect();
            }
            return Ok(Operand::Plain(Kind::Call(subject.into(), arguments).at(self.since(start))));
        }
        if self.advance().text == "[" {
            let index = self.nested(Self::expression)?;
            self.expect("]").map_err(|error| error.help("an index is one value; there are no slices"))?;
            return Ok(Operand::Plain(self.builtin(Builtin::ListRef, vec![subject, index], start)));
        }
        match self.word()? {
            Name { text: "await", span } => {
                Err(Error::new(span, "`await` goes before its operand").help("write `await job`"))
            }
            method if self.at("(") => self.method(subject, method, start),
            field => Ok(Operand::Plain(Kind::Field(field.text.to_owned(), subject.into()).at(self.since(start)))),
        }
    }

    fn method(&mut self, subject: Expr, name: Name, start: Span) -> Result<Operand, Error> {
        let mut operands = vec![subject];
        let after_dot = |takes: &RangeInclusive<usize>| takes.start().saturating_sub(1)..=takes.end().saturating_sub(1);
        if let Some(form) = self.grammar.find(|form| form.spelling.is_method() && form.spelling.word() == name.text) {
            operands.extend(self.arguments(name.text, after_dot(&form.operands), start)?);
            return Ok(Operand::Form(form, operands, self.since(start)));
        }
        if let Some(&(_, builtin)) = METHODS.iter().find(|(word, _)| *word == name.text) {
            operands.extend(self.arguments(name.text, after_dot(&builtin.arity()), start)?);
            return Ok(Operand::Plain(self.builtin(builtin, operands, start)));
        }
        if let Some(&function) = self.scope.methods.get(name.text) {
            self.mention(function);
            operands.extend(self.arguments(name.text, 0..=usize::MAX, start)?);
            return Ok(Operand::Plain(
                Kind::Call(Kind::Var(function).at(name.span).into(), operands).at(self.since(start)),
            ));
        }
        let methods = self.grammar.forms().iter().map(|form| form.spelling).filter(|spelling| spelling.is_method());
        let methods: Vec<_> = methods.map(Spelling::word).chain(METHODS.iter().map(|(word, _)| *word)).collect();
        let error = Error::new(name.span, format!("there is no method `{}`", name.text))
            .help(format!("the methods are {}; call a struct's field as `(s.f)(x)`", methods.join(", ")));
        Err(habits::explain(
            suggest(error, name.text, methods.into_iter().chain(self.scope.methods.keys().copied())),
            &format!(".{}", name.text),
        ))
    }

    /// An operand with no `await` of its own.
    fn unawaited(&mut self, operand: Operand) -> Result<Expr, Error> {
        Ok(match operand {
            Operand::Plain(expr) => expr,
            Operand::Sleep(ticks, span) => self.scope.sleep(ticks, span)?.at(span),
            Operand::Form(form, operands, span) if form.name == "all" && operands.len() == 1 && self.locals.is_def => {
                return Err(Error::new(span, "`all` waits for work, and does not test the items of a list")
                    .help("write a loop, or `await all(a, b)`"));
            }
            Operand::Form(form, operands, span) if form.spelling.is_awaited() => {
                self.scope.unawaited(form, operands, span)?.at(span)
            }
            Operand::Form(form, operands, span) => Kind::Form(form, operands).at(span),
        })
    }

    /// A variable or a built-in function.
    pub fn variable(&mut self) -> Result<Expr, Error> {
        let name = self.advance();
        if let Some(var) = self.scope.find(name.text) {
            self.mention(var);
            self.locals.claimed.insert(var);
            return Ok(Kind::Var(var).at(name.span));
        }
        match FUNCTIONS.iter().find(|(function, _)| *function == name.text) {
            Some(_) if self.at_operand() => {
                Err(self.expected("`(`").help(format!("write `{}(x)`, with parentheses", name.text)))
            }
            Some((_, Builtin::ToString)) if self.locals.is_def => Ok(Kind::Builtin(Builtin::Format).at(name.span)),
            Some(&(_, builtin)) => Ok(Kind::Builtin(builtin).at(name.span)),
            None => Err(self.unbound(name)),
        }
    }

    fn at_operand(&self) -> bool {
        matches!(self.peek().class, Class::Word | Class::Number | Class::String)
            && !KEYWORDS.contains(&self.peek().text)
    }

    pub fn unbound(&self, name: Name) -> Error {
        let spellings = self.grammar.forms().iter().map(|form| form.spelling).chain([Spelling::Call("sleep")]);
        let words = spellings.clone().filter(|spelling| !spelling.is_method()).map(Spelling::word);
        let predefined = words.chain(FUNCTIONS.iter().map(|(name, _)| *name)).chain(KEYWORDS.iter().copied());
        let error = match spellings.clone().find(|spelling| spelling.word() == name.text) {
            Some(spelling) => Error::new(name.span, format!("`{}` is not a variable", name.text)).help(usage(spelling)),
            None => self.scope.unbound(name, &predefined.collect::<Vec<_>>()),
        };
        if error.notes.is_empty() {
            return habits::explain(error, name.text);
        }
        error.help(format!(
            "to use it after its block, give `{}` a value before the block, and assign it there",
            name.text
        ))
    }
}

/// A value with any boolean in Python's spelling.
fn formatted(value: Expr) -> Expr {
    let is_no_boolean = matches!(value.kind, Kind::Str(_) | Kind::Int(_))
        || matches!(value.builtin_call(), Some((Builtin::Plus | Builtin::Format, _)));
    let span = value.span;
    if is_no_boolean { value } else { Kind::applying(Builtin::Format, vec![value], span).at(span) }
}

fn usage(spelling: Spelling) -> String {
    match spelling {
        Spelling::Call(word) => format!("write `{word}(...)`"),
        Spelling::Method(word) => format!("write `x.{word}(...)`"),
        Spelling::AwaitedCall(word) => format!("write `await {word}(...)`"),
        Spelling::AwaitedMethod(word) => format!("write `await x.{word}(...)`"),
        Spelling::Prefix(word) => format!("write `{word} x`"),
        Spelling::Statement(word) => format!("write `{word} x` on a line of its own"),
        Spelling::Block(word) => format!("start a line with `{word}`, end it with `:`, and indent a block below"),
    }
}
