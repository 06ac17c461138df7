//! Numbers. A whole one that a float holds exactly is kept as an integer, so each has one form.

use oxc_ecmascript::StringToNumber;
use oxc_syntax::identifier::is_white_space;
use oxc_syntax::line_terminator::is_line_terminator;

use super::{Js, NULL, rounding, unfit};
use crate::tower::real::refuse;
use crate::tower::{Step, Value};

const SAFE: f64 = (1_u64 << 53) as f64;

pub(super) fn number(float: f64) -> Value {
    let whole = float as i64;
    match float {
        _ if (whole as f64).to_bits() == float.to_bits() && float.abs() <= SAFE => Value::Int(whole),
        _ if float.is_nan() => f64::NAN.into(),
        _ => float.into(),
    }
}

pub(super) fn float(value: Value) -> Option<f64> {
    match value {
        Value::Int(whole) => Some(whole as f64),
        Value::Float(float) => Some(float.get()),
        _ => None,
    }
}

pub(super) fn real(value: Value) -> Step<f64> {
    float(value).map_or_else(|| unfit("a number"), Ok)
}

pub(super) fn whole(value: Value) -> Step<i64> {
    float(value).filter(|own| own.fract() == 0.0).map_or_else(|| unfit("a whole number"), |own| Ok(own as i64))
}

/// A number as `String` gives it.
pub(crate) fn number_text(number: f64) -> String {
    ryu_js::Buffer::new().format(number).into()
}

pub(super) fn is_space(c: char) -> bool {
    is_white_space(c) || is_line_terminator(c)
}

impl Js<'_, '_> {
    /// ToNumber, for a primitive other than a symbol.
    pub(super) fn primitive_number(&self, value: Value) -> Option<f64> {
        match value {
            Value::Void => Some(f64::NAN),
            NULL => Some(0.0),
            Value::Bool(truth) => Some(u8::from(truth).into()),
            _ => float(value).or_else(|| Some(self.objects().text(value)?.trim_matches(is_space).string_to_number())),
        }
    }
}

pub(super) fn exponential(number: f64, digits: Option<usize>) -> String {
    // A tie goes away from zero, where Rust's would go to the even digit.
    let is_tie = |digits: usize| {
        let exact = format!("{:.1100e}", number.abs());
        exact[digits + 2..].split('e').next().is_some_and(|rest| rest.trim_end_matches('0') == "5")
    };
    let text = match digits {
        Some(digits) if is_tie(digits) => format!("{:.digits$e}", number.abs().next_up().copysign(number)),
        Some(digits) => format!("{:.digits$e}", number + 0.0),
        None => format!("{:e}", number + 0.0),
    };
    if text.contains("e-") { text } else { text.replace('e', "e+") }
}

/// V8 has its own port of the library that `libm` ports, so results do not depend on the platform. Where the two round
/// differently, `rounding` follows V8.
pub(super) fn math(name: &str, x: f64, y: f64) -> Step<f64> {
    let function = match name {
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "trunc" => f64::trunc,
        "sqrt" => f64::sqrt,
        "fround" => |x| f64::from(x as f32),
        "cbrt" => libm::cbrt,
        "exp" => libm::exp,
        "expm1" => libm::expm1,
        "log" => rounding::log,
        "log2" => libm::log2,
        "log10" => rounding::log10,
        "log1p" => rounding::log1p,
        "sin" | "cos" => {
            return rounding::sine(x, (name == "cos").into()).map_or_else(|| refuse("an angle of over 800,000"), Ok);
        }
        "tan" => libm::tan,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "atan2" => return Ok(libm::atan2(x, y)),
        _ => return refuse(format!("`Math.{name}`")),
    };
    Ok(function(x))
}
