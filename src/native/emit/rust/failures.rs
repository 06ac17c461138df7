//! Finds what can fail, so that only that gives a `Result`.

use crate::native::emit::form::Form;
use crate::native::emit::usage::Usages;
use crate::syntax::{Builtin, Catches, Expr, Handler, Kind, Lambda, Program, Var, deeper};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ptr::from_ref;

/// The errors that one program can have.
#[derive(Default)]
pub struct Failures {
    /// Whether it has any. If so, each function, future or handle that is passed around gives a `Result`.
    pub are_possible: bool,
    pub cancels: bool,
    pub closes: bool,
    pub rejects: bool,
    has_generators: bool,
    /// The top-level functions, and whether a call of each runs its body.
    functions: FxHashMap<Var, bool>,
    names: FxHashMap<*const Lambda, Var>,
    failing: FxHashSet<Var>,
}

pub fn catches_all(catches: &Catches) -> bool {
    matches!(catches, Catches::All | Catches::Everything)
}

fn stops_all(handlers: &[Handler]) -> bool {
    handlers.iter().any(|handler| catches_all(&handler.catches))
}

impl Failures {
    pub fn of(program: &Program, usages: &Usages) -> Self {
        let all = Vec::from_iter(program.roots().flat_map(|root| root.walk(|_| true)));
        let has = |test: &dyn Fn(&Expr) -> bool| all.iter().copied().any(test);
        let [cancels, closes, rejects] = [Form::Cancel, Form::Close, Form::Reject].map(|form| has(&|e| form.is(e)));
        let meets_error = |expr: &Expr| match Form::of(expr) {
            // Even without `cancel`, a handle may say that its task was dropped with the runtime.
            Some((Form::AwaitResult, [work])) => {
                !Form::Io.is(work) && !matches!(&work.kind, Kind::Call(callee, _) if usages.is_async_function(callee))
            }
            Some((form, _)) => matches!(form, Form::Throw | Form::Timeout),
            None => matches!(expr.kind, Kind::Try(..)),
        };
        let are_possible = cancels || closes || rejects || has(&meets_error);
        let has_generators = has(&|expr| matches!(expr.kind, Kind::Yield(_)));
        let mut failures = Self { are_possible, cancels, closes, rejects, has_generators, ..Self::default() };
        let mut sure = Vec::new();
        for (var, value) in program.definitions.iter().filter(|(var, _)| !usages[*var].assigned) {
            let Kind::Lambda(lambda) = &value.kind else { continue };
            failures.functions.insert(*var, !lambda.is_async);
            if !lambda.is_generator {
                failures.names.insert(from_ref(&**lambda), *var);
                sure.push((*var, &lambda.body));
            }
        }
        loop {
            let before = sure.len();
            sure.retain(|&(var, body)| !(failures.leave(body) && failures.failing.insert(var)));
            if sure.len() == before {
                return failures;
            }
        }
    }

    /// Whether a top-level function gives a `Result`.
    pub fn of_function(&self, var: Var) -> bool {
        self.failing.contains(&var)
    }

    /// Whether the body of any function does.
    pub fn of_body(&self, lambda: &Lambda) -> bool {
        self.names.get(&from_ref(lambda)).map_or(self.are_possible, |&var| self.of_function(var))
    }

    /// Whether an error may leave an expression.
    pub fn leave(&self, expr: &Expr) -> bool {
        let (sources, is_source): (Vec<&Expr>, _) = match &expr.kind {
            _ if !self.are_possible => return false,
            Kind::Lambda(_) => return false,
            Kind::Try(_, handlers) if stops_all(handlers) => (handlers.iter().map(|one| &one.body).collect(), false),
            _ => (expr.children(), self.start_at(expr)),
        };
        is_source || deeper(|| sources.into_iter().any(|part| self.leave(part)))
    }

    /// Whether an expression may raise one itself.
    fn start_at(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Try(..) => true,
            Kind::For(..) | Kind::AsyncFor(..) => self.has_generators,
            Kind::Select(branches) => branches.iter().any(|branch| self.of_work(&branch.work)),
            Kind::Call(..) if expr.unawaited().is_some() => false,
            Kind::Call(callee, _) => match callee.kind {
                Kind::Builtin(builtin) => builtin == Builtin::ForEach,
                Kind::Var(var) => self.functions.get(&var).is_none_or(|&runs| runs && self.of_function(var)),
                _ => true,
            },
            _ => Form::of(expr).is_some_and(|(form, operands)| self.of_form(form, operands)),
        }
    }

    fn of_form(&self, form: Form, operands: &[Expr]) -> bool {
        use Form::*;
        match form {
            Throw | Timeout | Shield | Group => true,
            Join | AwaitResult | Run | BlockOn | Race | All => operands.iter().any(|work| self.of_work(work)),
            Send | Receive => self.closes,
            WaitEvent => self.rejects,
            _ => false,
        }
    }

    /// Whether awaiting something may raise one.
    fn of_work(&self, work: &Expr) -> bool {
        match (&work.kind, Form::unawaited(work)) {
            (_, Some((form, operands))) => deeper(|| self.of_form(form, operands)),
            (Kind::Call(callee, _), _) => match callee.kind {
                Kind::Var(var) => self.functions.get(&var).is_none_or(|&runs| runs || self.of_function(var)),
                _ => true,
            },
            _ => !Form::Io.is(work),
        }
    }
}
