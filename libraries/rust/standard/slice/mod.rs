//! `std::slice`, and the methods of slices.

// The shorter forms would be more calls, and more to link.
#![allow(clippy::needless_range_loop)]

mod iter;
mod sort;

pub use crate::standard::vec::{IntoIter as Chunks, IntoIter as ChunksMut, IntoIter as Windows};
pub use iter::{Iter, Iter as IterMut};

use crate::kernel;
use crate::standard::iter::kind_of;
use crate::standard::range;
use crate::standard::str::text_of;
use std::cmp::Ordering;

pub trait Slice<T> {
    fn len(&self) -> usize {
        kernel::len(self)
    }

    fn is_empty(&self) -> bool {
        kernel::len(self) == 0
    }

    fn iter(&self) -> Iter<'_, T> {
        Iter { rest: whole(self) }
    }

    fn iter_mut(&mut self) -> Iter<'_, T> {
        Iter { rest: whole(self) }
    }

    fn first(&self) -> Option<&T> {
        if kernel::len(self) == 0 { None } else { Some(kernel::item(self, 0)) }
    }

    fn first_mut(&mut self) -> Option<&T> {
        Slice::first(self)
    }

    fn last(&self) -> Option<&T> {
        if kernel::len(self) == 0 { None } else { Some(kernel::item(self, kernel::len(self) - 1)) }
    }

    fn last_mut(&mut self) -> Option<&T> {
        Slice::last(self)
    }

    fn get<I>(&self, index: I) -> Option<&T> {
        if !matches!(kind_of(&index), "usize" | "{integer}") {
            let (start, end) = range::checked_bounds(index, kernel::len(self))?;
            return Some(kernel::cast(kernel::slice::<_, T>(self, start, end)));
        }
        let index: usize = kernel::cast(index);
        if index < kernel::len(self) { Some(kernel::item(self, index)) } else { None }
    }

    fn get_mut<I>(&mut self, index: I) -> Option<&T> {
        Slice::get(self, index)
    }

    fn split_first(&self) -> Option<(&T, &[T])> {
        Some((Slice::first(self)?, kernel::slice(self, 1, kernel::len(self))))
    }

    fn split_last(&self) -> Option<(&T, &[T])> {
        Some((Slice::last(self)?, kernel::slice(self, 0, kernel::len(self) - 1)))
    }

    fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        assert!(middle <= kernel::len(self), "mid > len");
        (kernel::slice(self, 0, middle), kernel::slice(self, middle, kernel::len(self)))
    }

    fn split_at_mut(&mut self, middle: usize) -> (&[T], &[T]) {
        Slice::split_at(self, middle)
    }

    fn chunks(&self, size: usize) -> Chunks<&[T]> {
        assert!(size != 0, "chunk size must be non-zero");
        let mut items = vec![];
        let mut start = 0usize;
        while start < kernel::len(self) {
            let end = if size < kernel::len(self) - start { start + size } else { kernel::len(self) };
            kernel::push(&mut items, &*kernel::slice(self, start, end));
            start = end;
        }
        Chunks { items }
    }

    fn chunks_mut(&mut self, size: usize) -> Chunks<&[T]> {
        Slice::chunks(self, size)
    }

    fn chunks_exact(&self, size: usize) -> Chunks<&[T]> {
        let mut chunks = Slice::chunks(self, size);
        chunks.items.truncate(kernel::len(self) / size);
        chunks
    }

    fn windows(&self, size: usize) -> Windows<&[T]> {
        assert!(size != 0, "window size must be non-zero");
        let mut items = vec![];
        for end in size..kernel::len(self) + 1 {
            kernel::push(&mut items, &*kernel::slice(self, end - size, end));
        }
        Windows { items }
    }

    fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        for index in 0..kernel::len(self) {
            if PartialEq::eq(&*kernel::item::<_, T>(self, index), wanted) {
                return true;
            }
        }
        false
    }

    fn starts_with(&self, part: &[T]) -> bool
    where
        T: PartialEq,
    {
        kernel::len(part) <= kernel::len(self) && PartialEq::eq(part, kernel::slice::<_, T>(self, 0, kernel::len(part)))
    }

    fn ends_with(&self, part: &[T]) -> bool
    where
        T: PartialEq,
    {
        let len = kernel::len(self);
        kernel::len(part) <= len && PartialEq::eq(part, kernel::slice::<_, T>(self, len - kernel::len(part), len))
    }

    fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        sort::search(whole(self), |item| Ord::cmp(item, wanted))
    }

    fn binary_search_by(&self, compare: impl FnMut(&T) -> Ordering) -> Result<usize, usize> {
        sort::search(whole(self), compare)
    }

    fn binary_search_by_key<K: Ord>(&self, wanted: &K, mut key: impl FnMut(&T) -> K) -> Result<usize, usize> {
        sort::search(whole(self), |item| Ord::cmp(&key(item), wanted))
    }

    fn partition_point(&self, mut is_before: impl FnMut(&T) -> bool) -> usize {
        match sort::search(whole(self), |item| if is_before(item) { Ordering::Less } else { Ordering::Greater }) {
            Ok(index) => index,
            Err(index) => index,
        }
    }

    fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        let items = whole::<_, T>(self);
        for index in 1..kernel::len(items) {
            if !PartialOrd::le(&items[index - 1], &items[index]) {
                return false;
            }
        }
        true
    }

    fn sort(&mut self)
    where
        T: Ord,
    {
        sort::stable(whole::<_, T>(self), |one, other| PartialOrd::lt(one, other));
    }

    fn sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        sort::stable(whole(self), |one, other| matches!(compare(one, other), Ordering::Less));
    }

    fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        sort::stable(whole(self), |one, other| PartialOrd::lt(&key(one), &key(other)));
    }

    fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        sort::unstable(whole::<_, T>(self), |one, other| PartialOrd::lt(one, other));
    }

    fn sort_unstable_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        sort::unstable(whole(self), |one, other| matches!(compare(one, other), Ordering::Less));
    }

    fn sort_unstable_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        sort::unstable(whole(self), |one, other| PartialOrd::lt(&key(one), &key(other)));
    }

    fn swap(&mut self, one: usize, other: usize) {
        let len = kernel::len(self);
        assert!(one < len, "index out of bounds: the len is {len} but the index is {one}");
        assert!(other < len, "index out of bounds: the len is {len} but the index is {other}");
        sort::exchange(self, one, other);
    }

    fn reverse(&mut self) {
        sort::mirror(self, 0, kernel::len(self));
    }

    fn rotate_left(&mut self, count: usize) {
        assert!(count <= kernel::len(self), "assertion failed: mid <= self.len()");
        sort::mirror(self, 0, count);
        sort::mirror(self, count, kernel::len(self));
        sort::mirror(self, 0, kernel::len(self));
    }

    fn rotate_right(&mut self, count: usize) {
        assert!(count <= kernel::len(self), "assertion failed: k <= self.len()");
        Slice::rotate_left(self, kernel::len(self) - count);
    }

    fn fill(&mut self, item: T)
    where
        T: Clone,
    {
        let items = whole(self);
        let len = kernel::len(items);
        for index in 1..len {
            items[index - 1] = Clone::clone(&item);
        }
        if len > 0 {
            items[len - 1] = item;
        }
    }

    fn copy_from_slice(&mut self, source: &[T]) {
        let (len, given) = (kernel::len(self), kernel::len(source));
        assert!(
            len == given,
            "copy_from_slice: source slice length ({given}) does not match destination slice length ({len})"
        );
        for index in 0..len {
            *kernel::item(self, index) = kernel::copy(&source[index]);
        }
    }

    fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        let mut items = vec![];
        items.extend_from_slice(whole(self));
        items
    }

    fn repeat(&self, count: usize) -> Vec<T>
    where
        T: Clone,
    {
        let mut items = vec![];
        for _ in 0..count {
            items.extend_from_slice(whole(self));
        }
        items
    }

    fn concat<R: Default>(&self) -> R
    where
        T: Clone,
    {
        match Slice::first(self) {
            None => R::default(),
            Some(first) if text_of(first).is_some() => kernel::cast(join_texts::<T>(whole(self), "")),
            Some(_) => kernel::cast(join_lists::<T, T>(whole(self), &[])),
        }
    }

    fn join<S: ?Sized, R>(&self, separator: &S) -> R
    where
        T: Clone,
    {
        match kind_of(separator) {
            "str" | "String" => kernel::cast(join_texts::<T>(whole(self), text_of(separator).unwrap_or(""))),
            "[]" => kernel::cast(join_lists::<T, T>(whole(self), whole(separator))),
            _ => kernel::refuse("`join` of lists by one item", "Give it a slice, as in `&[0][..]`."),
        }
    }
}

impl<T> Slice<T> for [T] {}

fn whole<'a, L: ?Sized, T>(list: &L) -> &'a mut [T] {
    kernel::slice(list, 0, kernel::len(list))
}

fn join_texts<T>(texts: &[T], separator: &str) -> String {
    let mut joined = String::new();
    for index in 0..kernel::len(texts) {
        if index > 0 {
            joined.push_str(separator);
        }
        let Some(text) = text_of(&texts[index]) else {
            kernel::refuse("`join` of this type", "Join `String`s or `&str`s.")
        };
        joined.push_str(text);
    }
    joined
}

fn join_lists<L, T: Clone>(lists: &[L], separator: &[T]) -> Vec<T> {
    let mut joined = vec![];
    for index in 0..kernel::len(lists) {
        if index > 0 {
            joined.extend_from_slice(separator);
        }
        let list = crate::standard::iter::borrowed(&lists[index]);
        if !matches!(kind_of(list), "Vec" | "[]") {
            kernel::refuse("`concat` or `join` of this type", "Use `Vec`s or slices.");
        }
        joined.extend_from_slice(whole(list));
    }
    joined
}
