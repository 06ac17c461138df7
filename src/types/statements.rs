//! Blocks, branches and loops.

use super::infer::Checker;
use super::store::*;
use crate::syntax::{Branch, Catches, Error, Expr, Handler, Kind, Span, Statement, Var};

impl<'p> Checker<'p, '_> {
    /// Checks code that may or may not run.
    pub fn perhaps(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let (diverged, answer) = (self.diverged, self.answer);
        check(self)?;
        self.diverged = diverged;
        self.expect(answer, self.answer, span)
    }

    /// Checks a loop's body, and says whether it has a `break`.
    pub fn repeat(&mut self, body: &'p Expr) -> Result<bool, Error> {
        let outer = std::mem::take(&mut self.breaks);
        self.perhaps(body.span, |this| this.discard(body))?;
        Ok(std::mem::replace(&mut self.breaks, outer))
    }

    /// Checks a `for` or an `async for`.
    pub fn each(&mut self, whole: &Expr, var: Var, source: &'p Expr, body: &'p Expr) -> Result<Type, Error> {
        self.infer(source)?;
        let heads: &[_] = if let Kind::AsyncFor(..) = whole.kind {
            self.suspends("async for", whole.span)?;
            &[CHANNEL, ASYNC_GENERATOR]
        } else {
            &[LIST, MAP, SET, GENERATOR]
        };
        let item = self.store().fresh(whole.span);
        let expected = self.container(heads, Member::Element, item, whole.span);
        self.fit(expected, source)?;
        self.bind(var, self.adopted_from(source, item));
        self.repeat(body).map(|_| self.named(VOID, whole.span))
    }

    /// What is received of an item that was sent on a channel, or else the item itself.
    fn adopted_from(&self, source: &Expr, item: Type) -> Type {
        if matches!(self.typed.store.view(self.typed.of(source)), Some((CHANNEL, _))) {
            self.adopted(item)
        } else {
            item
        }
    }

    /// Checks expressions of which one gives the value.
    pub fn branches(&mut self, branches: &[&'p Expr], used: bool) -> Result<Type, Error> {
        let (diverged, start, span, mut end) = (self.diverged, self.answer, branches[0].span, None);
        for branch in branches {
            self.answer = start;
            self.visit(branch, used)?;
            self.expect(*end.get_or_insert(self.answer), self.answer, branch.span)?;
        }
        self.diverged = diverged || branches.iter().all(|branch| self.typed.diverges(branch));
        let result = self.store().fresh(span);
        if used { self.join_all(result, branches.iter().copied()) } else { Ok(self.named(VOID, span)) }
    }

    pub fn attempt(&mut self, body: &'p Expr, handlers: &'p [Handler], used: bool) -> Result<Type, Error> {
        for Handler { catches, var, .. } in handlers {
            let span = self.typed.program.variables[var.0 as usize].span;
            let is_string = matches!(catches, Catches::Timeouts | Catches::Cancellations);
            let caught = if is_string { self.named(STRING, span) } else { self.typed.thrown };
            self.bind(*var, caught);
            if self.read.contains(var) && !is_string {
                self.handler = Some(span);
            }
        }
        self.branches(&Vec::from_iter([body].into_iter().chain(handlers.iter().map(|handler| &handler.body))), used)
    }

    pub fn select(&mut self, branches: &'p [Branch], span: Span, used: bool) -> Result<Type, Error> {
        self.suspends("select", span)?;
        for Branch { var, work, .. } in branches {
            self.infer(work)?;
            let result = self.awaited(work, Member::Joined, span)?;
            var.iter().for_each(|&var| self.bind(var, result));
        }
        self.branches(&Vec::from_iter(branches.iter().map(|branch| &branch.body)), used)
    }

    pub fn block(&mut self, statements: &'p [Statement], result: &'p Expr, used: bool) -> Result<Type, Error> {
        for statement in statements {
            match statement {
                Statement::Do(expr) => self.discard(expr)?,
                Statement::Let(var, value) => self.define(*var, value)?,
                Statement::Declare(var) => self.declare(*var),
                Statement::Recursive(bindings) => self.recursive(bindings)?,
            }
        }
        let unreachable = self.diverged;
        let ty = self.visit(result, used)?;
        Ok(if unreachable { self.store().fresh(result.span) } else { ty })
    }
}
