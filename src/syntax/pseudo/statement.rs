//! Statements and blocks.

use super::parser::Parser;
use super::token::Class;
use super::{standard, truth};
use crate::syntax::scope::{Jumps, Name, check_count};
use crate::syntax::{Error, Expr, Form, Kind, Span, Spelling, Statement, Var};

impl<'a> Parser<'a> {
    /// A `:`, then indented statements or one on the same line.
    pub fn statements(&mut self, is_function_body: bool) -> Result<Vec<Statement>, Error> {
        let lacks_colon =
            |error: Error| if error.help.is_none() { error.help("a `:` starts the block") } else { error };
        self.expect(":").map_err(lacks_colon)?;
        let mut statements = Vec::new();
        if !self.at_line_end() {
            if matches!(self.ahead(self.after_statement(0) - 1).class, Class::Dedent) || self.function_name(0).is_some()
            {
                return Err(self
                    .expected("the end of the line")
                    .help("put every statement of the block on a line of its own"));
            }
            self.nested(|parser| parser.statement(&mut statements, is_function_body))?;
            return Ok(statements);
        }
        if !matches!(self.ahead(1).class, Class::Indent(_)) {
            return Err(
                Error::new(self.peek().span, "expected an indented block after `:`").help("an empty block is `pass`")
            );
        }
        self.advance();
        self.advance();
        while self.peek().class != Class::Dedent {
            self.nested(|parser| parser.statement(&mut statements, is_function_body))?;
        }
        self.advance();
        Ok(statements)
    }

    /// A block that gives void, and from which these jumps are possible.
    pub fn block(&mut self, jumps: Jumps) -> Result<Box<Expr>, Error> {
        let start = self.peek().span;
        let statements = self.scoped(jumps, |parser| parser.statements(false))?;
        Ok(Expr::block(statements, Kind::Void.at(start), self.since(start)).into())
    }

    /// A block with one variable of its own.
    pub fn block_under(&mut self, name: Name<'a>, jumps: Jumps) -> Result<(Var, Box<Expr>), Error> {
        self.scoped(jumps, |parser| Ok((parser.scope.bind(name), parser.block(jumps)?)))
    }

    fn statement(&mut self, statements: &mut Vec<Statement>, in_function_body: bool) -> Result<(), Error> {
        if self.function_name(0).is_some() {
            statements.extend(self.functions(in_function_body)?);
            return Ok(());
        }
        if let Some(name) = self.class_name(0) {
            statements.push(self.nested_class(name, in_function_body)?);
            return Ok(());
        }
        let (start, known) = (self.peek().span, self.locals.assigned.len());
        let statement = match self.compound()? {
            Some(kind) => Some(Statement::Do(kind.at(self.since(start)))),
            None => {
                let simple = self.simple()?;
                self.end_line()?;
                simple
            }
        };
        // Names first assigned here are bound in the function's own block, so that they last to its end.
        let fresh = if in_function_body { &self.locals.assigned[known..] } else { &[] };
        match (statement, fresh) {
            (Some(Statement::Do(Expr { kind: Kind::Set(var, value), .. })), [_]) => {
                statements.push(Statement::Let(var, *value))
            }
            (statement, _) => statements.extend(fresh.iter().map(|&(_, var)| Statement::Declare(var)).chain(statement)),
        }
        Ok(())
    }

    /// A statement that has a block, if one is next.
    fn compound(&mut self) -> Result<Option<Kind>, Error> {
        let (start, jumps) = (self.peek().span, self.scope.jumps);
        Ok(Some(if self.eat("if") {
            self.conditional()?
        } else if self.eat("while") {
            Kind::While(self.test()?.into(), self.block(jumps.in_loop())?)
        } else if self.eat("for") {
            self.for_loop(false)?
        } else if self.ahead(1).text == "for" && self.eat("async") && self.eat("for") {
            self.for_loop(true)?
        } else if self.ahead(1).text == ":" && self.eat("select") {
            self.select()?
        } else if self.eat("try") {
            self.attempt(start)?
        } else if self.ahead(1).text == ":" && self.eat("do") {
            self.block(jumps)?.kind
        } else if let Some(form) = self.at_statement_form(Spelling::Block) {
            self.advance();
            let mut operands = if self.at(":") { Vec::new() } else { self.operands()? };
            let takes = form.operands.start().saturating_sub(1)..=form.operands.end().saturating_sub(1);
            check_count(form.spelling.word(), &takes, operands.len(), self.since(start)).map_err(|error| {
                if form.name == "with" && operands.len() > 1 {
                    error.help("put one `with` inside the other")
                } else {
                    error
                }
            })?;
            operands.push(*self.block(jumps)?);
            Kind::Form(form, operands)
        } else {
            return Ok(None);
        }))
    }

