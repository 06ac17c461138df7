//! `raise`, `assert`, `try` and `with`.

use ruff_python_ast as ast;
use ruff_text_size::{TextRange, TextSize};

use super::Operation;
use super::lowering::Lowering;
use super::survey::Block;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Catches, Expr, Handler, Kind, Statement, Var, deeper};

type Clause = ast::ExceptHandlerExceptHandler;

impl<'a> Lowering<'a> {
    pub fn raise(&mut self, own: &'a ast::StmtRaise) -> Lowered {
        let mut operands = self.expressions(own.exc.iter().chain(&own.cause).map(|part| &**part))?;
        if own.cause.is_some() {
            operands = vec![self.help("failures.caused", operands)?];
        }
        Ok(self.op(Operation::Raise, operands))
    }

    pub fn assertion(&mut self, own: &'a ast::StmtAssert) -> Lowered {
        let (test, message) = (self.test(&own.test)?, self.expressions(own.msg.as_deref())?);
        let error = self.help("AssertionError", message)?;
        let failure = self.op(Operation::Raise, [self.op(Operation::Failed, [error])]);
        Ok(self.branch(self.op(Operation::Assert, [test]), self.void(), failure))
    }

    pub fn catching(&mut self, body: Expr, handler: impl FnOnce(&mut Self, Var) -> Lowered) -> Lowered {
        let var = self.variable("");
        let handler = handler(self, var).map(|body| Handler {
            catches: Catches::All,
            var,
            body: self.forgetting_after(&[var], body),
        })?;
        Ok(self.make(Kind::Try(body.into(), vec![handler])))
    }

    fn finally(&self, body: Expr, clean_up: Expr) -> Expr {
        self.make(Kind::Finally(body.into(), clean_up.into()))
    }

    pub fn attempt(&mut self, own: &'a ast::StmtTry) -> Lowered {
        let handled = self.handled(own)?;
        if own.finalbody.is_empty() {
            return Ok(handled);
        }
        let clean_up = self.reclaiming(&own.finalbody)?;
        let keyword = TextRange::at(own.range.start(), TextSize::of("try"));
        if !Block::of(&own.finalbody).jumps {
            return Ok(self.at(keyword, |this| this.finally(handled, clean_up)));
        }
        // A jump out of the clause forgets the error, so the clause runs as its handler, and then raises it.
        self.holding(self.op(Operation::Missing, []), |this, pending| {
            let body = this.catching(handled, |this, error| Ok(this.write(pending, this.read(error))))?;
            let resume = |this: &Self| this.op(Operation::Resume, [this.read(pending)]);
            let clean_up = this.catching(resume(this), |_, _| Ok(clean_up))?;
            let again = this.branch(this.is_missing(pending), this.void(), resume(this));
            Ok(this.at(keyword, |this| this.finally(body, this.sequence([clean_up, again]))))
        })
    }

    /// A clause that an error or a jump may have come to, past the end of something's life.
    fn reclaiming(&mut self, body: &'a [ast::Stmt]) -> Lowered {
        let steps = [self.reclaim()?, Some(self.body(body)?)];
        Ok(self.sequence(steps.into_iter().flatten()))
    }

    fn handled(&mut self, own: &'a ast::StmtTry) -> Lowered {
        let body = self.body(&own.body)?;
        let clauses = Vec::from_iter(own.handlers.iter().map(|ast::ExceptHandler::ExceptHandler(clause)| clause));
        let handler = |this: &mut Self, error| {
            if own.is_star { this.group_clauses(&clauses, error) } else { this.clauses_for(&clauses, error) }
        };
        if own.orelse.is_empty() {
            return if clauses.is_empty() { Ok(body) } else { self.catching(body, handler) };
        }
        self.holding(self.boolean(false), |this, ended| {
            let attempt = this.catching(this.sequence([body, this.write(ended, this.boolean(true))]), handler)?;
            this.body(&own.orelse).map(|orelse| this.sequence([attempt, this.when(this.read(ended), orelse)]))
        })
    }

