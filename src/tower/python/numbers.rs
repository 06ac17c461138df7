//! The binary operators, on the built-in values.

use super::values::TUPLE;
use super::{Py, refuse};
use crate::syntax::python::Operator::{self, *};
use crate::tower::lc::divide;
use crate::tower::{Object, Step, Value};

/// Integers past this lose digits as floats.
const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
/// The most items or bytes that `+` and `*` make.
const LARGEST: usize = 1 << 26;

pub(super) fn whole(value: Value) -> Option<i64> {
    match value {
        Value::Int(number) => Some(number),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

pub(super) fn float(value: Value) -> Option<f64> {
    if let Value::Float(number) = value { Some(number.get()) } else { whole(value).map(|number| number as f64) }
}

/// `a / b`, rounded only once. Neither is zero.
fn quotient(a: i64, b: i64) -> f64 {
    let (size, divisor) = (u128::from(a.unsigned_abs()), u128::from(b.unsigned_abs()));
    let (scaled, scale) = (size << size.leading_zeros(), 1_u128 << size.leading_zeros());
    let digits = (scaled / divisor) | u128::from(!scaled.is_multiple_of(divisor));
    digits as f64 / scale as f64 * (a.signum() * b.signum()) as f64
}

fn on_integers(operator: Operator, a: i64, b: i64) -> Step<Option<Value>> {
    let borrows = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    let result = match operator {
        Divide | Floor | Modulo if b == 0 => return Ok(None),
        Left | Right if b < 0 => return Ok(None),
        Divide if a != 0 && a.unsigned_abs().max(b.unsigned_abs()) > EXACT => return Ok(Some(quotient(a, b).into())),
        Divide => return on_floats(operator, a as f64, b as f64),
        Power if b < 0 => return on_floats(operator, a as f64, b as f64),
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Floor => a.checked_div(b).map(|quotient| quotient - i64::from(borrows())),
        Modulo => Some(a.wrapping_rem(b) + if borrows() { b } else { 0 }),
        Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
        Left => i64::try_from(i128::from(a) << b.min(64)).ok(),
        Right => Some(a >> b.min(63)),
        Or => Some(a | b),
        Xor => Some(a ^ b),
        And => Some(a & b),
        _ => return Ok(None),
    };
    result.map_or_else(|| refuse("an integer of more than 64 bits"), |result| Ok(Some(result.into())))
}

fn on_floats(operator: Operator, a: f64, b: f64) -> Step<Option<Value>> {
    let result = match operator {
        Divide | Floor | Modulo if b == 0.0 => return Ok(None),
        Power if a == 0.0 && b < 0.0 => return Ok(None),
        Power if a.is_finite() && b.is_finite() && !a.powf(b).is_finite() => {
            return refuse("a power that is no finite float");
        }
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        Floor => divide(a, b).0,
        Modulo => divide(a, b).1,
        Power => a.powf(b),
        _ => return Ok(None),
    };
    Ok(Some(result.into()))
}

impl Py<'_, '_> {
    /// `a OPERATOR b`, unless that takes a special method or is an error.
    pub(super) fn arithmetic(&mut self, operator: Operator, a: Value, b: Value) -> Step<Option<Value>> {
        if operator.compares() {
            return Ok(self.compare(operator, a, b).map(Value::Bool));
        }
        match (operator, a, b, whole(a), whole(b)) {
            (Or | Xor | And, Value::Bool(_), Value::Bool(_), Some(a), Some(b)) => {
                Ok(on_integers(operator, a, b)?.map(|bit| Value::Bool(bit == Value::Int(1))))
            }
            (.., Some(a), Some(b)) => on_integers(operator, a, b),
            _ if let (Some(a), Some(b)) = (float(a), float(b)) => on_floats(operator, a, b),
            (Multiply, sequence, _, _, Some(times)) | (Multiply, _, sequence, Some(times), _) => {
                self.concatenate(&[sequence], usize::try_from(times.max(0)).unwrap_or(usize::MAX))
            }
            (Add, ..) if self.is_list(a) == self.is_list(b) => self.concatenate(&[a, b], 1),
            _ => Ok(None),
        }
    }

    /// Strings, lists or tuples, end to end and so many times over.
    pub(super) fn concatenate(&mut self, parts: &[Value], times: usize) -> Step<Option<Value>> {
        if let Some(texts) = parts.iter().map(|&part| self.str(part)).collect::<Option<Vec<_>>>() {
            let text = texts.concat();
            self.reserve(text.len().saturating_mul(times), 1)?;
            return Ok(Some(self.new_text(if times == 1 { text } else { text.repeat(times) })));
        }
        let Some(items) = parts.iter().map(|&part| self.items(part)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let items = items.concat();
        self.reserve(items.len().saturating_mul(times), size_of::<Value>())?;
        let items = if times == 1 { items } else { items.repeat(times) };
        Ok(Some(self.make(if self.is_list(parts[0]) { Object::List(items) } else { Object::Record(TUPLE, items) })))
    }

    fn reserve(&mut self, count: usize, size: usize) -> Step<()> {
        if count > LARGEST {
            return refuse("a string or a list this long");
        }
        self.spend_on_bulk(count * size / 8);
        self.make_room(count * size)
    }
}
