//! Functions that own the tasks they start: Trio's nurseries, and Swift's children.
//!
//! In Swift a call that is awaited on the spot is a plain call, and one that cannot be used outside its block is an
//! `async let`. Any other is passed around as a value, which an `async let` cannot be, and its function keeps it in a
//! `scope`.

use super::code::{Code, Weight};
use super::data::{NATIVE, simple, word};
use super::forms::is_form;
use super::functions::own;
use super::variables::{Binding, spine};
use super::{Emitter, Result};
use crate::native::emit::text::Lines;
use crate::native::emit::usage::Usages;
use crate::syntax::{Builtin, Expr, Kind, Program, Statement};
use crate::types::{Concrete, VOID};

/// Whether an expression is I/O, a form without its `await`, or a call of a top-level async function by name.
pub(super) fn is_start(expr: &Expr, usages: &Usages) -> bool {
    match (&expr.kind, expr.unawaited()) {
        (_, Some((form, _))) => form.name != "shield",
        (Kind::Call(callee, _), _) => matches!(callee.kind, Kind::Var(var) if usages[var].async_function),
        _ => is_form(expr, "os/io"),
    }
}

pub(super) fn has_indirect_starts(program: &Program, usages: &Usages) -> bool {
    let named: Vec<_> =
        program.definitions.iter().map(|(var, _)| usages[*var]).filter(|usage| usage.async_function).collect();
    let mut async_functions = 0;
    for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
        match &expr.kind {
            Kind::Lambda(lambda) if lambda.is_async => async_functions += usize::from(lambda.stands_for.is_none()),
            Kind::Lambda(lambda) if own(&lambda.body).any(|expr| is_start(expr, usages)) => return true,
            _ => {}
        }
    }
    async_functions > named.len() || named.iter().any(|usage| usage.calls < usage.reads)
}

/// Whether there is a `spawn` in an expression, outside the async functions and the groups in it.
pub(super) fn spawns(expr: &Expr) -> bool {
    let is_own =
        |expr: &Expr| !is_form(expr, "group") && !matches!(&expr.kind, Kind::Lambda(lambda) if lambda.is_async);
    expr.walk(is_own).any(|expr| is_form(expr, "spawn"))
}

impl<'a> Emitter<'a> {
    /// Whether the body of an async function goes inside the target's `scope`.
    pub(super) fn needs_scope(&self, body: &Expr) -> bool {
        if !self.has("child") {
            return self.has("scope") && spawns(body);
        }
        let mut placed = rustc_hash::FxHashSet::<*const Expr>::default();
        own(body).any(|expr| {
            let handed_over = match (&expr.kind, expr.unawaited()) {
                (_, Some((form, operands))) if form.takes_work => operands,
                (Kind::Form(form, operands), _) if form.takes_work => operands,
                _ => &[],
            };
            placed.extend(handed_over.iter().map(|operand| std::ptr::from_ref(operand.unspawned())));
            match &expr.kind {
                Kind::Block(statements, _) => {
                    let calls = statements.iter().filter_map(|statement| self.children.started_by(statement));
                    placed.extend(calls.map(std::ptr::from_ref));
                    false
                }
                _ if is_start(expr, &self.usages) => !placed.contains(&std::ptr::from_ref(expr)),
                Kind::Call(callee, _) if matches!(callee.kind, Kind::Builtin(other) if other != Builtin::ForEach) => {
                    false
                }
                Kind::Call(..) => self.indirect_starts,
                _ => false,
            }
        })
    }

    /// An operand without a `spawn` that means nothing. In a `group` it does mean something.
    pub(super) fn bare<'e>(&self, expr: &'e Expr) -> &'e Expr {
        if self.has("child") && self.frame.group.is_none() { expr.unspawned() } else { expr }
    }

    /// Whether a block has statements that become `async let`s.
    pub(super) fn has_async_lets(&self, block: &Expr) -> bool {
        self.has("child") && spine(block).0.into_iter().any(|statement| self.children.started_by(statement).is_some())
    }

    /// The lines of a block, in braces if its `async let`s must end before what follows it.
    pub(super) fn ending_children(&mut self, block: &Expr, lines: Lines) -> Result<Lines> {
        if !self.has_async_lets(block) {
            return Ok(lines);
        }
        self.aside(|this| this.write_around("child block", &[], vec![lines])).map(|(lines, ())| lines)
    }

    /// Writes a statement as an `async let`, if it can be one.
    pub(super) fn async_let(&mut self, statement: &'a Statement) -> Result<bool> {
        let Some(call) = self.children.started_by(statement).filter(|_| self.has("child")) else { return Ok(false) };
        let var = if let Statement::Let(var, _) = statement { Some(*var) } else { None };
        let work = self.work(call)?;
        let name = self.child(var.map_or("child", |var| self.typed.program.name(var)), &work, call)?;
        self.bindings.extend(var.map(|var| (var, Binding::Child(name))));
        Ok(true)
    }

    fn child(&mut self, wish: &str, work: &Code, call: &Expr) -> Result<String> {
        let (name, ty) = (self.names.local(wish), self.spell(&self.type_of(call)?.arguments[0])?);
        self.write("child", &[&name, &work.text, &ty]).map(|()| name)
    }

    /// The `async let` that an awaited expression is, or that a `spawn` makes it.
    pub(super) fn awaited_child(&mut self, expr: &'a Expr) -> Result<Option<Code>> {
        let call = self.bare(expr);
        match &call.kind {
            Kind::Var(var) => Ok(if let Binding::Child(name) = &self.bindings[var] { Some(word(name)) } else { None }),
            Kind::Call(..) if !std::ptr::eq(call, expr) && self.children.is_async_call(call) => {
                self.work(call).and_then(|work| self.child("child", &work, call)).map(|name| Some(word(name)))
            }
            _ => Ok(None),
        }
    }

    /// Writes a local function with an `async let` for each of some works, and gives a call of it.
    pub(super) fn all_children(&mut self, operands: &[Expr], works: &[Code], ty: &Concrete) -> Result<Code> {
        let (body, ()) = self.aside(|this| {
            let names = works.iter().zip(operands).map(|(work, operand)| this.child("part", work, operand).map(word));
            let names = names.collect::<Result<Vec<_>>>()?;
            let results =
                this.operation(if ty.is(VOID) { "all results ignored" } else { "all results" }, &names, ty)?;
            this.write("statement", &[&results.text])
        })?;
        let (name, result) = (self.names.local("gathered"), self.spell(ty)?);
        self.write_around("async function", &[&name, "", &result, ""], vec![body])?;
        Ok(self.invoke(word(name), &[], &simple(NATIVE))?.weighing(Weight::Constant))
    }
}
