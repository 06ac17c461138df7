//! The iterator over a borrowed map, its keys or its values. It differs from a `Vec`'s in how it is written.

use std::fmt::{self, Debug, Formatter};

use crate::kernel;

#[derive(Clone)]
pub struct View<T> {
    pub items: Vec<T>,
}

impl<T> Iterator for View<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if kernel::len(&self.items) == 0 { None } else { Some(kernel::remove(&mut self.items, 0)) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (kernel::len(&self.items), Some(kernel::len(&self.items)))
    }
}

impl<T> DoubleEndedIterator for View<T> {
    fn next_back(&mut self) -> Option<T> {
        self.items.pop()
    }
}

impl<T> ExactSizeIterator for View<T> {}

impl<T: Debug> Debug for View<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.items, f)
    }
}
