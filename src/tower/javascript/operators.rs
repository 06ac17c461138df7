//! Truth, equality, `typeof` and arithmetic. A library first makes a primitive of any object.

use std::cmp::Ordering;

use oxc_ecmascript::ToInt32;

use super::numbers::{float, number};
use super::objects::Kind;
use super::{Js, NULL};
use crate::syntax::javascript::{Known, Name, Operator};
use crate::tower::{Flow, Step, Value};

impl Js<'_, '_> {
    #[inline]
    pub(super) fn truth(&self, value: Value) -> bool {
        match value {
            Value::Bool(truth) => truth,
            Value::Void | NULL => false,
            _ if let Some(number) = float(value) => number != 0.0 && !number.is_nan(),
            _ => self.objects().text(value) != Some("") && self.objects().bigint(value) != Some(0),
        }
    }

    /// `===`.
    #[inline]
    pub(super) fn is_same(&self, a: Value, b: Value) -> bool {
        match (a, b) {
            (Value::Float(_), _) | (_, Value::Float(_)) => float(a).is_some() && float(a) == float(b),
            _ if a == b => true,
            (Value::Literal(_), Value::Literal(_)) => false,
            _ if let Some(number) = self.objects().bigint(a) => self.objects().bigint(b) == Some(number),
            _ => self.objects().text(a).is_some_and(|text| self.objects().text(b) == Some(text)),
        }
    }

    pub(super) fn type_of(&self, value: Value) -> Value {
        let objects = self.objects();
        objects.name(match (value, objects.kind(value)) {
            (Value::Void, _) => Name::Undefined,
            (Value::Bool(_), _) => Name::Boolean,
            (Value::Int(_) | Value::Float(_), _) => Name::Number,
            (_, Some(Kind::Function)) => Name::Function,
            (_, Some(_)) if value == objects.known(Known::Function) => Name::Function,
            (_, Some(Kind::Symbol)) => Name::Symbol,
            _ if objects.text(value).is_some() => Name::String,
            _ if objects.bigint(value).is_some() => Name::BigInt,
            _ => Name::Object,
        })
    }

    pub(super) fn binary(&mut self, operator: Operator, a: Value, b: Value) -> Step {
        if let (Some(a), Some(b)) = (float(a), float(b)) {
            return Flow::give(arithmetic(operator, a, b));
        }
        let (objects, pair) = (self.objects(), [a, b]);
        let (are_objects, texts) = (pair.map(|own| objects.is_object(own)), pair.map(|own| objects.text(own)));
        if operator == Operator::Equal {
            let are_nothing = pair.map(|own| matches!(own, Value::Void | NULL));
            let has_symbol = pair.iter().any(|&own| objects.kind(own) == Some(Kind::Symbol));
            if are_nothing.contains(&true) {
                return Flow::give(are_nothing == [true; 2]);
            } else if self.type_of(a) == self.type_of(b)
                || are_objects == [true; 2]
                || has_symbol && are_objects == [false; 2]
            {
                return Flow::give(self.is_same(a, b));
            }
        }
        if are_objects.contains(&true) {
            let prefers_numbers = !matches!(operator, Operator::Add | Operator::Equal);
            return self.defer(Known::Binary, &[Value::Int(operator as i64), a, b, prefers_numbers.into()]);
        }
        match (texts, self.primitive_number(a).zip(self.primitive_number(b))) {
            ([Some(_), _] | [_, Some(_)], _) if operator == Operator::Add => self.join(&pair, ""),
            ([Some(a), Some(b)], _)
                if let Some(holds) = compares(operator, Some(a.encode_utf16().cmp(b.encode_utf16()))) =>
            {
                Flow::give(holds)
            }
            _ if pair.iter().any(|&own| objects.bigint(own).is_some()) => self.with_bigint(operator, a, b),
            (_, Some((a, b))) => Flow::give(arithmetic(operator, a, b)),
            _ => self.type_error("Cannot convert a Symbol value to a number"),
        }
    }
}

/// Whether a comparison holds, if the operator is one.
pub(super) fn compares(operator: Operator, order: Option<Ordering>) -> Option<bool> {
    let test = match operator {
        Operator::Equal => Ordering::is_eq,
        Operator::Less => Ordering::is_lt,
        Operator::AtMost => Ordering::is_le,
        Operator::Greater => Ordering::is_gt,
        Operator::AtLeast => Ordering::is_ge,
        _ => return None,
    };
    Some(order.is_some_and(test))
}

fn arithmetic(operator: Operator, a: f64, b: f64) -> Value {
    use Operator::*;
    let bits = |combine: fn(i32, i32) -> i32| combine(a.to_int_32(), b.to_int_32()).into();
    number(match operator {
        Add => a + b,
        Subtract | Step => a - b,
        Multiply | Scale => a * b,
        Divide => a / b,
        Remainder => a % b,
        Power if b.is_nan() || a.abs() == 1.0 && b.is_infinite() => f64::NAN,
        Power => super::rounding::pow(a, b),
        And => bits(|a, b| a & b),
        Or => bits(|a, b| a | b),
        Xor | Invert => bits(|a, b| a ^ b),
        Left => bits(|a, b| a.wrapping_shl(b as u32)),
        Right => bits(|a, b| a.wrapping_shr(b as u32)),
        Unsigned => (a.to_int_32() as u32).wrapping_shr(b.to_int_32() as u32).into(),
        Equal | Less | AtMost | Greater | AtLeast => {
            return compares(operator, a.partial_cmp(&b)).is_some_and(|own| own).into();
        }
    })
}
