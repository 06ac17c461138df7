//! Adapters and consumers that run several futures at once.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::future::FusedFuture;
use crate::futures::stream::adapters::{Fuse, fuse};
use crate::futures::stream::{FusedStream, FuturesUnordered, Stream, poll_stream};
use crate::kernel;

/// What `Buffered` needs of a `FuturesOrdered` or a `FuturesUnordered`.
pub trait Buffer<F>: FusedStream {
    fn buffered_count(&self) -> usize;
    fn add_to_buffer(&mut self, future: F);
}

pub struct Buffered<S, B> {
    stream: Fuse<S>,
    buffer: B,
    limit: usize,
}

pub fn buffered<S, B>(stream: S, buffer: B, limit: usize) -> Buffered<S, B> {
    Buffered { stream: fuse(stream), buffer, limit }
}

impl<S: Stream, B: Buffer<S::Item>> Stream for Buffered<S, B> {
    type Item = B::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<B::Item>> {
        let this = kernel::unpin(self);
        while this.buffer.buffered_count() < this.limit {
            let Poll::Ready(Some(future)) = poll_stream(&mut this.stream, cx) else { break };
            this.buffer.add_to_buffer(future);
        }
        match poll_stream(&mut this.buffer, cx) {
            Poll::Ready(None) if !this.stream.has_ended => Poll::Pending,
            polled => polled,
        }
    }
}

impl<S: Stream, B: Buffer<S::Item>> FusedStream for Buffered<S, B> {
    fn is_terminated(&self) -> bool {
        self.stream.has_ended && FusedStream::is_terminated(&self.buffer)
    }
}

pub struct ForEachConcurrent<S, Fut, F> {
    stream: Option<S>,
    f: F,
    running: FuturesUnordered<Fut>,
    /// Zero is no limit.
    limit: usize,
}

pub fn for_each_concurrent<S, Fut, F>(stream: S, limit: usize, f: F) -> ForEachConcurrent<S, Fut, F> {
    ForEachConcurrent { stream: Some(stream), f, running: FuturesUnordered::new(), limit }
}

impl<S: Stream, Fut, F: FnMut(S::Item) -> Fut> Future for ForEachConcurrent<S, Fut, F> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = kernel::unpin(self);
        loop {
            let mut has_started_one = false;
            if (this.limit == 0 || this.running.len() < this.limit)
                && let Some(stream) = &mut this.stream
            {
                match poll_stream(stream, cx) {
                    Poll::Ready(Some(item)) => {
                        has_started_one = true;
                        this.running.push((this.f)(item));
                    }
                    Poll::Ready(None) => this.stream = None,
                    Poll::Pending => {}
                }
            }
            match this.running.poll_members(cx) {
                Poll::Ready(Some(())) => {}
                Poll::Ready(None) if this.stream.is_none() => return Poll::Ready(()),
                _ if has_started_one => {}
                _ => return Poll::Pending,
            }
        }
    }
}

impl<S: Stream, Fut, F: FnMut(S::Item) -> Fut> FusedFuture for ForEachConcurrent<S, Fut, F> {
    fn is_terminated(&self) -> bool {
        self.stream.is_none() && self.running.is_empty()
    }
}

pub struct TryForEachConcurrent<S, Fut, F>(pub(crate) ForEachConcurrent<S, Fut, F>);

impl<T, E, S: Stream<Item = Result<T, E>>, Fut, F: FnMut(T) -> Fut> Future for TryForEachConcurrent<S, Fut, F> {
    type Output = Result<(), E>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = &mut kernel::unpin(self).0;
        let error = loop {
            let mut has_started_one = false;
            if (this.limit == 0 || this.running.len() < this.limit)
                && let Some(stream) = &mut this.stream
            {
                match poll_stream(stream, cx) {
                    Poll::Ready(Some(Ok(item))) => {
                        has_started_one = true;
                        this.running.push((this.f)(item));
                    }
                    Poll::Ready(Some(Err(error))) => break error,
                    Poll::Ready(None) => this.stream = None,
                    Poll::Pending => {}
                }
            }
            match this.running.poll_members(cx) {
                Poll::Ready(Some(Ok(()))) => {}
                Poll::Ready(Some(Err(error))) => break error,
                Poll::Ready(None) if this.stream.is_none() => return Poll::Ready(Ok(())),
                _ if has_started_one => {}
                _ => return Poll::Pending,
            }
        };
        this.stream = None;
        this.running = FuturesUnordered::new();
        Poll::Ready(Err(error))
    }
}
