//! The traits of arithmetic. The machine does operators on numbers itself, so these impls serve calls by name.

use std::time::Duration;

pub trait Add<R = Self> {
    type Output;

    fn add(self, other: R) -> Self::Output;
}

pub trait AddAssign<R = Self> {
    fn add_assign(&mut self, other: R);
}

impl Add for i32 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self + other
    }
}

impl Add for f64 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self + other
    }
}

impl AddAssign for i32 {
    fn add_assign(&mut self, other: Self) {
        *self += other;
    }
}

impl AddAssign for f64 {
    fn add_assign(&mut self, other: Self) {
        *self += other;
    }
}

pub trait Sub<R = Self> {
    type Output;

    fn sub(self, other: R) -> Self::Output;
}

pub trait SubAssign<R = Self> {
    fn sub_assign(&mut self, other: R);
}

impl Sub for i32 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self - other
    }
}

impl Sub for f64 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self - other
    }
}

impl SubAssign for i32 {
    fn sub_assign(&mut self, other: Self) {
        *self -= other;
    }
}

impl SubAssign for f64 {
    fn sub_assign(&mut self, other: Self) {
        *self -= other;
    }
}

pub trait Mul<R = Self> {
    type Output;

    fn mul(self, other: R) -> Self::Output;
}

pub trait MulAssign<R = Self> {
    fn mul_assign(&mut self, other: R);
}

impl Mul for i32 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self * other
    }
}

impl Mul for f64 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self * other
    }
}

impl Mul<Duration> for i32 {
    type Output = Duration;

    fn mul(self, duration: Duration) -> Duration {
        std::ops::Mul::mul(duration, self as u32)
    }
}

pub trait Div<R = Self> {
    type Output;

    fn div(self, other: R) -> Self::Output;
}

pub trait DivAssign<R = Self> {
    fn div_assign(&mut self, other: R);
}

impl Div for i32 {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        self / other
    }
}

impl Div for f64 {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        self / other
    }
}

pub trait Rem<R = Self> {
    type Output;

    fn rem(self, other: R) -> Self::Output;
}

pub trait RemAssign<R = Self> {
    fn rem_assign(&mut self, other: R);
}

impl Rem for i32 {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        self % other
    }
}

impl Rem for f64 {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        self % other
    }
}

pub trait Neg {
    type Output;

    fn neg(self) -> Self::Output;
}

impl Neg for i32 {
    type Output = Self;

    fn neg(self) -> Self {
        -self
    }
}

impl Neg for f64 {
    type Output = Self;

    fn neg(self) -> Self {
        -self
    }
}
