//! futures-lite's `stream`.

pub mod ext;

use std::pin::Pin;
use std::task::{Context, Poll, ready};

pub use self::ext::StreamExt;
use crate::futures::stream::adapters::fuse;
pub use crate::futures::stream::fallible::try_unfold;
use crate::futures::stream::poll_stream;
use crate::futures::stream::sources::{Unfold, unfold_named};
pub use crate::futures::stream::sources::{empty, iter, once as once_future, pending, poll_fn, repeat, repeat_with};
pub use crate::futures::stream::{Fuse, Stream, Take};
use crate::kernel;
use crate::smol::blocking::lite_block_on;

pub type Boxed<T> = Pin<Box<dyn Stream<Item = T>>>;
pub type BoxedLocal<T> = Pin<Box<dyn Stream<Item = T>>>;

pub fn once<T>(item: T) -> impl Stream<Item = T> {
    let mut slot = Some(item);
    poll_fn(move |_| Poll::Ready(kernel::replace(&mut slot, None)))
}

pub fn unfold<T, F, Fut>(seed: T, f: F) -> Unfold<T, F, Fut> {
    unfold_named("`Unfold`", seed, f)
}

pub struct BlockOn<S>(S);

pub fn block_on<S>(stream: S) -> BlockOn<S> {
    BlockOn(stream)
}

impl<S: Stream> Iterator for BlockOn<S> {
    type Item = S::Item;

    fn next(&mut self) -> Option<S::Item> {
        lite_block_on(std::future::poll_fn(|cx| poll_stream(&mut self.0, cx)))
    }
}

/// Only the second stream can end it.
fn poll_in_order<A: Stream, B: Stream<Item = A::Item>>(
    first: &mut A,
    second: &mut B,
    cx: &mut Context<'_>,
) -> Poll<Option<A::Item>> {
    if let Poll::Ready(Some(item)) = poll_stream(first, cx) {
        return Poll::Ready(Some(item));
    }
    poll_stream(second, cx)
}

pub struct Or<A, B>(A, B);

pub fn or<A, B>(first: A, second: B) -> Or<A, B> {
    Or(first, second)
}

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Or<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        let Or(first, second) = kernel::unpin(self);
        poll_in_order(first, second, cx)
    }
}

pub struct Race<A, B>(Fuse<A>, Fuse<B>);

pub fn race<A, B>(one: A, other: B) -> Race<A, B> {
    Race(fuse(one), fuse(other))
}

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Race<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        let Race(one, other) = kernel::unpin(self);
        if kernel::choose(2) == 0 { poll_in_order(one, other, cx) } else { poll_in_order(other, one, cx) }
    }
}

/// Unlike that of futures, it keeps the first stream once it has ended.
pub struct Chain<A, B>(Fuse<A>, Fuse<B>);

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Chain<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        let Chain(first, second) = kernel::unpin(self);
        match poll_stream(first, cx) {
            Poll::Ready(None) => poll_stream(second, cx),
            polled => polled,
        }
    }
}

/// Unlike that of futures, it polls the second stream only while it has an item of the first.
pub struct Zip<A: Stream, B> {
    item: Option<A::Item>,
    first: A,
    second: B,
}

impl<A: Stream, B: Stream> Stream for Zip<A, B> {
    type Item = (A::Item, B::Item);

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        if this.item.is_none() {
            let Some(item) = ready!(poll_stream(&mut this.first, cx)) else { return Poll::Ready(None) };
            this.item = Some(item);
        }
        let second = ready!(poll_stream(&mut this.second, cx));
        match (kernel::replace(&mut this.item, None), second) {
            (Some(first), Some(second)) => Poll::Ready(Some((first, second))),
            _ => Poll::Ready(None),
        }
    }
}
