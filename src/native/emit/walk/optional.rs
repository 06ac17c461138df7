//! Values that may be `none`.

use super::{Code, Destination, Result, Weight, Writer, simple};
use crate::native::emit::language::{Line, Operation, Storage};
use crate::syntax::{Builtin, Expr, Kind};
use crate::types::{BOOL, Concrete, Conversion, INT, LIST, MAP, OPTIONAL, STRING};

impl<'a> Writer<'a> {
    /// Whether an expression's value is wrapped or unwrapped before it is used.
    pub fn is_converted(&self, expr: &Expr) -> bool {
        self.typed.conversion(expr, &self.substitution).is_some()
    }

    /// The type of an expression after that. It is the type of what [`Self::value`] gives.
    pub fn used_type(&self, expr: &Expr) -> Result<Concrete> {
        self.typed.conversion(expr, &self.substitution).map_or_else(|| self.type_of(expr), |(_, ty)| Ok(ty))
    }

    pub(super) fn converted(&mut self, expr: &Expr, code: Code) -> Result<Code> {
        let Some((conversion, ty)) = self.typed.conversion(expr, &self.substitution) else { return Ok(code) };
        if conversion == Conversion::Absent {
            self.deliver(code, &Destination::Discard)?;
            return Ok(self.operation(Operation::Absent, &[], &ty)?.weighing(Weight::Constant));
        }
        let code = self.nestable(code)?;
        self.operation(if conversion == Conversion::Wrap { Operation::Wrap } else { Operation::Unwrap }, &[code], &ty)
    }

    /// The test that a call is, if it is `x is none` or `x is not none`.
    pub(super) fn compared_with_none(&mut self, callee: &Expr, arguments: &'a [Expr]) -> Result<Option<Code>> {
        let (is_negated, comparison) = match (&callee.kind, arguments) {
            (Kind::Builtin(Builtin::Not), [test]) => (true, test.builtin_call()),
            (Kind::Builtin(builtin), _) => (false, Some((*builtin, arguments))),
            _ => (false, None),
        };
        let Some((Builtin::Equal | Builtin::LooselyEqual, [a, b])) = comparison else { return Ok(None) };
        let (other, none) = if a.kind == Kind::Void { (b, a) } else { (a, b) };
        if none.kind != Kind::Void || !self.used_type(other)?.is(OPTIONAL) {
            return Ok(None);
        }
        let optional = self.operand(other)?;
        let is_present = self.operation(Operation::IsPresent, &[optional], &simple(BOOL))?;
        if is_negated { Ok(is_present) } else { self.not(is_present) }.map(Some)
    }

    /// Whether an optional is present, and true.
    pub(super) fn optional_truth(&mut self, mut code: Code) -> Result<Code> {
        let (inner, bool) = (code.ty.arguments[0].clone(), simple(BOOL));
        if ![BOOL, INT, STRING, LIST, MAP].contains(&inner.head.name()) {
            return self.operation(Operation::IsPresent, &[code], &bool);
        }
        if !matches!(code.weight, Weight::Constant | Weight::Read) {
            let (name, ty) = (self.names.local("t"), self.spell(&code.ty)?);
            self.line(Line::Let { name: &name, ty: &ty, value: &code.text, storage: Storage::Constant })?;
            code = self.language.variable(&name, &code.ty, Weight::Constant);
        }
        let is_present = self.operation(Operation::IsPresent, std::slice::from_ref(&code), &bool)?;
        // As a constant it is never evaluated ahead of the first test.
        let value = self.operation(Operation::Unwrap, &[code], &inner)?.weighing(Weight::Constant);
        let is_true = self.truth(value)?;
        self.operation(Operation::And, &[is_present, is_true], &bool)
    }
}
