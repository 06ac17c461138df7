//! Adapters and consumers of a stream of `Result`s. None hands an error to its closure.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::{Either, Ready, pinned, ready as at_once};
use crate::futures::sink::Sink;
use crate::futures::stream::adapters::{Fuse, fuse};
use crate::futures::stream::concurrent::Buffer;
use crate::futures::stream::{Stream, poll_stream};
use crate::kernel;

/// The future that `f` makes of a success, or else one that has the error at once.
pub fn on_success<T, E, Fut: Future>(
    item: Result<T, E>,
    f: &mut impl FnMut(T) -> Fut,
) -> Either<Fut, Ready<Fut::Output>> {
    match item {
        Ok(value) => Either::Left(f(value)),
        Err(error) => Either::Right(at_once(kernel::cast::<Result<T, E>, Fut::Output>(Err(error)))),
    }
}

pub struct TryFold<S, F, A, Fut> {
    stream: S,
    f: F,
    total: Option<A>,
    future: Option<Fut>,
}

pub fn try_fold<S, F, A, Fut>(stream: S, first: A, f: F) -> TryFold<S, F, A, Fut> {
    TryFold { stream, f, total: Some(first), future: None }
}

impl<T, E, S: Stream<Item = Result<T, E>>, F: FnMut(A, T) -> Fut, A, Fut> Future for TryFold<S, F, A, Fut> {
    type Output = Result<A, E>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        loop {
            if let Some(future) = &mut this.future {
                let result = ready!(kernel::poll(future, cx));
                this.future = None;
                let Ok(total) = result else { return Poll::Ready(result) };
                this.total = Some(total);
            }
            if this.total.is_none() {
                panic!("Fold polled after completion");
            }
            let item = ready!(poll_stream(&mut this.stream, cx));
            let Some(total) = kernel::replace(&mut this.total, None) else { unreachable!() };
            match item {
                Some(Ok(item)) => this.future = Some((this.f)(total, item)),
                Some(Err(error)) => return Poll::Ready(Err(error)),
                None => return Poll::Ready(Ok(total)),
            }
        }
    }
}

pub struct TryBuffered<S, B> {
    stream: Fuse<S>,
    buffer: B,
    limit: usize,
}

pub fn try_buffered<S, B>(stream: S, buffer: B, limit: usize) -> TryBuffered<S, B> {
    TryBuffered { stream: fuse(stream), buffer, limit }
}

impl<F, T, E, S: Stream<Item = Result<F, E>>, B: Buffer<F, Item = Result<T, E>>> Stream for TryBuffered<S, B> {
    type Item = Result<T, E>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        while this.buffer.buffered_count() < this.limit {
            match poll_stream(&mut this.stream, cx) {
                Poll::Ready(Some(Ok(future))) => this.buffer.add_to_buffer(future),
                Poll::Ready(Some(Err(error))) => return Poll::Ready(Some(Err(error))),
                _ => break,
            }
        }
        match poll_stream(&mut this.buffer, cx) {
            Poll::Ready(None) if !this.stream.has_ended => Poll::Pending,
            polled => polled,
        }
    }
}

pub struct TryUnfold<F, A, Fut> {
    f: F,
    seed: Option<A>,
    future: Option<Fut>,
}

pub fn try_unfold<F, A, Fut>(seed: A, f: F) -> TryUnfold<F, A, Fut> {
    TryUnfold { f, seed: Some(seed), future: None }
}

impl<T, E, F: FnMut(A) -> Fut, A, Fut: Future<Output = Result<Option<(T, A)>, E>>> Stream for TryUnfold<F, A, Fut> {
    type Item = Result<T, E>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        if let Some(seed) = kernel::replace(&mut this.seed, None) {
            this.future = Some((this.f)(seed));
        }
        let Some(future) = &mut this.future else { return Poll::Ready(None) };
        let step = ready!(kernel::poll(future, cx));
        this.future = None;
        Poll::Ready(match step {
            Ok(Some((item, seed))) => {
                this.seed = Some(seed);
                Some(Ok(item))
            }
            Ok(None) => None,
            Err(error) => Some(Err(error)),
        })
    }
}

pub struct Forward<K, S, T> {
    sink: Option<K>,
    stream: Fuse<S>,
    item: Option<T>,
}

pub fn forward<K, S, T>(stream: S, sink: K) -> Forward<K, S, T> {
    Forward { sink: Some(sink), stream: fuse(stream), item: None }
}

impl<K: Sink<T>, S: Stream<Item = Result<T, K::Error>>, T> Future for Forward<K, S, T> {
    type Output = Result<(), K::Error>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some(sink) = &mut this.sink else { panic!("polled `Forward` after completion") };
        loop {
            if this.item.is_some() {
                if let failure @ Err(_) = ready!(Sink::poll_ready(pinned(&mut *sink), cx)) {
                    return Poll::Ready(failure);
                }
                let Some(item) = kernel::replace(&mut this.item, None) else { unreachable!() };
                if let failure @ Err(_) = Sink::start_send(pinned(&mut *sink), item) {
                    return Poll::Ready(failure);
                }
            }
            match poll_stream(&mut this.stream, cx) {
                Poll::Ready(Some(Ok(item))) => this.item = Some(item),
                Poll::Ready(Some(Err(error))) => return Poll::Ready(Err(error)),
                Poll::Ready(None) => {
                    let result = ready!(Sink::poll_close(pinned(sink), cx));
                    if result.is_ok() {
                        this.sink = None;
                    }
                    return Poll::Ready(result);
                }
                Poll::Pending => {
                    let result = ready!(Sink::poll_flush(pinned(sink), cx));
                    return if result.is_ok() { Poll::Pending } else { Poll::Ready(result) };
                }
            }
        }
    }
}
