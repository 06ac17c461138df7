//! Powers, logarithms, sines and cosines, rounded as V8 rounds them.
//!
//! V8 follows the method and the coefficients of fdlibm 5.3. The `libm` crate orders some of the operations otherwise,
//! which changes the last digit of a few results in a hundred. So here the order of every operation matters.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_4, LN_2, LOG2_E, LOG10_E};

/// A number as a sum: a part that is short enough to multiply exactly, and the rest.
type Split = [f64; 2];

fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rev().copied().reduce(|sum, coefficient| coefficient + x * sum).unwrap_or_default()
}

fn upper_bits(x: f64) -> u32 {
    (x.abs().to_bits() >> 32) as u32
}

fn with_upper_bits(bits: u32) -> f64 {
    f64::from_bits(u64::from(bits) << 32)
}

fn short(x: f64) -> f64 {
    with_upper_bits(upper_bits(x)).copysign(x)
}

fn split_sum(a: f64, b: f64) -> Split {
    [short(a + b), b - (short(a + b) - a)]
}

/// A positive number as a factor and a power of two. The factor is from 1 up to `limit`, or else from half that up to 1.
fn scaled(x: f64, limit: u32) -> (f64, f64) {
    let (half, power) = libm::frexp(x);
    if upper_bits(2.0 * half) < limit { (2.0 * half, f64::from(power - 1)) } else { (half, f64::from(power)) }
}

const LN_TWO: Split = [0.6931471803691238, 1.9082149292705877e-10];
/// For the logarithm of (1 + s) / (1 - s).
const LOG_SERIES: [f64; 7] = [
    0.6666666666666735,
    0.3999999999940942,
    0.2857142874366239,
    0.22222198432149784,
    0.1818357216161805,
    0.15313837699209373,
    0.14798198605116586,
];

pub(super) fn log(x: f64) -> f64 {
    if !(x > 0.0 && x.is_finite()) {
        return x.ln();
    }
    let (factor, power) = scaled(x, 0x3ff6_a09c);
    let (f, [whole, rest], leading) = (factor - 1.0, LN_TWO.map(|own| own * power), upper_bits(factor) & 0xf_ffff);
    let s = f / (2.0 + f);
    let (square, fourth) = (s * s, (s * s) * (s * s));
    let [a, b, c, d, e, g, h] = LOG_SERIES;
    let series = square * polynomial(fourth, &[a, c, e, h]) + fourth * polynomial(fourth, &[b, d, g]);
    let shortfall = match leading {
        0 | 0xf_fffe.. => f * f * (0.5 - f * (1.0 / 3.0)) - rest,
        0x6_147a..=0x6_b851 => 0.5 * f * f - (s * (0.5 * f * f + series) + rest),
        _ => s * (f - series) - rest,
    };
    whole - (shortfall - f)
}

pub(super) fn log1p(x: f64) -> f64 {
    if !(x > -1.0 && x.is_finite()) || upper_bits(x) < 0x3e20_0000 {
        return if x.abs() < 1.0 { x - x * x * 0.5 } else { x.ln_1p() };
    }
    let is_small = upper_bits(x) < if x > 0.0 { 0x3fda_827a } else { 0x3fd2_bec5 };
    let (sum, (factor, power)) = (1.0 + x, scaled(1.0 + x, 0x3ff6_a09e));
    let lost = if upper_bits(x) >= 0x4340_0000 {
        0.0
    } else if sum >= 2.0 {
        1.0 - (sum - x)
    } else {
        x - (sum - 1.0)
    };
    let f = if is_small { x } else { factor - 1.0 };
    let [whole, rest] =
        if is_small || power == 0.0 { [0.0; 2] } else { [power * LN_TWO[0], power * LN_TWO[1] + lost / sum] };
    let (s, half_square) = (f / (2.0 + f), 0.5 * f * f);
    let shortfall = match upper_bits(factor) & 0xf_ffff {
        0 | 0xf_fffd.. if !is_small => half_square * (1.0 - f * (2.0 / 3.0)) - rest,
        _ => half_square - (s * (half_square + s * s * polynomial(s * s, &LOG_SERIES)) + rest),
    };
    whole - (shortfall - f)
}

pub(super) fn log10(x: f64) -> f64 {
    const LOG_TWO: Split = [0.30102999566361177, 3.694239077158931e-13];
    if !(x > 0.0 && x.is_finite()) {
        return x.log10();
    }
    let (factor, power) = scaled(x, if x < 1.0 { 0 } else { u32::MAX });
    power * LOG_TWO[1] + LOG10_E * log(factor) + power * LOG_TWO[0]
}

pub(super) fn pow(base: f64, exponent: f64) -> f64 {
    let close = libm::pow(base, exponent);
    if close == 0.0 || !close.is_finite() || base.abs() == 1.0 || [0.0, 0.5, 1.0, -1.0, 2.0].contains(&exponent) {
        return close;
    }
    let is_huge = upper_bits(exponent) > 0x41e0_0000;
    let [head, tail] = if is_huge { log2_near_one(base.abs()) } else { log2(base.abs()) };
    exp2([short(exponent) * head, (exponent - short(exponent)) * head + exponent * tail]).copysign(close)
}

fn log2_near_one(x: f64) -> Split {
    const LOG_E: Split = [1.4426950216293335, 1.9259629911266175e-08];
    let t = x - 1.0;
    split_sum(LOG_E[0] * t, t * LOG_E[1] - (t * t) * (0.5 - t * (1.0 / 3.0 - t * 0.25)) * LOG2_E)
}

