//! `std::vec`.

// The shorter forms would be more calls, and more to link.
#![allow(clippy::needless_range_loop)]

mod into_iter;

pub use into_iter::{IntoIter, IntoIter as Drain};

use crate::kernel;
use crate::standard::{iter, range};
use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::ops::{Deref, Index};

/// The machine ignores this field: the items are the fields.
pub struct Vec<T>(pub [T; 0]);

/// `vec![item; count]`.
pub fn from_elem<T: Clone>(item: T, count: usize) -> Vec<T> {
    let mut items = Vec::new();
    items.resize(count, item);
    items
}

impl<T> Vec<T> {
    pub fn new() -> Self {
        kernel::cast::<std::vec::Vec<T>, _>(vec![])
    }

    pub fn with_capacity(_: usize) -> Self {
        Vec::new()
    }

    pub fn reserve(&mut self, _: usize) {}

    pub fn reserve_exact(&mut self, _: usize) {}

    pub fn shrink_to_fit(&mut self) {}

    pub fn len(&self) -> usize {
        kernel::len(self)
    }

    pub fn is_empty(&self) -> bool {
        kernel::len(self) == 0
    }

    pub fn as_slice(&self) -> &[T] {
        kernel::slice(self, 0, kernel::len(self))
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        kernel::slice(self, 0, kernel::len(self))
    }

    pub fn into_boxed_slice(self) -> Box<Self> {
        Box::new(self)
    }

    pub fn push(&mut self, item: T) {
        kernel::push(kernel::cast(self), item);
    }

    pub fn pop(&mut self) -> Option<T> {
        let len = kernel::len(self);
        if len == 0 { None } else { Some(kernel::remove(kernel::cast(self), len - 1)) }
    }

    pub fn pop_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if kernel::len(self) > 0 && test(kernel::item(self, kernel::len(self) - 1)) { self.pop() } else { None }
    }

    pub fn insert(&mut self, index: usize, item: T) {
        let len = kernel::len(self);
        assert!(index <= len, "insertion index (is {index}) should be <= len (is {len})");
        kernel::insert(kernel::cast(self), index, item);
    }

    pub fn remove(&mut self, index: usize) -> T {
        let len = kernel::len(self);
        assert!(index < len, "removal index (is {index}) should be < len (is {len})");
        kernel::remove(kernel::cast(self), index)
    }

    pub fn swap_remove(&mut self, index: usize) -> T {
        let len = kernel::len(self);
        assert!(index < len, "swap_remove index (is {index}) should be < len (is {len})");
        let last = kernel::remove(kernel::cast(&mut *self), len - 1);
        if index == len - 1 { last } else { kernel::replace(kernel::item(self, index), last) }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, len: usize) {
        if len < kernel::len(self) {
            self.split_off(len);
        }
    }

    pub fn split_off(&mut self, at: usize) -> std::vec::Vec<T> {
        let len = kernel::len(self);
        assert!(at <= len, "`at` split index (is {at}) should be <= len (is {len})");
        kernel::cut(kernel::cast(self), at, len)
    }

    pub fn drain<R>(&mut self, range: R) -> IntoIter<T> {
        let (start, end) = range::bounds_to_drain(range, kernel::len(self));
        IntoIter { items: kernel::cut(kernel::cast(self), start, end) }
    }

    pub fn append(&mut self, other: &mut Vec<T>) {
        while kernel::len(other) > 0 {
            self.push(kernel::remove(kernel::cast(&mut *other), 0));
        }
    }

    pub fn extend_from_slice(&mut self, other: &[T])
    where
        T: Clone,
    {
        let mut index = 0;
        while index < kernel::len(other) {
            self.push(Clone::clone(&other[index]));
            index += 1;
        }
    }

    pub fn resize(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        if len <= kernel::len(self) {
            return self.truncate(len);
        }
        while kernel::len(self) < len - 1 {
            self.push(Clone::clone(&item));
        }
        self.push(item);
    }

    pub fn resize_with(&mut self, len: usize, mut make: impl FnMut() -> T) {
        self.truncate(len);
        while kernel::len(self) < len {
            self.push(make());
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut index = 0usize;
        while index < kernel::len(self) {
            if keep(kernel::item(self, index)) {
                index += 1;
            } else {
                self.remove(index);
            }
        }
    }

    pub fn retain_mut(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.retain(keep);
    }

    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.dedup_by(|one, other| PartialEq::eq(one, other));
    }

    pub fn dedup_by_key<K: PartialEq>(&mut self, mut key: impl FnMut(&mut T) -> K) {
        self.dedup_by(|one, other| PartialEq::eq(&key(one), &key(other)));
    }

    pub fn dedup_by(&mut self, mut same: impl FnMut(&mut T, &mut T) -> bool) {
        let mut index = 1usize;
        while index < kernel::len(self) {
            if same(kernel::item(self, index), kernel::item(self, index - 1)) {
                self.remove(index);
            } else {
                index += 1;
            }
        }
    }
}

impl<T> Default for Vec<T> {
    fn default() -> Self {
        Vec::new()
    }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Self {
        let mut items = Vec::new();
        items.extend_from_slice(self.as_slice());
        items
    }
}

impl<T> Deref for Vec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> AsRef<[T]> for Vec<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> AsMut<[T]> for Vec<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T, R> Index<R> for Vec<T>
where
    [T]: Index<R>,
{
    type Output = <[T] as Index<R>>::Output;

    fn index(&self, index: R) -> &Self::Output {
        Index::index(self.as_slice(), index)
    }
}

impl<T: Debug> Debug for Vec<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.as_slice(), f)
    }
}

impl<T: PartialEq, L> PartialEq<L> for Vec<T> {
    fn eq(&self, other: &L) -> bool {
        let other = iter::referent(other);
        PartialEq::eq(self.as_slice(), kernel::slice::<_, T>(other, 0, kernel::len(other)))
    }
}

impl<T: Eq> Eq for Vec<T> {}

impl<T: PartialOrd> PartialOrd for Vec<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(self.as_slice(), other.as_slice())
    }
}

impl<T: Ord> Ord for Vec<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(self.as_slice(), other.as_slice())
    }
}

impl<T, const N: usize> From<[T; N]> for Vec<T> {
    fn from(items: [T; N]) -> Self {
        kernel::cast(kernel::to_vec::<_, T>(items))
    }
}

/// From a borrowed list, or from text.
impl<T: Clone, L: ?Sized> From<&L> for Vec<T> {
    fn from(source: &L) -> Self {
        if let Some(text) = crate::standard::str::text_of(source) {
            return kernel::plain("bytes", (text,));
        }
        let mut items = Vec::new();
        items.extend_from_slice(kernel::slice(source, 0, kernel::len(source)));
        items
    }
}

impl From<String> for Vec<u8> {
    fn from(text: String) -> Self {
        kernel::cast(text.into_bytes())
    }
}

impl<T> From<std::collections::VecDeque<T>> for Vec<T> {
    fn from(items: std::collections::VecDeque<T>) -> Self {
        Vec::from_iter(items)
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut all = Vec::new();
        for item in items {
            all.push(item);
        }
        all
    }
}

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            let like = if kernel::len(self) == 0 { None } else { Some(&*kernel::item(self, 0)) };
            self.push(iter::as_member(item, like));
        }
    }
}

impl<T> IntoIterator for Vec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter { items: kernel::cast(self) }
    }
}

impl<'a, T> IntoIterator for &'a Vec<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.as_slice().iter()
    }
}
