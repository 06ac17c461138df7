//! The methods of integers and floats.

use super::ParseIntError;
use crate::kernel;

pub trait Integer: Copy + PartialOrd {
    fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseIntError> {
        assert!(radix > 1 && radix < 37, "from_ascii_radix: radix must lie in the range `[2, 36]` - found {radix}");
        super::parse_integer(text, kernel::named::<Self>(), radix)
    }

    fn abs(self) -> Self {
        kernel::plain("abs", (self,))
    }

    fn signum(self) -> Self {
        kernel::plain("signum", (self,))
    }

    fn isqrt(self) -> Self {
        kernel::plain("isqrt", (self,))
    }

    fn next_power_of_two(self) -> Self {
        kernel::plain("next_power_of_two", (self,))
    }

    fn is_power_of_two(self) -> bool {
        kernel::plain("is_power_of_two", (self,))
    }

    fn count_ones(self) -> u32 {
        kernel::plain("count_ones", (self,))
    }

    fn leading_zeros(self) -> u32 {
        kernel::plain("leading_zeros", (self,))
    }

    fn trailing_zeros(self) -> u32 {
        kernel::plain("trailing_zeros", (self,))
    }

    fn pow(self, exponent: u32) -> Self {
        kernel::plain("pow", (self, exponent))
    }

    fn abs_diff(self, other: Self) -> Self {
        kernel::plain("abs_diff", (self, other))
    }

    fn rem_euclid(self, other: Self) -> Self {
        kernel::plain("rem_euclid", (self, other))
    }

    fn div_euclid(self, other: Self) -> Self {
        kernel::plain("div_euclid", (self, other))
    }

    fn div_ceil(self, other: Self) -> Self {
        kernel::plain("div_ceil", (self, other))
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        kernel::plain("checked_add", (self, other))
    }

    fn checked_sub(self, other: Self) -> Option<Self> {
        kernel::plain("checked_sub", (self, other))
    }

    fn checked_mul(self, other: Self) -> Option<Self> {
        kernel::plain("checked_mul", (self, other))
    }

    fn checked_div(self, other: Self) -> Option<Self> {
        kernel::plain("checked_div", (self, other))
    }

    fn checked_rem(self, other: Self) -> Option<Self> {
        kernel::plain("checked_rem", (self, other))
    }

    fn checked_pow(self, exponent: u32) -> Option<Self> {
        kernel::plain("checked_pow", (self, exponent))
    }

    fn wrapping_add(self, other: Self) -> Self {
        kernel::plain("wrapping_add", (self, other))
    }

    fn wrapping_sub(self, other: Self) -> Self {
        kernel::plain("wrapping_sub", (self, other))
    }

    fn wrapping_mul(self, other: Self) -> Self {
        kernel::plain("wrapping_mul", (self, other))
    }

    fn wrapping_div(self, other: Self) -> Self {
        kernel::plain("wrapping_div", (self, other))
    }

    fn wrapping_rem(self, other: Self) -> Self {
        kernel::plain("wrapping_rem", (self, other))
    }

    fn wrapping_pow(self, exponent: u32) -> Self {
        kernel::plain("wrapping_pow", (self, exponent))
    }

    fn saturating_add(self, other: Self) -> Self {
        kernel::plain("saturating_add", (self, other))
    }

    fn saturating_sub(self, other: Self) -> Self {
        kernel::plain("saturating_sub", (self, other))
    }

    fn saturating_mul(self, other: Self) -> Self {
        kernel::plain("saturating_mul", (self, other))
    }

    fn saturating_div(self, other: Self) -> Self {
        kernel::plain("saturating_div", (self, other))
    }

    fn saturating_pow(self, exponent: u32) -> Self {
        kernel::plain("saturating_pow", (self, exponent))
    }

    fn unsigned_abs(self) -> Self {
        kernel::plain("abs_diff", (self, kernel::as_type::<_, Self>(0, kernel::type_of(&self))))
    }

    fn is_positive(self) -> bool {
        self > kernel::cast(0)
    }

