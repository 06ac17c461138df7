//! Streams that merge any number of others.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::FusedFuture;
use crate::futures::stream::{FusedStream, FuturesUnordered, Stream, poll_stream};
use crate::kernel;

pub struct StreamFuture<S>(pub(crate) Option<S>);

impl<S: Stream> Future for StreamFuture<S> {
    type Output = (Option<S::Item>, S);

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some(stream) = &mut this.0 else { panic!("polling StreamFuture twice") };
        let item = ready!(poll_stream(stream, cx));
        let Some(stream) = kernel::replace(&mut this.0, None) else { unreachable!() };
        Poll::Ready((item, stream))
    }
}

impl<S: Stream> FusedFuture for StreamFuture<S> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

pub struct SelectAll<S>(FuturesUnordered<StreamFuture<S>>);

pub fn select_all<I: IntoIterator>(streams: I) -> SelectAll<I::Item> {
    let mut all = SelectAll::new();
    for stream in streams {
        all.push(stream);
    }
    all
}

impl<S> SelectAll<S> {
    pub fn new() -> Self {
        SelectAll(FuturesUnordered::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, stream: S) {
        self.0.push(StreamFuture(Some(stream)));
    }
}

impl<S> Default for SelectAll<S> {
    fn default() -> Self {
        SelectAll::new()
    }
}

impl<S> FromIterator<S> for SelectAll<S> {
    fn from_iter<I: IntoIterator<Item = S>>(streams: I) -> Self {
        select_all(streams)
    }
}

impl<S: Stream> Stream for SelectAll<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        while let Some((item, stream)) = ready!(poll_stream(&mut this.0, cx)) {
            if item.is_some() {
                this.push(stream);
                return Poll::Ready(item);
            }
        }
        Poll::Ready(None)
    }
}

impl<S: Stream> FusedStream for SelectAll<S> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&self.0)
    }
}

/// What `stream_select!` makes.
pub struct Shuffled<S>(Vec<Option<S>>);

pub fn shuffled<Tuple, S>(streams: Tuple) -> Shuffled<S> {
    let mut slots = vec![];
    for stream in kernel::to_vec(streams) {
        kernel::push(&mut slots, Some(stream));
    }
    Shuffled(slots)
}

impl<S: Stream> Stream for Shuffled<S> {
    type Item = S::Item;

    /// A stream that has ended is dropped only by a poll that finds no item, and is polled again until then.
    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        let mut untried = vec![];
        for index in 0..kernel::len(&this.0) {
            if this.0[index].is_some() {
                kernel::push(&mut untried, index);
            }
        }
        let mut pending = vec![];
        while kernel::len(&untried) > 0 {
            let place = if kernel::len(&untried) == 1 { 0 } else { kernel::choose(kernel::len(&untried)) };
            let index = kernel::remove(&mut untried, place);
            let Some(stream) = &mut this.0[index] else { unreachable!() };
            match poll_stream(stream, cx) {
                Poll::Ready(None) => {}
                Poll::Pending => kernel::push(&mut pending, index),
                item => return item,
            }
        }
        for index in 0..kernel::len(&this.0) {
            if !pending.contains(&index) {
                this.0[index] = None;
            }
        }
        if kernel::len(&pending) > 0 { Poll::Pending } else { Poll::Ready(None) }
    }
}
