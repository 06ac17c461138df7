//! Expressions, and their operators.

use oxc_ast::ast::{self, BinaryOperator as B, Expression as E, LogicalOperator, UnaryOperator as U};
use oxc_span::GetSpan;

use super::lowering::Lowering;
use super::{Operation, Operator, Role};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Truth};

impl<'a> Lowering<'a> {
    pub fn expression(&mut self, expression: &'a E<'a>) -> Lowered {
        self.named_value(expression, "")
    }

    /// An expression that gives a name to a function or a class which has none.
    pub fn named_value(&mut self, expression: &'a E<'a>, name: &str) -> Lowered {
        let expression = expression.get_inner_expression();
        self.at(expression.span(), |this| this.value(expression, name))
    }

    /// An expression whose value is not wanted.
    pub fn effect(&mut self, expression: &'a E<'a>) -> Lowered {
        self.at(expression.span(), |this| match expression {
            E::AssignmentExpression(own) => this.assignment(own, false),
            E::UpdateExpression(own) => this.update(own, false),
            _ => this.expression(expression),
        })
    }

    /// The truth of an expression.
    pub fn test(&mut self, expression: &'a E<'a>) -> Lowered {
        self.at(expression.span(), |this| match expression.get_inner_expression() {
            E::LogicalExpression(own) if own.operator != LogicalOperator::Coalesce => {
                let tests = vec![this.test(&own.left)?, this.test(&own.right)?];
                Ok(if own.operator.is_or() { this.any(tests) } else { this.make(Kind::And(tests, Truth::Calculus)) })
            }
            E::BinaryExpression(own) if own.operator.is_equality() || own.operator.is_compare() => {
                this.expression(expression)
            }
            E::UnaryExpression(own) if own.operator.is_not() => this.expression(expression),
            _ => this.expression(expression).map(|value| this.op(Operation::Truth, [value])),
        })
    }

    fn value(&mut self, expression: &'a E<'a>, name: &str) -> Lowered {
        Ok(match expression {
            E::BooleanLiteral(own) => self.boolean(own.value),
            E::NullLiteral(_) => self.op(Operation::Null, []),
            E::NumericLiteral(own) => self.numeral(own.value),
            E::StringLiteral(own) => self.literal(own.value.as_str(), own.lone_surrogates),
            E::BigIntLiteral(own) => self.kernel("bigint", [self.string(own.value.as_str())]),
            E::RegExpLiteral(own) => {
                let parts = [self.string(own.regex.pattern.text.as_str()), self.string(own.regex.flags.to_string())];
                let class = self.built_in_value("RegExp")?;
                self.op(Operation::New, [self.void(), class, self.op(Operation::Array, parts)])
            }
            E::TemplateLiteral(own) => self.template(own)?,
            E::ArrayExpression(own) => self.array(own)?,
            E::ObjectExpression(own) => self.object(own)?,
            E::Identifier(own) => self.load(own, false)?,
            E::ThisExpression(_) => self.this()?,
            E::NewTarget(_) => self.receiver_frame().map_or(self.void(), |frame| self.read(frame.implicit[1])),
            E::FunctionExpression(own) => {
                self.function(own, own.id.as_ref().map_or(name, |id| &id.name), Role::Plain, None)?
            }
            E::ArrowFunctionExpression(own) => self.arrow(own, name)?,
            E::ClassExpression(own) => self.class(own, name)?,
            E::AssignmentExpression(own) => self.assignment(own, true)?,
            E::UpdateExpression(own) => self.update(own, true)?,
            E::UnaryExpression(own) => self.unary(own)?,
            E::BinaryExpression(own) => self.operator(own)?,
            E::LogicalExpression(own) => {
                let left = self.expression(&own.left)?;
                self.short_circuit(own.operator, left, |this| this.expression(&own.right))?
            }
            E::ConditionalExpression(own) => {
                let (test, yes, no) =
                    (self.test(&own.test)?, self.expression(&own.consequent)?, self.expression(&own.alternate)?);
                self.branch(test, yes, no)
            }
            E::SequenceExpression(own) => {
                let mut steps =
                    own.expressions.iter().map(|step| self.expression(step)).collect::<Lowered<Vec<_>>>()?;
                let last = steps.pop().unwrap_or(self.void());
                self.block(steps.into_iter().map(Statement::Do).collect(), last)
            }
            E::AwaitExpression(own) => {
                self.note_await();
                self.expression(&own.argument).and_then(|value| self.help("language/async.wait", [value]))?
            }
            E::YieldExpression(own) => self.yielding(own)?,
            E::NewExpression(own) => self.construction(own)?,
            E::TaggedTemplateExpression(own) => self.tagged(own)?,
            E::ChainExpression(own) => self.chain(&own.expression)?,
            E::CallExpression(own) => self.call(own, None)?,
            E::PrivateInExpression(own) => {
                let operands = [self.expression(&own.right)?, self.private_name(&own.left)?];
                self.op(Operation::HasPrivate, operands)
            }
            E::ImportExpression(_) => self.refusal("`import()`", "import the module at the top"),
            E::ImportMeta(_) => self.refusal("`import.meta`", ""),
            _ => match expression.as_member_expression() {
                Some(member) => self.member(member, None, false)?.0,
                None => return self.error("this is not JavaScript that Node runs"),
            },
        })
    }

