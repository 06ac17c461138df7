//! Statements, other than loops.

use oxc_ast::ast::{
    self, Declaration, ExportDefaultDeclarationKind as Exported, Statement as S, VariableDeclarationKind,
};
use oxc_span::GetSpan;

use super::lowering::Lowering;
use super::{Operation, Role};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement};

impl<'a> Lowering<'a> {
    pub fn statements(&mut self, body: &'a [S<'a>]) -> Lowered {
        let mut steps = self.hoist(body)?;
        for statement in body {
            steps.push(self.statement(statement)?);
        }
        Ok(self.sequence(steps))
    }

    /// Runs the imports of a block, and makes its functions.
    pub fn hoist(&mut self, body: &'a [S<'a>]) -> Lowered<Vec<Expr>> {
        let mut steps = Vec::new();
        for statement in body {
            let function = match statement {
                S::ImportDeclaration(own) if own.import_kind.is_value() => {
                    steps.push(self.at(own.source.span, |this| this.import(own))?);
                    continue;
                }
                S::FunctionDeclaration(own) => own,
                S::ExportDeclaration(export) if let Declaration::FunctionDeclaration(own) = &export.declaration => own,
                S::ExportDefaultDeclaration(export) if let Exported::FunctionDeclaration(own) = &export.declaration => {
                    own
                }
                _ => continue,
            };
            if let (Some(name), Some(_)) = (&function.id, &function.body) {
                let role = if self.in_library() { Role::Method } else { Role::Plain };
                let made = self.at(function.span, |this| this.function(function, &name.name, role, None))?;
                steps.push(self.initialise(name, made)?);
            }
        }
        Ok(steps)
    }

    pub fn block_statement(&mut self, block: &'a ast::BlockStatement<'a>) -> Lowered {
        self.scoped(block.scope_id(), |this| this.statements(&block.body))
    }

    pub fn statement(&mut self, statement: &'a S<'a>) -> Lowered {
        self.labelled(statement, Vec::new())
    }

    /// The whole of a branch or of a loop's body.
    pub fn clause(&mut self, statement: &'a S<'a>) -> Lowered {
        match statement {
            S::FunctionDeclaration(_) => Ok(self.refusal("a function as the whole of a branch", "put it in braces")),
            _ => self.statement(statement),
        }
    }

    fn labelled(&mut self, statement: &'a S<'a>, mut labels: Vec<&'a str>) -> Lowered {
        self.at(statement.span(), |this| match statement {
            S::LabeledStatement(own) => {
                labels.push(own.label.name.as_str());
                this.labelled(&own.body, labels)
            }
            _ if statement.is_iteration_statement() => this.repetition(statement, labels),
            S::SwitchStatement(own) => this.switch(own, labels),
            _ if !labels.is_empty() => this.escapable(labels, |this| this.clause(statement)),
            S::ExpressionStatement(own) => this.effect(&own.expression),
            S::BlockStatement(own) => this.block_statement(own),
            S::IfStatement(own) => {
                let (test, yes) = (this.test(&own.test)?, this.clause(&own.consequent)?);
                let no = own.alternate.as_ref().map_or(Ok(this.void()), |no| this.clause(no))?;
                Ok(this.branch(test, yes, no))
            }
            S::BreakStatement(own) => this.jump(own.label.as_ref(), false),
            S::ContinueStatement(own) => this.jump(own.label.as_ref(), true),
            S::ReturnStatement(own) => this.returning(own.argument.as_ref()),
            S::ThrowStatement(own) => this.expression(&own.argument).map(|error| this.op(Operation::Throw, [error])),
            S::TryStatement(own) => this.attempt(own),
            S::WithStatement(_) => Ok(this.refusal("`with`", "")),
            S::ExportDeclaration(own) => this.declaration(&own.declaration),
            S::ExportDefaultDeclaration(own) => match &own.declaration {
                Exported::ClassDeclaration(class) => this.class(class, "default"),
                other => other.as_expression().map_or(Ok(this.void()), |value| this.named_value(value, "default")),
            },
            S::ExportAllDeclaration(_) | S::ExportFromDeclaration(_) | S::TSExportAssignment(_) => {
                this.unread("this kind of `export`", "put the whole program in one file")
            }
            _ => statement.as_declaration().map_or(Ok(this.void()), |own| this.declaration(own)),
        })
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>) -> Lowered {
        match declaration {
            _ if declaration.declare() => Ok(self.void()),
            Declaration::VariableDeclaration(own) => self.variables_of(own),
            Declaration::ClassDeclaration(own) => self.class(own, ""),
            Declaration::TSEnumDeclaration(_) => self.not_erasable("an `enum`", "write an object with `as const`"),
            Declaration::TSNamespaceDeclaration(_) => self.not_erasable("a `namespace`", "write an object"),
            Declaration::TSImportEqualsDeclaration(_) => self.not_erasable("`import ... =`", "write a plain `import`"),
            _ => Ok(self.void()),
        }
    }

    pub fn variables_of(&mut self, all: &'a ast::VariableDeclaration<'a>) -> Lowered {
        if matches!(all.kind, VariableDeclarationKind::Using | VariableDeclarationKind::AwaitUsing) {
            return self.unread("`using`", "Node.js 22 lacks it, so write `try` and `finally`");
        }
        let declared = all.declarations.iter().filter(|own| own.init.is_some() || !all.kind.is_var());
        let steps =
            declared.map(|own| self.at(own.span, |this| this.declare(&own.id, own.init.as_ref(), all.kind.is_var())));
        steps.collect::<Lowered<Vec<_>>>().map(|steps| self.sequence(steps))
    }

    fn attempt(&mut self, own: &'a ast::TryStatement<'a>) -> Lowered {
        self.frame().attempts += 1;
        let lowered = self.clauses(own);
        self.frame().attempts -= 1;
        lowered
    }

    fn clauses(&mut self, own: &'a ast::TryStatement<'a>) -> Lowered {
        let mut body = self.block_statement(&own.block)?;
        if let Some(clause) = &own.handler {
            let heading = oxc_span::Span::new(clause.span.start, clause.body.span.start);
            body = self.catching(body, |this, error| {
                this.scoped(clause.scope_id(), |this| {
                    let noted = (!this.in_library())
                        .then(|| this.at(heading, |this| Ok(this.op(Operation::Caught, [this.read(error)]))));
                    // The names of the error may belong to the scope of the block.
                    this.scoped(clause.body.scope_id(), |this| {
                        let bound =
                            clause.param.as_ref().map(|own| this.bind_parameter(&own.pattern, None, this.read(error)));
                        let steps = [noted, bound, Some(this.statements(&clause.body.body))];
                        steps.into_iter().flatten().collect::<Lowered<Vec<_>>>().map(|steps| this.sequence(steps))
                    })
                })
            })?;
        }
        let Some(last) = &own.finalizer else { return Ok(body) };
        let clean_up = self.block_statement(last)?;
        if !["return", "break", "continue", "yield"].iter().any(|word| self.source(last.span).contains(word)) {
            return Ok(self.make(Kind::Finally(body.into(), clean_up.into())));
        }
        // A jump out of the clause forgets the error, so that is kept aside, and thrown again at the clause's end.
        let mut before = Vec::new();
        let (has_failed, pending) = (self.hold(self.boolean(false), &mut before), self.hold(self.void(), &mut before));
        let body = self.catching(body, |this, error| {
            Ok(this.sequence([this.write(has_failed, this.boolean(true)), this.write(pending, this.read(error))]))
        })?;
        let again = self.when(self.read(has_failed), self.op(Operation::Rethrow, [self.read(pending)]));
        before.push(Statement::Do(self.make(Kind::Finally(body.into(), self.sequence([clean_up, again]).into()))));
        Ok(self.block(before, self.void()))
    }

    fn switch(&mut self, own: &'a ast::SwitchStatement<'a>, labels: Vec<&'a str>) -> Lowered {
        let subject = self.expression(&own.discriminant)?;
        self.holding(subject, |this, subject| {
            this.breakable(labels, |this| {
                this.scoped(own.scope_id(), |this| {
                    // A jump to a case can pass a declaration, so none may be where its variable begins.
                    for symbol in Vec::from_iter(this.file().scoping.iter_bindings_in(own.scope_id())) {
                        this.var_of(symbol)?;
                    }
                    let mut steps = Vec::new();
                    for case in &own.cases {
                        steps.extend(this.hoist(&case.consequent)?.into_iter().map(Statement::Do));
                    }
                    let default = own.cases.iter().position(|case| case.test.is_none()).unwrap_or(own.cases.len());
                    let first = this.hold(this.number(-1), &mut steps);
                    for (index, test) in
                        (0..).zip(&own.cases).filter_map(|(index, case)| Some((index, case.test.as_ref()?)))
                    {
                        let test =
                            this.expression(test).map(|test| this.op(Operation::Same, [this.read(subject), test]))?;
                        let found = this.when(test, this.write(first, this.number(index)));
                        steps.push(Statement::Do(this.when(this.is_at_most(first, -1), found)));
                    }
                    steps.push(Statement::Do(
                        this.when(this.is_at_most(first, -1), this.write(first, this.number(default as i64))),
                    ));
                    for (index, case) in (0..).zip(&own.cases) {
                        let body =
                            case.consequent.iter().map(|own| this.statement(own)).collect::<Lowered<Vec<_>>>()?;
                        steps.push(Statement::Do(this.when(this.is_at_most(first, index), this.sequence(body))));
                    }
                    Ok(this.block(steps, this.make(Kind::Break)))
                })
            })
        })
    }

    fn is_at_most(&self, var: crate::syntax::Var, bound: i64) -> Expr {
        self.binary(super::Operator::AtMost, self.read(var), self.number(bound))
    }
}
