//! Futures that take a stream's items, with no other future to wait for.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::FusedFuture;
use crate::futures::stream::{FusedStream, Stream, poll_stream};
use crate::kernel::{self, Type};
use crate::standard::iter::extend_as;

pub struct Next<'a, S>(pub(crate) &'a mut S);

impl<S: Stream> Future for Next<'_, S> {
    type Output = Option<S::Item>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        poll_stream(&mut *kernel::unpin(self).0, cx)
    }
}

impl<S: FusedStream> FusedFuture for Next<'_, S> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&*self.0)
    }
}

pub struct SelectNextSome<'a, S>(pub(crate) &'a mut S);

impl<S: FusedStream> Future for SelectNextSome<'_, S> {
    type Output = S::Item;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<S::Item> {
        let stream = &mut *kernel::unpin(self).0;
        if FusedStream::is_terminated(&*stream) {
            panic!("SelectNextSome polled after terminated");
        }
        if let Some(item) = ready!(poll_stream(stream, cx)) {
            return Poll::Ready(item);
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }
}

impl<S: FusedStream> FusedFuture for SelectNextSome<'_, S> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&*self.0)
    }
}

pub struct Drive<S, F> {
    stream: S,
    step: F,
}

/// Hands `step` each item, and then the end, until it gives an output.
pub fn drive<S: Stream, T, F: FnMut(Option<S::Item>) -> Option<T>>(stream: S, step: F) -> Drive<S, F> {
    Drive { stream, step }
}

impl<S: Stream, T, F: FnMut(Option<S::Item>) -> Option<T>> Future for Drive<S, F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let this = kernel::unpin(self);
        loop {
            let item = ready!(poll_stream(&mut this.stream, cx));
            if let Some(output) = (this.step)(item) {
                return Poll::Ready(output);
            }
        }
    }
}

impl<S: FusedStream, T, F: FnMut(Option<S::Item>) -> Option<T>> FusedFuture for Drive<S, F> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&self.stream)
    }
}

pub fn try_next<T, E, S: Stream<Item = Result<T, E>>>(stream: S) -> impl Future<Output = Result<Option<T>, E>> {
    drive(stream, |item| Some(item.transpose()))
}

pub fn count<S: Stream>(stream: S) -> impl Future<Output = usize> {
    let mut count = 0usize;
    drive(stream, move |item| {
        if item.is_none() {
            return Some(count);
        }
        count += 1;
        None
    })
}

/// A collection being filled. Where its type is not known yet it is a `Vec`, which a later annotation converts.
struct Basket<T> {
    items: T,
    ty: Type,
}

impl<T> Basket<Vec<T>> {
    fn of_type(ty: Type) -> Self {
        Basket { items: if kernel::is_known(ty) { kernel::default_of(ty) } else { Vec::new() }, ty }
    }

    fn put_in(&mut self, item: T) {
        extend_as(&mut self.items, self.ty, item);
    }

    fn hand_over<C>(&mut self) -> C {
        let empty = Basket::of_type(self.ty);
        let full = kernel::replace(self, empty);
        kernel::convert(full.items, full.ty)
    }
}

pub fn collect<S: Stream, C>(stream: S, ty: Type) -> impl Future<Output = C> {
    let mut basket = Basket::of_type(ty);
    drive(stream, move |item| {
        let Some(item) = item else { return Some(basket.hand_over()) };
        basket.put_in(item);
        None
    })
}

pub fn try_collect<T, E, S: Stream<Item = Result<T, E>>, C>(stream: S, ty: Type) -> impl Future<Output = Result<C, E>> {
    let mut basket = Basket::of_type(ty);
    drive(stream, move |item| match item {
        Some(Ok(item)) => {
            basket.put_in(item);
            None
        }
        Some(Err(error)) => Some(Err(error)),
        None => Some(Ok(basket.hand_over())),
    })
}
