//! The methods that futures gives every stream.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::future::{Either, ready};
use crate::futures::stream::adapters::{self, Flatten, Fuse, Take, Verdict, sift};
use crate::futures::stream::awaiting::{self, Filter, Fold, Rule, Then, each};
use crate::futures::stream::concurrent::{self, Buffered, ForEachConcurrent, TryForEachConcurrent};
use crate::futures::stream::consumers::{self, Next, SelectNextSome, drive};
use crate::futures::stream::fallible::{self, Forward, TryBuffered, TryFold, on_success};
use crate::futures::stream::holding::{self, Chunks, Peekable, Scan, TakeUntil};
use crate::futures::stream::pairs::{self, Chain, Zip};
use crate::futures::stream::{FuturesOrdered, FuturesUnordered, Stream, StreamFuture, poll_stream};
use crate::kernel;

/// The limit of `for_each_concurrent`, which is a number or an `Option` of one.
fn limit_of<L>(limit: L) -> usize {
    if kernel::type_name(kernel::type_of(&limit)) != "Option" {
        return kernel::cast(limit);
    }
    kernel::cast::<_, Option<usize>>(limit).unwrap_or(0)
}

pub trait StreamExt: Stream + Sized {
    fn next(&mut self) -> Next<'_, Self> {
        Next(self)
    }

    fn select_next_some(&mut self) -> SelectNextSome<'_, Self> {
        SelectNextSome(self)
    }

    fn poll_next_unpin(&mut self, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        poll_stream(self, cx)
    }

    fn by_ref(&mut self) -> &mut Self {
        self
    }

    fn map<T>(self, f: impl FnMut(Self::Item) -> T) -> impl Stream<Item = T> {
        adapters::map(self, f)
    }

    fn inspect(self, f: impl FnMut(&Self::Item)) -> impl Stream<Item = Self::Item> {
        adapters::inspect(self, f)
    }

    fn enumerate(self) -> impl Stream<Item = (usize, Self::Item)> {
        adapters::enumerate(self)
    }

    fn skip(self, count: usize) -> impl Stream<Item = Self::Item> {
        adapters::skip(self, count)
    }

    fn take(self, count: usize) -> Take<Self> {
        Take { stream: self, left: count }
    }

    fn fuse(self) -> Fuse<Self> {
        adapters::fuse(self)
    }

    fn flatten(self) -> Flatten<Self> {
        adapters::flatten(self)
    }

    fn flat_map<S: Stream>(self, f: impl FnMut(Self::Item) -> S) -> impl Stream<Item = S::Item> {
        adapters::flatten(adapters::map(self, f))
    }

    fn then<Fut, F>(self, f: F) -> Then<Self, Fut, F> {
        awaiting::then(self, f)
    }

    fn filter<Fut, F>(self, f: F) -> Filter<Self, Fut, F> {
        awaiting::filter(self, f, Rule::Filter)
    }

    fn take_while<Fut, F>(self, f: F) -> Filter<Self, Fut, F> {
        awaiting::filter(self, f, Rule::TakeWhile)
    }

    fn skip_while<Fut, F>(self, f: F) -> Filter<Self, Fut, F> {
        awaiting::filter(self, f, Rule::SkipWhile)
    }

    fn take_until<F: Future>(self, stop: F) -> TakeUntil<Self, F> {
        holding::take_until(self, stop)
    }

    fn scan<A, F, Fut>(self, state: A, f: F) -> Scan<Self, A, F, Fut> {
        holding::scan(self, state, f)
    }

    fn peekable(self) -> Peekable<Self> {
        holding::peekable(self)
    }

    fn chunks(self, capacity: usize) -> Chunks<Self> {
        holding::chunks(self, capacity, true)
    }

    fn ready_chunks(self, capacity: usize) -> Chunks<Self> {
        holding::chunks(self, capacity, false)
    }

    fn filter_map<T, Fut: Future<Output = Option<T>>>(self, f: impl FnMut(Self::Item) -> Fut) -> impl Stream {
        sift(each(self, f), |kept| if let Some(item) = kept { Verdict::Give(item) } else { Verdict::Skip })
    }

    fn zip<S: Stream>(self, other: S) -> Zip<Self, S> {
        pairs::zip(self, other)
    }

    fn chain<S>(self, other: S) -> Chain<Self, S> {
        Chain { first: Some(self), second: other }
    }

    fn buffered<F: Future>(self, limit: usize) -> Buffered<Self, FuturesOrdered<F>> {
        concurrent::buffered(self, FuturesOrdered::new(), limit)
    }

    fn buffer_unordered<F>(self, limit: usize) -> Buffered<Self, FuturesUnordered<F>> {
        concurrent::buffered(self, FuturesUnordered::new(), limit)
    }

    fn collect<C>(self) -> impl Future<Output = C> {
        consumers::collect(self, kernel::named::<C>())
    }

    fn count(self) -> impl Future<Output = usize> {
        consumers::count(self)
    }

    fn fold<T, Fut, F>(self, first: T, f: F) -> Fold<Self, Fut, T, F> {
        awaiting::fold(self, first, f)
    }

    fn for_each<Fut: Future<Output = ()>>(self, f: impl FnMut(Self::Item) -> Fut) -> impl Future<Output = ()> {
        drive(each(self, f), |done| if done.is_some() { None } else { Some(()) })
    }

    fn for_each_concurrent<L, Fut, F>(self, limit: L, f: F) -> ForEachConcurrent<Self, Fut, F> {
        concurrent::for_each_concurrent(self, limit_of(limit), f)
    }

    fn any<Fut: Future<Output = bool>>(self, f: impl FnMut(Self::Item) -> Fut) -> impl Future<Output = bool> {
        drive(each(self, f), |holds| if let Some(false) = holds { None } else { Some(holds.is_some()) })
    }

    fn all<Fut: Future<Output = bool>>(self, f: impl FnMut(Self::Item) -> Fut) -> impl Future<Output = bool> {
        drive(each(self, f), |holds| if let Some(true) = holds { None } else { Some(holds.is_none()) })
    }

    fn into_future(self) -> StreamFuture<Self> {
        StreamFuture(Some(self))
    }

    fn forward<K, T>(self, sink: K) -> Forward<K, Self, T> {
        fallible::forward(self, sink)
    }

    fn left_stream<B>(self) -> Either<Self, B> {
        Either::Left(self)
    }

    fn right_stream<A>(self) -> Either<A, Self> {
        Either::Right(self)
    }

    fn boxed(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }

    fn boxed_local(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }
}

