//! Assignments to one variable or member.

use oxc_ast::ast::{self, MemberExpression as M, SimpleAssignmentTarget};

use super::lowering::Lowering;
use super::{Operation, Operator};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Statement};

/// Something that can be assigned, whose parts have been evaluated.
#[derive(Clone)]
pub(super) enum Place<'a> {
    Name(&'a ast::IdentifierReference<'a>),
    /// The operation that reads it, its holder and its key.
    Member(Operation, Expr, Expr),
    /// `this`, its key, and where it is looked for.
    Inherited([Expr; 3]),
}

impl<'a> Lowering<'a> {
    /// With `before`, the parts are evaluated there, and the place can be used more than once.
    pub fn place(
        &mut self,
        target: &'a SimpleAssignmentTarget<'a>,
        mut before: Option<&mut Vec<Statement>>,
    ) -> Lowered<Place<'a>> {
        let member = match (target, target.get_expression().map(ast::Expression::get_inner_expression)) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _)
            | (_, Some(ast::Expression::Identifier(name))) => {
                return Ok(Place::Name(name));
            }
            (_, inner) => inner.map_or(target.as_member_expression(), |own| own.as_member_expression()),
        };
        let Some(member) = member else { return self.error("this cannot be assigned") };
        let mut kept = |this: &mut Self, value: Expr| match &mut before {
            Some(before) if !value.is_literal() => {
                let var = this.hold(value, before);
                this.read(var)
            }
            _ => value,
        };
        if member.object().is_super() {
            // The key can change where it is looked for.
            let parts = [self.this()?, self.member_key(member)?.0, self.super_base()?];
            return Ok(Place::Inherited(parts.map(|part| kept(self, part))));
        }
        if self.global_name(member.object()) == Some("arguments") && !self.is_strict() {
            return Ok(Place::Member(
                Operation::Get,
                self.refusal("changing `arguments`, outside strict mode,", ""),
                self.void(),
            ));
        }
        let (holder, (key, is_slot)) = (self.expression(member.object())?, self.member_key(member)?);
        let operation = match member {
            M::PrivateFieldExpression(_) => Operation::Private,
            _ if is_slot => Operation::Slot,
            _ => Operation::Get,
        };
        Ok(Place::Member(operation, kept(self, holder), kept(self, key)))
    }

    fn fetch(&mut self, place: &Place<'a>) -> Lowered {
        match place.clone() {
            Place::Name(name) => self.at(name.span, |this| this.load(name, false)),
            Place::Member(operation, holder, key) => Ok(self.op(operation, [holder, key])),
            Place::Inherited(parts) => self.help("language/operators.getThrough", parts),
        }
    }

    /// Assigns a place, and gives the value if that `is_used`.
    pub fn put(&mut self, place: Place<'a>, value: Expr, is_used: bool) -> Lowered {
        match place {
            Place::Name(name) if is_used => self.holding(value, |this, value| {
                this.store(name, this.read(value)).map(|step| this.after(step, this.read(value)))
            }),
            Place::Name(name) => self.store(name, value),
            Place::Member(Operation::Get, holder, key) => {
                Ok(self.op(Operation::Set, [holder, key, value, self.boolean(self.is_strict())]))
            }
            Place::Member(Operation::Slot, holder, key) => Ok(self.op(Operation::SetSlot, [holder, key, value])),
            Place::Member(operation, holder, key) => Ok(self.op(operation, [holder, key, value])),
            Place::Inherited([this, key, base]) => self.help("language/operators.setThrough", [this, key, base, value]),
        }
    }

    pub fn assignment(&mut self, own: &'a ast::AssignmentExpression<'a>, is_used: bool) -> Lowered {
        let Some(target) = own.left.as_simple_assignment_target() else {
            return self.assign_pattern(&own.left, &own.right);
        };
        let mut before = Vec::new();
        let place = self.place(target, (!own.operator.is_assign()).then_some(&mut before))?;
        // A name in parentheses gives none to a function.
        let name = match place {
            Place::Name(name) if name.span.start == own.span.start => name.name.as_str(),
            _ => "",
        };
        let assigned = if let Some(operator) = own.operator.to_logical_operator() {
            let old = self.fetch(&place)?;
            self.short_circuit(operator, old, |this| {
                this.named_value(&own.right, name).and_then(|value| this.put(place, value, true))
            })?
        } else if let Some(operator) = own.operator.to_binary_operator().and_then(|own| Operator::written(own.as_str()))
        {
            let (old, value) = (self.fetch(&place)?, self.expression(&own.right)?);
            self.put(place, self.binary(operator, old, value), is_used)?
        } else {
            self.named_value(&own.right, name).and_then(|value| self.put(place, value, is_used))?
        };
        Ok(self.block(before, assigned))
    }

    pub fn update(&mut self, own: &'a ast::UpdateExpression<'a>, is_used: bool) -> Lowered {
        let mut before = Vec::new();
        let place = self.place(&own.argument, Some(&mut before))?;
        // Subtraction makes a number of anything.
        let change = self.number(if own.operator == ast::UpdateOperator::Increment { -1 } else { 1 });
        let old = self.fetch(&place)?;
        if own.prefix || !is_used {
            return self
                .put(place, self.binary(Operator::Step, old, change), is_used)
                .map(|step| self.block(before, step));
        }
        let old = self.hold(self.binary(Operator::Scale, old, self.number(1)), &mut before);
        before.push(Statement::Do(self.put(place, self.binary(Operator::Step, self.read(old), change), false)?));
        Ok(self.block(before, self.read(old)))
    }
}
