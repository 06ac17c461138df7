//! The methods that futures-lite gives every stream. Their closures are not async, except that of `then`.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::stream::adapters::{self, Flatten, Fuse, Take, Verdict, sift};
use crate::futures::stream::awaiting::{self, Then};
use crate::futures::stream::consumers::{self, Next, drive};
use crate::futures::stream::sources::poll_fn;
use crate::futures::stream::{Stream, poll_stream};
use crate::kernel;
use crate::smol::stream::{Chain, Or, Race, Zip, or, race};

fn or_end<T>(item: Option<T>) -> Verdict<T> {
    if let Some(item) = item { Verdict::Give(item) } else { Verdict::End }
}

pub trait StreamExt: Stream + Sized {
    fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        poll_stream(self, cx)
    }

    fn next(&mut self) -> Next<'_, Self> {
        Next(self)
    }

    fn try_next<T, E>(&mut self) -> impl Future<Output = Result<Option<T>, E>>
    where
        Self: Stream<Item = Result<T, E>>,
    {
        consumers::try_next(self)
    }

    fn map<T>(self, f: impl FnMut(Self::Item) -> T) -> impl Stream<Item = T> {
        adapters::map(self, f)
    }

    fn then<Fut, F>(self, f: F) -> Then<Self, Fut, F> {
        awaiting::then(self, f)
    }

    fn inspect(self, f: impl FnMut(&Self::Item)) -> impl Stream<Item = Self::Item> {
        adapters::inspect(self, f)
    }

    fn enumerate(self) -> impl Stream<Item = (usize, Self::Item)> {
        adapters::enumerate(self)
    }

    fn filter(self, mut f: impl FnMut(&Self::Item) -> bool) -> impl Stream<Item = Self::Item> {
        sift(self, move |item| if f(&item) { Verdict::Give(item) } else { Verdict::Skip })
    }

    fn filter_map<T>(self, mut f: impl FnMut(Self::Item) -> Option<T>) -> impl Stream<Item = T> {
        sift(self, move |item| if let Some(item) = f(item) { Verdict::Give(item) } else { Verdict::Skip })
    }

    fn take(self, count: usize) -> Take<Self> {
        Take { stream: self, left: count }
    }

    fn take_while(self, mut f: impl FnMut(&Self::Item) -> bool) -> impl Stream<Item = Self::Item> {
        sift(self, move |item| if f(&item) { Verdict::Give(item) } else { Verdict::End })
    }

    fn map_while<T>(self, mut f: impl FnMut(Self::Item) -> Option<T>) -> impl Stream<Item = T> {
        sift(self, move |item| or_end(f(item)))
    }

    fn scan<A, T>(self, state: A, f: impl FnMut(&mut A, Self::Item) -> Option<T>) -> impl Stream<Item = T> {
        let mut both = (state, f);
        sift(self, move |item| {
            let (state, f) = &mut both;
            or_end(f(state, item))
        })
    }

    fn skip(self, count: usize) -> impl Stream<Item = Self::Item> {
        adapters::skip(self, count)
    }

    fn skip_while(self, f: impl FnMut(&Self::Item) -> bool) -> impl Stream<Item = Self::Item> {
        let mut test = Some(f);
        sift(self, move |item| {
            if let Some(f) = &mut test
                && f(&item)
            {
                return Verdict::Skip;
            }
            test = None;
            Verdict::Give(item)
        })
    }

    fn step_by(self, step: usize) -> impl Stream<Item = Self::Item> {
        if step == 0 {
            panic!("`step` must be greater than zero");
        }
        let mut place = step - 1;
        sift(self, move |item| {
            place = (place + 1) % step;
            if place == 0 { Verdict::Give(item) } else { Verdict::Skip }
        })
    }

    fn cloned<'a, T: Clone + 'a>(self) -> impl Stream<Item = T>
    where
        Self: Stream<Item = &'a T>,
    {
        sift(self, |item| Verdict::Give(Clone::clone(item)))
    }

    fn copied<'a, T: 'a>(self) -> impl Stream<Item = T>
    where
        Self: Stream<Item = &'a T>,
    {
        sift(self, |item| Verdict::Give(kernel::copy(item)))
    }

    fn flatten(self) -> Flatten<Self> {
        adapters::flatten(self)
    }

    fn flat_map<S: Stream>(self, f: impl FnMut(Self::Item) -> S) -> impl Stream<Item = S::Item> {
        adapters::flatten(adapters::map(self, f))
    }

    fn fuse(self) -> Fuse<Self> {
        adapters::fuse(self)
    }

    fn chain<S>(self, other: S) -> Chain<Self, S> {
        Chain(adapters::fuse(self), adapters::fuse(other))
    }

    fn zip<S>(self, other: S) -> Zip<Self, S> {
        Zip { item: None, first: self, second: other }
    }

    fn or<S>(self, other: S) -> Or<Self, S> {
        or(self, other)
    }

    fn race<S>(self, other: S) -> Race<Self, S> {
        race(self, other)
    }

    fn drain(&mut self) -> impl Stream<Item = Self::Item> {
        poll_fn(move |cx| match poll_stream(&mut *self, cx) {
            Poll::Pending => Poll::Ready(None),
            ready => ready,
        })
    }

    fn collect<C>(self) -> impl Future<Output = C> {
        consumers::collect(self, kernel::named::<C>())
    }

    fn try_collect<T, E, C>(self) -> impl Future<Output = Result<C, E>>
    where
        Self: Stream<Item = Result<T, E>>,
    {
        consumers::try_collect(self, kernel::named::<C>())
    }

    fn count(self) -> impl Future<Output = usize> {
        consumers::count(self)
    }

    fn fold<T>(self, first: T, f: impl FnMut(T, Self::Item) -> T) -> impl Future<Output = T> {
        let mut both = (f, Some(first));
        drive(self, move |item| {
            let (f, slot) = &mut both;
            let total = kernel::replace(slot, None).unwrap();
            let Some(item) = item else { return Some(total) };
            *slot = Some(f(total, item));
            None
        })
    }

    fn for_each(self, mut f: impl FnMut(Self::Item)) -> impl Future<Output = ()> {
        drive(self, move |item| {
            let Some(item) = item else { return Some(()) };
            f(item);
            None
        })
    }

    fn try_for_each<E>(&mut self, mut f: impl FnMut(Self::Item) -> Result<(), E>) -> impl Future {
        drive(self, move |item| {
            let Some(item) = item else { return Some(Ok(())) };
            if let Err(error) = f(item) { Some(Err(error)) } else { None }
        })
    }

    fn nth(&mut self, index: usize) -> impl Future<Output = Option<Self::Item>> {
        drive(adapters::skip(self, index), Some)
    }

    fn last(self) -> impl Future<Output = Option<Self::Item>> {
        let mut last = None;
        drive(self, move |item| {
            let Some(item) = item else { return Some(kernel::replace(&mut last, None)) };
            last = Some(item);
            None
        })
    }

    fn find(&mut self, mut f: impl FnMut(&Self::Item) -> bool) -> impl Future<Output = Option<Self::Item>> {
        drive(self, move |item| match item {
            Some(item) => {
                if f(&item) {
                    Some(Some(item))
                } else {
                    None
                }
            }
            None => Some(None),
        })
    }

    fn find_map<T>(&mut self, mut f: impl FnMut(Self::Item) -> Option<T>) -> impl Future<Output = Option<T>> {
        drive(self, move |item| if let Some(item) = item { Some(Some(f(item)?)) } else { Some(None) })
    }

    fn position(&mut self, mut f: impl FnMut(Self::Item) -> bool) -> impl Future<Output = Option<usize>> {
        drive(adapters::enumerate(self), move |item| {
            let Some((index, item)) = item else { return Some(None) };
            if f(item) { Some(Some(index)) } else { None }
        })
    }

    fn all(&mut self, mut f: impl FnMut(Self::Item) -> bool) -> impl Future<Output = bool> {
        drive(self, move |item| {
            let Some(item) = item else { return Some(true) };
            if f(item) { None } else { Some(false) }
        })
    }

    fn any(&mut self, mut f: impl FnMut(Self::Item) -> bool) -> impl Future<Output = bool> {
        drive(self, move |item| {
            let Some(item) = item else { return Some(false) };
            if f(item) { Some(true) } else { None }
        })
    }

    fn boxed(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }

    fn boxed_local(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }
}

impl<S: Stream> StreamExt for S {}