    fn is_negative(self) -> bool {
        self < kernel::cast(0)
    }

    fn is_multiple_of(self, other: Self) -> bool {
        if other == kernel::cast(0) { self == other } else { Integer::rem_euclid(self, other) == kernel::cast(0) }
    }

    fn is_ascii_digit(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_digit()
    }

    fn is_ascii(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii()
    }

    fn is_ascii_alphabetic(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_alphabetic()
    }

    fn is_ascii_alphanumeric(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_alphanumeric()
    }

    fn is_ascii_whitespace(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_whitespace()
    }

    fn is_ascii_uppercase(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_uppercase()
    }

    fn is_ascii_lowercase(&self) -> bool {
        (kernel::cast::<_, u8>(*self) as char).is_ascii_lowercase()
    }

    fn to_ascii_uppercase(&self) -> u8 {
        (kernel::cast::<_, u8>(*self) as char).to_ascii_uppercase() as u8
    }

    fn to_ascii_lowercase(&self) -> u8 {
        (kernel::cast::<_, u8>(*self) as char).to_ascii_lowercase() as u8
    }
}

impl Integer for i32 {}

pub trait Float: Copy + PartialOrd + std::fmt::Debug {
    fn sqrt(self) -> Self {
        kernel::plain("sqrt", (self,))
    }

    fn abs(self) -> Self {
        kernel::plain("abs", (self,))
    }

    fn floor(self) -> Self {
        kernel::plain("floor", (self,))
    }

    fn ceil(self) -> Self {
        kernel::plain("ceil", (self,))
    }

    fn round(self) -> Self {
        kernel::plain("round", (self,))
    }

    fn trunc(self) -> Self {
        kernel::plain("trunc", (self,))
    }

    fn fract(self) -> Self {
        kernel::plain("fract", (self,))
    }

    fn ln(self) -> Self {
        kernel::plain("ln", (self,))
    }

    fn log2(self) -> Self {
        kernel::plain("log2", (self,))
    }

    fn log10(self) -> Self {
        kernel::plain("log10", (self,))
    }

    fn exp(self) -> Self {
        kernel::plain("exp", (self,))
    }

    fn sin(self) -> Self {
        kernel::plain("sin", (self,))
    }

    fn cos(self) -> Self {
        kernel::plain("cos", (self,))
    }

    fn tan(self) -> Self {
        kernel::plain("tan", (self,))
    }

    fn powi(self, exponent: i32) -> Self {
        kernel::plain("powi", (self, exponent))
    }

    fn powf(self, exponent: Self) -> Self {
        kernel::plain("powf", (self, exponent))
    }

    fn is_nan(self) -> bool {
        kernel::plain("is_nan", (self,))
    }

    fn is_finite(self) -> bool {
        kernel::plain("is_finite", (self,))
    }

    fn is_infinite(self) -> bool {
        !Float::is_finite(self) && !Float::is_nan(self)
    }

    fn max(self, other: Self) -> Self {
        if self < other || Float::is_nan(self) { other } else { self }
    }

    fn min(self, other: Self) -> Self {
        if other < self || Float::is_nan(self) { other } else { self }
    }

    fn clamp(self, min: Self, max: Self) -> Self {
        assert!(min <= max, "min > max, or either was NaN. min = {min:?}, max = {max:?}");
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }

    fn total_cmp(&self, other: &Self) -> std::cmp::Ordering {
        if Float::is_nan(*self) || Float::is_nan(*other) {
            kernel::refuse("`total_cmp` of a NaN", "");
        }
        // The reciprocals tell the two zeros apart.
        let (mut one, mut other) = (kernel::cast::<_, f64>(*self), kernel::cast::<_, f64>(*other));
        if one == other {
            one = 1.0 / one;
            other = 1.0 / other;
        }
        if one < other {
            std::cmp::Ordering::Less
        } else if one > other {
            std::cmp::Ordering::Greater
        } else {
            std::cmp::Ordering::Equal
        }
    }
}

impl Float for f64 {}
