//! Functions, and the top level of a program.

use std::mem::replace;

use foldhash::HashSet;

use super::diagnosis::diagnose;
use super::locals::Locals;
use super::parser::{Parser, variable_name};
use super::token::{self, Class};
use super::{habits, standard};
use crate::syntax::scope::{self, Name, Scope};
use crate::syntax::{Error, Expr, Grammar, Kind, Program, Span, Statement, Var};

pub fn read<'a>(text: &'a str, grammar: &'a Grammar, scope: Scope<'a>) -> Result<Program, Error> {
    let program = token::tokens(text).and_then(|tokens| Parser::new(tokens, grammar, scope).program());
    program.map_err(|error| habits::explain_slashes(diagnose(error, text), text))
}

impl<'a> Parser<'a> {
    fn program(mut self) -> Result<Program, Error> {
        let mut vars = self.scope_of_program()?.into_iter();
        let (mut functions, mut values) = (Vec::new(), Vec::new());
        self.globals = self.scope.count();
        while self.peek().class != Class::End {
            let is_function = self.function_name(0).is_some();
            match vars.next().flatten() {
                Some(var) if is_function => {
                    let function = self.function()?;
                    if function.is_inert_function() { &mut functions } else { &mut values }.push((var, function));
                }
                Some(var) if self.class_name(0).is_some() => values.push((var, self.class(var)?)),
                Some(var) => {
                    self.eat("let");
                    self.advance();
                    self.expect("=")?;
                    values.push((var, self.expression()?));
                    self.end_line()?;
                }
                None if self.at_import() => self.skip_import()?,
                None => return Err(self.stray()),
            }
        }
        let body = if self.scope.is_library { Kind::Void.at(self.peek().span) } else { self.start(&functions)? };
        functions.extend(values);
        Ok(self.scope.finish(functions, body))
    }

    /// Binds every top-level name. Gives each statement's variable, if it defines one.
    fn scope_of_program(&mut self) -> Result<Vec<Option<Var>>, Error> {
        let (mut names, mut is_python, mut seen, mut distance) = (Vec::new(), Vec::new(), HashSet::default(), 0);
        let (mut methods, mut classes) = (Vec::new(), Vec::new());
        while self.ahead(distance).class != Class::End {
            let first = self.ahead(distance).text;
            let name = match self.function_name(distance).or(self.class_name(distance)) {
                None if first == "let" => self.word_ahead(distance + 1),
                None if self.ahead(distance + 1).text == "=" && !seen.contains(first) => self.word_ahead(distance),
                name => name,
            };
            seen.extend(name.map(|name| name.text));
            names.push(name.map(variable_name).transpose()?);
            classes.extend(self.class_name(distance));
            is_python.push(self.is_def(distance) || first == "class" || self.ahead(distance + 1).text == "=");
            methods.extend(self.function_name(distance).filter(|_| !self.is_def(distance)));
            distance = self.after_statement(distance);
        }
        let mut vars = self.scope.bind_all(&names.iter().flatten().copied().collect::<Vec<_>>())?.into_iter();
        let vars: Vec<_> = names.iter().map(|name| name.and_then(|_| vars.next())).collect();
        self.without_let.extend(vars.iter().zip(is_python).filter_map(|(var, is_python)| var.filter(|_| is_python)));
        let methods = Vec::from_iter(methods.iter().filter_map(|name| Some((name.text, self.scope.find(name.text)?))));
        self.scope.methods.extend(methods);
        self.classes.vars.extend(classes.iter().filter_map(|name| self.scope.find(name.text)));
        Ok(vars)
    }

    fn stray(&self) -> Error {
        let first = self.peek();
        if matches!(first.text, "let" | "fn" | "def" | "async") {
            return Error::new(first.span.to(self.ahead(1).span), "expected a name and its definition")
                .help("write `let x = value`, `fn name():` or `async fn name():`");
        }
        let error = self.expected("`fn`, `async fn`, `class` or `let` at the top level");
        if self.ahead(1).text == "." || error.help.is_none() {
            let mut line = (0..self.after_statement(0)).map(|distance| self.ahead(distance).text);
            return error.help(match line.any(|word| word == "main") {
                true => "leave it out: `main` is called for you",
                false => "statements belong inside a function, so indent it under `async fn main():`",
            });
        }
        error
    }

