//! The methods of numbers, characters and text that Rust's own library answers.

use std::num::IntErrorKind;

use super::numbers::{character, count, fitted, float, integer, letter, real, size, wrapped};
use super::{Rs, unfit, unstated};
use crate::syntax::rust::{head, variant};
use crate::tower::real::refuse;
use crate::tower::{Step, Value};

fn narrow(number: u32) -> Value {
    Value::Scalar(head::U32 as u8, number.into())
}

/// A number, a boolean or a character as a format writes it, with no padding.
pub(crate) fn shown(value: Value, style: &str, precision: Option<usize>) -> Option<String> {
    macro_rules! float {
        ($own:expr) => {
            match (style, precision) {
                ("e", None) => format!("{:e}", $own),
                ("e", Some(digits)) => format!("{:.digits$e}", $own),
                (_, Some(digits)) => format!("{:.digits$}", $own),
                ("?", _) => format!("{:?}", $own),
                _ => $own.to_string(),
            }
        };
    }
    Some(match value {
        Value::Bool(truth) => truth.to_string(),
        _ if let Some(own) = character(value) => {
            if style == "?" {
                format!("{own:?}")
            } else {
                own.into()
            }
        }
        _ if let Some((head, own)) = float(value) => {
            if head == head::F32 {
                float!(own as f32)
            } else {
                float!(own)
            }
        }
        _ => {
            let (head, own) = integer(value)?;
            let bits = (own >= 0 || head != head::INTEGER).then(|| own as u128 & u128::MAX >> (128 - head::bits(head)));
            match style {
                "x" => format!("{:x}", bits?),
                "X" => format!("{:X}", bits?),
                "o" => format!("{:o}", bits?),
                "b" => format!("{:b}", bits?),
                "e" => float!(own),
                _ => own.to_string(),
            }
        }
    })
}

impl Rs<'_, '_> {
    pub(super) fn show(&mut self, value: Value, style: Value, precision: Value) -> Step<Value> {
        let (memory, style) = (self.memory(), self.text(style)?);
        let precision = memory.fields_of(variant::SOME, precision).map(|own| count(own[0])).transpose()?;
        let text = match (memory.text(value), precision) {
            (Some(text), _) if style == "?" => Some(format!("{text:?}")),
            (Some(text), _) => Some(text.chars().take(precision.unwrap_or(usize::MAX)).collect()),
            _ => shown(memory.peeled(value), style, precision.map(|own| own.min(u16::MAX.into()))),
        };
        text.map_or_else(|| unstated("the type of what is written here"), |own| self.new_text(own))
    }

    pub(super) fn parse(&mut self, text: Value, ty: u32, radix: u32) -> Step<Value> {
        let (text, head) = (self.text(text)?, self.tables.ty(ty).head);
        let number = match head {
            head::F32 => text
                .parse::<f32>()
                .map(|own| real(head, own.into()))
                .map_err(|_| if text.is_empty() { "Empty" } else { "Invalid" }),
            head::F64 => {
                text.parse().map(|own| real(head, own)).map_err(|_| if text.is_empty() { "Empty" } else { "Invalid" })
            }
            _ if !(head::I8..=head::USIZE).contains(&head) || !(2..=36).contains(&radix) => {
                return unstated("the type to parse");
            }
            _ if head >= head::U8 && text.starts_with('-') => Err("InvalidDigit"),
            _ => match i128::from_str_radix(text, radix) {
                Ok(own) => fitted(head, own)?.ok_or(if own < 0 { "NegOverflow" } else { "PosOverflow" }),
                Err(error) => Err(match error.kind() {
                    IntErrorKind::Empty => "Empty",
                    IntErrorKind::PosOverflow => "PosOverflow",
                    IntErrorKind::NegOverflow => "NegOverflow",
                    _ => "InvalidDigit",
                }),
            },
        };
        let (variant, value) = number
            .map_or_else(|kind| self.new_text(kind).map(|own| (variant::ERR, own)), |own| Ok((variant::OK, own)))?;
        Ok(self.make(variant, [value]))
    }

