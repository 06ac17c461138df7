//! `Clone`.

use crate::kernel;
use crate::language::derived;

pub trait Clone: Sized {
    fn clone(&self) -> Self;

    fn clone_from(&mut self, source: &Self) {
        *self = Clone::clone(source);
    }
}

impl Clone for i32 {
    fn clone(&self) -> Self {
        *self
    }
}

impl Clone for f64 {
    fn clone(&self) -> Self {
        *self
    }
}

impl Clone for bool {
    fn clone(&self) -> Self {
        *self
    }
}

impl Clone for char {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Clone for &T {
    fn clone(&self) -> Self {
        kernel::copy(self)
    }
}

impl<T: Clone> Clone for (T,) {
    fn clone(&self) -> Self {
        derived::clone(self)
    }
}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self {
        derived::clone(self)
    }
}
