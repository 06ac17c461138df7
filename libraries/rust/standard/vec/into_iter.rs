//! The iterator over items that are all at hand, which stands for that of most collections.

use crate::kernel;

#[derive(Clone)]
pub struct IntoIter<T> {
    pub items: Vec<T>,
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if kernel::len(&self.items) == 0 { None } else { Some(kernel::remove(&mut self.items, 0)) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (kernel::len(&self.items), Some(kernel::len(&self.items)))
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.items.pop()
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}
