//! Functions that own the tasks they start: Trio's nurseries, and Swift's children.
//!
//! A Swift child is a real `async let` wherever that lasts as long as the function does. A function with any other
//! child, begun in a branch or a loop or passed around as a value, keeps them all in a `scope`.

use super::code::Code;
use super::forms::is_form;
use super::functions::own;
use super::variables::{Binding, spine};
use super::{Emitter, Result};
use crate::native::emit::usage::Usages;
use crate::syntax::{Builtin, Expr, Kind, Program, Statement};
use crate::types::Concrete;

/// The forms that await, or otherwise take charge of, the calls that are their operands.
const CONSUMERS: [&str; 9] = ["await", "join", "timeout", "race", "all", "shield", "detach", "os/block", "block-on"];

/// An expression without the `spawn` around it, which means nothing where calls start tasks.
pub(super) fn unspawned(mut expr: &Expr) -> &Expr {
    while let Kind::Form(form, operands) = &expr.kind
        && form.name == "spawn"
    {
        expr = &operands[0];
    }
    expr
}

/// Whether an expression is I/O, or calls a top-level async function by name.
pub(super) fn is_start(expr: &Expr, usages: &Usages) -> bool {
    match &expr.kind {
        Kind::Call(callee, _) => matches!(callee.kind, Kind::Var(var) if usages[var].async_function),
        _ => is_form(expr, "os/io"),
    }
}

pub(super) fn has_indirect_starts(program: &Program, usages: &Usages) -> bool {
    let named: Vec<_> =
        program.definitions.iter().map(|(var, _)| usages[*var]).filter(|usage| usage.async_function).collect();
    let mut async_functions = 0;
    for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
        match &expr.kind {
            Kind::Lambda(lambda) if lambda.is_async => async_functions += 1,
            Kind::Lambda(lambda) if own(&lambda.body).any(|expr| is_start(expr, usages)) => return true,
            _ => {}
        }
    }
    async_functions > named.len() || named.iter().any(|usage| usage.calls < usage.reads)
}

/// Whether there is a `spawn` in an expression, outside the async functions in it.
pub(super) fn spawns(expr: &Expr) -> bool {
    expr.walk(|expr| !matches!(&expr.kind, Kind::Lambda(lambda) if lambda.is_async)).any(|expr| is_form(expr, "spawn"))
}

impl<'a> Emitter<'a> {
    /// Whether the body of an async function goes inside the target's `scope`.
    pub(super) fn needs_scope(&self, body: &Expr) -> bool {
        if !self.has("child") {
            return self.has("scope") && spawns(body);
        }
        let mut placed = spine(body).0.into_iter().filter(|statement| self.started_by(statement).is_some()).count();
        let mut starts = 0;
        for expr in own(body) {
            match &expr.kind {
                _ if is_start(expr, &self.usages) => starts += 1,
                Kind::Form(form, operands) if CONSUMERS.contains(&form.name) => {
                    placed += operands.iter().filter(|operand| is_start(self.bare(operand), &self.usages)).count();
                }
                Kind::Call(callee, _) if matches!(callee.kind, Kind::Builtin(other) if other != Builtin::ForEach) => {}
                Kind::Call(..) if self.indirect_starts => return true,
                _ => {}
            }
        }
        starts > placed
    }

    /// An operand without a `spawn` that means nothing. In a `group` it does mean something.
    pub(super) fn bare<'e>(&self, expr: &'e Expr) -> &'e Expr {
        if self.has("child") && self.frame.group.is_none() { unspawned(expr) } else { expr }
    }

    /// The call that a statement starts, if nothing is done with it but awaiting.
    fn started_by<'s>(&self, statement: &'s Statement) -> Option<&'s Expr> {
        let value = match statement {
            Statement::Do(value) => value,
            Statement::Let(var, value) => {
                let usage = self.usages[*var];
                Some(value).filter(|_| !usage.assigned && !usage.captured && usage.reads == usage.awaits)?
            }
            _ => return None,
        };
        Some(unspawned(value)).filter(|call| is_start(call, &self.usages))
    }

    /// Writes a statement as an `async let`, if it can be one.
    pub(super) fn async_let(&mut self, statement: &'a Statement) -> Result<bool> {
        let Some(call) = self.started_by(statement) else { return Ok(false) };
        let var = if let Statement::Let(var, _) = statement { Some(*var) } else { None };
        let name = self.child(var.map_or("child", |var| self.typed.program.name(var)), call)?;
        self.bindings.extend(var.map(|var| (var, Binding::Child(name))));
        Ok(true)
    }

    fn child(&mut self, wish: &str, call: &'a Expr) -> Result<String> {
        let (work, name) = (self.work(call)?, self.names.local(wish));
        let ty = self.spell(&self.type_of(call)?.arguments[0])?;
        self.write("child", &[&name, &work.text, &ty]).map(|()| name)
    }

    /// The `async let` that an awaited expression is, or can become.
    pub(super) fn awaited_child(&mut self, expr: &'a Expr, ty: &Concrete) -> Result<Option<Code>> {
        let name = match &self.bare(expr).kind {
            Kind::Var(var) => match &self.bindings[var] {
                Binding::Child(name) => name.clone(),
                _ => return Ok(None),
            },
            Kind::Call(..) if self.has("child") && is_start(self.bare(expr), &self.usages) => {
                self.child("child", self.bare(expr))?
            }
            _ => return Ok(None),
        };
        Ok(Some(Code::new(name, ty, super::code::Weight::Constant)))
    }
}
