//! Numbers, as a debug build has them. One whose type the file does not state is used only where that cannot matter.

use std::cmp::Ordering;

use super::{Rs, unfit, unstated};
use crate::syntax::rust::{Operator, head};
use crate::tower::real::refuse;
use crate::tower::{Step, Value};

/// The types that inference can give an integer without the file naming them.
const IMPLIED: u32 = 1 << head::I32 | 1 << head::U32 | 1 << head::U64 | 1 << head::USIZE;

/// An integer and its head.
#[inline]
pub(crate) fn integer(value: Value) -> Option<(u32, i128)> {
    match value {
        Value::Int(own) => Some((head::INTEGER, own.into())),
        Value::Scalar(tag, bits) if head::is_integer(tag.into()) => {
            Some((tag.into(), if u32::from(tag) >= head::U8 { (bits as u64).into() } else { bits.into() }))
        }
        _ => None,
    }
}

pub(crate) fn float(value: Value) -> Option<(u32, f64)> {
    if let Value::Scalar(tag, bits) = value {
        head::is_float(tag.into()).then(|| (tag.into(), f64::from_bits(bits as u64)))
    } else {
        None
    }
}

pub(crate) fn character(value: Value) -> Option<char> {
    if let Value::Scalar(tag, bits) = value {
        char::from_u32(bits as u32).filter(|_| u32::from(tag) == head::CHAR)
    } else {
        None
    }
}

/// What an integer, a character or a boolean is ordered by.
#[inline]
pub(super) fn ordinal(value: Value) -> Option<i128> {
    match value {
        Value::Bool(truth) => Some(truth.into()),
        _ => integer(value).map(|own| own.1).or_else(|| character(value).map(|own| u32::from(own).into())),
    }
}

pub(super) fn count(value: Value) -> Step<usize> {
    integer(value).and_then(|own| own.1.try_into().ok()).map_or_else(|| unfit("a count"), Ok)
}

pub(super) fn size(count: usize) -> Value {
    Value::Scalar(head::USIZE as u8, count as i64)
}

pub(super) fn letter(c: char) -> Value {
    Value::Scalar(head::CHAR as u8, u32::from(c).into())
}

/// An integer of a type, unless it overflows that.
#[inline]
pub(super) fn fitted(head: u32, number: i128) -> Step<Option<Value>> {
    match head {
        _ if head::range(head).contains(&number) => Ok(Some(if head == head::INTEGER {
            Value::Int(number as i64)
        } else {
            Value::Scalar(head as u8, number as i64)
        })),
        head::U128 if number < 0 => Ok(None),
        head::I128 | head::U128 | head::INTEGER => refuse("an integer of more than 64 bits"),
        _ => Ok(None),
    }
}

pub(super) fn wrapped(head: u32, number: i128) -> Step<Value> {
    let (range, bits) = (head::range(head), head::bits(head));
    let number =
        if bits > 64 { number } else { number.wrapping_sub(*range.start()).rem_euclid(1 << bits) + range.start() };
    fitted(head, number)?.map_or_else(|| refuse("an integer of more than 64 bits"), Ok)
}

pub(super) fn rounded(head: u32, number: f64) -> f64 {
    if head == head::F32 { (number as f32).into() } else { number }
}

pub(super) fn real(head: u32, number: f64) -> Value {
    Value::Scalar(head as u8, if number.is_nan() { f64::NAN } else { rounded(head, number) }.to_bits() as i64)
}

/// A number that has turned out to be of a type.
pub(super) fn typed(value: Value, head: u32) -> Step<Value> {
    match (integer(value), float(value)) {
        (Some((_, own)), _) if head::is_integer(head) => {
            fitted(head, own)?.map_or_else(|| unstated("the type of an integer that overflows"), Ok)
        }
        (_, Some((_, own))) if head::is_float(head) => Ok(real(head, own)),
        _ => Ok(value),
    }
}

pub(super) fn cast(value: Value, head: u32) -> Step<Value> {
    match (ordinal(value), float(value)) {
        (Some(own), _) if head == head::F32 => Ok(real(head, (own as f32).into())),
        (Some(own), _) if head::is_float(head) => Ok(real(head, own as f64)),
        (Some(own), _) if head == head::CHAR => Ok(Value::Scalar(head as u8, own as i64)),
        (Some(own), _) => wrapped(head, own),
        (_, Some((_, own))) if head::is_float(head) => Ok(real(head, own)),
        (_, Some((_, own))) if head::bits(head.min(head::USIZE)) > 64 => {
            wrapped(head, (own as i128).max(if head == head::U128 { 0 } else { i128::MIN }))
        }
        (_, Some((_, own))) if head::is_integer(head) => {
            wrapped(head, (own as i128).clamp(*head::range(head).start(), *head::range(head).end()))
        }
        _ => unfit("a number"),
    }
}

