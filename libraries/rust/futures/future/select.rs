//! Waiting for the first of several futures.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::future::{FusedFuture, poll_fn};
use crate::futures::stream::{Stream, poll_stream};
use crate::kernel;

#[derive(Clone, Debug)]
pub enum Either<A, B> {
    Left(A),
    Right(B),
}

impl<T, A, B> Either<(T, A), (T, B)> {
    pub fn factor_first(self) -> (T, Either<A, B>) {
        match self {
            Either::Left((first, rest)) => (first, Either::Left(rest)),
            Either::Right((first, rest)) => (first, Either::Right(rest)),
        }
    }
}

impl<T> Either<T, T> {
    pub fn into_inner(self) -> T {
        match self {
            Either::Left(value) => value,
            Either::Right(value) => value,
        }
    }
}

impl<A: Future, B: Future<Output = A::Output>> Future for Either<A, B> {
    type Output = A::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<A::Output> {
        match kernel::unpin(self) {
            Either::Left(future) => kernel::poll(future, cx),
            Either::Right(future) => kernel::poll(future, cx),
        }
    }
}

impl<A: FusedFuture, B: FusedFuture<Output = A::Output>> FusedFuture for Either<A, B> {
    fn is_terminated(&self) -> bool {
        match self {
            Either::Left(future) => FusedFuture::is_terminated(future),
            Either::Right(future) => FusedFuture::is_terminated(future),
        }
    }
}

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Either<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        match kernel::unpin(self) {
            Either::Left(stream) => poll_stream(stream, cx),
            Either::Right(stream) => poll_stream(stream, cx),
        }
    }
}

pub struct Select<A, B>(Option<(A, B)>);

pub fn select<A, B>(left: A, right: B) -> Select<A, B> {
    Select(Some((left, right)))
}

impl<A: Future, B: Future> Future for Select<A, B> {
    type Output = Either<(A::Output, B), (B::Output, A)>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some((left, right)) = &mut this.0 else { panic!("cannot poll Select twice") };
        if let Poll::Ready(output) = kernel::poll(left, cx) {
            let Some((_winner, loser)) = kernel::replace(&mut this.0, None) else { unreachable!() };
            return Poll::Ready(Either::Left((output, loser)));
        }
        if let Poll::Ready(output) = kernel::poll(right, cx) {
            let Some((loser, _winner)) = kernel::replace(&mut this.0, None) else { unreachable!() };
            return Poll::Ready(Either::Right((output, loser)));
        }
        Poll::Pending
    }
}

impl<A: Future, B: Future> FusedFuture for Select<A, B> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

fn listed<I: IntoIterator>(futures: I, if_empty: &str) -> Vec<I::Item> {
    let mut list = Vec::new();
    for future in futures {
        kernel::push(&mut list, future);
    }
    if kernel::len(&list) == 0 {
        panic!("{if_empty}");
    }
    list
}

fn first_ready<F: Future>(futures: &mut Vec<F>, cx: &mut Context<'_>) -> Option<(usize, F::Output)> {
    let mut index = 0;
    while index < kernel::len(futures) {
        if let Poll::Ready(output) = kernel::poll(&mut futures[index], cx) {
            return Some((index, output));
        }
        index += 1;
    }
    None
}

pub struct SelectAll<F>(Vec<F>);

pub fn select_all<I: IntoIterator>(futures: I) -> SelectAll<I::Item> {
    SelectAll(listed(futures, "assertion failed: !ret.inner.is_empty()"))
}

impl<F> SelectAll<F> {
    pub fn into_inner(self) -> Vec<F> {
        self.0
    }
}

impl<F: Future> Future for SelectAll<F> {
    type Output = (F::Output, usize, Vec<F>);

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let futures = &mut kernel::unpin(self).0;
        let Some((index, output)) = first_ready(futures, cx) else { return Poll::Pending };
        futures.swap_remove(index);
        Poll::Ready((output, index, kernel::replace(futures, Vec::new())))
    }
}

pub fn select_ok<T, E, I: IntoIterator<Item: Future<Output = Result<T, E>>>>(futures: I) -> impl Future {
    let mut futures = listed(futures, "iterator provided to select_ok was empty");
    poll_fn(move |cx| {
        while let Some((index, result)) = first_ready(&mut futures, cx) {
            kernel::remove(&mut futures, index);
            match result {
                Ok(value) => return Poll::Ready(Ok((value, kernel::replace(&mut futures, Vec::new())))),
                Err(error) if kernel::len(&futures) == 0 => return Poll::Ready(Err(error)),
                Err(_) => {}
            }
        }
        Poll::Pending
    })
}
