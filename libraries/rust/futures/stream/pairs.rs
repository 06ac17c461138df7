//! Streams that are made of two.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::stream::adapters::{Fuse, fuse};
use crate::futures::stream::{FusedStream, Stream, poll_stream};
use crate::kernel;

pub struct Zip<A: Stream, B: Stream> {
    left: Fuse<A>,
    right: Fuse<B>,
    items: (Option<A::Item>, Option<B::Item>),
}

pub fn zip<A: Stream, B: Stream>(left: A, right: B) -> Zip<A, B> {
    Zip { left: fuse(left), right: fuse(right), items: (None, None) }
}

fn refill<S: Stream>(slot: &mut Option<S::Item>, stream: &mut S, cx: &mut Context<'_>) -> bool {
    if slot.is_none()
        && let Poll::Ready(item) = poll_stream(stream, cx)
    {
        *slot = item;
    }
    slot.is_some()
}

impl<A: Stream, B: Stream> Stream for Zip<A, B> {
    type Item = (A::Item, B::Item);

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        let has_left = refill(&mut this.items.0, &mut this.left, cx);
        let has_right = refill(&mut this.items.1, &mut this.right, cx);
        if has_left && has_right {
            let (Some(left), Some(right)) = kernel::replace(&mut this.items, (None, None)) else { unreachable!() };
            return Poll::Ready(Some((left, right)));
        }
        if this.left.has_ended || this.right.has_ended { Poll::Ready(None) } else { Poll::Pending }
    }
}

impl<A: Stream, B: Stream> FusedStream for Zip<A, B> {
    fn is_terminated(&self) -> bool {
        self.left.has_ended && self.right.has_ended
    }
}

pub struct Chain<A, B> {
    pub(crate) first: Option<A>,
    pub(crate) second: B,
}

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Chain<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        let this = kernel::unpin(self);
        if let Some(first) = &mut this.first
            && let Some(item) = ready!(poll_stream(first, cx))
        {
            return Poll::Ready(Some(item));
        }
        this.first = None;
        poll_stream(&mut this.second, cx)
    }
}

impl<A: Stream, B: FusedStream<Item = A::Item>> FusedStream for Chain<A, B> {
    fn is_terminated(&self) -> bool {
        self.first.is_none() && FusedStream::is_terminated(&self.second)
    }
}

pub struct Select<A, B> {
    left: Fuse<A>,
    right: Fuse<B>,
    left_leads: bool,
}

pub fn select<A, B>(left: A, right: B) -> Select<A, B> {
    Select { left: fuse(left), right: fuse(right), left_leads: false }
}

fn poll_both<A: Stream, B: Stream<Item = A::Item>>(
    first: &mut Fuse<A>,
    second: &mut Fuse<B>,
    cx: &mut Context<'_>,
) -> Poll<Option<A::Item>> {
    if let Poll::Ready(Some(item)) = poll_stream(first, cx) {
        return Poll::Ready(Some(item));
    }
    match poll_stream(second, cx) {
        Poll::Ready(None) if !first.has_ended => Poll::Pending,
        polled => polled,
    }
}

impl<A: Stream, B: Stream<Item = A::Item>> Stream for Select<A, B> {
    type Item = A::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<A::Item>> {
        let this = kernel::unpin(self);
        this.left_leads = !this.left_leads || this.left.has_ended || this.right.has_ended;
        if this.left_leads {
            poll_both(&mut this.left, &mut this.right, cx)
        } else {
            poll_both(&mut this.right, &mut this.left, cx)
        }
    }
}

impl<A: Stream, B: Stream<Item = A::Item>> FusedStream for Select<A, B> {
    fn is_terminated(&self) -> bool {
        self.left.has_ended && self.right.has_ended
    }
}
