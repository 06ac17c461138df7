//! Classes. The body fills a dict, of which the class is then made.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::lowering::Lowering;
use super::names::{Binding, Region};
use super::survey::Block;
use super::{Operation, PRIVATE};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, Var};

/// The variables that the statements of a class's body use.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub members: Var,
    pub class: Var,
}

/// All of a class but the statements of its body.
pub(super) struct Header {
    pub body: Body,
    before: Vec<Statement>,
    made: Expr,
}

impl<'a> Lowering<'a> {
    pub fn class(&mut self, definition: &'a ast::StmtClassDef) -> Lowered {
        let class = self.variable("");
        let header = self.class_header(definition, class)?;
        let members = self.in_class(definition, header.body, [], &definition.body)?;
        let made = self.finish_class(header, members);
        Ok(self.block(vec![Statement::Declare(class)], made))
    }

    pub fn class_header(&mut self, definition: &'a ast::StmtClassDef, class: Var) -> Lowered<Header> {
        let (mut before, name, is_linked) = (Vec::new(), self.class_name(definition), self.scopes.is_empty());
        let decorators = self.expressions(definition.decorator_list.iter().map(|own| &own.expression))?;
        let decorators = Vec::from_iter(decorators.into_iter().map(|own| self.hold(own, &mut before)));
        let has_hooks = !is_linked || !definition.keywords().is_empty();
        let mut bases = self.tuple(definition.bases())?;
        if !has_hooks && definition.bases().is_empty() && name != "object" {
            bases = self.required("builtins", "object").map(|object| self.op(Operation::Tuple, [self.read(object)]))?;
        }
        let (members, mut made);
        if has_hooks {
            let operands = [self.string(name), bases, self.keywords(definition.keywords())?];
            let plan = self.help("inheritance.Plan", operands).map(|plan| self.hold(plan, &mut before))?;
            members = self.help("inheritance.prepare", [self.read(plan)]).map(|own| self.hold(own, &mut before))?;
            made = self.help("inheritance.build", [self.read(plan), self.read(members)])?;
        } else {
            members = self.hold(self.op(Operation::Dict, []), &mut before);
            made = self.op(Operation::Class, [self.string(name), bases, self.read(members)]);
        }
        let mut fixed = vec![("__module__".into(), self.string(self.module_name()))];
        if !is_linked {
            fixed.push(("__qualname__".into(), self.string(self.qualified(name))));
            fixed
                .push(("__doc__".into(), self.docstring(&definition.body).map_or(self.void(), |doc| self.string(doc))));
            fixed.extend(self.annotations(&definition.body).map(|all| (format!("{PRIVATE}annotated"), all)));
            made = self.block(vec![Statement::Do(self.write(class, made))], self.read(class));
        }
        for (key, value) in fixed {
            self.linker.mention(&key);
            before.push(Statement::Do(self.op(Operation::SetItem, [value, self.read(members), self.string(key)])));
        }
        let made = self.decorated(decorators.into_iter().map(|own| self.read(own)).collect(), made);
        Ok(Header { body: Body { members, class }, before, made })
    }

    fn class_name(&self, definition: &'a ast::StmtClassDef) -> &'a str {
        self.library.map_or(&definition.name, |module| module.spelled(&definition.name))
    }

    /// The source of each annotation, by the name that it is for. Since Python 3.14 nothing evaluates them unasked.
    fn annotations(&mut self, body: &[Stmt]) -> Option<Expr> {
        let mut before = Vec::new();
        let all = self.hold(self.op(Operation::Dict, []), &mut before);
        for field in body.iter().filter_map(Stmt::as_ann_assign_stmt).filter(|field| field.simple) {
            let Some(name) = field.target.as_name_expr().filter(|_| self.library.is_none()) else { continue };
            let operands =
                [self.string(&self.text.clean[field.annotation.range()]), self.read(all), self.attribute(&name.id)];
            before.push(Statement::Do(self.op(Operation::SetItem, operands)));
        }
        (before.len() > 1).then(|| self.block(before, self.read(all)))
    }

    /// Some of the statements of a class's body, after others that have defined these names.
    pub fn in_class(
        &mut self,
        definition: &'a ast::StmtClassDef,
        body: Body,
        earlier: impl IntoIterator<Item = &'a str>,
        part: &'a [Stmt],
    ) -> Lowered<Vec<Statement>> {
        let name = self.class_name(definition);
        self.enter(Region::Class(name, body.members, body.class), self.qualified(name) + ".");
        self.scope().names.extend(earlier.into_iter().map(|name| (name, Binding::Member)));
        self.declare(&Block::of(part))?;
        let statements = self.statements(part)?;
        self.scopes.pop();
        Ok(statements)
    }

    pub fn finish_class(&self, header: Header, members: impl IntoIterator<Item = Statement>) -> Expr {
        self.block(header.before.into_iter().chain(members).collect(), header.made)
    }
}