    pub fn short_circuit(
        &mut self,
        operator: LogicalOperator,
        left: Expr,
        right: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        self.holding(left, |this, left| {
            let test = this
                .op(if operator.is_coalesce() { Operation::IsNothing } else { Operation::Truth }, [this.read(left)]);
            let (right, left) = (right(this)?, this.read(left));
            Ok(if operator.is_or() { this.branch(test, left, right) } else { this.branch(test, right, left) })
        })
    }

    fn unary(&mut self, own: &'a ast::UnaryExpression<'a>) -> Lowered {
        let operand = match (own.operator, own.argument.get_inner_expression()) {
            (U::Delete, target) => return self.delete(target),
            (U::LogicalNot, operand) => return self.test(operand).map(|test| self.not(test)),
            (U::UnaryNegation, E::NumericLiteral(number)) => return Ok(self.numeral(-number.value)),
            (U::Typeof, E::Identifier(name)) => self.at(name.span, |this| this.load(name, true))?,
            (_, operand) => self.expression(operand)?,
        };
        Ok(match own.operator {
            U::UnaryPlus => self.binary(Operator::Multiply, operand, self.number(1)),
            U::UnaryNegation => self.binary(Operator::Scale, operand, self.number(-1)),
            U::BitwiseNot => self.binary(Operator::Invert, operand, self.number(-1)),
            U::Typeof => self.op(Operation::TypeOf, [operand]),
            _ => self.after(operand, self.void()),
        })
    }

    fn delete(&mut self, target: &'a E<'a>) -> Lowered {
        let Some(member) = target.as_member_expression().filter(|own| !own.object().is_super()) else {
            let is_reference =
                target.is_member_expression() || matches!(target, E::Identifier(_) | E::ChainExpression(_));
            let operand = self.expression(target)?;
            return Ok(if is_reference {
                self.refusal("this use of `delete`", "")
            } else {
                self.after(operand, self.boolean(true))
            });
        };
        let (holder, (key, is_hidden)) = (self.expression(member.object())?, self.member_key(member)?);
        if is_hidden {
            return Ok(self.op(Operation::SetSlot, [holder, key, self.void()]));
        }
        self.help("language/operators.remove", [holder, key, self.boolean(self.is_strict())])
    }

    fn operator(&mut self, own: &'a ast::BinaryExpression<'a>) -> Lowered {
        if own.operator.is_equality()
            && [&own.left, &own.right].iter().any(|side| self.source(side.span()) == "require.main")
        {
            // The file is always the one that was started.
            return Ok(match [&own.left, &own.right].iter().any(|side| self.global_name(side) == Some("module")) {
                true if self.file().program.source_type.is_commonjs() => {
                    self.boolean(own.operator.as_str().starts_with('='))
                }
                _ => self.refusal("`require.main`", ""),
            });
        }
        let (left, right) = (self.expression(&own.left)?, self.expression(&own.right)?);
        let holds = match own.operator {
            B::Instanceof => self.help("language/operators.isInstance", [left, right])?,
            B::In => self.help("language/operators.isIn", [left, right])?,
            B::StrictEquality | B::StrictInequality => self.op(Operation::Same, [left, right]),
            B::Equality | B::Inequality if own.right.is_null() => self.op(Operation::IsNothing, [left]),
            other => self.binary(Operator::written(other.as_str()).unwrap_or(Operator::Equal), left, right),
        };
        Ok(if matches!(own.operator, B::Inequality | B::StrictInequality) { self.not(holds) } else { holds })
    }
}
