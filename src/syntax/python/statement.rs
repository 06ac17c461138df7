//! Statements.

use ruff_python_ast::{self as ast, Expr as E, Stmt};
use ruff_text_size::Ranged;

use super::Operation;
use super::expression::operator;
use super::link::Target;
use super::lowering::Lowering;
use super::names::Region;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Var};

impl<'a> Lowering<'a> {
    pub fn body(&mut self, body: &'a [Stmt]) -> Lowered {
        self.statements(body).map(|statements| self.block(statements, self.void()))
    }

    pub fn statements(&mut self, body: &'a [Stmt]) -> Lowered<Vec<Statement>> {
        let mut lowered = Vec::with_capacity(body.len());
        let is_inert = |statement: &Stmt| statement.as_expr_stmt().is_some_and(|own| own.value.is_literal_expr());
        for statement in body.iter().filter(|statement| !is_inert(statement)) {
            self.at(statement.range(), |this| {
                lowered.push(Statement::Do(this.statement(statement)?));
                this.reclaim().map(|step| lowered.extend(step.map(Statement::Do)))
            })?;
        }
        Ok(lowered)
    }

    /// Runs the finalisers of what has just lost its last reference, in a program that has any.
    pub fn reclaim(&mut self) -> Lowered<Option<Expr>> {
        (self.file.finalises && self.library.is_none()).then(|| self.help("lifetimes.reclaim", [])).transpose()
    }

