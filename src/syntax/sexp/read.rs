//! From nested lists to the tree.

use std::mem::replace;

use super::datum::{self, Datum, Shape};
use super::import::is_import;
use super::{EXTENSIONS, RESERVED};
use crate::syntax::limits::with_room;
use crate::syntax::scope::{Jumps, Name, Scope, Signature, check_arguments, check_count, distinct, function};
use crate::syntax::{
    Branch, Builtin, Catches, Error, Expr, Grammar, Handler, Kind, Lambda, Passing, Program, Span, Statement, Takes,
    Truth, Var,
};

pub fn read<'a>(text: &'a str, grammar: &'a Grammar, scope: Scope<'a>) -> Result<Program, Error> {
    let data = datum::parse(text)?;
    let data = &data[data.iter().take_while(|datum| is_import(datum)).count()..];
    let count = data.iter().take_while(|datum| datum.headed().is_some_and(|(head, _)| head.text == "define")).count();
    let (definitions, rest) = data.split_at(count);
    let definition = |datum| match Datum::list(datum) {
        Some([_, name, value]) if name.list().is_none() => Ok((binder(name)?, value)),
        _ => Err(malformed("define", datum.span)),
    };
    let definitions = definitions.iter().map(definition).collect::<Result<Vec<_>, _>>()?;
    let mut reader = Reader { grammar, scope, returns: false };
    let definitions = reader.recursive(&definitions)?;
    let body = match rest {
        [body] => reader.expr(body)?,
        [] => {
            return Err(Error::new(
                data.last().map_or(Span::default(), |last| last.span),
                "there is no expression to run",
            )
            .help("a program is any number of `(define x e)`, then one expression"));
        }
        [body, extra, ..] => {
            return Err(Error::new(extra.span, "nothing may follow the program's expression")
                .note(body.span, "this is the expression")
                .help("put definitions first, and join several expressions with `(begin ...)`"));
        }
    };
    Ok(reader.scope.finish(definitions, body))
}

struct Reader<'a> {
    grammar: &'a Grammar,
    scope: Scope<'a>,
    /// Whether the function being read has a `return` or a `yield` so far.
    returns: bool,
}

