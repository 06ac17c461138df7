//! Expressions.

use ruff_python_ast::{self as ast, CmpOp, Expr as E};
use ruff_text_size::Ranged;

use super::link::Target;
use super::lowering::Lowering;
use super::names::Region;
use super::{Operation, Operator};
use crate::syntax::build::{Build, Lowered};
use crate::syntax::{Expr, Kind, Statement, Var};

impl<'a> Lowering<'a> {
    pub fn expression(&mut self, expression: &'a E) -> Lowered {
        self.at(expression.range(), |this| this.value(expression))
    }

    pub fn optional(&mut self, expression: Option<&'a E>) -> Lowered {
        expression.map_or(Ok(self.void()), |expression| self.expression(expression))
    }

    pub fn expressions(&mut self, expressions: impl IntoIterator<Item = &'a E>) -> Lowered<Vec<Expr>> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    /// The truth of an expression, for which each operand of `and` and `or` is tested only once.
    pub fn test(&mut self, expression: &'a E) -> Lowered {
        self.at(expression.range(), |this| match expression {
            E::BoolOp(chain) => {
                let tests = chain.values.iter().map(|value| this.test(value)).collect::<Lowered<_>>()?;
                Ok(if chain.op.is_and() { this.all(tests) } else { this.any(tests) })
            }
            E::UnaryOp(unary) if unary.op.is_not() => this.value(expression),
            E::Compare(chain) if matches!(*chain.ops, [CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn]) => {
                this.value(expression)
            }
            _ => this.value(expression).map(|value| this.op(Operation::Truth, [value])),
        })
    }

    pub fn all(&self, tests: Vec<Expr>) -> Expr {
        self.make(Kind::And(tests, crate::syntax::Truth::Calculus))
    }

    pub fn any(&self, tests: Vec<Expr>) -> Expr {
        self.make(Kind::Or(tests, crate::syntax::Truth::Calculus))
    }

    fn value(&mut self, expression: &'a E) -> Lowered {
        Ok(match expression {
            E::NoneLiteral(_) => self.void(),
            E::BooleanLiteral(truth) => self.boolean(truth.value),
            E::NumberLiteral(number) => self.numeral(&number.value, 1),
            E::EllipsisLiteral(_) => self.required("builtins", "Ellipsis").map(|var| self.read(var))?,
            E::StringLiteral(text) => self.literal(text.value.to_str()),
            E::BytesLiteral(bytes) => {
                let bytes = Vec::from_iter(bytes.value.bytes().map(|byte| self.count(byte.into())));
                self.help("bytes", [self.op(Operation::Tuple, bytes)])?
            }
            E::FString(text) => self.formatted(text)?,
            E::TString(_) => self.refusal("a template string", "write an f-string"),
            E::Name(name) => self.load(&name.id).map(|value| self.once_imported(expression, value))?,
            E::Attribute(attribute) => match self.static_target(expression)? {
                Some(Target::Refused(ref name, _)) if let Some((module, name)) = super::import::removed(name) => {
                    self.help("failures.removed", [self.string(module), self.string(name)])?
                }
                Some(target) => self.once_imported(expression, self.value_of(target)),
                None => {
                    let operands = [self.expression(&attribute.value)?, self.attribute(&attribute.attr)];
                    self.op(Operation::Attribute, operands)
                }
            },
            E::Subscript(item) => {
                self.expressions([&*item.value, &item.slice]).map(|own| self.op(Operation::Item, own))?
            }
            E::Slice(ast::ExprSlice { lower, upper, step, .. }) => {
                let parts = [lower, upper, step].map(|part| self.optional(part.as_deref()));
                self.help("slice", parts.into_iter().collect::<Lowered<Vec<_>>>()?)?
            }
            E::List(list) => self.list(&list.elts)?,
            E::Tuple(tuple) => self.tuple(&tuple.elts)?,
            E::Set(set) => self.set(&set.elts, false)?,
            E::Dict(dict) => self.dict(dict)?,
            E::ListComp(_) | E::SetComp(_) | E::DictComp(_) => self.comprehension(expression)?,
            E::Generator(generator) => self.generator(generator)?,
            E::Lambda(lambda) => self.lambda(lambda)?,
            E::Call(call) => self.call_expression(call)?,
            E::UnaryOp(unary) => self.unary(unary)?,
            E::BinOp(binary) => {
                let (left, right) = (self.expression(&binary.left)?, self.expression(&binary.right)?);
                self.binary(Operation::Binary, operator(binary.op), left, right)
            }
            E::BoolOp(chain) => self.short_circuit(chain.op, &chain.values)?,
            E::Compare(chain) => {
                let left = self.expression(&chain.left)?;
                self.comparisons(left, &chain.ops, &chain.comparators)?
            }
            E::If(choice) => {
                let (test, yes, no) =
                    (self.test(&choice.test)?, self.expression(&choice.body)?, self.expression(&choice.orelse)?);
                self.branch(test, yes, no)
            }
            E::Named(named) => self.with_value(&named.value, |this, value| {
                let assignment = this.assign(&named.target, this.read(value))?;
                Ok(this.block(vec![Statement::Do(assignment)], this.read(value)))
            })?,
            E::Await(wait) => self.expression(&wait.value).and_then(|value| self.awaited(value, "`await`"))?,
            E::Yield(item) => self.optional(item.value.as_deref()).and_then(|value| self.yielded(value))?,
            E::YieldFrom(source) if matches!(self.region(), Region::Function(false, _)) => {
                self.expression(&source.value).map(|source| self.op(Operation::Delegate, [source]))?
            }
            E::YieldFrom(_) => return self.error("`yield from` can only be in a plain `def`"),
            E::Starred(_) => return self.error("a starred expression cannot be used here"),
            E::IpyEscapeCommand(_) => return self.error("this is a notebook's command, and not Python"),
        })
    }

    /// Lowers something that needs an expression's value in a variable.
    pub fn with_value(&mut self, value: &'a E, rest: impl FnOnce(&mut Self, Var) -> Lowered) -> Lowered {
        let value = self.expression(value)?;
        self.holding(value, rest)
    }

    pub fn holding(&mut self, value: Expr, rest: impl FnOnce(&mut Self, Var) -> Lowered) -> Lowered {
        let mut before = Vec::new();
        let var = self.hold(value, &mut before);
        rest(self, var).map(|rest| self.block(before, rest))
    }

    pub fn awaited(&self, value: Expr, word: &str) -> Lowered {
        match self.region() {
            Region::Function(true, _) => Ok(self.op(Operation::Await, [value])),
            Region::Function(..) => self
                .error::<Expr>(format!("{word} can only be in an `async def`, and this is in a plain function"))
                .map_err(|error| error.help("write `async def` for that function, and `await` its calls")),
            _ => self.error::<Expr>(format!("{word} can only be in an `async def`")).map_err(|error| {
                error.help("put this in `async def main():`, and end the file with `asyncio.run(main())`")
            }),
        }
    }

    pub fn yielded(&self, value: Expr) -> Lowered {
        let Region::Function(is_async, _) = self.region() else {
            return self.error("`yield` can only be in a function");
        };
        Ok(self.op(if is_async { Operation::YieldAsync } else { Operation::Yield }, [value]))
    }

    fn numeral(&self, number: &ast::Number, sign: i8) -> Expr {
        match number {
            ast::Number::Int(whole) => {
                match whole.as_u64().map(|own| i64::try_from(i128::from(own) * i128::from(sign))) {
                    Some(Ok(whole)) => self.make(Kind::Int(whole)),
                    _ => self.refusal("an integer of more than 64 bits", ""),
                }
            }
            ast::Number::Float(float) => self.make(Kind::Float(float * f64::from(sign))),
            ast::Number::Complex { .. } => self.refusal("a complex number", ""),
        }
    }

    /// A string, which may be given to `getattr`.
    pub fn literal(&mut self, text: &str) -> Expr {
        // The parser puts this character in place of a lone surrogate.
        if text.contains('\u{fffd}') && !self.text.has_replacement {
            return self.refusal("a lone surrogate", "");
        }
        let mut words =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).peekable();
        match self.library {
            _ if words.peek() == Some(&text) && (self.library.is_some() || self.reflects) => self.linker.mention(text),
            None => self.linker.words.extend(words.map(String::from)),
            Some(_) => {}
        }
        self.string(text)
    }

