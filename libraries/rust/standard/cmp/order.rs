//! `PartialOrd` and `Ord`.

use std::cmp::Ordering;

use crate::language::derived;

pub trait PartialOrd<R: ?Sized = Self> {
    fn partial_cmp(&self, other: &R) -> Option<Ordering>;

    fn lt(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less))
    }

    fn le(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less | Ordering::Equal))
    }

    fn gt(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater))
    }

    fn ge(&self, other: &R) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater | Ordering::Equal))
    }
}

pub trait Ord: PartialOrd {
    fn cmp(&self, other: &Self) -> Ordering;

    fn max(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if PartialOrd::lt(&other, &self) { self } else { other }
    }

    fn min(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if PartialOrd::lt(&other, &self) { other } else { self }
    }

    fn clamp(self, min: Self, max: Self) -> Self
    where
        Self: Sized,
    {
        if !PartialOrd::le(&min, &max) {
            panic!("assertion failed: min <= max");
        }
        if PartialOrd::lt(&self, &min) {
            min
        } else if PartialOrd::gt(&self, &max) {
            max
        } else {
            self
        }
    }
}

/// For what the machine's own operators compare.
fn order<T: std::cmp::PartialOrd>(one: T, other: T) -> Ordering {
    if one < other {
        Ordering::Less
    } else if one == other {
        Ordering::Equal
    } else {
        Ordering::Greater
    }
}

impl PartialOrd for i32 {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(order(*self, *other))
    }

    fn lt(&self, other: &Self) -> bool {
        *self < *other
    }
}

impl Ord for i32 {
    fn cmp(&self, other: &Self) -> Ordering {
        order(*self, *other)
    }

    fn clamp(self, min: Self, max: Self) -> Self {
        if min > max {
            panic!("min > max. min = {min}, max = {max}");
        }
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

impl PartialOrd for f64 {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if *self <= *other || *self >= *other { Some(order(*self, *other)) } else { None }
    }
}

impl PartialOrd for bool {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(order(*self, *other))
    }
}

impl Ord for bool {
    fn cmp(&self, other: &Self) -> Ordering {
        order(*self, *other)
    }
}

impl PartialOrd for char {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(order(*self, *other))
    }
}

impl Ord for char {
    fn cmp(&self, other: &Self) -> Ordering {
        order(*self, *other)
    }
}

impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(order(self, other))
    }
}

impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        order(self, other)
    }
}

impl<T: PartialOrd + ?Sized> PartialOrd for &T {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&**self, &**other)
    }
}

impl<T: Ord + ?Sized> Ord for &T {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&**self, &**other)
    }
}

impl<T: PartialOrd> PartialOrd for (T,) {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        derived::items_partial_cmp(self, other)
    }
}

impl<T: Ord> Ord for (T,) {
    fn cmp(&self, other: &Self) -> Ordering {
        derived::items_cmp(self, other)
    }
}

impl<T: PartialOrd, const N: usize> PartialOrd for [T; N] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        derived::items_partial_cmp(self, other)
    }
}

impl<T: Ord, const N: usize> Ord for [T; N] {
    fn cmp(&self, other: &Self) -> Ordering {
        derived::items_cmp(self, other)
    }
}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        derived::items_partial_cmp(self, other)
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &Self) -> Ordering {
        derived::items_cmp(self, other)
    }
}
