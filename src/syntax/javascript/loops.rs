//! Loops, and jumps. The tree can only leave its innermost loop, so a longer jump sets a flag that each one passes on.

use oxc_ast::ast::{self, ForStatementInit, ForStatementLeft, Statement as S};
use oxc_span::GetSpan;

use super::counting::{is_empty, only_expression};
use super::lowering::Lowering;
use super::names::{Binding, Start};
use super::{Operation, Operator};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Var};

/// One of the tree's loops, which stands for a loop, one round of it, a `switch` or a block with a label.
pub(super) struct Level<'a> {
    labels: Vec<&'a str>,
    /// Whether `continue` leaves it, and not `break`.
    is_round: bool,
    needs_label: bool,
    /// What is set by a jump out of it from an inner one.
    flag: Option<Var>,
    /// The flags of the jumps that pass through it.
    passing: Vec<Var>,
}

impl<'a> Lowering<'a> {
    fn level(
        &mut self,
        labels: Vec<&'a str>,
        [is_round, needs_label]: [bool; 2],
        body: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        self.frame().levels.push(Level { labels, is_round, needs_label, flag: None, passing: Vec::new() });
        let body = body(self)?;
        let Level { flag, passing, .. } = self.frame().levels.pop().expect("it has just been pushed");
        let mut steps = Vec::from_iter(flag.map(|flag| Statement::Let(flag, self.boolean(false))));
        steps.push(Statement::Do(self.make(Kind::While(self.boolean(true).into(), body.into()))));
        if !passing.is_empty() {
            let flags = passing.into_iter().map(|flag| self.read(flag)).collect();
            steps.push(Statement::Do(self.when(self.any(flags), self.make(Kind::Break))));
        }
        Ok(self.block(steps, self.void()))
    }

    /// Repeats something until it breaks.
    pub fn breakable(&mut self, labels: Vec<&'a str>, body: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.level(labels, [false, false], body)
    }

    /// Does something once, which a `break` with a label can leave.
    pub fn escapable(&mut self, labels: Vec<&'a str>, body: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.level(labels, [false, true], |this| body(this).map(|body| this.after(body, this.make(Kind::Break))))
    }

    fn round(&mut self, labels: &[&'a str], body: &'a S<'a>) -> Lowered {
        if !self.source(body.span()).contains("continue") {
            return self.clause(body);
        }
        self.level(labels.to_vec(), [true, false], |this| {
            this.clause(body).map(|body| this.after(body, this.make(Kind::Break)))
        })
    }

    pub fn jump(&mut self, label: Option<&ast::LabelIdentifier>, continues: bool) -> Lowered {
        let is_target = |level: &Level| {
            level.is_round == continues
                && label.map_or(!level.needs_label, |label| level.labels.contains(&label.name.as_str()))
        };
        let Some(place) = self.frame().levels.iter().rposition(is_target) else {
            return self.error("this jump leads nowhere");
        };
        if place + 1 == self.frame().levels.len() {
            return Ok(self.make(Kind::Break));
        }
        let flag = self.frame().levels[place].flag.unwrap_or_else(|| self.variable(""));
        let levels = &mut self.frame().levels[place..];
        levels[0].flag = Some(flag);
        levels[1..]
            .iter_mut()
            .filter(|level| !level.passing.contains(&flag))
            .for_each(|level| level.passing.push(flag));
        Ok(self.after(self.write(flag, self.boolean(true)), self.make(Kind::Break)))
    }

    fn unless(&self, test: Expr) -> Expr {
        self.branch(test, self.void(), self.make(Kind::Break))
    }

    pub fn repetition(&mut self, statement: &'a S<'a>, labels: Vec<&'a str>) -> Lowered {
        let names = &labels.clone();
        match statement {
            S::WhileStatement(own) => {
                let skip = self.skip_count(Some(&own.test), only_expression(&own.body))?;
                let rounds = self.breakable(labels, |this| {
                    let steps = [this.test(&own.test).map(|test| this.unless(test))?, this.round(names, &own.body)?];
                    Ok(this.sequence(steps))
                })?;
                Ok(self.after(skip, rounds))
            }
            S::DoWhileStatement(own) => self.breakable(labels, |this| {
                let steps = [this.round(names, &own.body)?, this.test(&own.test).map(|test| this.unless(test))?];
                Ok(this.sequence(steps))
            }),
            S::ForStatement(own) => self.counted(own, labels),
            S::ForInStatement(own) => {
                let holder = self.head(own.scope_id(), &own.right)?;
                self.holding(holder, |this, holder| {
                    let keys = this.help("language/operators.enumerate", [this.read(holder)])?;
                    this.each_item(keys, labels, |this, key| {
                        let round = this.scoped(own.scope_id(), |this| this.visit(&own.left, key, names, &own.body))?;
                        Ok(this.when(this.kernel("has", [this.read(holder), this.read(key)]), round))
                    })
                })
            }
            S::ForOfStatement(own) if self.in_library() && !own.r#await => {
                let items = self.expression(&own.right)?;
                self.each_item(items, labels, |this, item| {
                    this.scoped(own.scope_id(), |this| this.visit(&own.left, item, names, &own.body))
                })
            }
            S::ForOfStatement(own) => self.at(own.left.span().merge(own.right.span()), |this| this.walk(own, labels)),
            _ => unreachable!("it is a loop"),
        }
    }