    /// The call of `main`.
    fn start(&self, functions: &[(Var, Expr)]) -> Result<Expr, Error> {
        let main = self.scope.find("main");
        let Some((var, Expr { kind: Kind::Lambda(lambda), span })) =
            functions.iter().find(|(var, _)| Some(*var) == main)
        else {
            return Err(
                Error::new(Span::default(), "the program has no function `main`").help("add `async fn main():`")
            );
        };
        if !lambda.parameters.is_empty() {
            return Err(Error::new(*span, "`main` takes no parameters"));
        }
        if let Some(first) = lambda.body.own_parts().find(|part| matches!(part.kind, Kind::Yield(_))) {
            return Err(Error::new(first.span, "`yield` makes a generator, and `main` cannot be a generator")
                .help("to let other tasks run, write `await yield()`; to give values, move this to another function"));
        }
        let call = Kind::Call(Kind::Var(*var).at(*span).into(), Vec::new()).at(*span);
        Ok(if lambda.is_async { Kind::Form(standard("os/block"), vec![call]).at(*span) } else { call })
    }

    pub fn word_ahead(&self, distance: usize) -> Option<Name<'a>> {
        let token = self.ahead(distance);
        (token.class == Class::Word).then_some(Name { text: token.text, span: token.span })
    }

    /// The name of the function that the statement at a distance defines.
    pub fn function_name(&self, distance: usize) -> Option<Name<'a>> {
        let keyword = distance + usize::from(self.ahead(distance).text == "async");
        self.word_ahead(keyword + 1).filter(|_| matches!(self.ahead(keyword).text, "fn" | "def"))
    }

    fn is_def(&self, distance: usize) -> bool {
        self.ahead(distance + usize::from(self.ahead(distance).text == "async")).text == "def"
    }

    /// A run of nested functions, which may call themselves and one another.
    pub fn functions(&mut self, in_function_body: bool) -> Result<Vec<Statement>, Error> {
        let (mut names, mut distance) = (Vec::new(), 0);
        while let Some(name) = self.function_name(distance) {
            self.check_redefinition(name, in_function_body)?;
            names.push(variable_name(name)?);
            distance = self.after_statement(distance);
        }
        let (mut functions, mut is_recursive) = (Vec::new(), false);
        let vars = self.scope.bind_all(&names)?;
        self.bound_by_def(&vars);
        for var in vars {
            functions.push((var, self.function()?));
            is_recursive |= self.used.contains(&var);
        }
        if is_recursive {
            return Ok(vec![Statement::Recursive(functions)]);
        }
        Ok(functions.into_iter().map(|(var, function)| Statement::Let(var, function)).collect())
    }

    /// A function whose name is bound already.
    pub fn function(&mut self) -> Result<Expr, Error> {
        let (start, is_def) = (self.peek().span, self.is_def(0));
        let is_async = self.eat("async");
        self.advance();
        self.name()?;
        self.expect("(").map_err(|error| error.help("write `fn name():`, with parentheses even if they are empty"))?;
        self.abstraction(is_async, is_def, ")", start, |parser| {
            let start = parser.peek().span;
            let mut statements = parser.statements(true)?;
            let result = match statements.pop() {
                Some(Statement::Do(Expr { kind: Kind::Return(result), .. })) => *result,
                last => {
                    statements.extend(last);
                    Kind::Void.at(parser.since(start))
                }
            };
            Ok(Expr::block(statements, result, parser.since(start)))
        })
    }

    pub fn lambda(&mut self) -> Result<Expr, Error> {
        let start = self.peek().span;
        let is_async = self.eat("async");
        if self.at("with") {
            return Err(Error::new(start, "`with` is written without `async`").help("write `with lock:` or `group:`"));
        }
        if !self.eat("lambda") {
            return Err(self
                .expected("`fn` and a name, or `lambda`")
                .help("a function is `async fn name():`, and a function value is `async lambda x: x`"));
        }
        self.abstraction(is_async, self.locals.is_def, ":", start, Self::expression)
    }

    /// Parameters up to `close`, and a body in their scope.
    fn abstraction(
        &mut self,
        is_async: bool,
        is_def: bool,
        close: &str,
        start: Span,
        body: impl FnOnce(&mut Self) -> Result<Expr, Error>,
    ) -> Result<Expr, Error> {
        let (class, signature) = (self.classes.owner.take(), self.signature(close)?);
        let outer = replace(&mut self.locals, Locals { is_def, first: self.scope.count(), ..Locals::default() });
        let function = self.scoped(self.scope.jumps.in_function(), |parser| {
            let parameters = parser.scope.bind_all(&signature.names)?;
            parser.bound_by_def(&parameters);
            parser.locals.method = class.zip(parameters.first().copied());
            let lambda = scope::function(is_async, parameters, signature, body(parser)?)?;
            Ok(Kind::Lambda(lambda.into()).at(parser.since(start)))
        })?;
        self.leave_function(outer);
        Ok(function)
    }
}