    fn unary(&mut self, unary: &'a ast::ExprUnaryOp) -> Lowered {
        let helper = match (unary.op, &*unary.operand) {
            (ast::UnaryOp::Not, operand) => return self.test(operand).map(|test| self.not(test)),
            (ast::UnaryOp::USub, E::NumberLiteral(number)) => return Ok(self.numeral(&number.value, -1)),
            (ast::UnaryOp::USub, _) => "operators.negative",
            (ast::UnaryOp::UAdd, _) => "operators.positive",
            (ast::UnaryOp::Invert, _) => "operators.inverse",
        };
        self.expression(&unary.operand).and_then(|operand| self.help(helper, [operand]))
    }

    pub fn binary(&mut self, operation: Operation, operator: Operator, left: Expr, right: Expr) -> Expr {
        self.linker.mention_methods(operator, operation == Operation::InPlace);
        self.op(operation, [left, right, self.count(operator as usize)])
    }

    fn short_circuit(&mut self, op: ast::BoolOp, values: &'a [E]) -> Lowered {
        let [first, rest @ ..] = values else { return Ok(self.void()) };
        if rest.is_empty() {
            return self.expression(first);
        }
        self.with_value(first, |this, first| {
            let rest = crate::syntax::deeper(|| this.short_circuit(op, rest))?;
            let (test, first) = (this.op(Operation::Truth, [this.read(first)]), this.read(first));
            Ok(if op.is_and() { this.branch(test, rest, first) } else { this.branch(test, first, rest) })
        })
    }

