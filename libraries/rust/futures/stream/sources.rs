//! Streams that are made from no other.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::stream::{FusedStream, Stream};
use crate::kernel;

pub struct PollFn<F> {
    f: F,
    is_terminated: bool,
}

fn source<T, F: FnMut(&mut Context<'_>) -> Poll<Option<T>>>(is_terminated: bool, f: F) -> PollFn<F> {
    PollFn { f, is_terminated }
}

impl<T, F: FnMut(&mut Context<'_>) -> Poll<Option<T>>> Stream for PollFn<F> {
    type Item = T;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        (kernel::unpin(self).f)(cx)
    }
}

impl<T, F: FnMut(&mut Context<'_>) -> Poll<Option<T>>> FusedStream for PollFn<F> {
    fn is_terminated(&self) -> bool {
        self.is_terminated
    }
}

pub fn poll_fn<T>(f: impl FnMut(&mut Context<'_>) -> Poll<Option<T>>) -> impl Stream<Item = T> {
    source(false, f)
}

pub fn iter<I: IntoIterator>(items: I) -> impl Stream<Item = I::Item> {
    let mut items = IntoIterator::into_iter(items);
    source(false, move |_| Poll::Ready(Iterator::next(&mut items)))
}

pub fn repeat<T: Clone>(item: T) -> impl Stream<Item = T> {
    source(false, move |_| Poll::Ready(Some(Clone::clone(&item))))
}

pub fn repeat_with<T>(mut f: impl FnMut() -> T) -> impl Stream<Item = T> {
    source(false, move |_| Poll::Ready(Some(f())))
}

pub fn empty<T>() -> impl Stream<Item = T> {
    source(true, |_| Poll::Ready(None))
}

pub fn pending<T>() -> impl Stream<Item = T> {
    source(true, |_| {
        kernel::waits_at("nothing", &());
        Poll::Pending
    })
}

pub struct Once<F>(Option<F>);

pub fn once<F>(future: F) -> Once<F> {
    Once(Some(future))
}

impl<F: Future> Stream for Once<F> {
    type Item = F::Output;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<F::Output>> {
        let this = kernel::unpin(self);
        let Some(future) = &mut this.0 else { return Poll::Ready(None) };
        let item = ready!(kernel::poll(future, cx));
        this.0 = None;
        Poll::Ready(Some(item))
    }
}

impl<F: Future> FusedStream for Once<F> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

pub struct Unfold<T, F, Fut> {
    f: F,
    seed: Option<T>,
    future: Option<Fut>,
    /// How the crate's panic spells the type.
    name: &'static str,
}

pub fn unfold<T, F, Fut>(seed: T, f: F) -> Unfold<T, F, Fut> {
    unfold_named("Unfold", seed, f)
}

pub fn unfold_named<T, F, Fut>(name: &'static str, seed: T, f: F) -> Unfold<T, F, Fut> {
    Unfold { f, seed: Some(seed), future: None, name }
}

impl<T, Item, F: FnMut(T) -> Fut, Fut: Future<Output = Option<(Item, T)>>> Stream for Unfold<T, F, Fut> {
    type Item = Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Item>> {
        let this = kernel::unpin(self);
        if let Some(seed) = kernel::replace(&mut this.seed, None) {
            this.future = Some((this.f)(seed));
        }
        let Some(future) = &mut this.future else {
            panic!("{} must not be polled after it returned `Poll::Ready(None)`", this.name)
        };
        let step = ready!(kernel::poll(future, cx));
        this.future = None;
        let Some((item, seed)) = step else { return Poll::Ready(None) };
        this.seed = Some(seed);
        Poll::Ready(Some(item))
    }
}

impl<T, Item, F: FnMut(T) -> Fut, Fut: Future<Output = Option<(Item, T)>>> FusedStream for Unfold<T, F, Fut> {
    fn is_terminated(&self) -> bool {
        self.seed.is_none() && self.future.is_none()
    }
}
