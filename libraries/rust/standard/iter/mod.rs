//! `std::iter`.

#![allow(clippy::len_without_is_empty)]

mod collect;
mod filtering;
mod items;
mod iterator;
mod joining;
mod mapping;
mod sources;

pub use crate::standard::vec::{IntoIter as Empty, IntoIter as Once};
pub use collect::{Extend, FromIterator, IntoIterator, Product, Sum, extend_as};
pub use filtering::{Filter, FilterMap, MapWhile, Skip, SkipWhile, StepBy, Take, TakeWhile};
pub use items::{as_member, borrowed, is_primitive, kind_of, referent};
pub use iterator::Iterator;
pub use joining::{Chain, Cycle, Flatten, Flatten as FlatMap, Fuse, Peekable, Zip, zip};
pub use mapping::{Enumerate, Map, Map as Cloned, Map as Copied, Map as Inspect, Rev};
pub use sources::{
    FromFn, Repeat, RepeatN, RepeatWith, Successors, empty, from_fn, once, once_with, repeat, repeat_n, repeat_with,
    successors,
};

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, count: usize) -> Option<Self::Item> {
        for _ in 0..count {
            DoubleEndedIterator::next_back(self)?;
        }
        DoubleEndedIterator::next_back(self)
    }

    fn rfold<B>(self, init: B, f: impl FnMut(B, Self::Item) -> B) -> B {
        Iterator::fold(Rev { iter: self }, init, f)
    }

    fn rfind(&mut self, wanted: impl FnMut(&Self::Item) -> bool) -> Option<Self::Item> {
        Iterator::find(&mut Rev { iter: self }, wanted)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        DoubleEndedIterator::next_back(&mut **self)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Box<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        DoubleEndedIterator::next_back(&mut **self)
    }
}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        Iterator::size_hint(self).0
    }
}

pub trait FusedIterator: Iterator {}