    pub(super) fn plain(&mut self, method: Value, operands: Value) -> Step<Value> {
        let (memory, name) = (self.memory(), String::from(self.text(method)?));
        let all = memory.fields_of(variant::TUPLE, operands).unwrap_or(std::slice::from_ref(&operands));
        let all = Vec::from_iter(all.iter().map(|&own| memory.peeled(own)).chain([Value::Void; 3]));
        let found = match (&*name, all[0]) {
            ("from_u32", own) => {
                Some(self.option(u32::try_from(count(own)?).ok().and_then(char::from_u32).map(letter)))
            }
            ("from_digit", own) if let radix @ ..=36 = count(all[1])? => {
                Some(self.option(char::from_digit(count(own)? as u32, radix as u32).map(letter)))
            }
            ("from_utf8", list) if let Some((first, length)) = memory.items(list) => {
                let byte = |index| count(memory.load(super::Place(first.0, first.1 + index))).map(|own| own as u8);
                let text = String::from_utf8((0..length as u32).map(byte).collect::<Step<_>>()?).ok();
                Some(text.map(|own| self.new_text(own)).transpose().map(|own| self.option(own))?)
            }
            (_, own) if let Some((head, number)) = integer(own) => {
                self.of_integer(&name, head, number, integer(all[1]))?
            }
            (_, own) if let Some((head, number)) = float(own) => of_float(&name, head, number, all[1]),
            (_, own) if let Some(own) = character(own) => self.of_character(&name, own, all[1])?,
            (_, own) if let Some(text) = memory.text(own) => self.of_text(&name, &String::from(text), &all[1..])?,
            _ => None,
        };
        found.map_or_else(|| self.lacks(all[0], &name), Ok)
    }

    fn of_integer(&mut self, name: &str, own: u32, a: i128, other: Option<(u32, i128)>) -> Step<Option<Value>> {
        let (manner, operation) = name
            .split_once('_')
            .filter(|own| ["checked", "wrapping", "saturating"].contains(&own.0))
            .unwrap_or(("", name));
        let (head, b) = other
            .map_or((own, 0), |(head, b)| (if own == head::INTEGER && operation != "pow" { head } else { own }, b));
        let (bits, unsigned) = (head::bits(head), a as u128 & u128::MAX >> (128 - head::bits(head)));
        let (exact, verb) = match operation {
            "div" | "rem" | "div_euclid" | "rem_euclid" | "div_ceil" if b == 0 => {
                let message = if operation.starts_with("div") {
                    "attempt to divide by zero"
                } else {
                    "attempt to calculate the remainder with a divisor of zero"
                };
                return if manner == "checked" { Ok(Some(self.option(None))) } else { self.panic(message) };
            }
            "add" => (a.checked_add(b), "add"),
            "sub" => (a.checked_sub(b), "subtract"),
            "mul" if manner == "wrapping" && bits <= 64 => (Some(a.wrapping_mul(b)), ""),
            "mul" => (a.checked_mul(b), "multiply"),
            "div" => (Some(a / b), "divide"),
            "rem" => (Some(a % b), ""),
            "pow" if manner == "wrapping" && bits <= 64 => (Some(a.wrapping_pow(b as u32)), ""),
            "pow" => (a.checked_pow(b as u32), "multiply"),
            "abs" => (Some(a.abs()), "negate"),
            "signum" => (Some(a.signum()), ""),
            "rem_euclid" => (Some(a.rem_euclid(b)), ""),
            "div_euclid" => (Some(a.div_euclid(b)), "divide"),
            "div_ceil" => (Some((a + b - 1) / b), ""),
            "isqrt" if a >= 0 => (Some(a.isqrt()), ""),
            "next_power_of_two" => (Some(unsigned.next_power_of_two() as i128), "add"),
            "is_power_of_two" => return Ok(Some(unsigned.is_power_of_two().into())),
            "abs_diff" => {
                return fitted(
                    if (head::I8..head::U8).contains(&head) { head + head::U8 - head::I8 } else { head },
                    (a - b).abs(),
                );
            }
            "count_ones" | "leading_zeros" | "trailing_zeros" if head == head::INTEGER => {
                return unstated("the type of this integer");
            }
            "count_ones" => return Ok(Some(narrow(unsigned.count_ones()))),
            "leading_zeros" => return Ok(Some(narrow(unsigned.leading_zeros() - (128 - bits)))),
            "trailing_zeros" => return Ok(Some(narrow(unsigned.trailing_zeros().min(bits)))),
            _ => return Ok(None),
        };
        if head == head::INTEGER
            && !manner.is_empty()
            && !exact.is_some_and(|own| (0..=127).contains(&own))
            && self.top.stack.own_pc(&self.system.code).is_some()
        {
            return unstated("the type of an integer that may overflow");
        }
        let (range, is_negative) = (
            head::range(head),
            exact.map_or(a < 0 && (operation != "pow" || b % 2 == 1), |own| own < 0) != (exact.is_none() && b < 0),
        );
        Ok(Some(match manner {
            "checked" => exact.map(|own| fitted(head, own)).transpose().map(|own| self.option(own.flatten()))?,
            "wrapping" => exact.map_or_else(|| refuse("an integer of more than 64 bits"), |own| wrapped(head, own))?,
            "saturating" => wrapped(
                head,
                exact.filter(|own| range.contains(own)).unwrap_or(*if is_negative {
                    range.start()
                } else {
                    range.end()
                }),
            )?,
            _ => self.checked(head, [a, b], exact, verb)?,
        }))
    }

