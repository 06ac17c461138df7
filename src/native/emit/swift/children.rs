//! Decides what each call of an async function becomes.
//!
//! One that is awaited on the spot is a plain call, and one that cannot be used outside its block is an `async let`.
//! Any other is passed around as a value, which an `async let` cannot be, and its function keeps it in a `scope`.

use crate::native::emit::form::Form;
use crate::native::emit::text::braced;
use crate::native::emit::usage::Usages;
use crate::native::emit::walk::spine;
use crate::syntax::{Builtin, Children, Expr, Kind, Lambda, Program, Statement, Var};
use rustc_hash::FxHashSet;
use std::ptr::from_ref;

/// What becomes of one program's calls.
#[derive(Default)]
pub struct Plan {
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
        let mut plan = Self { children: Children::of(program), ..Self::default() };
        let indirect_starts = has_indirect_starts(program, usages);
        for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
            match &expr.kind {
                Kind::Lambda(lambda) if lambda.is_async && plan.passes_children(lambda, usages, indirect_starts) => {
                    plan.scoped.insert(&raw const **lambda);
                    plan.left_to_scope.extend(spine(&lambda.body).0.into_iter().map(from_ref));
                }
                Kind::Block(statements, _) => {
                    for statement in statements {
                        if let (Statement::Let(var, _), Some(_)) = (statement, plan.async_let(statement)) {
                            plan.variables.insert(*var);
                        }
                    }
                }
                _ => {}
            }
        }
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

    /// The lines of a block, in braces if it has `async let`s, which must end before what follows it.
    pub fn ending(&self, block: &Expr, lines: &str) -> String {
        let has_some = spine(block).0.into_iter().any(|statement| self.async_let(statement).is_some());
        if has_some { braced("do", lines) } else { lines.into() }
    }

    /// Whether a function may start a child that neither a form nor an `async let` takes.
    fn passes_children(&self, lambda: &Lambda, usages: &Usages, indirect_starts: bool) -> bool {
        let mut placed = FxHashSet::default();
        lambda.body.own_parts().any(|expr| {
            let handed_over = match (&expr.kind, expr.unawaited()) {
                (_, Some((form, operands))) if form.takes_work => operands,
                (Kind::Form(form, operands), _) if form.takes_work => operands,
                _ => &[],
            };
            placed.extend(handed_over.iter().map(|operand| from_ref(operand.unspawned())));
            match &expr.kind {
                Kind::Select(branches) => {
                    placed.extend(branches.iter().map(|branch| from_ref(branch.work.unspawned())));
                    false
                }
                Kind::Block(statements, _) => {
                    placed.extend(statements.iter().filter_map(|step| self.children.started_by(step)).map(from_ref));
                    false
                }
                _ if is_start(expr, usages) => !placed.contains(&from_ref(expr)),
                Kind::Call(..) => indirect_starts && expr.builtin_call().is_none_or(|call| call.0 == Builtin::ForEach),
                _ => false,
            }
        })
    }
}

/// Whether an expression is I/O, a form without its `await`, or a call of a top-level async function by name.
pub fn is_start(expr: &Expr, usages: &Usages) -> bool {
    match (&expr.kind, Form::unawaited(expr)) {
        (_, Some((form, _))) => form != Form::Shield,
        (Kind::Call(callee, _), _) => usages.is_async_function(callee),
        _ => Form::Io.is(expr),
    }
}

/// Whether a task may be started other than by an async function calling another by name.
fn has_indirect_starts(program: &Program, usages: &Usages) -> bool {
    let named: Vec<_> =
        program.definitions.iter().map(|(var, _)| usages[*var]).filter(|usage| usage.async_function).collect();
    let mut async_functions = 0;
    for expr in program.roots().flat_map(|root| root.walk(|_| true)) {
        match &expr.kind {
            Kind::Lambda(lambda) if lambda.is_awaited() => async_functions += usize::from(lambda.stands_for.is_none()),
            Kind::Lambda(lambda) if lambda.body.own_parts().any(|expr| is_start(expr, usages)) => return true,
            _ => {}
        }
    }
    async_functions > named.len() || named.iter().any(|usage| usage.calls < usage.reads)
}
