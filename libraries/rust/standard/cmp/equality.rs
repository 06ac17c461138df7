//! `PartialEq` and `Eq`.

use crate::kernel;
use crate::language::derived;

pub trait PartialEq<R: ?Sized = Self> {
    fn eq(&self, other: &R) -> bool;

    fn ne(&self, other: &R) -> bool {
        !PartialEq::eq(self, other)
    }
}

pub trait Eq {}

impl PartialEq for i32 {
    fn eq(&self, other: &Self) -> bool {
        *self == *other
    }
}

impl PartialEq for f64 {
    fn eq(&self, other: &Self) -> bool {
        *self == *other
    }
}

impl PartialEq for bool {
    fn eq(&self, other: &Self) -> bool {
        *self == *other
    }
}

impl PartialEq for char {
    fn eq(&self, other: &Self) -> bool {
        *self == *other
    }
}

impl<R: ?Sized> PartialEq<R> for str {
    fn eq(&self, other: &R) -> bool {
        are_same_text(self, kernel::cast(other))
    }
}

/// Its parameters turn a `String` into a `str`.
fn are_same_text(one: &str, other: &str) -> bool {
    one == other
}

impl<T: PartialEq + ?Sized> PartialEq for &T {
    fn eq(&self, other: &Self) -> bool {
        PartialEq::eq(&**self, &**other)
    }
}

impl<T: PartialEq> PartialEq for (T,) {
    fn eq(&self, other: &Self) -> bool {
        derived::items_eq(self, other)
    }
}

impl<T, R: ?Sized, const N: usize> PartialEq<R> for [T; N] {
    fn eq(&self, other: &R) -> bool {
        are_same_slice(self, kernel::cast(other))
    }
}

impl<T, R: ?Sized> PartialEq<R> for [T] {
    fn eq(&self, other: &R) -> bool {
        are_same_slice(self, kernel::cast(other))
    }
}

/// Its parameters turn an array or a `Vec` into a slice.
fn are_same_slice<T>(one: &[T], other: &[T]) -> bool {
    derived::items_eq(one, other)
}
