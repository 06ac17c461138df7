//! Lists, tuples and dicts as they are written out, and comprehensions.

use ruff_python_ast::{self as ast, Expr as E};

use super::Operation;
use super::function::Heading;
use super::lowering::Lowering;
use super::names::Region;
use super::survey::Block;
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement, deeper};

impl<'a> Lowering<'a> {
    pub fn list(&mut self, items: &'a [E]) -> Lowered {
        let plain = items.iter().take_while(|item| !item.is_starred_expr()).count();
        let first = self.expressions(&items[..plain]).map(|first| self.op(Operation::List, first))?;
        if plain == items.len() {
            return Ok(first);
        }
        self.holding(first, |this, list| {
            let steps = items[plain..].iter().map(|item| match item {
                E::Starred(all) => {
                    this.expression(&all.value).and_then(|all| this.help("unpacking.spread", [this.read(list), all]))
                }
                _ => this.expression(item).map(|item| this.op(Operation::Append, [this.read(list), item])),
            });
            let steps = steps.map(|step| step.map(Statement::Do)).collect::<Lowered<_>>()?;
            Ok(this.block(steps, this.read(list)))
        })
    }

    pub fn tuple(&mut self, items: &'a [E]) -> Lowered {
        if items.iter().any(E::is_starred_expr) {
            return self.list(items).and_then(|list| self.help("tuple", [list]));
        }
        self.expressions(items).map(|items| self.op(Operation::Tuple, items))
    }

    /// CPython makes a set of constants ahead of time, which gives it another order.
    pub fn set(&mut self, items: &'a [E], is_iterated: bool) -> Lowered {
        let list = self.list(items)?;
        match items.iter().all(is_constant) {
            true if is_iterated => self.help("frozenset", [list]),
            true if items.len() > 2 => self.help("frozenset", [list]).and_then(|made| self.help("set", [made])),
            _ => self.help("set", [list]),
        }
    }

    pub fn dict(&mut self, dict: &'a ast::ExprDict) -> Lowered {
        self.holding(self.op(Operation::Dict, []), |this, table| {
            let steps = dict.items.iter().map(|item| match &item.key {
                Some(key) => this.entry(this.read(table), key, &item.value),
                None => {
                    this.expression(&item.value).and_then(|all| this.help("unpacking.merge", [this.read(table), all]))
                }
            });
            let steps = steps.map(|step| step.map(Statement::Do)).collect::<Lowered<_>>()?;
            Ok(this.block(steps, this.read(table)))
        })
    }

    /// The key is evaluated before the value, unlike in an assignment.
    fn entry(&mut self, table: Expr, key: &'a E, value: &'a E) -> Lowered {
        if key.is_literal_expr() {
            let (key, value) = (self.expression(key)?, self.expression(value)?);
            return Ok(self.op(Operation::SetItem, [value, table, key]));
        }
        self.with_value(key, |this, key| {
            this.expression(value).map(|value| this.op(Operation::SetItem, [value, table, this.read(key)]))
        })
    }

    /// One that makes a list, a set or a dict runs in the function around it.
    pub fn comprehension(&mut self, whole: &'a E) -> Lowered {
        let (key, item, clauses) = match whole {
            E::ListComp(ast::ExprListComp { elt, generators, .. })
            | E::SetComp(ast::ExprSetComp { elt, generators, .. }) => (None, elt, generators),
            E::DictComp(ast::ExprDictComp { key: Some(key), value, generators, .. }) => (Some(key), value, generators),
            _ => return self.error("`**` cannot be used in a comprehension"),
        };
        let source = self.iterator(&clauses[0].iter, clauses[0].is_async)?;
        let empty = self.op(if key.is_some() { Operation::Dict } else { Operation::List }, []);
        let is_captured =
            ast::helpers::any_over_expr(whole, |part: &E| part.is_lambda_expr() || part.is_generator_expr());
        let made = self.holding(empty, |this, made| {
            let filled = this.in_comprehension(clauses, source, is_captured, |this| match key {
                Some(key) => this.entry(this.read(made), key, item),
                None => this.expression(item).map(|item| this.op(Operation::Append, [this.read(made), item])),
            })?;
            let mut result = this.read(made);
            if this.file.finalises && this.library.is_none() {
                // The variable lets go of the result as it gives it.
                let pair = this.op(Operation::Tuple, [result, this.write(made, this.void())]);
                result = this.op(Operation::Item, [pair, this.count(0)]);
            }
            Ok(this.block(vec![Statement::Do(filled)], result))
        })?;
        if whole.is_set_comp_expr() { self.help("set", [made]) } else { Ok(made) }
    }

    pub fn generator(&mut self, generator: &'a ast::ExprGenerator) -> Lowered {
        let clauses = &generator.generators;
        let inner = clauses.iter().flat_map(|clause| &clause.ifs).chain(clauses[1..].iter().map(|clause| &clause.iter));
        let awaits = Block::of_expressions(inner.chain([&*generator.elt])).awaits;
        let is_async = awaits || clauses.iter().any(|clause| clause.is_async);
        let heading = Heading { name: "<genexpr>", is_async, parameters: None, doc: None };
        let source = self.iterator(&clauses[0].iter, clauses[0].is_async)?;
        let function = self.function(heading, &Block { yields: true, ..Block::default() }, |this| {
            let Region::Function(_, Some(source)) = this.region() else { unreachable!("it takes its source") };
            this.in_comprehension(clauses, this.read(source), true, |this| {
                this.expression(&generator.elt).and_then(|item| this.yielded(item))
            })
        })?;
        Ok(self.call(function, [source]))
    }

    fn in_comprehension(
        &mut self,
        clauses: &'a [ast::Comprehension],
        source: Expr,
        is_captured: bool,
        innermost: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        self.enter(Region::Comprehension, self.qualified(""));
        let declarations = self.declare(&Block::of_expressions(clauses.iter().map(|clause| &clause.target)))?;
        let loops = self.clauses(clauses, source, Box::new(innermost))?;
        self.scopes.pop();
        // Its variables end with it, unless a closure may still read them.
        let ended = declarations.iter().filter_map(|own| match own {
            Statement::Declare(var) if !is_captured => Some(*var),
            _ => None,
        });
        let loops = self.forgetting_after(&ended.collect::<Vec<_>>(), loops);
        Ok(self.block(declarations, loops))
    }

    fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        source: Expr,
        innermost: Box<dyn FnOnce(&mut Self) -> Lowered + '_>,
    ) -> Lowered {
        let (clause, rest) = (&clauses[0], &clauses[1..]);
        self.each(source, clause.is_async, &clause.target, None, |this| {
            let tests = clause.ifs.iter().map(|test| this.test(test)).collect::<Lowered<Vec<_>>>()?;
            let inner = match rest.first() {
                Some(next) => this
                    .iterator(&next.iter, next.is_async)
                    .and_then(|own| deeper(|| this.clauses(rest, own, innermost)))?,
                None => innermost(this)?,
            };
            Ok(if tests.is_empty() { inner } else { this.when(this.all(tests), inner) })
        })
    }
}

fn is_constant(expression: &E) -> bool {
    deeper(|| match expression {
        E::UnaryOp(unary) => is_constant(&unary.operand),
        E::BinOp(binary) => is_constant(&binary.left) && is_constant(&binary.right),
        E::Tuple(tuple) => tuple.elts.iter().all(is_constant),
        _ => expression.is_literal_expr(),
    })
}