    /// What a loop goes through. The loop's own variables have no values yet.
    fn head(&mut self, scope: oxc_semantic::ScopeId, source: &'a ast::Expression<'a>) -> Lowered {
        let source = self.expression(source)?;
        let is_named =
            self.file().scoping.iter_bindings_in(scope).any(|own| self.file().bindings[own.index()].is_some());
        Ok(if is_named {
            self.refusal("a loop over something that names the loop's own variable", "rename one")
        } else {
            source
        })
    }

    fn visit(&mut self, target: &'a ForStatementLeft<'a>, item: Var, labels: &[&'a str], body: &'a S<'a>) -> Lowered {
        let steps = [self.bind_item(target, self.read(item))?, self.round(labels, body)?];
        Ok(self.sequence(steps))
    }

    fn each_item(
        &mut self,
        array: Expr,
        labels: Vec<&'a str>,
        round: impl FnOnce(&mut Self, Var) -> Lowered,
    ) -> Lowered {
        let mut before = Vec::new();
        let (array, index) = (self.hold(array, &mut before), self.hold(self.number(0), &mut before));
        let rounds = self.breakable(labels, |this| {
            let length = this.op(Operation::Get, [this.read(array), this.string("length")]);
            let test = this.unless(this.binary(Operator::Less, this.read(index), length));
            let next = this.write(index, this.binary(Operator::Add, this.read(index), this.number(1)));
            let round = this.holding(this.op(Operation::Get, [this.read(array), this.read(index)]), round)?;
            Ok(this.sequence([test, round, next]))
        })?;
        Ok(self.block(before, rounds))
    }

    fn walk(&mut self, own: &'a ast::ForOfStatement<'a>, labels: Vec<&'a str>) -> Lowered {
        let [open, step, close] = match own.r#await {
            true => ["openAsync", "stepAsync", "closeAsync"].map(|name| format!("language/async_iteration.{name}")),
            false => ["open", "step", "close"].map(|name| format!("language/iteration.{name}")),
        };
        if own.r#await {
            self.note_await();
        }
        let (source, names) = (self.head(own.scope_id(), &own.right)?, &labels.clone());
        let cursor = self.help(&open, [source, self.written_as_source(&own.right, !own.r#await)])?;
        self.holding(cursor, |this, cursor| {
            let rounds = this.breakable(labels, |this| {
                let item = this.help(&step, [this.read(cursor)])?;
                this.holding(item, |this, item| {
                    let round = this.scoped(own.scope_id(), |this| this.visit(&own.left, item, names, &own.body))?;
                    Ok(this.sequence([this.when(this.has_slot(cursor, "_isDone"), this.make(Kind::Break)), round]))
                })
            })?;
            let guarded = this.catching(rounds, |this, error| {
                let closing = this.help(&close, [this.read(cursor), this.boolean(true)])?;
                Ok(this.after(closing, this.op(Operation::Rethrow, [this.read(error)])))
            })?;
            let closing = this.help(&close, [this.read(cursor), this.boolean(false)])?;
            Ok(this.make(Kind::Finally(guarded.into(), closing.into())))
        })
    }

    /// `for (init; test; update)`. Where a function could capture its variables, each round has its own.
    fn counted(&mut self, own: &'a ast::ForStatement<'a>, labels: Vec<&'a str>) -> Lowered {
        let names = &labels.clone();
        self.scoped(own.scope_id(), |this| {
            let init = match &own.init {
                Some(ForStatementInit::VariableDeclaration(all)) => this.variables_of(all)?,
                Some(init) => this.effect(init.to_expression())?,
                None => this.void(),
            };
            let skip = this.skip_count(own.test.as_ref(), own.update.as_ref().filter(|_| is_empty(&own.body)))?;
            let (mut before, mut copies) = (vec![Statement::Do(init), Statement::Do(skip)], Vec::new());
            for symbol in Vec::from_iter(this.file().scoping.iter_bindings_in(own.scope_id())) {
                let first = this.var_of(symbol)?;
                let each = this.variable(&this.variables[first.0 as usize].name.clone());
                let binding =
                    this.file_mut().bindings[symbol.index()].replace(Binding { var: each, start: Start::Bound });
                copies.push((symbol, binding, each, this.hold(this.read(first), &mut before)));
            }
            copies.sort_by_key(|&(symbol, ..)| symbol);
            let has_begun = this.hold(this.boolean(false), &mut before);
            let rounds = this.breakable(labels, |this| {
                let mut steps =
                    Vec::from_iter(copies.iter().map(|&(.., each, kept)| Statement::Let(each, this.read(kept))));
                if let Some(update) = &own.update {
                    let update = this.effect(update)?;
                    steps.push(Statement::Do(this.branch(
                        this.read(has_begun),
                        update,
                        this.write(has_begun, this.boolean(true)),
                    )));
                }
                if let Some(test) = &own.test {
                    steps.push(Statement::Do(this.test(test).map(|test| this.unless(test))?));
                }
                steps.push(Statement::Do(this.round(names, &own.body)?));
                steps.extend(copies.iter().map(|&(.., each, kept)| Statement::Do(this.write(kept, this.read(each)))));
                Ok(this.block(steps, this.void()))
            })?;
            copies.into_iter().for_each(|(symbol, binding, ..)| this.file_mut().bindings[symbol.index()] = binding);
            Ok(this.block(before, rounds))
        })
    }
}
