//! `let`, `=` and `+=`.

use super::parser::Parser;
use super::{Level, OPERATORS, habits};
use crate::syntax::{Builtin, Error, Expr, Kind, Span, Statement};

impl Parser<'_> {
    /// What follows `let`.
    pub fn binding(&mut self) -> Result<Statement, Error> {
        let name = self.name()?;
        if self.at_line_end() {
            return Ok(Statement::Declare(self.scope.bind(name)));
        }
        self.expect("=").map_err(|error| habits::explain(error, name.text))?;
        let value = self.expression()?;
        Ok(Statement::Let(self.scope.bind(name), value))
    }

    /// `name = value`, which binds the name if it is new.
    pub fn assignment(&mut self) -> Result<Expr, Error> {
        let name = self.name()?;
        self.advance();
        let value = self.expression()?;
        let var = self.target(name)?;
        Ok(Kind::Set(var, value.into()).at(self.since(name.span)))
    }

    /// The `= value` or `+= value` after an expression, if there is one.
    pub fn update(&mut self, target: Expr) -> Result<Expr, Error> {
        let Some(symbol) = self.peek().text.strip_suffix('=') else { return Ok(target) };
        let operator = OPERATORS.iter().find(|(own, level, _)| *own == symbol && *level > Level::Comparison);
        if operator.is_none() && !symbol.is_empty() {
            return Ok(target);
        }
        self.advance();
        let (start, value) = (target.span, self.expression()?);
        let span = self.since(start);
        match (target.kind, operator) {
            (Kind::Var(var), Some(&(_, _, operator))) => {
                Ok(Kind::Set(var, self.builtin(operator, vec![Kind::Var(var).at(start), value], start).into()).at(span))
            }
            (Kind::Call(callee, place), _) if callee.kind == Kind::Builtin(Builtin::ListRef) => {
                let Some(&(_, _, operator)) = operator else { return Ok(self.store(place, value, start)) };
                // The list and the index are evaluated once.
                let vars = ["items", "index"].map(|name| self.scope.hidden(name, start));
                let mut operands = vars.map(|var| Kind::Var(var).at(start)).to_vec();
                let old = self.builtin(Builtin::ListRef, operands.clone(), start);
                operands.push(self.builtin(operator, vec![old, value], start));
                let bindings = vars.into_iter().zip(place).map(|(var, part)| Statement::Let(var, part));
                let store = Statement::Do(self.builtin(Builtin::ListSet, operands, start));
                Ok(Expr::block(bindings.chain([store]).collect(), Kind::Void.at(span), span))
            }
            _ => Err(Error::new(start, "only a variable or an item of a list can be assigned")
                .help("a struct never changes; keep what does in a list or a `box`")),
        }
    }

    /// Stores a value at a list and an index.
    fn store(&mut self, mut place: Vec<Expr>, value: Expr, start: Span) -> Expr {
        if !value_comes_first(&place[0], &place[1], &value) {
            place.push(value);
            return self.builtin(Builtin::ListSet, place, start);
        }
        let (var, span) = (self.scope.hidden("value", value.span), self.since(start));
        place.push(Kind::Var(var).at(value.span));
        let store = Statement::Do(self.builtin(Builtin::ListSet, place, start));
        Expr::block(vec![Statement::Let(var, value), store], Kind::Void.at(span), span)
    }
}

/// Whether it could show that `list[index] = value` evaluates its value first, as Python does.
pub(super) fn value_comes_first(list: &Expr, index: &Expr, value: &Expr) -> bool {
    let acts = |expr: &Expr| match expr.builtin_call() {
        Some((builtin, _)) => matches!(builtin, Builtin::Print | Builtin::Append | Builtin::SetBox | Builtin::ForEach),
        None => matches!(expr.kind, Kind::Call(..) | Kind::Form(..)),
    };
    let is_literal = matches!(value.kind, Kind::Void | Kind::Bool(_) | Kind::Int(_) | Kind::Str(_));
    !is_literal && [list, index, value].into_iter().any(|part| part.walk(|_| true).any(acts))
}
