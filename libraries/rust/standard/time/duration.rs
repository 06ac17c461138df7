//! `Duration`.

use std::fmt::{self, Debug, Formatter};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

use super::{NEVER, capped_product, capped_sum, exact};
use crate::kernel;
use crate::standard::fmt::pad_left_aligned;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration(pub(super) u128);

pub fn duration_of(nanos: u128) -> std::time::Duration {
    kernel::cast(Duration(nanos))
}

impl Duration {
    pub const ZERO: Duration = Duration(0);
    pub const MAX: Duration = Duration(NEVER);

    pub fn new(secs: u64, nanos: u32) -> Duration {
        Duration(capped_sum(capped_product(secs as u128, 1_000_000_000), nanos as u128))
    }

    pub fn from_hours(hours: u64) -> Duration {
        Duration(capped_product(hours as u128, 3_600_000_000_000))
    }

    pub fn from_mins(mins: u64) -> Duration {
        Duration(capped_product(mins as u128, 60_000_000_000))
    }

    pub fn from_secs(secs: u64) -> Duration {
        Duration(capped_product(secs as u128, 1_000_000_000))
    }

    pub fn from_millis(millis: u64) -> Duration {
        Duration(capped_product(millis as u128, 1_000_000))
    }

    pub fn from_micros(micros: u64) -> Duration {
        Duration(capped_product(micros as u128, 1_000))
    }

    pub fn from_nanos(nanos: u64) -> Duration {
        Duration(nanos as u128)
    }

    pub fn from_secs_f64(secs: f64) -> Duration {
        if secs < 0.0 {
            panic!("cannot convert float seconds to Duration: value is negative");
        }
        let fits = secs < 18_446_744_073_709_551_616.0;
        if !fits {
            panic!("cannot convert float seconds to Duration: value is either too big or NaN");
        }
        // Formatting rounds the exact value to nine places, where a product would round twice.
        let whole = secs as u64;
        let fraction = kernel::show(&(secs - whole as f64), "", Some(9));
        let Ok(fraction) = kernel::parse::<f64>(fraction, kernel::named::<f64>(), 10) else { unreachable!() };
        Duration::new(whole, (fraction * 1e9 + 0.5) as u32)
    }

    pub fn from_secs_f32(secs: f32) -> Duration {
        Duration::from_secs_f64(secs as f64)
    }

    pub fn is_zero(&self) -> bool {
        self.0 == 0
    }

    pub fn as_nanos(&self) -> u128 {
        self.0
    }

    pub fn as_micros(&self) -> u128 {
        exact(self.0) / 1_000
    }

    pub fn as_millis(&self) -> u128 {
        exact(self.0) / 1_000_000
    }

    pub fn as_secs(&self) -> u64 {
        (exact(self.0) / 1_000_000_000) as u64
    }

    pub fn as_secs_f64(&self) -> f64 {
        self.as_secs() as f64 + self.subsec_nanos() as f64 / 1e9
    }

    pub fn as_secs_f32(&self) -> f32 {
        self.as_secs() as f32 + self.subsec_nanos() as f32 / 1e9_f32
    }

    pub fn subsec_nanos(&self) -> u32 {
        (exact(self.0) % 1_000_000_000) as u32
    }

    pub fn subsec_micros(&self) -> u32 {
        self.subsec_nanos() / 1_000
    }

    pub fn subsec_millis(&self) -> u32 {
        self.subsec_nanos() / 1_000_000
    }

    pub fn abs_diff(self, other: Duration) -> Duration {
        if self.0 < other.0 { other.saturating_sub(self) } else { self.saturating_sub(other) }
    }

    pub fn checked_add(self, other: Duration) -> Option<Duration> {
        Some(Add::add(self, other))
    }

    pub fn checked_sub(self, other: Duration) -> Option<Duration> {
        if self.0 < other.0 { None } else { Some(self.saturating_sub(other)) }
    }

    pub fn checked_mul(self, factor: u32) -> Option<Duration> {
        Some(Mul::mul(self, factor))
    }

    pub fn checked_div(self, divisor: u32) -> Option<Duration> {
        if divisor == 0 { None } else { Some(Div::div(self, divisor)) }
    }

    pub fn saturating_add(self, other: Duration) -> Duration {
        Duration(capped_sum(self.0, other.0))
    }

