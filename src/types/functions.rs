//! Functions and calls, and the answer types that `shift` threads through them.

use super::infer::{Checker, tail};
use super::store::{ANSWERS, COROUTINE, FUNCTION, Head, Member, TASK, Type};
use super::typed::key;
use crate::syntax::{Error, Expr, Kind, Lambda, Span};

/// The function that the walk is in.
#[derive(Clone, Copy)]
pub(super) struct Function {
    pub is_async: bool,
    pub span: Span,
    result: Type,
    /// The answer type when it returns.
    answer: Type,
}

impl Checker<'_, '_> {
    pub fn reset(&mut self, body: &Expr) -> Result<Type, Error> {
        let (result, diverged) = (self.store().fresh(body.span), self.diverged);
        let outer = self.answer;
        if self.shifts {
            self.answer = result;
        }
        let found = self.infer(body)?;
        self.expect(if self.shifts { self.answer } else { result }, found, body.span)?;
        (self.answer, self.diverged) = (outer, diverged);
        Ok(result)
    }

    /// An answer type about which nothing is known yet.
    pub fn any_answer(&mut self, span: Span) -> Type {
        if self.shifts { self.store().fresh(span) } else { self.answer }
    }

    pub fn function_type(&mut self, answers: [Type; ANSWERS], parameters: &[Type], result: Type, span: Span) -> Type {
        self.store().known(Head::Function, &[&answers, parameters, &[result]].concat(), span)
    }

    /// The type of a function that never shifts.
    pub fn pure_function(&mut self, parameters: &[Type], result: Type, span: Span) -> Type {
        let answer = self.any_answer(span);
        self.function_type([answer; ANSWERS], parameters, result, span)
    }

    /// Checks a function. `own` is the type of its name, for a recursive one.
    pub fn lambda(&mut self, lambda: &Lambda, span: Span, own: Option<Type>) -> Result<Type, Error> {
        lambda.parameters.iter().for_each(|&var| self.declare(var));
        let parameters: Vec<_> = lambda.parameters.iter().map(|&var| self.typed.of_variable(var)).collect();
        let (result, answers) = (self.store().fresh(span), [self.any_answer(span), self.any_answer(span)]);
        let given = if lambda.is_async { self.typed.store.named(self.dialect.call(), &[result], span) } else { result };
        let ty = self.function_type(answers, &parameters, given, span);
        own.map_or(Ok(()), |own| self.expect(own, ty, span))?;

        let outer = (self.function, self.answer, self.diverged);
        self.function = Some(Function { is_async: lambda.is_async, span, result, answer: answers[1] });
        self.answer = answers[0];
        self.leave(&lambda.body)?;
        (self.function, self.answer, self.diverged) = outer;
        Ok(ty)
    }

    /// Checks a value that the current function returns.
    pub fn leave(&mut self, value: &Expr) -> Result<(), Error> {
        let found = self.infer(value)?;
        let Some(function) = self.function else { return Err(Error::new(value.span, "`return` outside a function")) };
        let is_unknown = self.dialect.promises && self.typed.store.view(found).is_none();
        let found = match tail(value).kind {
            Kind::Var(var) if function.is_async && is_unknown && self.assigned.contains(&var) => {
                self.member(found, Member::Joined, None, value.span, value.span)?
            }
            _ if function.is_async => self.adopted(found),
            _ => found,
        };
        self.expect(function.result, found, tail(value).span)?;
        self.expect(function.answer, self.answer, value.span)
    }

    /// The result of a task that ends with a value of this type.
    pub fn adopted(&self, ty: Type) -> Type {
        match self.typed.store.view(ty) {
            Some((TASK, &[result])) if self.dialect.promises => result,
            _ => ty,
        }
    }

    pub fn call(&mut self, callee: &Expr, arguments: &[Expr], span: Span) -> Result<Type, Error> {
        let function = match callee.kind {
            Kind::Builtin(builtin) => self.builtin(builtin, Some(arguments.len()), callee.span),
            _ => self.infer(callee)?,
        };
        self.typed.expressions.insert(key(callee), function);
        let found = arguments.iter().map(|argument| self.infer(argument)).collect::<Result<Vec<_>, _>>()?;
        match self.typed.store.view(function) {
            Some((COROUTINE, &[result])) if arguments.len() == 1 => return Ok(result),
            Some((FUNCTION, _)) => {}
            _ => {
                let parameters: Vec<_> = arguments.iter().map(|argument| self.store().fresh(argument.span)).collect();
                let (answers, result) = ([self.answer, self.any_answer(span)], self.store().fresh(span));
                let expected = self.function_type(answers, &parameters, result, span);
                self.expect(expected, function, callee.span)?;
            }
        }
        let function = self.store().find(function);
        let [before, after, ref parameters @ .., result] = *self.typed.store.parts(function) else {
            return Ok(self.store().fresh(span));
        };
        if parameters.len() != arguments.len() {
            let message = format!("expected {} argument(s), found {}", parameters.len(), arguments.len());
            let remark = format!("this function is `{}`", self.typed.show(function));
            return Err(Error::new(span, message).note(self.typed.store[function].origin, remark));
        }
        for ((&expected, found), argument) in parameters.iter().zip(found).zip(arguments) {
            self.expect(expected, found, argument.span)?;
        }
        self.expect(before, self.answer, span)?;
        self.answer = after;
        Ok(result)
    }
}