    fn of_character(&mut self, name: &str, own: char, other: Value) -> Step<Option<Value>> {
        macro_rules! tests {
            ($($test:ident)*) => { $(if name == stringify!($test) { return Ok(Some(own.$test().into())); })* };
        }
        tests!(is_alphabetic is_numeric is_alphanumeric is_whitespace is_uppercase is_lowercase is_ascii is_ascii_digit);
        tests!(is_ascii_alphabetic is_ascii_alphanumeric is_ascii_punctuation is_ascii_uppercase is_ascii_lowercase);
        Ok(Some(match name {
            "to_ascii_uppercase" => letter(own.to_ascii_uppercase()),
            "to_ascii_lowercase" => letter(own.to_ascii_lowercase()),
            "len_utf8" => size(own.len_utf8()),
            "to_digit" if let radix @ 2..=36 = count(other)? => self.option(own.to_digit(radix as u32).map(narrow)),
            _ => return Ok(None),
        }))
    }

    fn of_text(&mut self, name: &str, text: &str, rest: &[Value]) -> Step<Option<Value>> {
        let [other, second] = [0, 1].map(|index| self.memory().text(rest[index]).map(String::from).unwrap_or_default());
        let (other, second) = (&*other, &*second);
        let mut texts = |all: Vec<&str>| all.into_iter().map(|own| self.new_text(own)).collect::<Step<Vec<_>>>();
        let items = match name {
            "chars" => Some(text.chars().map(letter).collect()),
            "bytes" => Some(text.bytes().map(|own| Value::Scalar(head::U8 as u8, own.into())).collect()),
            "split" => Some(texts(text.split(other).collect())?),
            "lines" => Some(texts(text.lines().collect())?),
            "split_whitespace" => Some(texts(text.split_whitespace().collect())?),
            _ => None,
        };
        Ok(Some(match name {
            _ if let Some(items) = items => self.make(variant::VEC, items),
            "len" => size(text.len()),
            "starts_with" => text.starts_with(other).into(),
            "ends_with" => text.ends_with(other).into(),
            "find" => self.option(text.find(other).map(size)),
            "rfind" => self.option(text.rfind(other).map(size)),
            "get" => text
                .get(count(rest[0])?..count(rest[1])?)
                .map(|own| self.new_text(own))
                .transpose()
                .map(|own| self.option(own))?,
            "index" => text
                .get(count(rest[0])?..count(rest[1])?)
                .map_or_else(|| refuse("the panic of a slice inside a character"), |own| self.new_text(own))?,
            "trim" => self.new_text(text.trim())?,
            "trim_start" => self.new_text(text.trim_start())?,
            "trim_end" => self.new_text(text.trim_end())?,
            "to_uppercase" => self.new_text(text.to_uppercase())?,
            "to_lowercase" => self.new_text(text.to_lowercase())?,
            "to_ascii_uppercase" => self.new_text(text.to_ascii_uppercase())?,
            "to_ascii_lowercase" => self.new_text(text.to_ascii_lowercase())?,
            "repeat" => self
                .make_room(text.len().saturating_mul(count(rest[0])?))
                .and_then(|()| self.new_text(text.repeat(count(rest[0])?)))?,
            "replace" | "replacen" => {
                self.make_room((text.matches(other).count() + 1).saturating_mul(second.len()))?;
                self.new_text(text.replacen(
                    other,
                    second,
                    if name == "replace" { usize::MAX } else { count(rest[2])? },
                ))?
            }
            _ => return unfit("a method of text"),
        }))
    }
}

fn of_float(name: &str, head: u32, own: f64, other: Value) -> Option<Value> {
    macro_rules! apply {
        ($own:expr, $type:ty; $($function:ident)*) => {
            match name {
                $(stringify!($function) => $own.$function(),)*
                "powi" => $own.powi(integer(other)?.1 as i32),
                "powf" => $own.powf(float(other)?.1 as $type),
                "is_nan" => return Some(own.is_nan().into()),
                "is_finite" => return Some(own.is_finite().into()),
                _ => return None,
            }
        };
    }
    Some(real(
        head,
        match head {
            head::F32 => {
                apply!(own as f32, f32; sqrt abs floor ceil round trunc fract ln log2 log10 exp sin cos tan).into()
            }
            _ => apply!(own, f64; sqrt abs floor ceil round trunc fract ln log2 log10 exp sin cos tan),
        },
    ))
}
