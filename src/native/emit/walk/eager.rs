//! What the languages share whose calls start at once, and which cancel by passing a token.

use super::functions::Callee;
use super::{Code, Destination, Result, Writer, word};
use crate::native::emit::form::Form;
use crate::native::emit::language::Iteration;
use crate::syntax::{Expr, Kind, Program, Var};
use crate::types::{ASYNC_GENERATOR, GENERATOR};

/// Whether a program cancels anything. Only then do its functions take a token.
pub fn cancels(program: &Program) -> bool {
    program.roots().flat_map(|root| root.walk(|_| true)).any(|expr| Form::Cancel.is(expr))
}

/// A `spawn` or a `launch` whose whole operand is a call of one of the program's functions.
pub struct Start<'a> {
    pub form: Form,
    call: &'a Expr,
    callee: &'a Expr,
    arguments: &'a [Expr],
}

impl<'a> Start<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let (form @ (Form::Spawn | Form::Launch), [call]) = Form::of(expr)? else { return None };
        let Kind::Call(callee, arguments) = &call.kind else { return None };
        (call.builtin_call().is_none() && call.unawaited().is_none()).then_some(Self { form, call, callee, arguments })
    }
}

impl<'a> Writer<'a> {
    /// Evaluates the function and its arguments, and then puts the call itself into a template.
    pub fn start_in(&mut self, template: &str, Start { form, call, callee, arguments }: Start<'a>) -> Result<Code> {
        if self.is_converted(call) {
            return self.refuse(&format!("this `{}`", form.name()), "its call may give `none`");
        }
        let is_variable = matches!(callee.kind, Kind::Var(var) if self.slot_of(var).is_some());
        let parts = match if is_variable { None } else { self.known(callee)? } {
            Some(Callee::Function(name, _)) => [vec![word(name)], self.values(arguments)?].concat(),
            _ => self.values([callee].into_iter().chain(arguments))?,
        };
        let is_generator = |part: &Code| part.ty.is(GENERATOR) || part.ty.is(ASYNC_GENERATOR);
        if parts.iter().any(is_generator) && cancels(self.typed.program) {
            return self.refuse("this call", "its generator would keep the token of the task that made it");
        }
        let (mut parts, ty) = (self.settle_all(parts).and_then(|parts| self.pause_after(parts))?, self.type_of(call)?);
        let call = self.language.call(self, parts.remove(0), &parts, &ty)?;
        let task = self.fill(template, &[call], &ty).and_then(|task| self.checked(task))?;
        match self.frame.group.clone().filter(|_| form == Form::Spawn) {
            Some(group) => self.form_step(Form::SpawnIn, vec![task, word(group)], &ty),
            None => Ok(task),
        }
    }

    /// The operands of a form. If `reject` is given what a handler caught, it gets the language's own error instead.
    pub fn operands_with_own_error(&mut self, form: Form, operands: &'a [Expr]) -> Result<Vec<Code>> {
        let mut codes = self.usual_operands(form, operands)?;
        if form == Form::Reject
            && let Some(error) = self.thrown(&operands[1], &codes[1])?
        {
            codes[1] = word(error);
        }
        Ok(codes)
    }

    /// Writes a statement. If it is a loop that makes its own generator, which therefore cannot have been walked
    /// before, `write` does that in place of `iterate`.
    pub fn emit_or_walk_new(
        &mut self,
        expr: &'a Expr,
        to: &Destination,
        write: impl FnOnce(&mut Self, Iteration) -> Result,
    ) -> Result {
        let (Kind::For(var, source, body) | Kind::AsyncFor(var, source, body)) = &expr.kind else {
            return self.usual_emit(expr, to);
        };
        let Kind::Call(callee, _) = &source.kind else { return self.usual_emit(expr, to) };
        if !matches!(callee.kind, Kind::Var(function) if self.is_generator_function(function)) {
            return self.usual_emit(expr, to);
        }
        let (source, (label, body, name)) = (self.value(source)?, self.rounds(*var, body)?);
        write(self, Iteration { label, name, source, body })?;
        self.deliver(self.void(), to)
    }

    fn is_generator_function(&self, var: Var) -> bool {
        let yields = |value: &Expr| matches!(&value.kind, Kind::Lambda(lambda) if lambda.is_generator);
        let mut definitions = self.typed.program.definitions.iter();
        !self.usages[var].assigned && definitions.any(|(own, value)| *own == var && yields(value))
    }
}
