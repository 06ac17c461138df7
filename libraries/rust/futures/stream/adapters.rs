//! Streams that pass on another's items, with no future of their own to wait for.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::stream::{FusedStream, Stream, poll_stream};
use crate::kernel;

/// What becomes of an item.
pub enum Verdict<T> {
    Give(T),
    Skip,
    End,
}

pub struct Sift<S, F> {
    stream: S,
    judge: F,
}

pub fn sift<S: Stream, T, F: FnMut(S::Item) -> Verdict<T>>(stream: S, judge: F) -> Sift<S, F> {
    Sift { stream, judge }
}

impl<S: Stream, T, F: FnMut(S::Item) -> Verdict<T>> Stream for Sift<S, F> {
    type Item = T;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        let this = kernel::unpin(self);
        while let Some(item) = ready!(poll_stream(&mut this.stream, cx)) {
            match (this.judge)(item) {
                Verdict::Give(item) => return Poll::Ready(Some(item)),
                Verdict::Skip => {}
                Verdict::End => break,
            }
        }
        Poll::Ready(None)
    }
}

impl<S: FusedStream, T, F: FnMut(S::Item) -> Verdict<T>> FusedStream for Sift<S, F> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&self.stream)
    }
}

pub fn map<S: Stream, T>(stream: S, mut f: impl FnMut(S::Item) -> T) -> impl Stream<Item = T> {
    sift(stream, move |item| Verdict::Give(f(item)))
}

pub fn inspect<S: Stream>(stream: S, mut f: impl FnMut(&S::Item)) -> impl Stream<Item = S::Item> {
    sift(stream, move |item| {
        f(&item);
        Verdict::Give(item)
    })
}

pub fn enumerate<S: Stream>(stream: S) -> impl Stream<Item = (usize, S::Item)> {
    let mut count = 0usize;
    sift(stream, move |item| {
        count += 1;
        Verdict::Give((count - 1, item))
    })
}

pub fn skip<S: Stream>(stream: S, mut count: usize) -> impl Stream<Item = S::Item> {
    sift(stream, move |item| {
        if count == 0 {
            return Verdict::Give(item);
        }
        count -= 1;
        Verdict::Skip
    })
}

pub struct Take<S> {
    pub(crate) stream: S,
    pub(crate) left: usize,
}

impl<S: Stream> Stream for Take<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        let this = kernel::unpin(self);
        if this.left == 0 {
            return Poll::Ready(None);
        }
        let item = ready!(poll_stream(&mut this.stream, cx));
        this.left = if item.is_some() { this.left - 1 } else { 0 };
        Poll::Ready(item)
    }
}

impl<S: FusedStream> FusedStream for Take<S> {
    fn is_terminated(&self) -> bool {
        self.left == 0 || FusedStream::is_terminated(&self.stream)
    }
}

pub struct Fuse<S> {
    stream: S,
    pub(crate) has_ended: bool,
}

pub fn fuse<S>(stream: S) -> Fuse<S> {
    Fuse { stream, has_ended: false }
}

impl<S> Fuse<S> {
    pub fn is_done(&self) -> bool {
        self.has_ended
    }
}

impl<S: Stream> Stream for Fuse<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        let this = kernel::unpin(self);
        if this.has_ended {
            return Poll::Ready(None);
        }
        let item = ready!(poll_stream(&mut this.stream, cx));
        this.has_ended = item.is_none();
        Poll::Ready(item)
    }
}

impl<S: Stream> FusedStream for Fuse<S> {
    fn is_terminated(&self) -> bool {
        self.has_ended
    }
}

pub struct Flatten<S: Stream> {
    outer: S,
    inner: Option<S::Item>,
}

pub fn flatten<S: Stream>(outer: S) -> Flatten<S> {
    Flatten { outer, inner: None }
}

impl<S: Stream<Item: Stream>> Stream for Flatten<S> {
    type Item = <S::Item as Stream>::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        loop {
            if let Some(inner) = &mut this.inner
                && let Some(item) = ready!(poll_stream(inner, cx))
            {
                return Poll::Ready(Some(item));
            }
            this.inner = None;
            let Some(inner) = ready!(poll_stream(&mut this.outer, cx)) else { return Poll::Ready(None) };
            this.inner = Some(inner);
        }
    }
}

impl<S: FusedStream<Item: Stream>> FusedStream for Flatten<S> {
    fn is_terminated(&self) -> bool {
        self.inner.is_none() && FusedStream::is_terminated(&self.outer)
    }
}