type Binding<'a, 'd> = (Name<'a>, &'d Datum<'a>);

impl<'a> Reader<'a> {
    fn expr(&mut self, datum: &Datum<'a>) -> Result<Expr, Error> {
        self.body(std::slice::from_ref(datum), datum.span)
    }

    fn boxed(&mut self, datum: &Datum<'a>) -> Result<Box<Expr>, Error> {
        self.expr(datum).map(Box::new)
    }

    fn each(&mut self, data: &[Datum<'a>]) -> Result<Vec<Expr>, Error> {
        data.iter().map(|datum| self.expr(datum)).collect()
    }

    /// A sequence of expressions. `begin` and the `let` family in last place continue it, so that the block is flat.
    fn body(&mut self, mut data: &[Datum<'a>], span: Span) -> Result<Expr, Error> {
        with_room(|| {
            let block = self.scope.enter();
            let mut statements = Vec::new();
            let result = loop {
                let Some((last, earlier)) = data.split_last() else { break Kind::Void.at(span) };
                for datum in earlier {
                    match self.binding_form(datum) {
                        Some((head, bindings, [])) => self.bind(head, bindings, &mut statements)?,
                        _ => statements.push(Statement::Do(self.expr(datum)?)),
                    }
                }
                data = match (self.binding_form(last), self.keyword(last)) {
                    (Some((head, bindings, body @ [_, ..])), _) => {
                        self.bind(head, bindings, &mut statements).map(|()| body)?
                    }
                    (_, Some((Name { text: "begin", .. }, body))) => body,
                    _ => break self.kind(last)?.at(last.span),
                };
            };
            self.scope.leave(block);
            Ok(Expr::block(statements, result, span))
        })
    }

    /// The head and the operands of a list that starts with a word that the program has not bound.
    fn keyword<'d>(&self, datum: &'d Datum<'a>) -> Option<(Name<'a>, &'d [Datum<'a>])> {
        datum.headed().filter(|(head, _)| self.scope.find(head.text).is_none())
    }

    /// The head, the bindings and the body of one of the `let` family.
    fn binding_form<'d>(&self, datum: &'d Datum<'a>) -> Option<(&'a str, &'d [Datum<'a>], &'d [Datum<'a>])> {
        let (head, operands) = self.keyword(datum)?;
        let (bindings, body) = operands.split_first()?;
        matches!(head.text, "let" | "let*" | "letrec" | "declare").then_some((head.text, bindings.list()?, body))
    }

    fn bind(&mut self, head: &str, bindings: &[Datum<'a>], statements: &mut Vec<Statement>) -> Result<(), Error> {
        if head == "declare" {
            statements.extend(self.parameters(bindings)?.into_iter().map(Statement::Declare));
            return Ok(());
        }
        let bindings = pairs(head, bindings, binder)?;
        match head {
            "letrec" => statements.push(Statement::Recursive(self.recursive(&bindings)?)),
            "let*" => {
                for (name, value) in bindings {
                    let value = self.expr(value)?;
                    statements.push(Statement::Let(self.scope.bind(name), value));
                }
            }
            _ => {
                let values = self.values(&bindings)?;
                let vars = self.scope.bind_all(&names(&bindings))?;
                statements.extend(vars.into_iter().zip(values).map(|(var, value)| Statement::Let(var, value)));
            }
        }
        Ok(())
    }

    fn values(&mut self, bindings: &[Binding<'a, '_>]) -> Result<Vec<Expr>, Error> {
        bindings.iter().map(|(_, value)| self.expr(value)).collect()
    }

    fn recursive(&mut self, bindings: &[Binding<'a, '_>]) -> Result<Vec<(Var, Expr)>, Error> {
        let vars = self.scope.bind_all(&names(bindings))?;
        Ok(vars.into_iter().zip(self.values(bindings)?).collect())
    }

    fn parameters(&mut self, data: &[Datum<'a>]) -> Result<Vec<Var>, Error> {
        self.scope.bind_all(&data.iter().map(binder).collect::<Result<Vec<_>, _>>()?)
    }

    /// A body from which other jumps are possible than from around it.
    fn body_with(&mut self, jumps: Jumps, data: &[Datum<'a>], span: Span) -> Result<Box<Expr>, Error> {
        let outer = replace(&mut self.scope.jumps, jumps);
        let body = self.body(data, span)?;
        self.scope.jumps = outer;
        Ok(body.into())
    }

    /// A body with one variable of its own.
    fn under(
        &mut self,
        name: &Datum<'a>,
        jumps: Jumps,
        data: &[Datum<'a>],
        span: Span,
    ) -> Result<(Var, Box<Expr>), Error> {
        let block = self.scope.enter();
        let var = self.scope.bind(binder(name)?);
        let body = self.body_with(jumps, data, span)?;
        self.scope.leave(block);
        Ok((var, body))
    }

    fn kind(&mut self, datum: &Datum<'a>) -> Result<Kind, Error> {
        if let Some((head, operands)) = self.keyword(datum)
            && self.form_names().any(|form| form == head.text)
        {
            return self.special(head, operands, datum.span);
        }
        match &datum.shape {
            Shape::Literal(literal) => Ok(literal.clone()),
            Shape::Symbol(text) => self.name(Name { text, span: datum.span }),
            Shape::List(items) => match items.split_first() {
                Some((callee, arguments)) => self.call(callee, arguments),
                None => Err(Error::new(datum.span, "`()` is not an expression").help("write `(list)` or `(void)`")),
            },
        }
    }

    fn call(&mut self, callee: &Datum<'a>, arguments: &[Datum<'a>]) -> Result<Kind, Error> {
        let callee = self.boxed(callee)?;
        let argument = |datum| {
            let (passing, value) = match self.keyword(datum).map(|(head, operands)| (head.text, operands)) {
                _ if matches!(callee.kind, Kind::Builtin(_)) => return self.expr(datum),
                Some(("named", [name, value])) => (Passing::Named(symbol(name)?.text.to_owned()), value),
                Some(("spread", [value])) => (Passing::Spread, value),
                Some(("spread-named", [value])) => (Passing::SpreadNamed, value),
                _ => return self.expr(datum),
            };
            Ok(Kind::Argument(passing, self.boxed(value)?).at(datum.span))
        };
        let arguments = arguments.iter().map(argument).collect::<Result<Vec<_>, _>>()?;
        check_arguments(&arguments).map(|()| Kind::Call(callee, arguments))
    }

    fn signature(&mut self, parameters: &[Datum<'a>]) -> Result<Signature<'a>, Error> {
        let (mut signature, word) = (Signature::default(), |datum: &Datum<'a>| datum.symbol().map(|name| name.text));
        for parameter in parameters {
            let (name, takes, default) = match parameter.list() {
                Some([stars, name]) if word(stars) == Some("*") => (name, Takes::Rest, None),
                Some([stars, name]) if word(stars) == Some("**") => (name, Takes::NamedRest, None),
                Some([name, sign, value]) if word(sign) == Some("=") => {
                    (name, Takes::OneOrDefault, Some(self.default(value)?))
                }
                _ => (parameter, Takes::One, None),
            };
            signature.add(binder(name)?, takes, default)?;
        }
        Ok(signature)
    }

    fn default(&mut self, value: &Datum<'a>) -> Result<Expr, Error> {
        self.body_with(self.scope.jumps.behind("a default"), std::slice::from_ref(value), value.span)
            .map(|value| *value)
    }

    /// The `[name value]`s of a struct or a class.
    fn fields(&mut self, form: &str, data: &[Datum<'a>]) -> Result<Vec<(String, Expr)>, Error> {
        let fields = pairs(form, data, symbol)?;
        distinct(&names(&fields))?;
        Ok(fields.iter().map(|(name, _)| name.text.to_owned()).zip(self.values(&fields)?).collect())
    }

    fn form_names(&self) -> impl Iterator<Item = &'a str> {
        RESERVED.iter().chain(EXTENSIONS).copied().chain(self.grammar.forms().iter().map(|form| form.name))
    }

    fn name(&self, name: Name<'a>) -> Result<Kind, Error> {
        let builtin = || Builtin::ALL.iter().find(|builtin| builtin.name() == name.text).copied().map(Kind::Builtin);
        self.scope.find(name.text).map(Kind::Var).or_else(builtin).ok_or_else(|| {
            if self.form_names().any(|form| form == name.text) {
                let error = Error::new(name.span, format!("`{}` is a form, not a value", name.text));
                return error.help(format!("write `{}`", usage(name.text)));
            }
            let predefined = self.form_names().chain(Builtin::ALL.iter().map(|builtin| builtin.name()));
            self.scope.unbound(name, &predefined.collect::<Vec<_>>())
        })
    }

    fn special(&mut self, head: Name<'a>, operands: &[Datum<'a>], span: Span) -> Result<Kind, Error> {
        let jumps = self.scope.jumps;
        let first_list = operands.first().and_then(Datum::list);
        let rest = operands.get(1..).unwrap_or_default();
        if matches!((head.text, operands), ("break" | "continue" | "return", _) | ("yield", [_])) {
            jumps.check(head)?;
            self.returns |= matches!(head.text, "return" | "yield");
        }
        Ok(match (head.text, operands, first_list) {
            ("void", [], _) => Kind::Void,
            ("break", [], _) => Kind::Break,
            ("continue", [], _) => Kind::Continue,
            ("return", [] | [_], _) => Kind::Return(self.body(operands, span)?.into()),
            ("yield", [value], _) => Kind::Yield(self.boxed(value)?),
            ("lambda" | "async/lambda", [_, _, ..], Some(parameters)) => {
                Kind::Lambda(self.lambda(head.text != "lambda", parameters, rest, span)?.0.into())
            }
            ("set!", [target, value], _) => {
                let name = binder(target)?;
                let Kind::Var(var) = self.name(name)? else {
                    return Err(Error::new(name.span, format!("`{}` is built in, and cannot be assigned", name.text)));
                };
                Kind::Set(var, self.boxed(value)?)
            }
            ("if", [test, yes, no], _) => Kind::If(self.boxed(test)?, self.boxed(yes)?, self.boxed(no)?),
            ("when", [test, ..], _) => {
                Kind::If(self.boxed(test)?, self.body(rest, span)?.into(), Kind::Void.at(span).into())
            }
            ("and", ..) => Kind::And(self.each(operands)?, Truth::Calculus),
            ("or", ..) => Kind::Or(self.each(operands)?, Truth::Calculus),
            ("truthy-and", [_, _, ..], _) => Kind::And(self.each(operands)?, Truth::Python),
            ("truthy-or", [_, _, ..], _) => Kind::Or(self.each(operands)?, Truth::Python),
            ("while", [_, ..], _) => {
                let test = self.body_with(jumps.in_loop_test(), &operands[..1], operands[0].span)?;
                Kind::While(test, self.body_with(jumps.in_loop(), rest, span)?)
            }
            ("for" | "async/for", _, Some([name, list])) => {
                let list = self.boxed(list)?;
                let (var, body) = self.under(name, jumps.in_loop(), rest, span)?;
                if head.text == "for" { Kind::For(var, list, body) } else { Kind::AsyncFor(var, list, body) }
            }
            ("for-range", _, Some([name, from, to])) => {
                let (from, to) = (self.boxed(from)?, self.boxed(to)?);
                let (var, body) = self.under(name, jumps.in_loop(), rest, span)?;
                Kind::ForRange(var, from, to, body)
            }
            ("struct", ..) => Kind::Struct(self.fields("struct", operands)?),
            ("class", [base, ..], _) => Kind::Class(self.boxed(base)?, self.fields("class", rest)?),
            ("field", [name, value], _) => Kind::Field(symbol(name)?.text.to_owned(), self.boxed(value)?),
            ("set-field!", [name, holder, value], _) => {
                Kind::SetField(symbol(name)?.text.to_owned(), self.boxed(holder)?, self.boxed(value)?)
            }
            ("select", [_, ..], _) => {
                Kind::Select(operands.iter().map(|case| self.branch(case)).collect::<Result<_, _>>()?)
            }
            ("reset", [_], _) => Kind::Reset(self.body_with(jumps.behind("a `reset`"), operands, span)?),
            ("shift", [name, _], _) => {
                let (var, body) = self.under(name, jumps.behind("a `shift`"), rest, span)?;
                Kind::Shift(var, body)
            }
            ("trace-stdout", _, Some([name])) => {
                let (var, body) = self.under(name, jumps, rest, span)?;
                Kind::TraceStdout(var, body)
            }
            ("catch", [handler, body], _) => self.catch(handler, body, span)?,
            ("try", [body, _, ..], _) => {
                Kind::Try(self.boxed(body)?, rest.iter().map(|clause| self.handler(clause)).collect::<Result<_, _>>()?)
            }
            ("finally", [body, _, ..], _) => {
                Kind::Finally(self.boxed(body)?, self.body_with(jumps.in_cleanup(), rest, span)?)
            }
            ("sleep", [ticks], _) => self.expr(ticks).and_then(|ticks| self.scope.sleep(ticks, span))?,
            ("unawaited", [form], _) => match self.kind(form)? {
                Kind::Form(form, operands) if form.spelling.is_awaited() => {
                    self.scope.unawaited(form, operands, span)?
                }
                _ => return Err(malformed("unawaited", span)),
            },
            ("define", ..) => {
                return Err(Error::new(span, "`define` belongs at the top of the program")
                    .help("inside an expression, use `let` or `letrec`"));
            }
            (name, ..) => {
                let form = self.grammar.find(|form| form.name == name).ok_or_else(|| malformed(name, span))?;
                let operands = match (name, operands) {
                    // The Redex models label a timer with its task, which the machine knows already.
                    ("os/start-later", [time, _label, callback]) => vec![self.expr(time)?, self.expr(callback)?],
                    _ => check_count(name, &form.operands, operands.len(), span).and_then(|()| self.each(operands))?,
                };
                Kind::Form(form, operands)
            }
        })
    }

    /// A function, and whether it has a `return` or a `yield` of its own.
    fn lambda(
        &mut self,
        is_async: bool,
        parameters: &[Datum<'a>],
        body: &[Datum<'a>],
        span: Span,
    ) -> Result<(Lambda, bool), Error> {
        let (block, outer_returns) = (self.scope.enter(), replace(&mut self.returns, false));
        let signature = self.signature(parameters)?;
        let parameters = self.scope.bind_all(&signature.names)?;
        let body = *self.body_with(self.scope.jumps.in_function(), body, span)?;
        self.scope.leave(block);
        Ok((function(is_async, parameters, signature, body)?, replace(&mut self.returns, outer_returns)))
    }

    fn branch(&mut self, case: &Datum<'a>) -> Result<Branch, Error> {
        let Some([names, work, body @ ..]) = case.list() else { return Err(malformed("select", case.span)) };
        let work = self.expr(work)?;
        let (var, body) = match names.list() {
            Some([]) => (None, self.body(body, case.span)?),
            Some([name]) => {
                self.under(name, self.scope.jumps, body, case.span).map(|(var, body)| (Some(var), *body))?
            }
            _ => return Err(malformed("select", case.span)),
        };
        Ok(Branch { var, work, body })
    }

    fn handler(&mut self, clause: &Datum<'a>) -> Result<Handler, Error> {
        let wrong = || malformed("try", clause.span);
        let (word, operands) = clause.headed().ok_or_else(wrong)?;
        let (catches, operands) = match (word.text, operands) {
            ("except-instance", [class, rest @ ..]) => (Catches::Instances(self.boxed(class)?), rest),
            _ => (Catches::FIXED.into_iter().find(|catches| catches.name() == word.text).ok_or_else(wrong)?, operands),
        };
        let (name, body) = operands.split_first().ok_or_else(wrong)?;
        let (var, body) = self.under(name, self.scope.jumps, body, clause.span)?;
        Ok(Handler { catches, var, body: *body })
    }

    fn catch(&mut self, handler: &Datum<'a>, body: &Datum<'a>, span: Span) -> Result<Kind, Error> {
        let all = |var, body| vec![Handler { catches: Catches::All, var, body }];
        let function = if let Some((Name { text: "lambda", .. }, [parameters, rest @ ..])) = handler.headed()
            && let (Some(parameters @ [_]), [_, ..]) = (parameters.list(), rest)
            && parameters[0].list().is_none()
        {
            match self.lambda(false, parameters, rest, handler.span)? {
                (lambda, false) => {
                    return Ok(Kind::Try(self.boxed(body)?, all(lambda.parameters[0], lambda.body)));
                }
                (lambda, true) => Kind::Lambda(lambda.into()).at(handler.span),
            }
        } else {
            self.expr(handler)?
        };
        let place = handler.span;
        let (callee, error) = (self.scope.hidden("handler", place), self.scope.hidden("error", place));
        let call = Kind::Call(Kind::Var(callee).at(place).into(), vec![Kind::Var(error).at(place)]).at(place);
        let attempt = Kind::Try(self.boxed(body)?, all(error, call)).at(span);
        Ok(Kind::Block(vec![Statement::Let(callee, function)], attempt.into()))
    }
}

fn symbol<'a>(datum: &Datum<'a>) -> Result<Name<'a>, Error> {
    datum.symbol().ok_or_else(|| Error::new(datum.span, "expected a name"))
}

/// A name that a program may bind.
fn binder<'a>(datum: &Datum<'a>) -> Result<Name<'a>, Error> {
    match symbol(datum)? {
        Name { text, span } if RESERVED.contains(&text) => {
            Err(Error::new(span, format!("`{text}` is a form, and cannot name a variable")))
        }
        name => Ok(name),
    }
}

/// Each `[name e]` of a form.
fn pairs<'a, 'd>(
    form: &str,
    data: &'d [Datum<'a>],
    read_name: fn(&Datum<'a>) -> Result<Name<'a>, Error>,
) -> Result<Vec<Binding<'a, 'd>>, Error> {
    let pair = |datum: &'d Datum<'a>| match datum.list() {
        Some([name, value]) => Ok((read_name(name)?, value)),
        _ => Err(malformed(form, datum.span)),
    };
    data.iter().map(pair).collect()
}

fn names<'a>(bindings: &[Binding<'a, '_>]) -> Vec<Name<'a>> {
    bindings.iter().map(|(name, _)| *name).collect()
}

fn malformed(form: &str, span: Span) -> Error {
    Error::new(span, format!("malformed `{form}`")).help(format!("write `{}`", usage(form)))
}

fn usage(form: &str) -> String {
    let operands = match form {
        "named" => return "(f (named name value))".into(),
        "spread" | "spread-named" => return format!("(f ({form} value))"),
        "void" | "break" | "continue" => "",
        "define" | "set!" | "field" => " name value",
        "lambda" | "async/lambda" => " (parameter ...) body ...",
        "let" | "let*" | "letrec" => " ([name value] ...) body ...",
        "declare" => " (name ...) body ...",
        "if" => " test then else",
        "when" | "while" => " test body ...",
        "set-field!" => " name struct value",
        "select" => " [(name) work body ...] [() work body ...] ...",
        "async/for" => " [name source] body ...",
        "for" => " [name list] body ...",
        "for-range" => " [name from to] body ...",
        "struct" => " [name value] ...",
        "class" => " base [name value] ...",
        "return" => " value",
        "reset" => " body",
        "truthy-and" | "truthy-or" => " first second ...",
        "sleep" => " ticks",
        "unawaited" => " (recv channel)",
        "shift" => " name body",
        "trace-stdout" => " (name) body ...",
        "catch" => " handler body",
        "try" => " body (catch name handler ...) ...",
        "finally" => " body cleanup ...",
        _ => " ...",
    };
    format!("({form}{operands})")
}
