//! Walks over a program's text.

use crate::syntax::{Expr, Kind, Program, Statement, Var};

/// Every expression of a program.
pub(super) fn expressions(program: &Program) -> impl Iterator<Item = &Expr> {
    program.roots().flat_map(|root| root.walk(|_| true))
}

/// Every variable that is bound to a value, with that value.
pub(super) fn bindings<'p>(program: &'p Program) -> impl Iterator<Item = (Var, &'p Expr)> {
    let shared = program.definitions.iter().map(|(var, value)| (*var, value));
    // A real program's variables are declared first, and then assigned.
    let assigned = |expr: &'p Expr| match &expr.kind {
        Kind::Set(var, value) if program.reading.is_some() => vec![(*var, &**value)],
        _ => bound_by(expr),
    };
    shared.chain(expressions(program).flat_map(assigned))
}

/// Every async function that has a name, with that name. A method has its class's before it.
pub(super) fn async_functions(program: &Program) -> Vec<(&str, &Expr)> {
    let mut functions = match &program.reading {
        Some(reading) if reading.rust.is_none() => {
            Vec::from_iter(expressions(program).filter_map(|expr| reading.function(expr)))
        }
        _ => bindings(program).map(|(var, value)| (program.name(var), value)).collect(),
    };
    functions.retain(|(_, value)| matches!(&value.kind, Kind::Lambda(lambda) if lambda.is_awaited()));
    functions
}

/// The variables that a block binds, with their values.
pub(super) fn bound_by(expr: &Expr) -> Vec<(Var, &Expr)> {
    let Kind::Block(statements, _) = &expr.kind else { return Vec::new() };
    let bound = statements.iter().flat_map(|statement| match statement {
        Statement::Let(var, value) => vec![(*var, value)],
        Statement::Recursive(group) => group.iter().map(|(var, value)| (*var, value)).collect(),
        Statement::Do(_) | Statement::Declare(_) => Vec::new(),
    });
    bound.collect()
}

/// Whether an expression is a sleep, or other I/O, that is written without `await`.
pub(super) fn is_sleep(expr: &Expr) -> bool {
    expr.form().is_some_and(|(form, _)| form.name == "os/io")
}
