//! A loop that only counts, as people write to keep the thread busy, is done in one step.

use oxc_ast::ast::{self, BinaryOperator, Expression as E, Statement as S};

use super::lowering::Lowering;
use crate::syntax::build::{Build, Lowered};

pub(super) fn is_empty(body: &S) -> bool {
    matches!(body, S::EmptyStatement(_)) || matches!(body, S::BlockStatement(own) if own.body.is_empty())
}

pub(super) fn only_expression<'a>(body: &'a S<'a>) -> Option<&'a E<'a>> {
    match body {
        S::ExpressionStatement(own) => Some(&own.expression),
        S::BlockStatement(own) if let [S::ExpressionStatement(only)] = &own.body[..] => Some(&only.expression),
        _ => None,
    }
}

/// The variable that an expression adds one to.
fn incremented<'a>(step: &'a E<'a>) -> Option<&'a ast::IdentifierReference<'a>> {
    let target = match step {
        E::UpdateExpression(own) if own.operator == ast::UpdateOperator::Increment => &own.argument,
        E::AssignmentExpression(own)
            if own.operator == ast::AssignmentOperator::Addition && own.right.is_number_value(1.0) =>
        {
            own.left.as_simple_assignment_target()?
        }
        _ => return None,
    };
    if let ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target { Some(name) } else { None }
}

impl<'a> Lowering<'a> {
    /// Moves the counter on to where the loop would stop, if all that its `step` does is to count.
    pub fn skip_count(&mut self, test: Option<&'a E<'a>>, step: Option<&'a E<'a>>) -> Lowered {
        let (Some(E::BinaryExpression(test)), Some(counter)) = (test, step.and_then(incremented)) else {
            return Ok(self.void());
        };
        let is_plain = |own: &E| own.is_number_literal();
        let is_fixed = match &test.right {
            E::Identifier(bound) => bound.name != counter.name && self.symbol(bound).is_some(),
            E::BinaryExpression(own) => is_plain(&own.left) && is_plain(&own.right),
            bound => is_plain(bound),
        };
        let is_variable =
            self.symbol(counter).is_some_and(|own| !self.file().scoping.symbol_flags(own).is_const_variable());
        let includes = test.operator == BinaryOperator::LessEqualThan;
        let is_bounded =
            test.left.is_specific_id(&counter.name) && (includes || test.operator == BinaryOperator::LessThan);
        if !(is_fixed && is_variable && is_bounded) {
            return Ok(self.void());
        }
        let operands = [self.expression(&test.left)?, self.expression(&test.right)?, self.boolean(includes)];
        self.help("language/operators.countedTo", operands).and_then(|last| self.store(counter, last))
    }
}
