//! What one part of a program must know of the rest.

use rustc_hash::FxHashSet;

use crate::native::emit::form::Form;
use crate::native::emit::usage::Usages;
use crate::syntax::{Catches, Expr, Kind, Program, Var};

#[derive(Default)]
pub struct Facts {
    /// Whether it cancels a task.
    pub cancels: bool,
    /// Whether it has a handler for timeouts alone.
    pub catches_timeouts: bool,
    /// Whether it may make a future before the runtime has started.
    pub has_early_futures: bool,
    /// How many times it starts the runtime.
    pub runs: usize,
    generators: FxHashSet<Var>,
}

impl Facts {
    pub fn of(program: &Program, usages: &Usages) -> Self {
        let roots = || program.definitions.iter().map(|(_, value)| value).chain([&program.body]);
        let all = || roots().flat_map(|root| root.walk(|_| true));
        let is_early = |expr: &Expr| !matches!(&expr.kind, Kind::Lambda(lambda) if lambda.is_async);
        let catches_timeouts = |expr: &Expr| match &expr.kind {
            Kind::Try(_, handlers) => handlers.iter().any(|handler| matches!(handler.catches, Catches::Timeouts)),
            _ => false,
        };
        let generators = program.definitions.iter().filter(|(var, value)| {
            !usages[*var].assigned && matches!(&value.kind, Kind::Lambda(lambda) if lambda.is_generator)
        });
        Self {
            cancels: all().any(|expr| Form::Cancel.is(expr)),
            catches_timeouts: all().any(catches_timeouts),
            has_early_futures: roots().flat_map(|root| root.walk(is_early)).any(|expr| Form::Future.is(expr)),
            runs: all().filter(|expr| Form::Run.is(expr)).count(),
            generators: generators.map(|&(var, _)| var).collect(),
        }
    }

    /// Whether an expression names a top-level function that yields.
    pub fn is_generator(&self, callee: &Expr) -> bool {
        matches!(callee.kind, Kind::Var(var) if self.generators.contains(&var))
    }
}
