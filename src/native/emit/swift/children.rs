//! Decides what each call of an async function becomes.
//!
//! One that is awaited on the spot is a plain call, and one that cannot be used outside its block is an `async let`.
//! Any other is passed around as a value, which an `async let` cannot be, and its function keeps it in a `scope`.
//!
//! The children of a `scope` are `Task`s, which the support code cancels newest first. So a real run of such a function
//! is no evidence about Swift's own order of cancellation.

use super::escapes::{Escapes, statements};
use crate::native::emit::text::braced;
use crate::native::emit::usage::Usages;
use crate::native::emit::walk::spine;
use crate::syntax::{Children, Expr, Lambda, Program, Statement, Var};
use rustc_hash::FxHashSet;
use std::ptr::from_ref;

/// What becomes of one program's calls.
#[derive(Default)]
pub struct Plan {
    /// Whether a handle may be something other than a `Task`, so that all must be of the support's type `Call`.
    pub wraps_handles: bool,
    children: Children,
    /// The async functions whose bodies go inside a `scope`.
    scoped: FxHashSet<*const Lambda>,
    /// Their own statements, which leave the calls that they start to it.
    left_to_scope: FxHashSet<*const Statement>,
    /// The variables of the `async let`s.
    variables: FxHashSet<Var>,
}

impl Plan {
    pub fn of(program: &Program, usages: &Usages) -> Self {
        let (children, mut plan) = (Children::of(program), Self::default());
        let escapes = Escapes::of(program, usages, &children);
        for lambda in escapes.functions().filter(|lambda| lambda.is_awaited()) {
            plan.scoped.insert(lambda);
            plan.left_to_scope.extend(spine(&lambda.body).0.into_iter().map(from_ref));
        }
        plan.wraps_handles = escapes.has_async_values || escapes.keeps_members;
        plan.children = children;
        let all = program.roots().flat_map(|root| root.walk(|_| true));
        plan.variables = all.flat_map(|expr| plan.async_lets(expr)).collect();
        plan
    }

    pub fn has_scope(&self, lambda: &Lambda) -> bool {
        self.scoped.contains(&from_ref(lambda))
    }

    /// The call that a statement starts, if it is written as an `async let`.
    pub fn async_let<'s>(&self, statement: &'s Statement) -> Option<&'s Expr> {
        self.children.started_by(statement).filter(|_| !self.left_to_scope.contains(&from_ref(statement)))
    }

    pub fn is_async_let(&self, var: Var) -> bool {
        self.variables.contains(&var)
    }

    pub fn is_async_call(&self, expr: &Expr) -> bool {
        self.children.is_async_call(expr)
    }

    /// The variables of a block's own `async let`s.
    pub fn async_lets(&self, block: &Expr) -> impl Iterator<Item = Var> {
        statements(block).iter().filter_map(|statement| match statement {
            Statement::Let(var, _) => self.async_let(statement).map(|_| *var),
            _ => None,
        })
    }

    pub fn has_async_lets(&self, block: &Expr) -> bool {
        spine(block).0.into_iter().any(|statement| self.async_let(statement).is_some())
    }

    /// The lines of a block, in braces if it has `async let`s, which must end before what follows it.
    pub fn ending(&self, block: &Expr, lines: &str) -> String {
        if self.has_async_lets(block) { braced("do", lines) } else { lines.into() }
    }
}
