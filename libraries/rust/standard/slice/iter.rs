//! The iterator over a slice, shared or not.

use crate::kernel;

pub struct Iter<'a, T> {
    pub rest: &'a [T],
}

impl<'a, T> Iter<'a, T> {
    pub fn as_slice(&self) -> &'a [T] {
        self.rest
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { rest: self.rest }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let items = self.rest;
        if kernel::len(items) == 0 {
            return None;
        }
        self.rest = kernel::slice(items, 1, kernel::len(items));
        Some(kernel::item(items, 0))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (kernel::len(self.rest), Some(kernel::len(self.rest)))
    }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    fn next_back(&mut self) -> Option<&'a T> {
        let items = self.rest;
        if kernel::len(items) == 0 {
            return None;
        }
        self.rest = kernel::slice(items, 0, kernel::len(items) - 1);
        Some(kernel::item(items, kernel::len(items) - 1))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