    /// The form that the line starts with, unless the line assigns to its name.
    fn at_statement_form(&self, spelling: fn(&'static str) -> Spelling) -> Option<&'static Form> {
        self.at_form(spelling).filter(|_| self.ahead(1).text != "=")
    }

    fn operands(&mut self) -> Result<Vec<Expr>, Error> {
        let mut operands = vec![self.expression()?];
        while self.eat(",") {
            operands.push(self.expression()?);
        }
        Ok(operands)
    }

    /// What follows `if` or `elif`.
    fn conditional(&mut self) -> Result<Kind, Error> {
        let (test, yes) = (self.test()?, self.block(self.scope.jumps)?);
        let (start, has_else) = (self.peek().span, self.eat("else"));
        let no = if self.eat(if has_else { "if" } else { "elif" }) {
            self.nested(Self::conditional)?.at(self.since(start)).into()
        } else if has_else {
            self.block(self.scope.jumps)?
        } else {
            Kind::Void.at(test.span).into()
        };
        Ok(Kind::If(test.into(), yes, no))
    }

    fn for_loop(&mut self, is_async: bool) -> Result<Kind, Error> {
        let usage = |error: Error| error.help("write `for x in list:` or `for i in range(n):`");
        let (name, jumps) = (self.name().map_err(usage)?, self.scope.jumps.in_loop());
        self.expect("in").map_err(usage)?;
        if is_async || !self.at_special("range") {
            let list = self.expression()?;
            let (var, body) = self.rounds(name, jumps)?;
            return Ok(if is_async { Kind::AsyncFor } else { Kind::For }(var, list.into(), body));
        }
        let start = self.advance().span;
        let mut bounds = self.arguments("range", 1..=2, start)?;
        let mut last = || Box::new(bounds.pop().unwrap_or(Kind::Int(0).at(start)));
        let (to, from) = (last(), last());
        let (var, body) = self.rounds(name, jumps)?;
        Ok(Kind::ForRange(var, from, to, body))
    }

    /// A statement of one line, without the line's end. `pass` is none.
    fn simple(&mut self) -> Result<Option<Statement>, Error> {
        let start = self.peek().span;
        let raise = self.at("raise").then(|| standard("throw"));
        let expr = if self.eat("pass") {
            return Ok(None);
        } else if (self.at("global") || self.at("nonlocal")) && self.ahead(1).class == Class::Word {
            return self.declaration().map(|()| None);
        } else if self.eat("let") {
            return self.binding().map(Some);
        } else if let Some(form) = self.at_statement_form(Spelling::Statement).or(raise) {
            self.advance();
            let operands = if self.at_line_end() { Vec::new() } else { self.operands()? };
            if self.at("from") {
                return Err(self.expected("the end of the line").help("an error has no cause; leave `from` out"));
            }
            if form.name == "assert" {
                return Ok(Some(Statement::Do(self.assertion(form, operands, start)?)));
            }
            self.form(form, operands, start).map_err(|error| match form.name {
                "throw" => error.help("to throw an error again, name it: `catch e:` and `throw e`"),
                _ => error,
            })?
        } else if matches!(self.peek().text, "break" | "continue" | "return") || self.at_yield() {
            let jump = self.advance();
            self.scope.jumps.check(jump)?;
            let leave = if jump.text == "yield" { Kind::Yield } else { Kind::Return };
            let kind = match jump.text {
                "yield" if self.at_special("from") => {
                    return Err(self.expected("an expression").help("write `for x in source: yield x`"));
                }
                "break" => Kind::Break,
                "continue" => Kind::Continue,
                _ if self.at_line_end() => leave(Kind::Void.at(start).into()),
                _ => leave(self.expression()?.into()),
            };
            kind.at(self.since(start))
        } else if self.peek().class == Class::Word && self.ahead(1).text == "=" {
            self.assignment()?
        } else {
            let target = self.expression()?;
            self.update(target)?
        };
        Ok(Some(Statement::Do(expr)))
    }

    /// Whether the line is a generator's `yield`, and not `yield()` or an assignment to that name.
    fn at_yield(&self) -> bool {
        self.at_special("yield") && !matches!((self.ahead(1).text, self.ahead(2).text), ("(", ")") | ("=", _))
    }

    /// What follows `assert`.
    fn assertion(&mut self, form: &'static Form, mut operands: Vec<Expr>, start: Span) -> Result<Expr, Error> {
        let span = self.since(start);
        check_count("assert", &form.operands, operands.len(), span)?;
        let test = truth::test(operands.remove(0));
        let Some(message) = operands.pop_if(|message| !is_inert_message(message)) else {
            operands.insert(0, test);
            return Ok(Kind::Form(form, operands).at(span));
        };
        // The message is computed only if the assertion fails.
        let holds = self.scope.hidden("holds", test.span);
        let read = Kind::Var(holds).at(test.span);
        let message = Kind::If(read.clone().into(), Kind::Str(String::new()).at(span).into(), message.into()).at(span);
        Ok(Expr::block(vec![Statement::Let(holds, test)], Kind::Form(form, vec![read, message]).at(span), span))
    }
}

/// Whether nothing can tell that the message of an assertion was computed when it was not needed.
pub(super) fn is_inert_message(message: &Expr) -> bool {
    matches!(message.kind, Kind::Str(_) | Kind::Var(_))
}

/// The test and the message, if a block is what an assertion with a computed message reads as.
pub(super) fn lazy_assertion(block: &Expr) -> Option<(&Expr, &Expr)> {
    let Kind::Block(statements, result) = &block.kind else { return None };
    let ([Statement::Let(holds, test)], Kind::Form(form, operands)) = (&statements[..], &result.kind) else {
        return None;
    };
    let [condition, Expr { kind: Kind::If(again, unused, message), .. }] = &operands[..] else { return None };
    let reads = |expr: &Expr| expr.kind == Kind::Var(*holds);
    let is_plain = matches!(unused.kind, Kind::Str(_)) && !message.walk(|_| true).any(reads);
    (form.name == "assert" && reads(condition) && reads(again) && is_plain).then_some((test, message))
}
