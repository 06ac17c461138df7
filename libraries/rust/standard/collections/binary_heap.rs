//! `BinaryHeap`. It keeps its items where the real one does, which decides between equal ones.

use crate::kernel;
use std::fmt::{self, Debug, Formatter};
use std::slice::Iter;

#[derive(Clone)]
pub struct BinaryHeap<T> {
    items: Vec<T>,
}

impl<T: Ord> BinaryHeap<T> {
    pub fn new() -> Self {
        BinaryHeap { items: vec![] }
    }

    pub fn with_capacity(_: usize) -> Self {
        BinaryHeap { items: vec![] }
    }

    pub fn reserve(&mut self, _: usize) {}

    pub fn len(&self) -> usize {
        kernel::len(&self.items)
    }

    pub fn is_empty(&self) -> bool {
        kernel::len(&self.items) == 0
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.items.iter()
    }

    pub fn peek(&self) -> Option<&T> {
        self.items.first()
    }

    pub fn push(&mut self, item: T) {
        kernel::push(&mut self.items, item);
        self.rise(self.len() - 1);
    }

    /// Mirrors `sift_down_to_bottom`: the item that takes the top's place goes all the way down, and then back up.
    pub fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let top = self.items.swap_remove(0);
        let mut at = 0usize;
        while let Some(child) = self.greater_child(at, self.len()) {
            self.items.swap(at, child);
            at = child;
        }
        self.rise(at);
        Some(top)
    }

    pub fn drain(&mut self) -> std::vec::Drain<'_, T> {
        self.items.drain(..)
    }

    pub fn into_vec(self) -> Vec<T> {
        self.items
    }

    pub fn into_sorted_vec(mut self) -> Vec<T> {
        let mut end = self.len();
        while end > 1 {
            end -= 1;
            self.items.swap(0, end);
            self.sink(0, end);
        }
        self.items
    }

    fn greater_child(&self, parent: usize, end: usize) -> Option<usize> {
        let left = 2 * parent + 1;
        if left + 1 < end && PartialOrd::le(&self.items[left], &self.items[left + 1]) {
            Some(left + 1)
        } else if left < end {
            Some(left)
        } else {
            None
        }
    }

    fn rise(&mut self, mut at: usize) {
        while at > 0 && !PartialOrd::le(&self.items[at], &self.items[(at - 1) / 2]) {
            self.items.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    fn sink(&mut self, mut at: usize, end: usize) {
        while let Some(child) = self.greater_child(at, end)
            && !PartialOrd::ge(&self.items[at], &self.items[child])
        {
            self.items.swap(at, child);
            at = child;
        }
    }

    /// Mirrors `rebuild_tail`, for new items from `start` on.
    fn restore_heap(&mut self, start: usize) {
        let len = self.len();
        let added = len - start;
        let anew = start < added
            || (start > 0 && 2 * len < added * if len <= 2048 { 63 - start.leading_zeros() as usize } else { 11 });
        if anew {
            for offset in 0..len / 2 {
                self.sink(len / 2 - 1 - offset, len);
            }
        } else {
            for index in start..len {
                self.rise(index);
            }
        }
    }
}

impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut heap = BinaryHeap { items: Vec::from_iter(items) };
        heap.restore_heap(0);
        heap
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let start = self.len();
        self.items.extend(items);
        self.restore_heap(start);
    }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> Self {
        BinaryHeap { items: vec![] }
    }
}

impl<T: Debug> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.items, f)
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    fn from(items: [T; N]) -> Self {
        BinaryHeap::from_iter(items)
    }
}

impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    fn from(items: Vec<T>) -> Self {
        BinaryHeap::from_iter(items)
    }
}

impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a BinaryHeap<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.items.iter()
    }
}
