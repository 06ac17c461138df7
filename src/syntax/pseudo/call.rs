//! Names, and what may follow an operand: calls, methods, fields and indices.

use super::arguments::check_operands;
use super::parser::Parser;
use super::token::Class;
use super::{FUNCTIONS, KEYWORDS, habits, standard};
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

    fn suffix(&mut self, subject: Expr, start: Span) -> Result<Operand, Error> {
        if self.at("(") {
            let named = FUNCTIONS.iter().find(|(_, builtin)| subject.kind == Kind::Builtin(*builtin));
            let mut arguments = self.passed()?;
            if let Some(&(what, builtin)) = named {
                if builtin == Builtin::Super && arguments.is_empty() {
                    arguments = self.own_class_and_object(self.since(start))?;
                }
                check_operands(what, &builtin.arity(), &arguments, self.since(start))?;
                if builtin == Builtin::Print && self.locals.is_def {
                    arguments = arguments.into_iter().map(formatted).collect();
                }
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

    /// A call of a method. If a form or a built-in function fits, it is that, which lets an object's own method go first.
    fn method(&mut self, subject: Expr, name: Name, start: Span) -> Result<Operand, Error> {
        let form = self.grammar.find(|form| form.spelling.is_method() && form.spelling.word() == name.text);
        let builtin = Builtin::ALL.iter().copied().find(|builtin| builtin.method() == Some(name.text));
        let takes = form.map(|form| form.operands.clone()).or(builtin.map(Builtin::arity));
        let function = self.scope.methods.get(name.text).copied();
        let is_imported = function.is_none() && self.scope.members.contains(name.text);
        let is_member = self.classes.members.contains(name.text) || name.text == "__init__" || is_imported;
        if takes.is_none() && function.is_none() && !is_member {
            return Err(self.no_method(name));
        }
        let (arguments, span) = (self.passed()?, self.since(start));
        let after_dot = takes.map(|takes| takes.start().saturating_sub(1)..=takes.end().saturating_sub(1));
        let fits = after_dot.map(|takes| check_operands(name.text, &takes, &arguments, span));
        if is_member && !matches!(fits, Some(Ok(()))) {
            let method = Kind::Field(name.text.to_owned(), subject.into()).at(start.to(name.span));
            return Ok(Operand::Plain(Kind::Call(method.into(), arguments).at(span)));
        }
        fits.transpose()?;
        let operands = [subject].into_iter().chain(arguments).collect();
        Ok(match (form, builtin, function) {
            (Some(form), ..) => Operand::Form(form, operands, span),
            (_, Some(builtin), _) => Operand::Plain(self.builtin(builtin, operands, start)),
            (.., function) => {
                let function = function.expect("nothing else is left");
                self.mention(function);
                Operand::Plain(Kind::Call(Kind::Var(function).at(name.span).into(), operands).at(span))
            }
        })
    }

    fn no_method(&self, name: Name) -> Error {
        let spellings = self.grammar.forms().iter().map(|form| form.spelling).filter(|spelling| spelling.is_method());
        let fixed: Vec<_> =
            spellings.map(Spelling::word).chain(Builtin::ALL.iter().filter_map(|it| it.method())).collect();
        let error = Error::new(name.span, format!("there is no method `{}`", name.text))
            .help(format!("the methods are {}; call a struct's field as `(s.f)(x)`", fixed.join(", ")));
        let own = self.scope.methods.keys().chain(&self.classes.members).copied();
        habits::explain(suggest(error, name.text, own.chain(fixed.iter().copied())), &format!(".{}", name.text))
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
            && !self.at("as")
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