impl Rs<'_, '_> {
    /// The result of some arithmetic, which panics if it overflows.
    #[inline]
    pub(super) fn checked(&mut self, head: u32, operands: [i128; 2], result: Option<i128>, verb: &str) -> Step<Value> {
        if let (head::INTEGER, Some(result)) = (head, result)
            && !(0..=127).contains(&result)
        {
            let overflows = |own: u32| {
                (IMPLIED | self.tables.stated) >> own & 1 == 1
                    && operands.iter().all(|operand| head::range(own).contains(operand))
                    && !head::range(own).contains(&result)
            };
            if (head::I8..=head::USIZE).any(overflows) && !self.is_in_library() {
                return unstated("the type of an integer that may overflow");
            }
        }
        match result.map(|own| fitted(head, own)).transpose()?.flatten() {
            Some(value) => Ok(value),
            None if head::bits(head) > 64 && result.is_none() || head == head::INTEGER => {
                refuse("an integer of more than 64 bits")
            }
            None => self.panic(&format!("attempt to {verb} with overflow")),
        }
    }

    /// An operator on two numbers or booleans. None if they are not.
    #[inline]
    pub(super) fn arithmetic(&mut self, operator: Operator, left: Value, right: Value) -> Option<Step<Value>> {
        use Operator::*;
        if let (Some((own, a)), Some((other, b))) = (integer(left), integer(right)) {
            let head = if own == head::INTEGER && !operator.is_shift() { other } else { own };
            let shifts = (0..head::bits(head).into()).contains(&b);
            let (result, verb) = match operator {
                Add => (a.checked_add(b), "add"),
                Sub => (a.checked_sub(b), "subtract"),
                Mul => (a.checked_mul(b), "multiply"),
                Div if b == 0 => return Some(self.panic("attempt to divide by zero")),
                Rem if b == 0 => return Some(self.panic("attempt to calculate the remainder with a divisor of zero")),
                Div => (Some(a / b), "divide"),
                Rem => (head::range(head).contains(&(a / b)).then_some(a % b), "calculate the remainder"),
                BitAnd => (Some(a & b), ""),
                BitOr => (Some(a | b), ""),
                BitXor => (Some(a ^ b), ""),
                Shl if shifts && head != head::INTEGER && b < 64 => return Some(wrapped(head, a << b)),
                Shl => ((shifts && b < 64).then(|| a << b), "shift left"),
                _ => (shifts.then(|| a >> b), "shift right"),
            };
            return Some(self.checked(head, [a, if operator.is_shift() { 0 } else { b }], result, verb));
        }
        if let (Value::Bool(a), Value::Bool(b)) = (left, right) {
            return [(BitAnd, a & b), (BitOr, a | b), (BitXor, a ^ b)]
                .into_iter()
                .find(|own| own.0 == operator)
                .map(|own| Ok(own.1.into()));
        }
        let ((own, a), (other, b)) = (float(left)?, float(right)?);
        let head = if own == head::FLOAT { other } else { own };
        let apply = |a: f64, b: f64| [a + b, a - b, a * b, a / b, a % b].get(operator as usize).copied();
        let result = apply(rounded(head, a), rounded(head, b))?;
        let may_be_narrow = head == head::FLOAT && self.tables.stated >> head::F32 & 1 == 1;
        if may_be_narrow
            && (apply(rounded(head::F32, a), rounded(head::F32, b))? as f32).to_string() != result.to_string()
        {
            return Some(unstated("the type of this float"));
        }
        Some(Ok(real(head, result)))
    }

    /// The order of two numbers, characters, booleans or texts. None if they are not.
    #[inline]
    pub(super) fn order(&self, left: Value, right: Value) -> Option<Option<Ordering>> {
        if let (Some(a), Some(b)) = (ordinal(left), ordinal(right)) {
            return Some(Some(a.cmp(&b)));
        } else if let (Some((own, a)), Some((other, b))) = (float(left), float(right)) {
            return Some(rounded(other, a).partial_cmp(&rounded(own, b)));
        }
        let memory = self.memory();
        Some(Some(memory.text(left)?.cmp(memory.text(right)?)))
    }
}
