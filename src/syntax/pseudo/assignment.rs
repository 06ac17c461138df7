//! `let`, `=` and `+=`.

use super::class::check_ordinary;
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
        let operator = operator.map(|&(_, _, operator)| operator);
        match (target.kind, operator) {
            (Kind::Var(var), Some(operator)) => {
                Ok(Kind::Set(var, self.builtin(operator, vec![Kind::Var(var).at(start), value], start).into()).at(span))
            }
            (Kind::Call(callee, parts), _) if callee.kind == Kind::Builtin(Builtin::ListRef) => {
                Ok(self.store(Place::Item, parts, operator, value, span))
            }
            (Kind::Field(name, holder), _) => {
                check_ordinary(&name, start)?;
                Ok(self.store(Place::Field(name), vec![*holder], operator, value, span))
            }
            _ => Err(Error::new(start, "only a variable, an item or a field can be assigned")),
        }
    }

    /// Stores a value at the place that some parts give, or combines it with what is there. Each is evaluated once.
    fn store(&mut self, place: Place, parts: Vec<Expr>, operator: Option<Builtin>, value: Expr, span: Span) -> Expr {
        let mut statements = Vec::new();
        let mut ahead = |name, part: Expr| {
            let (var, span) = (self.scope.hidden(name, part.span), part.span);
            statements.push(Statement::Let(var, part));
            Kind::Var(var).at(span)
        };
        let store = match operator {
            Some(operator) => {
                let parts: Vec<_> = place.names().iter().zip(parts).map(|(name, part)| ahead(name, part)).collect();
                let new = Kind::applying(operator, vec![place.read(parts.clone(), span), value], span).at(span);
                place.write(parts, new, span)
            }
            None if value_comes_first(&Vec::from_iter(&parts), &value) => {
                place.write(parts, ahead("value", value), span)
            }
            None => return place.write(parts, value, span),
        };
        statements.push(Statement::Do(store));
        Expr::block(statements, Kind::Void.at(span), span)
    }
}

/// What can be assigned, beside a variable.
pub(super) enum Place {
    Item,
    Field(String),
}

impl Place {
    /// What to call the values that say where it is.
    pub fn names(&self) -> &'static [&'static str] {
        if let Self::Item = self { &["items", "index"] } else { &["holder"] }
    }

    fn read(&self, mut parts: Vec<Expr>, span: Span) -> Expr {
        match self {
            Self::Item => Kind::applying(Builtin::ListRef, parts, span),
            Self::Field(name) => Kind::Field(name.clone(), parts.remove(0).into()),
        }
        .at(span)
    }

    fn write(self, mut parts: Vec<Expr>, value: Expr, span: Span) -> Expr {
        match self {
            Self::Item => Kind::applying(Builtin::ListSet, parts.into_iter().chain([value]).collect(), span),
            Self::Field(name) => Kind::SetField(name, parts.remove(0).into(), value.into()),
        }
        .at(span)
    }
}

/// Whether it could show that an assignment evaluates its value before the parts of its place, as Python does.
pub(super) fn value_comes_first(parts: &[&Expr], value: &Expr) -> bool {
    use Builtin::{ForEach, Print, SetBox};
    let acts = |expr: &Expr| match expr.builtin_call() {
        Some((builtin, _)) => matches!(builtin, Print | SetBox | ForEach) || builtin.method().is_some(),
        None => matches!(expr.kind, Kind::Call(..) | Kind::Form(..)),
    };
    !value.is_literal() && parts.iter().chain([&value]).any(|part| part.walk(|_| true).any(acts))
}