impl<S: Stream> StreamExt for S {}

pub trait TryStreamExt<T, E>: Stream<Item = Result<T, E>> + Sized {
    fn try_next(&mut self) -> impl Future<Output = Result<Option<T>, E>> {
        consumers::try_next(self)
    }

    fn map_ok<U>(self, mut f: impl FnMut(T) -> U) -> impl Stream<Item = Result<U, E>> {
        adapters::map(self, move |item| item.map(&mut f))
    }

    fn map_err<U>(self, mut f: impl FnMut(E) -> U) -> impl Stream<Item = Result<T, U>> {
        adapters::map(self, move |item| item.map_err(&mut f))
    }

    fn inspect_ok(self, mut f: impl FnMut(&T)) -> impl Stream<Item = Result<T, E>> {
        adapters::map(self, move |item| item.inspect(&mut f))
    }

    fn inspect_err(self, mut f: impl FnMut(&E)) -> impl Stream<Item = Result<T, E>> {
        adapters::map(self, move |item| item.inspect_err(&mut f))
    }

    fn into_stream(self) -> Self {
        self
    }

    fn and_then<Fut: Future>(self, mut f: impl FnMut(T) -> Fut) -> impl Stream<Item = Fut::Output> {
        awaiting::then(self, move |item| on_success(item, &mut f))
    }

    fn try_filter<Fut: Future<Output = bool>>(self, mut f: impl FnMut(&T) -> Fut) -> impl Stream<Item = Result<T, E>> {
        let test = move |item: &Result<T, E>| {
            if let Ok(value) = item { Either::Left(f(value)) } else { Either::Right(ready(true)) }
        };
        awaiting::filter(self, test, Rule::Filter)
    }

    fn try_filter_map<U, Fut: Future<Output = Result<Option<U>, E>>>(self, mut f: impl FnMut(T) -> Fut) -> impl Stream {
        sift(each(self, move |item| on_success(item, &mut f)), |kept| match kept {
            Ok(Some(item)) => Verdict::Give(Ok(item)),
            Ok(None) => Verdict::Skip,
            Err(error) => Verdict::Give(Err(error)),
        })
    }

    fn try_buffered<F: Future>(self, limit: usize) -> TryBuffered<Self, FuturesOrdered<F>> {
        fallible::try_buffered(self, FuturesOrdered::new(), limit)
    }

    fn try_buffer_unordered<F>(self, limit: usize) -> TryBuffered<Self, FuturesUnordered<F>> {
        fallible::try_buffered(self, FuturesUnordered::new(), limit)
    }

    fn try_fold<A, F, Fut>(self, first: A, f: F) -> TryFold<Self, F, A, Fut> {
        fallible::try_fold(self, first, f)
    }

    fn try_for_each<Fut: Future<Output = Result<(), E>>>(self, mut f: impl FnMut(T) -> Fut) -> impl Future {
        drive(each(self, move |item| on_success(item, &mut f)), |done| match done {
            Some(Ok(())) => None,
            None => Some(Ok(())),
            failure => failure,
        })
    }

    fn try_for_each_concurrent<L, Fut, F>(self, limit: L, f: F) -> TryForEachConcurrent<Self, Fut, F> {
        TryForEachConcurrent(concurrent::for_each_concurrent(self, limit_of(limit), f))
    }

    fn try_collect<C>(self) -> impl Future<Output = Result<C, E>> {
        consumers::try_collect(self, kernel::named::<C>())
    }
}

impl<T, E, S: Stream<Item = Result<T, E>>> TryStreamExt<T, E> for S {}