    fn comparisons(&mut self, left: Expr, ops: &[CmpOp], rights: &'a [E]) -> Lowered {
        if let ([op], [right]) = (ops, rights) {
            return self.expression(right).map(|right| self.comparison(*op, left, right));
        }
        let mut before = Vec::new();
        let left = self.hold(left, &mut before);
        let middle = self.expression(&rights[0]).map(|middle| self.hold(middle, &mut before))?;
        let first = self.comparison(ops[0], self.read(left), self.read(middle));
        let first = self.hold(first, &mut before);
        let rest = crate::syntax::deeper(|| self.comparisons(self.read(middle), &ops[1..], &rights[1..]))?;
        Ok(self.block(before, self.branch(self.op(Operation::Truth, [self.read(first)]), rest, self.read(first))))
    }

    pub fn comparison(&mut self, op: CmpOp, left: Expr, right: Expr) -> Expr {
        let operator = match op {
            CmpOp::Is => return self.op(Operation::Is, [left, right]),
            CmpOp::In => return self.op(Operation::In, [left, right]),
            CmpOp::IsNot => return self.not(self.op(Operation::Is, [left, right])),
            CmpOp::NotIn => return self.not(self.op(Operation::In, [left, right])),
            CmpOp::Eq => Operator::Equal,
            CmpOp::NotEq => Operator::Unequal,
            CmpOp::Lt => Operator::Less,
            CmpOp::LtE => Operator::AtMost,
            CmpOp::Gt => Operator::Greater,
            CmpOp::GtE => Operator::AtLeast,
        };
        self.binary(Operation::Binary, operator, left, right)
    }

    fn formatted(&mut self, text: &'a ast::ExprFString) -> Lowered {
        let mut pieces = Vec::new();
        for part in &text.value {
            match part {
                ast::FStringPart::Literal(text) => pieces.push(self.literal(text)),
                ast::FStringPart::FString(text) => self.pieces(&text.elements, &mut pieces)?,
            }
        }
        Ok(self.op(Operation::Join, pieces))
    }

    fn pieces(&mut self, elements: &'a ast::InterpolatedStringElements, pieces: &mut Vec<Expr>) -> Lowered<()> {
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Literal(text) => {
                    pieces.push(self.literal(&text.value));
                    continue;
                }
                ast::InterpolatedStringElement::Interpolation(field) => field,
            };
            pieces.extend(field.debug_text.as_ref().map(|text| self.string(text.as_str())));
            let mut value = self.expression(&field.expression)?;
            value = match field.conversion {
                ast::ConversionFlag::Str => self.help("str", [value])?,
                ast::ConversionFlag::Ascii => self.help("ascii", [value])?,
                ast::ConversionFlag::None if field.debug_text.is_none() || field.format_spec.is_some() => value,
                _ => self.help("repr", [value])?,
            };
            let Some(spec) = &field.format_spec else {
                pieces.push(self.op(Operation::Text, [value]));
                continue;
            };
            let mut parts = Vec::new();
            self.pieces(&spec.elements, &mut parts)?;
            pieces.push(self.help("format", [value, self.op(Operation::Join, parts)])?);
        }
        Ok(())
    }
}

pub(super) fn operator(op: ast::Operator) -> Operator {
    *Operator::ALL.iter().find(|own| own.symbol() == op.as_str()).expect("every operator is listed")
}