    fn statement(&mut self, statement: &'a Stmt) -> Lowered {
        match statement {
            Stmt::Expr(own) => self.expression(&own.value),
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) => Ok(self.void()),
            Stmt::AnnAssign(ast::StmtAnnAssign { value: None, .. }) => Ok(self.void()),
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                self.assignment(std::slice::from_ref(target), value)
            }
            Stmt::Assign(own) => self.assignment(&own.targets, &own.value),
            Stmt::AugAssign(own) => self.augment(own),
            Stmt::Delete(own) => self.delete(&own.targets),
            Stmt::TypeAlias(own) => self.help("objects.Opaque", []).and_then(|alias| self.assign(&own.name, alias)),
            Stmt::FunctionDef(own) => self.decorated_function(own).and_then(|made| self.store(&own.name, made)),
            Stmt::ClassDef(own) => {
                self.at(own.name.range, |this| this.class(own)).and_then(|made| self.store(&own.name, made))
            }
            Stmt::Import(own) => self.import(own),
            Stmt::ImportFrom(own) => self.import_from(own),
            Stmt::If(own) => self.conditional(own),
            Stmt::While(own) => self.with_else(&own.orelse, |this, ended| this.repeat(own, ended)),
            Stmt::For(own) => self.at(own.target.range().cover(own.iter.range()), |this| {
                let source = this.iterator(&own.iter, own.is_async)?;
                this.with_else(&own.orelse, |this, ended| {
                    this.each(source, own.is_async, &own.target, ended, |this| this.looping(&own.body))
                })
            }),
            Stmt::Return(ast::StmtReturn { value: Some(_), .. }) if self.scope().is_async_generator => {
                self.error("an async generator cannot return a value")
            }
            Stmt::Break(_) | Stmt::Continue(_) if self.scope().loops == 0 => self.error("this is not inside a loop"),
            Stmt::Break(_) => Ok(self.make(Kind::Break)),
            Stmt::Continue(_) => Ok(self.make(Kind::Continue)),
            Stmt::Return(own) if matches!(self.region(), Region::Function(..)) => {
                self.optional(own.value.as_deref()).map(|value| self.make(Kind::Return(value.into())))
            }
            Stmt::Return(_) => self.error("`return` can only be in a function"),
            Stmt::Raise(own) => self.raise(own),
            Stmt::Assert(own) => self.assertion(own),
            Stmt::Try(own) => self.attempt(own),
            Stmt::With(own) => self.with(own, &own.items),
            Stmt::Match(own) => self.matching(own),
            Stmt::IpyEscapeCommand(_) => self.error("this is a notebook's command, and not Python"),
        }
    }

    fn assignment(&mut self, targets: &'a [E], value: &'a E) -> Lowered {
        if let [target] = targets {
            return self.expression(value).and_then(|value| self.assign(target, value));
        }
        self.with_value(value, |this, value| {
            let steps =
                targets.iter().map(|target| this.assign(target, this.read(value))).collect::<Lowered<Vec<_>>>()?;
            Ok(this.forgetting(value, this.sequence(steps)))
        })
    }

    /// Follows a step by emptying a nameless variable, if that could keep something from being finalised.
    fn forgetting(&self, var: Var, step: Expr) -> Expr {
        if self.file.finalises { self.sequence([step, self.write(var, self.void())]) } else { step }
    }

    /// The same, however the step ends.
    pub fn forgetting_after(&self, vars: &[Var], step: Expr) -> Expr {
        let clean_up = self.sequence(vars.iter().map(|&var| self.write(var, self.void())));
        if self.file.finalises && self.library.is_none() {
            self.make(Kind::Finally(step.into(), clean_up.into()))
        } else {
            step
        }
    }

    pub fn assign(&mut self, target: &'a E, value: Expr) -> Lowered {
        self.at(target.range(), |this| match target {
            E::Name(name) => this.store(&name.id, value),
            E::Attribute(own) if let Some(Target::Module(module)) = this.static_target(&own.value)? => {
                match this.import_target(&module, Some(&own.attr))? {
                    Target::Variable(var) if (&*module, &*own.attr) == ("sys", "stdout") => {
                        this.linker.assigned.insert(var);
                        Ok(this.write(var, value))
                    }
                    _ => Ok(this.refusal(&format!("assigning `{module}.{}`", own.attr), "")),
                }
            }
            E::Attribute(own) => {
                let operands = [value, this.expression(&own.value)?, this.attribute(&own.attr)];
                Ok(this.op(Operation::SetAttribute, operands))
            }
            E::Subscript(own) => {
                let operands = [value, this.expression(&own.value)?, this.expression(&own.slice)?];
                Ok(this.op(Operation::SetItem, operands))
            }
            E::Tuple(ast::ExprTuple { elts, .. }) | E::List(ast::ExprList { elts, .. }) => this.unpack(elts, value),
            E::Starred(own) => this.assign(&own.value, value),
            _ => this.error("this cannot be assigned"),
        })
    }

    fn unpack(&mut self, targets: &'a [E], value: Expr) -> Lowered {
        let items = match Vec::from_iter((0..targets.len()).filter(|&index| targets[index].is_starred_expr()))[..] {
            [] => self.op(Operation::Unpack, [value, self.count(targets.len())]),
            [star] => self.help("unpacking.around", [value, self.count(star), self.count(targets.len() - star - 1)])?,
            _ => return self.error("only one target can be starred"),
        };
        self.holding(items, |this, items| {
            let steps = targets.iter().enumerate().map(|(index, target)| this.assign(target, this.item(items, index)));
            steps.collect::<Lowered<Vec<_>>>().map(|steps| this.forgetting(items, this.sequence(steps)))
        })
    }

    pub fn item(&self, items: Var, index: usize) -> Expr {
        self.op(Operation::Item, [self.read(items), self.count(index)])
    }

    fn augment(&mut self, own: &'a ast::StmtAugAssign) -> Lowered {
        let mut before = Vec::new();
        let (holder, key, get, set) = match &*own.target {
            E::Attribute(target) => {
                (&target.value, self.attribute(&target.attr), Operation::Attribute, Operation::SetAttribute)
            }
            E::Subscript(target) => {
                (&target.value, self.expression(&target.slice)?, Operation::Item, Operation::SetItem)
            }
            target => {
                let (old, value) = (self.expression(target)?, self.expression(&own.value)?);
                let new = self.binary(Operation::InPlace, operator(own.op), old, value);
                return self.assign(target, new);
            }
        };
        let holder = self.expression(holder).map(|holder| self.hold(holder, &mut before))?;
        let key = if key.is_literal() { key } else { Kind::Var(self.hold(key, &mut before)).at(self.span) };
        let (old, value) = (self.op(get, [self.read(holder), key.clone()]), self.expression(&own.value)?);
        let new = self.binary(Operation::InPlace, operator(own.op), old, value);
        Ok(self.block(before, self.forgetting(holder, self.op(set, [new, self.read(holder), key]))))
    }

    fn delete(&mut self, targets: &'a [E]) -> Lowered {
        let steps = targets.iter().map(|target| match target {
            E::Name(name) => {
                let steps = [self.load(&name.id)?, self.unbind(&name.id)?];
                Ok(self.sequence(steps))
            }
            E::Attribute(own) => {
                let operands = [self.expression(&own.value)?, self.attribute(&own.attr)];
                self.help("delattr", operands)
            }
            E::Subscript(own) => {
                self.expressions([&*own.value, &own.slice]).and_then(|own| self.help("protocols.delete_item", own))
            }
            E::Tuple(ast::ExprTuple { elts, .. }) | E::List(ast::ExprList { elts, .. }) => self.delete(elts),
            _ => self.error("this cannot be deleted"),
        });
        steps.collect::<Lowered<Vec<_>>>().map(|steps| self.sequence(steps))
    }

    fn conditional(&mut self, own: &'a ast::StmtIf) -> Lowered {
        let (mut branches, mut otherwise) = (vec![(self.test(&own.test)?, self.body(&own.body)?)], self.void());
        for clause in &own.elif_else_clauses {
            match &clause.test {
                Some(test) => branches.push((self.test(test)?, self.body(&clause.body)?)),
                None => otherwise = self.body(&clause.body)?,
            }
        }
        Ok(branches.into_iter().rfold(otherwise, |rest, (test, body)| self.branch(test, body, rest)))
    }

    /// A loop, which is given a variable to set if it runs out, and what follows only then.
    fn with_else(&mut self, orelse: &'a [Stmt], lower: impl FnOnce(&mut Self, Option<Var>) -> Lowered) -> Lowered {
        if orelse.is_empty() {
            return lower(self, None);
        }
        self.holding(self.boolean(false), |this, ended| {
            let (rounds, orelse) = (lower(this, Some(ended))?, this.body(orelse)?);
            Ok(this.sequence([rounds, this.when(this.read(ended), orelse)]))
        })
    }

    fn run_out(&self, ended: Option<Var>) -> Expr {
        self.sequence(
            ended.map(|ended| self.write(ended, self.boolean(true))).into_iter().chain([self.make(Kind::Break)]),
        )
    }

    fn looping(&mut self, body: &'a [Stmt]) -> Lowered {
        self.scope().loops += 1;
        let body = self.body(body)?;
        self.scope().loops -= 1;
        Ok(body)
    }

    fn repeat(&mut self, own: &'a ast::StmtWhile, ended: Option<Var>) -> Lowered {
        let test = self.test(&own.test).map(|test| self.branch(test, self.boolean(true), self.run_out(ended)))?;
        self.looping(&own.body).map(|body| self.make(Kind::While(test.into(), body.into())))
    }

    pub fn iterator(&mut self, source: &'a E, is_async: bool) -> Lowered {
        let source = match source {
            E::Set(set) if !is_async => self.at(source.range(), |this| this.set(&set.elts, true))?,
            _ => self.expression(source)?,
        };
        if is_async {
            self.help("generators.iterate_async", [source])
        } else {
            Ok(self.op(Operation::Iterate, [source]))
        }
    }

    /// A `for` loop is a `while` whose test is a literal, by which the compiler knows that it is no poll.
    pub fn each(
        &mut self,
        iterator: Expr,
        is_async: bool,
        target: &'a E,
        ended: Option<Var>,
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        self.holding(iterator, |this, iterator| {
            let next = match is_async {
                true => this
                    .help("generators.advance_async", [this.read(iterator)])
                    .and_then(|own| this.awaited(own, "`async for`"))?,
                false => this.op(Operation::Advance, [this.read(iterator)]),
            };
            let round = this.holding(next, |this, item| {
                let assignment = this.assign(target, this.read(item)).map(|own| this.forgetting(item, own))?;
                let steps = [this.when(this.is_missing(item), this.run_out(ended)), assignment, body(this)?];
                Ok(this.sequence(steps))
            })?;
            Ok(this.forgetting_after(&[iterator], this.make(Kind::While(this.boolean(true).into(), round.into()))))
        })
    }
}