/// By the series of (x - c) / (x + c), around a centre c of 1 or 1.5.
fn log2(x: f64) -> Split {
    const SERIES: [f64; 6] = [
        0.5999999999999946,
        0.4285714285785502,
        0.33333332981837743,
        0.272728123808534,
        0.23066074577556175,
        0.20697501780033842,
    ];
    /// 2 / (3 ln 2).
    const SCALE: Split = [0.9617967009544373, -7.028461650952758e-09];
    let (x, power) = scaled(x, 0x3ffb_b67a);
    let (centre, offset) =
        if upper_bits(x) > 0x3ff3_988e { (1.5, [0.5849624872207642, 1.350039202129749e-08]) } else { (1.0, [0.0; 2]) };
    let (above, inverse) = (x - centre, 1.0 / (x + centre));
    let sum = with_upper_bits((upper_bits(x) >> 1 | 0x2000_0000) + if centre > 1.0 { 0xc_0000 } else { 0x8_0000 });
    let (s, head) = (above * inverse, short(above * inverse));
    let tail = inverse * ((above - head * sum) - head * (x - (sum - centre)));
    let series = (s * s) * (s * s) * polynomial(s * s, &SERIES) + tail * (head + s);
    let factor = short(3.0 + head * head + series);
    let [high, low] = split_sum(head * factor, tail * factor + (series - ((factor - 3.0) - head * head)) * s);
    let (high, low) = (SCALE[0] * high, SCALE[1] * high + low * 0.9617966939259756 + offset[1]);
    let whole = short(((high + low) + offset[0]) + power);
    [whole, low - (((whole - power) - offset[0]) - high)]
}

fn exp2([head, tail]: Split) -> f64 {
    const SHORT_LN_TWO: Split = [0.6931471824645996, -1.904654299957768e-09];
    const SERIES: [f64; 5] = [
        0.16666666666666602,
        -0.0027777777777015593,
        6.613756321437934e-05,
        -1.6533902205465252e-06,
        4.1381367970572385e-08,
    ];
    let power = if upper_bits(head + tail) > 0x3fe0_0000 { short(head + tail).round() } else { 0.0 };
    let [head, tail] = split_sum(head - power, tail);
    let (high, low) = (head * SHORT_LN_TWO[0], tail * LN_2 + head * SHORT_LN_TWO[1]);
    let z = high + low;
    let (lost, series) = (low - (z - high), z - z * z * polynomial(z * z, &SERIES));
    // V8 has the correction for what was lost in the divisor, where fdlibm takes it from the quotient.
    let ratio = (z * series) / ((series - 2.0) - (lost + z * lost));
    libm::scalbn(1.0 - (ratio - z), power as i32)
}

/// The sine of an angle and some quarter turns more, unless the angle is so large that V8 reduces it in another way.
pub(super) fn sine(angle: f64, quarters: i32) -> Option<f64> {
    if !angle.is_finite() {
        return Some(f64::NAN);
    }
    let (turns, [x, tail]) = reduced(angle.abs())?;
    let (turns, x, tail) = if angle.is_sign_negative() { (-turns, -x, -tail) } else { (turns, x, tail) };
    let quadrant = (turns + quarters) & 3;
    let size = if quadrant & 1 == 0 { small_sine(x, Some(tail).filter(|_| turns != 0)) } else { small_cosine(x, tail) };
    Some(if quadrant < 2 { size } else { -size })
}

/// How many quarter turns an angle has, and what is left. A quarter turn is taken in more digits for as long as they cancel.
fn reduced(angle: f64) -> Option<(i32, Split)> {
    const QUARTER: [Split; 3] = [
        [1.5707963267341256, 6.077100506506192e-11],
        [6.077100506303966e-11, 2.0222662487959506e-21],
        [2.0222662487111665e-21, 8.4784276603689e-32],
    ];
    match upper_bits(angle) {
        bits if bits <= upper_bits(FRAC_PI_4) => return Some((0, [angle, 0.0])),
        0x4139_21fc.. => return None,
        _ => {}
    }
    let turns = (angle * FRAC_2_PI + 0.5).trunc();
    let (mut left, mut excess) = (angle - turns * QUARTER[0][0], turns * QUARTER[0][1]);
    for ([head, tail], most_cancelled) in QUARTER[1..].iter().zip([16, 49]) {
        if (upper_bits(angle) >> 20).saturating_sub(upper_bits(left - excess) >> 20) > most_cancelled {
            let less = left - turns * head;
            (left, excess) = (less, turns * tail - ((left - less) - turns * head));
        }
    }
    Some((turns as i32, [left - excess, (left - (left - excess)) - excess]))
}

fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    const SERIES: [f64; 6] = [
        -0.16666666666666632,
        0.00833333333332249,
        -0.0001984126982985795,
        2.7557313707070068e-06,
        -2.5050760253406863e-08,
        1.58969099521155e-10,
    ];
    let (square, cube) = (x * x, x * x * x);
    match tail {
        _ if upper_bits(x) < 0x3e40_0000 => x,
        None => x + cube * polynomial(square, &SERIES),
        Some(tail) => x - ((square * (0.5 * tail - cube * polynomial(square, &SERIES[1..])) - tail) - cube * SERIES[0]),
    }
}

fn small_cosine(x: f64, tail: f64) -> f64 {
    const SERIES: [f64; 6] = [
        0.0416666666666666,
        -0.001388888888887411,
        2.480158728947673e-05,
        -2.7557314351390663e-07,
        2.087572321298175e-09,
        -1.1359647557788195e-11,
    ];
    // Taken from both sides of the subtraction, so that it loses less.
    let shift = match upper_bits(x) {
        ..0x3fd3_3333 => 0.0,
        0x3fe9_0001.. => 0.28125,
        _ => short(x.abs()) / 4.0,
    };
    let square = x * x;
    (1.0 - shift) - ((0.5 * square - shift) - (square * (square * polynomial(square, &SERIES)) - x * tail))
}
