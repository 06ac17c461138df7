//! The functions of `std::iter` that make an iterator.

use super::{Iterator, Map};
use crate::kernel;

pub fn empty<T>() -> std::vec::IntoIter<T> {
    vec![].into_iter()
}

pub fn once<T>(item: T) -> std::vec::IntoIter<T> {
    vec![item].into_iter()
}

pub fn once_with<T, F: FnOnce() -> T>(make: F) -> Map<std::vec::IntoIter<F>, impl FnMut(F) -> T> {
    Map { iter: once(make), f: |make: F| make() }
}

pub fn repeat<T>(item: T) -> Repeat<T> {
    Repeat { item }
}

pub fn repeat_n<T>(item: T, count: usize) -> RepeatN<T> {
    RepeatN { item: if count == 0 { None } else { Some(item) }, count }
}

pub fn repeat_with<F>(make: F) -> RepeatWith<F> {
    RepeatWith { make }
}

pub fn from_fn<F>(make: F) -> FromFn<F> {
    FromFn { make }
}

pub fn successors<T, F>(first: Option<T>, follow: F) -> Successors<T, F> {
    Successors { coming: first, follow }
}

#[derive(Clone)]
pub struct Repeat<T> {
    item: T,
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(Clone::clone(&self.item))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct RepeatN<T> {
    item: Option<T>,
    count: usize,
}

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        if self.count == 0 { kernel::replace(&mut self.item, None) } else { Clone::clone(&self.item) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

#[derive(Clone)]
pub struct RepeatWith<F> {
    make: F,
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some((self.make)())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct FromFn<F> {
    make: F,
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        (self.make)()
    }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    coming: Option<T>,
    follow: F,
}

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = kernel::replace(&mut self.coming, None)?;
        self.coming = (self.follow)(&item);
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.coming.is_some() { (1usize, None) } else { (0usize, Some(0usize)) }
    }
}
