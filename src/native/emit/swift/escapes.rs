//! Finds the functions that may start a child which no form, group or `async let` takes.
//!
//! A plain function or a generator has no scope of its own, so such a child of theirs also counts for their callers.

use crate::native::emit::form::Form;
use crate::native::emit::usage::Usages;
use crate::syntax::{Builtin, Children, Expr, Kind, Lambda, Program, Statement, Var};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ptr::from_ref;

/// Where one program's children escape.
pub struct Escapes<'p> {
    /// Whether an async function may be called other than by its top-level name.
    pub has_async_values: bool,
    /// Whether it keeps the handle of a group's member.
    pub keeps_members: bool,
    usages: &'p Usages,
    children: &'p Children,
    /// The calls that something takes.
    placed: FxHashSet<*const Expr>,
    /// The top-level functions that keep their names.
    named: FxHashMap<Var, *const Lambda>,
    found: FxHashMap<*const Lambda, &'p Lambda>,
    /// Whether a child may escape from a call of a value, or from a loop over a generator.
    from_values: bool,
    from_loops: bool,
}

impl<'p> Escapes<'p> {
    pub fn of(program: &'p Program, usages: &'p Usages, children: &'p Children) -> Self {
        let all = Vec::from_iter(program.roots().flat_map(|root| root.walk(|_| true)));
        let lambdas = Vec::from_iter(all.iter().filter_map(|expr| lambda_of(expr)));
        let constants = program.definitions.iter().filter(|(var, _)| !usages[*var].assigned);
        let named =
            FxHashMap::from_iter(constants.filter_map(|(var, value)| Some((*var, from_ref(lambda_of(value)?)))));
        let only_called = named.iter().filter(|(var, _)| usages[**var].calls == usages[**var].reads);
        let only_called = FxHashSet::from_iter(only_called.map(|(_, lambda)| *lambda));
        let is_value = |lambda: &Lambda| lambda.stands_for.is_none() && !only_called.contains(&from_ref(lambda));
        let dropped =
            FxHashSet::from_iter(all.iter().flat_map(|expr| statements(expr)).filter_map(|statement| {
                if let Statement::Do(value) = statement { Some(from_ref(value)) } else { None }
            }));
        let mut escapes = Self {
            has_async_values: lambdas.iter().any(|lambda| lambda.is_awaited() && is_value(lambda)),
            keeps_members: all.iter().flat_map(|expr| members(expr)).any(|spawn| !dropped.contains(&from_ref(spawn))),
            usages,
            children,
            placed: all.iter().flat_map(|expr| taken_by(expr, children)).map(from_ref).collect(),
            named,
            found: FxHashMap::default(),
            from_values: false,
            from_loops: false,
        };
        loop {
            let before = escapes.found.len();
            for &lambda in &lambdas {
                if !escapes.found.contains_key(&from_ref(lambda))
                    && lambda.body.own_parts().any(|expr| escapes.starts_child(expr))
                {
                    escapes.found.insert(lambda, lambda);
                    escapes.from_values |= is_transparent(lambda) && is_value(lambda);
                    escapes.from_loops |= lambda.is_generator;
                }
            }
            if escapes.found.len() == before {
                return escapes;
            }
        }
    }

    /// The functions from which a child may escape.
    pub fn functions(&self) -> impl Iterator<Item = &'p Lambda> {
        self.found.values().copied()
    }

    fn starts_child(&self, expr: &Expr) -> bool {
        let is_loose = !self.placed.contains(&from_ref(expr));
        match (&expr.kind, expr.builtin_call()) {
            _ if is_start(expr, self.usages) || self.children.is_async_call(expr) => is_loose,
            (Kind::For(..) | Kind::AsyncFor(..), _) => self.from_loops,
            (Kind::Call(callee, _), None | Some((Builtin::ForEach, _))) if expr.unawaited().is_none() => {
                match &callee.kind {
                    Kind::Var(var) if self.named.contains_key(var) => {
                        self.found.get(&self.named[var]).is_some_and(|lambda| is_transparent(lambda))
                    }
                    _ => self.from_values || (self.has_async_values && is_loose),
                }
            }
            _ => false,
        }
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

/// Whether a call of a function runs its body on the spot.
fn is_transparent(lambda: &Lambda) -> bool {
    !lambda.is_async && !lambda.is_generator
}

fn lambda_of(expr: &Expr) -> Option<&Lambda> {
    if let Kind::Lambda(lambda) = &expr.kind { Some(lambda) } else { None }
}

/// The statements of a block, or none.
pub fn statements(expr: &Expr) -> &[Statement] {
    if let Kind::Block(statements, _) = &expr.kind { statements } else { &[] }
}

/// The `spawn`s that an expression owns, if it is a group.
fn members(expr: &Expr) -> impl Iterator<Item = &Expr> {
    Form::Group.is(expr).then(|| expr.own_parts()).into_iter().flatten().filter(|part| Form::Spawn.is(part))
}

/// The work that an expression awaits or starts in a way of its own.
fn taken_by<'e>(expr: &'e Expr, children: &Children) -> Vec<&'e Expr> {
    let works = match (&expr.kind, expr.unawaited()) {
        (_, Some((form, operands))) if form.takes_work => operands.iter().collect(),
        (Kind::Form(form, operands), _) if form.takes_work => operands.iter().collect(),
        (Kind::Select(branches), _) => branches.iter().map(|branch| &branch.work).collect(),
        (Kind::Block(statements, _), _) => statements.iter().filter_map(|step| children.started_by(step)).collect(),
        _ => Vec::from_iter(members(expr)),
    };
    works.into_iter().map(Expr::unspawned).collect()
}
