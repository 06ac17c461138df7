//! `VecDeque`.

pub use std::slice::{Iter, IterMut};

use crate::kernel;
use std::fmt::{self, Debug, Formatter};
use std::ops::Index;

#[derive(Clone, PartialOrd, Ord)]
pub struct VecDeque<T> {
    items: Vec<T>,
}

impl<T> VecDeque<T> {
    pub fn new() -> Self {
        VecDeque { items: vec![] }
    }

    pub fn with_capacity(_: usize) -> Self {
        VecDeque { items: vec![] }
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

    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.items.iter_mut()
    }

    pub fn push_back(&mut self, item: T) {
        kernel::push(&mut self.items, item);
    }

    pub fn push_front(&mut self, item: T) {
        kernel::insert(&mut self.items, 0, item);
    }

    pub fn pop_back(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn pop_front(&mut self) -> Option<T> {
        if kernel::len(&self.items) == 0 { None } else { Some(kernel::remove(&mut self.items, 0)) }
    }

    pub fn front(&self) -> Option<&T> {
        self.items.first()
    }

    pub fn front_mut(&mut self) -> Option<&T> {
        self.items.first()
    }

    pub fn back(&self) -> Option<&T> {
        self.items.last()
    }

    pub fn back_mut(&mut self) -> Option<&T> {
        self.items.last()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.items.get(index)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&T> {
        self.items.get(index)
    }

    pub fn contains(&self, item: &T) -> bool
    where
        T: PartialEq,
    {
        self.items.contains(item)
    }

    pub fn insert(&mut self, index: usize, item: T) {
        assert!(index <= self.len(), "index out of bounds");
        kernel::insert(&mut self.items, index, item);
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        if index < self.len() { Some(kernel::remove(&mut self.items, index)) } else { None }
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        assert!(one < self.len(), "assertion failed: i < self.len()");
        assert!(other < self.len(), "assertion failed: j < self.len()");
        self.items.swap(one, other);
    }

    pub fn rotate_left(&mut self, count: usize) {
        assert!(count <= self.len(), "assertion failed: n <= self.len()");
        self.items.rotate_left(count);
    }

    pub fn rotate_right(&mut self, count: usize) {
        assert!(count <= self.len(), "assertion failed: n <= self.len()");
        self.items.rotate_right(count);
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len(), "`at` out of bounds");
        VecDeque { items: self.items.split_off(at) }
    }

    pub fn append(&mut self, other: &mut Self) {
        self.items.append(&mut other.items);
    }

    pub fn drain(&mut self, range: impl std::ops::RangeBounds<usize>) -> std::vec::Drain<'_, T> {
        self.items.drain(range)
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.retain_mut(keep);
    }

    /// Unlike a `Vec`, it drops nothing until it has asked about every item.
    pub fn retain_mut(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let mut kept = 0usize;
        for index in 0..self.len() {
            if keep(&self.items[index]) {
                self.items.swap(kept, index);
                kept += 1;
            }
        }
        self.items.truncate(kept);
    }

    pub fn make_contiguous(&mut self) -> &mut [T] {
        self.items.as_mut_slice()
    }
}

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.items.get(index).expect("Out of bounds access")
    }
}

impl<T: PartialEq, L> PartialEq<L> for VecDeque<T> {
    fn eq(&self, other: &L) -> bool {
        let other = if kernel::is_a(other, kernel::type_of(self)) { kernel::item::<_, L>(other, 0) } else { other };
        PartialEq::eq(&self.items, kernel::cast::<_, &Vec<T>>(other))
    }
}

impl<T: Eq> Eq for VecDeque<T> {}

impl<T> FromIterator<T> for VecDeque<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        VecDeque { items: Vec::from_iter(items) }
    }
}

impl<T> Extend<T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items);
    }
}

impl<T> Default for VecDeque<T> {
    fn default() -> Self {
        VecDeque { items: vec![] }
    }
}

impl<T: Debug> Debug for VecDeque<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.items, f)
    }
}

impl<T, const N: usize> From<[T; N]> for VecDeque<T> {
    fn from(items: [T; N]) -> Self {
        VecDeque::from_iter(items)
    }
}

impl<T> From<Vec<T>> for VecDeque<T> {
    fn from(items: Vec<T>) -> Self {
        VecDeque::from_iter(items)
    }
}

impl<T> IntoIterator for VecDeque<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a VecDeque<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.items.iter()
    }
}
