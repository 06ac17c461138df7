//! The `Iterator` trait.

use super::{Chain, Cycle, Enumerate, Filter, FilterMap, Flatten, Fuse, Map, MapWhile, Peekable, Rev, Skip, SkipWhile};
use super::{
    DoubleEndedIterator, Extend, FromIterator, IntoIterator, Product, StepBy, Sum, Take, TakeWhile, Zip, collect,
};
use crate::kernel;
use std::cmp::Ordering;

pub trait Iterator: Sized {
    type Item;

    fn next(&mut self) -> Option<Self::Item>;

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0usize, None)
    }

    fn by_ref(&mut self) -> &mut Self {
        self
    }

    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F> {
        Map { iter: self, f }
    }

    fn cloned<'a, T: Clone + 'a>(self) -> impl Iterator<Item = T>
    where
        Self: Iterator<Item = &'a T>,
    {
        Map { iter: self, f: |item| Clone::clone(item) }
    }

    fn copied<'a, T: 'a>(self) -> impl Iterator<Item = T>
    where
        Self: Iterator<Item = &'a T>,
    {
        Map { iter: self, f: |item| kernel::copy(item) }
    }

    fn inspect(self, mut f: impl FnMut(&Self::Item)) -> impl Iterator<Item = Self::Item> {
        Map {
            iter: self,
            f: move |item| {
                f(&item);
                item
            },
        }
    }

    fn enumerate(self) -> Enumerate<Self> {
        Enumerate { iter: self, count: 0usize }
    }

    fn rev(self) -> Rev<Self> {
        Rev { iter: self }
    }

    fn filter<F>(self, keep: F) -> Filter<Self, F> {
        Filter { iter: self, keep }
    }

    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F> {
        FilterMap { iter: self, f }
    }

    fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> MapWhile<Self, F> {
        MapWhile { iter: self, f }
    }

    fn scan<S, B>(self, mut state: S, mut f: impl FnMut(&mut S, Self::Item) -> Option<B>) -> impl Iterator<Item = B> {
        MapWhile { iter: self, f: move |item| f(&mut state, item) }
    }

    fn take_while<F>(self, keep: F) -> TakeWhile<Self, F> {
        TakeWhile { iter: self, ended: false, keep }
    }

    fn skip_while<F>(self, skip: F) -> SkipWhile<Self, F> {
        SkipWhile { iter: self, begun: false, skip }
    }

    fn take(self, count: usize) -> Take<Self> {
        Take { iter: self, count }
    }

    fn skip(self, count: usize) -> Skip<Self> {
        Skip { iter: self, count }
    }

    fn step_by(self, step: usize) -> StepBy<Self> {
        assert!(step != 0, "assertion failed: step != 0");
        StepBy { iter: self, step, gap: 0usize }
    }

    fn chain<U: IntoIterator>(self, other: U) -> Chain<Self, U::IntoIter> {
        Chain { first: Some(self), second: Some(IntoIterator::into_iter(other)) }
    }

    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> {
        Zip { left: self, right: IntoIterator::into_iter(other) }
    }

    fn flatten<U>(self) -> Flatten<Self, U> {
        Flatten { outer: Fuse { iter: self, ended: false }, front: None, back: None }
    }

    fn flat_map<U, F>(self, f: F) -> Flatten<Map<Self, F>, U> {
        Flatten { outer: Fuse { iter: Map { iter: self, f }, ended: false }, front: None, back: None }
    }

    fn peekable(self) -> Peekable<Self, Self::Item> {
        Peekable { iter: self, peeked: None }
    }

    fn fuse(self) -> Fuse<Self> {
        Fuse { iter: self, ended: false }
    }

    fn cycle(self) -> Cycle<Self>
    where
        Self: Clone,
    {
        Cycle { original: Clone::clone(&self), iter: self }
    }

    fn collect<B: FromIterator<Self::Item>>(self) -> B {
        B::from_iter(self)
    }

    fn partition<B: Extend<Self::Item>>(mut self, mut goes_left: impl FnMut(&Self::Item) -> bool) -> (B, B) {
        let (mut left, mut right) = (vec![], vec![]);
        while let Some(item) = Iterator::next(&mut self) {
            kernel::push(if goes_left(&item) { &mut left } else { &mut right }, item);
        }
        (collect::gather(kernel::named::<B>(), left), collect::gather(kernel::named::<B>(), right))
    }

    fn unzip<A, B, L: Extend<A>, R: Extend<B>>(mut self) -> (L, R)
    where
        Self: Iterator<Item = (A, B)>,
    {
        let (mut left, mut right) = (vec![], vec![]);
        while let Some((one, other)) = Iterator::next(&mut self) {
            kernel::push(&mut left, one);
            kernel::push(&mut right, other);
        }
        (collect::gather(kernel::named::<L>(), left), collect::gather(kernel::named::<R>(), right))
    }

    fn sum<S: Sum<Self::Item>>(self) -> S {
        if kernel::is_known(kernel::named::<S>()) {
            return <S as Sum<_>>::sum(self);
        }
        let mut items = Iterator::peekable(self);
        match collect::first_of(&mut items) {
            Some(first) => collect::sum_like(first, items),
            None => S::sum(items),
        }
    }

    fn product<P: Product<Self::Item>>(self) -> P {
        if kernel::is_known(kernel::named::<P>()) {
            return <P as Product<_>>::product(self);
        }
        let mut items = Iterator::peekable(self);
        match collect::first_of(&mut items) {
            Some(first) => collect::product_like(first, items),
            None => P::product(items),
        }
    }

    fn for_each(mut self, mut f: impl FnMut(Self::Item)) {
        while let Some(item) = Iterator::next(&mut self) {
            f(item);
        }
    }

    fn fold<B>(mut self, init: B, mut f: impl FnMut(B, Self::Item) -> B) -> B {
        let mut total = init;
        while let Some(item) = Iterator::next(&mut self) {
            total = f(total, item);
        }
        total
    }

    fn reduce(mut self, f: impl FnMut(Self::Item, Self::Item) -> Self::Item) -> Option<Self::Item> {
        let first = Iterator::next(&mut self)?;
        Some(Iterator::fold(self, first, f))
    }

    fn try_fold<B, F: FnMut(B, Self::Item) -> R, R>(&mut self, init: B, mut f: F) -> R {
        let Some(first) = Iterator::next(self) else { return collect::success(kernel::named::<R>(), init) };
        let mut step = f(init, first);
        while matches!(kernel::variant_name(&step), "Ok" | "Some" | "Continue")
            && let Some(item) = Iterator::next(self)
        {
            step = f(kernel::take(kernel::item(&step, 0)), item);
        }
        step
    }

    fn try_for_each<F: FnMut(Self::Item) -> R, R>(&mut self, mut f: F) -> R {
        Iterator::try_fold::<_, _, R>(self, (), move |_, item| f(item))
    }

    fn count(self) -> usize {
        Iterator::fold(self, 0usize, |count, _| count + 1)
    }

    fn last(self) -> Option<Self::Item> {
        Iterator::fold(self, None, |_, item| Some(item))
    }

    fn nth(&mut self, count: usize) -> Option<Self::Item> {
        for _ in 0..count {
            Iterator::next(self)?;
        }
        Iterator::next(self)
    }

    fn all(&mut self, mut holds: impl FnMut(Self::Item) -> bool) -> bool {
        !Iterator::any(self, move |item| !holds(item))
    }

    fn any(&mut self, mut holds: impl FnMut(Self::Item) -> bool) -> bool {
        while let Some(item) = Iterator::next(self) {
            if holds(item) {
                return true;
            }
        }
        false
    }

    fn find(&mut self, mut wanted: impl FnMut(&Self::Item) -> bool) -> Option<Self::Item> {
        loop {
            let item = Iterator::next(self)?;
            if wanted(&item) {
                return Some(item);
            }
        }
    }

    fn find_map<B>(&mut self, mut f: impl FnMut(Self::Item) -> Option<B>) -> Option<B> {
        loop {
            if let Some(found) = f(Iterator::next(self)?) {
                return Some(found);
            }
        }
    }

    fn position(&mut self, mut wanted: impl FnMut(Self::Item) -> bool) -> Option<usize> {
        let mut index = 0usize;
        while !wanted(Iterator::next(self)?) {
            index += 1;
        }
        Some(index)
    }

    fn rposition(&mut self, mut wanted: impl FnMut(Self::Item) -> bool) -> Option<usize>
    where
        Self: DoubleEndedIterator,
    {
        while !wanted(DoubleEndedIterator::next_back(self)?) {}
        Some(Iterator::size_hint(self).0)
    }

    fn max(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        Iterator::max_by(self, Ord::cmp)
    }

    fn min(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        Iterator::min_by(self, Ord::cmp)
    }

    fn max_by(self, mut compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering) -> Option<Self::Item> {
        Iterator::reduce(
            self,
            move |best, item| if let Ordering::Greater = compare(&best, &item) { best } else { item },
        )
    }

    fn min_by(self, mut compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering) -> Option<Self::Item> {
        Iterator::reduce(
            self,
            move |best, item| if let Ordering::Greater = compare(&best, &item) { item } else { best },
        )
    }

    fn max_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> Option<Self::Item> {
        let keyed = Map { iter: self, f: move |item| (key(&item), item) };
        Some(Iterator::max_by(keyed, |one, other| Ord::cmp(&one.0, &other.0))?.1)
    }

    fn min_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> Option<Self::Item> {
        let keyed = Map { iter: self, f: move |item| (key(&item), item) };
        Some(Iterator::min_by(keyed, |one, other| Ord::cmp(&one.0, &other.0))?.1)
    }

    fn is_sorted(mut self) -> bool
    where
        Self::Item: PartialOrd,
    {
        let Some(mut last) = Iterator::next(&mut self) else { return true };
        while let Some(item) = Iterator::next(&mut self) {
            if !PartialOrd::le(&last, &item) {
                return false;
            }
            last = item;
        }
        true
    }
}

impl<I: Iterator> Iterator for &mut I {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        Iterator::next(&mut **self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Iterator::size_hint(&**self)
    }
}

impl<I: Iterator> Iterator for Box<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        Iterator::next(&mut **self)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        Iterator::size_hint(&**self)
    }
}