    pub fn saturating_sub(self, other: Duration) -> Duration {
        if self.0 < exact(other.0) {
            return Duration(0);
        }
        Duration(if self.0 == NEVER { NEVER } else { self.0 - other.0 })
    }

    pub fn saturating_mul(self, factor: u32) -> Duration {
        Duration(capped_product(self.0, factor as u128))
    }

    pub fn mul_f64(self, factor: f64) -> Duration {
        Duration::from_secs_f64(factor * self.as_secs_f64())
    }

    pub fn mul_f32(self, factor: f32) -> Duration {
        Duration::from_secs_f32(factor * self.as_secs_f32())
    }

    pub fn div_f64(self, divisor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() / divisor)
    }

    pub fn div_duration_f64(self, divisor: Duration) -> f64 {
        let nanos = |own: Duration| own.as_secs() as f64 * 1e9 + own.subsec_nanos() as f64;
        nanos(self) / nanos(divisor)
    }

    pub fn div_f32(self, divisor: f32) -> Duration {
        Duration::from_secs_f32(self.as_secs_f32() / divisor)
    }
}

impl Add for Duration {
    type Output = Duration;

    fn add(self, other: Duration) -> Duration {
        Duration(exact(capped_sum(self.0, other.0)))
    }
}

impl Sub for Duration {
    type Output = Duration;

    fn sub(self, other: Duration) -> Duration {
        if self.0 < other.0 {
            panic!("overflow when subtracting durations");
        }
        self.saturating_sub(other)
    }
}

impl Mul<u32> for Duration {
    type Output = Duration;

    fn mul(self, factor: u32) -> Duration {
        Duration(exact(capped_product(self.0, factor as u128)))
    }
}

impl Div<u32> for Duration {
    type Output = Duration;

    fn div(self, divisor: u32) -> Duration {
        if divisor == 0 {
            panic!("divide by zero error when dividing duration by scalar");
        }
        Duration(exact(self.0) / divisor as u128)
    }
}

impl AddAssign for Duration {
    fn add_assign(&mut self, other: Duration) {
        *self = Add::add(*self, other);
    }
}

impl SubAssign for Duration {
    fn sub_assign(&mut self, other: Duration) {
        *self = Sub::sub(*self, other);
    }
}

impl MulAssign<u32> for Duration {
    fn mul_assign(&mut self, factor: u32) {
        *self = Mul::mul(*self, factor);
    }
}

impl DivAssign<u32> for Duration {
    fn div_assign(&mut self, divisor: u32) {
        *self = Div::div(*self, divisor);
    }
}

impl<T> Sum<T> for Duration {
    fn sum<I: Iterator<Item = T>>(items: I) -> Duration {
        let mut total = 0;
        for item in items {
            total = capped_sum(total, kernel::cast::<T, Duration>(item).0);
        }
        Duration(exact(total))
    }
}

impl Debug for Duration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut digits = exact(self.0);
        let (mut places, unit) = match digits {
            0..=999 => (0, "ns"),
            1_000..=999_999 => (3, "µs"),
            1_000_000..=999_999_999 => (6, "ms"),
            _ => (9, "s"),
        };
        let mut tail = unit;
        if let Some(precision) = f.precision() {
            if precision < places {
                digits = rounded(digits, places - precision);
                places = precision;
            }
            let mut zeros = precision - places;
            while zeros > 0 {
                tail = kernel::concat("0", tail);
                zeros -= 1;
            }
        } else {
            while places > 0 && digits % 10 == 0 {
                digits /= 10;
                places -= 1;
            }
        }
        while places > 0 {
            tail = kernel::concat(kernel::show(&(digits % 10), "", None), tail);
            digits /= 10;
            places -= 1;
        }
        if tail != unit {
            tail = kernel::concat(".", tail);
        }
        let text = kernel::concat(kernel::show(&digits, "", None), tail);
        let sign = if f.sign_plus() { "+" } else { "" };
        pad_left_aligned(f, kernel::concat(sign, text))
    }
}

/// Drops so many digits. A tie goes to the even number.
fn rounded(number: u128, mut dropped: usize) -> u128 {
    let mut step = 1;
    while dropped > 0 {
        step *= 10;
        dropped -= 1;
    }
    let (kept, rest) = (number / step, number % step);
    if rest * 2 > step || (rest * 2 == step && kept % 2 == 1) { kept + 1 } else { kept }
}