    fn clauses_for(&mut self, clauses: &[&'a Clause], error: Var) -> Lowered {
        let [clause, rest @ ..] = clauses else { return Ok(self.op(Operation::Raise, [])) };
        self.at(clause.range, |this| {
            let body = this.clause_body(clause, error)?;
            let Some(classes) = &clause.type_ else {
                return if rest.is_empty() { Ok(body) } else { this.error("a bare `except` must be the last") };
            };
            let fits = this
                .expression(classes)
                .and_then(|classes| this.help("blocks.catches", [classes, this.read(error)]))?;
            this.clauses_for(rest, error).map(|rest| this.branch(fits, body, rest))
        })
    }

    fn clause_body(&mut self, clause: &'a Clause, error: Var) -> Lowered {
        let caught = |this: &mut Self| this.op(Operation::Caught, [this.read(error)]);
        let mut steps = Vec::from_iter(self.library.is_none().then(|| self.at(clause.range, caught)));
        let mut body = self.reclaiming(&clause.body)?;
        if let Some(name) = &clause.name {
            steps.push(self.store(name, self.read(error))?);
            body = self.unbind(name).map(|unbind| self.finally(body, unbind))?;
        }
        Ok(self.sequence(steps.into_iter().chain([body])))
    }

    /// Each clause of `except*` handles its own part of the group, and then what is left is raised.
    fn group_clauses(&mut self, clauses: &[&'a Clause], error: Var) -> Lowered {
        let mut steps = Vec::new();
        let group = self.help("blocks.Sorting", [self.read(error)]).map(|own| self.hold(own, &mut steps))?;
        for clause in clauses {
            if Block::of(&clause.body).jumps {
                return self.at(clause.range, |this| this.error("nothing can jump out of `except*`"));
            }
            let classes = self.optional(clause.type_.as_deref())?;
            let part =
                self.help("blocks.take_part", [self.read(group), classes]).map(|own| self.hold(own, &mut steps))?;
            let body = self
                .catching(self.op(Operation::Resume, [self.read(part)]), |this, part| this.clause_body(clause, part))?;
            let body = self.catching(body, |this, raised| {
                this.help("blocks.note_raised", [this.read(group), this.read(raised)])
            })?;
            steps.push(Statement::Do(self.branch(self.is_missing(part), self.void(), body)));
        }
        let left = self.help("blocks.left_over", [self.read(group)]).map(|own| self.hold(own, &mut steps))?;
        Ok(self.block(
            steps,
            self.branch(self.is_missing(left), self.void(), self.op(Operation::Resume, [self.read(left)])),
        ))
    }

    pub fn with(&mut self, own: &'a ast::StmtWith, items: &'a [ast::WithItem]) -> Lowered {
        let [item, rest @ ..] = items else { return self.body(&own.body) };
        let settled = |this: &Self, value| if own.is_async { this.awaited(value, "`async with`") } else { Ok(value) };
        let [leaver, enter] = if own.is_async {
            ["blocks.async_leaver", "blocks.enter_async"]
        } else {
            ["blocks.leaver", "blocks.enter"]
        };
        self.at(item.range, |this| {
            let mut steps = Vec::new();
            let manager = this.expression(&item.context_expr).map(|own| this.hold(own, &mut steps))?;
            let leave = this.help(leaver, [this.read(manager)]).map(|own| this.hold(own, &mut steps))?;
            let entered = this.help(enter, [this.read(manager)]).and_then(|own| settled(this, own))?;
            let (entered, is_fine) = (this.hold(entered, &mut steps), this.hold(this.boolean(true), &mut steps));
            let bind = item.optional_vars.as_ref().map(|target| this.assign(target, this.read(entered))).transpose()?;
            let body = deeper(|| this.with(own, rest)).map(|body| this.sequence(bind.into_iter().chain([body])))?;
            let body = this.catching(body, |this, error| {
                let left = this
                    .help("blocks.leave", [this.read(leave), this.read(error)])
                    .and_then(|own| settled(this, own))?;
                let swallowed =
                    this.branch(this.op(Operation::Truth, [left]), this.void(), this.op(Operation::Raise, []));
                Ok(this.sequence([this.write(is_fine, this.boolean(false)), swallowed]))
            })?;
            let left = settled(this, this.call(this.read(leave), [this.void(), this.void(), this.void()]))?;
            let whole = this.finally(body, this.when(this.read(is_fine), left));
            Ok(this.block(steps, this.forgetting_after(&[manager, leave, entered], whole)))
        })
    }
}
