//! Adapters that hold something between items: items that are not yet given, a state, or a reason to stop.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::{call_once, poll_fn};
use crate::futures::stream::adapters::{Fuse, fuse};
use crate::futures::stream::{FusedStream, Stream, poll_stream};
use crate::kernel;

pub struct Peekable<S: Stream> {
    stream: Fuse<S>,
    peeked: Option<S::Item>,
}

pub fn peekable<S: Stream>(stream: S) -> Peekable<S> {
    Peekable { stream: fuse(stream), peeked: None }
}

impl<S: Stream> Peekable<S> {
    pub fn peek(self: Pin<&mut Self>) -> impl Future<Output = Option<&S::Item>> {
        let this = kernel::unpin(self);
        poll_fn(move |cx| {
            if this.peeked.is_none() {
                this.peeked = ready!(poll_stream(&mut this.stream, cx));
            }
            Poll::Ready(kernel::unlock(&this.peeked).as_ref())
        })
    }

    pub fn peek_mut(self: Pin<&mut Self>) -> impl Future<Output = Option<&S::Item>> {
        self.peek()
    }

    pub fn next_if(self: Pin<&mut Self>, test: impl FnOnce(&S::Item) -> bool) -> impl Future<Output = Option<S::Item>> {
        let this = kernel::unpin(self);
        let mut test = Some(test);
        poll_fn(move |cx| {
            let item = ready!(poll_stream(&mut *this, cx));
            let Some(test) = kernel::replace(&mut test, None) else { panic!("NextIf polled after completion") };
            if let Some(found) = &item
                && call_once(test, found)
            {
                return Poll::Ready(item);
            }
            this.peeked = item;
            Poll::Ready(None)
        })
    }

    pub fn next_if_eq<T>(self: Pin<&mut Self>, wanted: &T) -> impl Future<Output = Option<S::Item>>
    where
        S::Item: PartialEq<T>,
    {
        self.next_if(move |item| PartialEq::eq(item, wanted))
    }
}

impl<S: Stream> Stream for Peekable<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        match kernel::replace(&mut this.peeked, None) {
            None => poll_stream(&mut this.stream, cx),
            item => Poll::Ready(item),
        }
    }
}

impl<S: Stream> FusedStream for Peekable<S> {
    fn is_terminated(&self) -> bool {
        self.peeked.is_none() && self.stream.has_ended
    }
}

/// `chunks`, or `ready_chunks` if it does not wait for one to fill.
pub struct Chunks<S: Stream> {
    stream: Fuse<S>,
    items: Vec<S::Item>,
    capacity: usize,
    waits: bool,
}

pub fn chunks<S: Stream>(stream: S, capacity: usize, waits: bool) -> Chunks<S> {
    assert!(capacity > 0, "assertion failed: capacity > 0");
    Chunks { stream: fuse(stream), items: vec![], capacity, waits }
}

impl<S: Stream> Stream for Chunks<S> {
    type Item = Vec<S::Item>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        while kernel::len(&this.items) < this.capacity {
            match poll_stream(&mut this.stream, cx) {
                Poll::Ready(Some(item)) => kernel::push(&mut this.items, item),
                Poll::Ready(None) if kernel::len(&this.items) == 0 => return Poll::Ready(None),
                Poll::Pending if this.waits || kernel::len(&this.items) == 0 => return Poll::Pending,
                _ => break,
            }
        }
        Poll::Ready(Some(kernel::replace(&mut this.items, vec![])))
    }
}

impl<S: Stream> FusedStream for Chunks<S> {
    fn is_terminated(&self) -> bool {
        self.stream.has_ended && kernel::len(&self.items) == 0
    }
}

pub struct TakeUntil<S, F: Future> {
    stream: S,
    stop: Option<F>,
    result: Option<F::Output>,
    is_free: bool,
}

pub fn take_until<S, F: Future>(stream: S, stop: F) -> TakeUntil<S, F> {
    TakeUntil { stream, stop: Some(stop), result: None, is_free: false }
}

impl<S, F: Future> TakeUntil<S, F> {
    pub fn take_future(&mut self) -> Option<F> {
        self.is_free = self.is_free || self.stop.is_some();
        kernel::replace(&mut self.stop, None)
    }

    pub fn take_result(&mut self) -> Option<F::Output> {
        kernel::replace(&mut self.result, None)
    }

    pub fn is_stopped(&self) -> bool {
        !self.is_free && self.stop.is_none()
    }
}

impl<S: Stream, F: Future> Stream for TakeUntil<S, F> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        if let Some(stop) = &mut this.stop
            && let Poll::Ready(result) = kernel::poll(stop, cx)
        {
            this.stop = None;
            this.result = Some(result);
        }
        if this.is_stopped() {
            return Poll::Ready(None);
        }
        let item = ready!(poll_stream(&mut this.stream, cx));
        if item.is_none() {
            this.stop = None;
        }
        Poll::Ready(item)
    }
}

impl<S: Stream, F: Future> FusedStream for TakeUntil<S, F> {
    fn is_terminated(&self) -> bool {
        self.is_stopped()
    }
}

pub struct Scan<S, A, F, Fut> {
    stream: S,
    scanner: Option<(A, F)>,
    future: Option<Fut>,
}

pub fn scan<S, A, F, Fut>(stream: S, state: A, f: F) -> Scan<S, A, F, Fut> {
    Scan { stream, scanner: Some((state, f)), future: None }
}

impl<S: Stream, A, T, F: FnMut(&mut A, S::Item) -> Fut, Fut: Future<Output = Option<T>>> Stream for Scan<S, A, F, Fut> {
    type Item = T;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        while let Some((state, f)) = &mut this.scanner {
            if let Some(future) = &mut this.future {
                let item: Option<T> = ready!(kernel::poll(future, cx));
                this.future = None;
                if item.is_none() {
                    this.scanner = None;
                }
                return Poll::Ready(item);
            }
            let Some(item) = ready!(poll_stream(&mut this.stream, cx)) else { break };
            this.future = Some(f(state, item));
        }
        Poll::Ready(None)
    }
}

impl<S: FusedStream, A, T, F: FnMut(&mut A, S::Item) -> Fut, Fut: Future<Output = Option<T>>> FusedStream
    for Scan<S, A, F, Fut>
{
    fn is_terminated(&self) -> bool {
        self.scanner.is_none() || self.future.is_none() && FusedStream::is_terminated(&self.stream)
    }
}
