//! Adapters and consumers that wait for a future of each item, one at a time.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::FusedFuture;
use crate::futures::stream::{FusedStream, Stream, poll_stream};
use crate::kernel;

pub struct Then<S, Fut, F> {
    stream: S,
    future: Option<Fut>,
    f: F,
}

pub fn then<S, Fut, F>(stream: S, f: F) -> Then<S, Fut, F> {
    Then { stream, future: None, f }
}

impl<S: Stream, Fut: Future, F: FnMut(S::Item) -> Fut> Stream for Then<S, Fut, F> {
    type Item = Fut::Output;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Fut::Output>> {
        let this = kernel::unpin(self);
        poll_each(&mut this.stream, &mut this.f, &mut this.future, cx)
    }
}

impl<S: FusedStream, Fut: Future, F: FnMut(S::Item) -> Fut> FusedStream for Then<S, Fut, F> {
    fn is_terminated(&self) -> bool {
        self.future.is_none() && FusedStream::is_terminated(&self.stream)
    }
}

/// `Then` with the closure dropped before the future, as `filter_map` and `for_each` have it.
pub struct Each<S, Fut, F> {
    stream: S,
    f: F,
    future: Option<Fut>,
}

pub fn each<S: Stream, Fut, F: FnMut(S::Item) -> Fut>(stream: S, f: F) -> Each<S, Fut, F> {
    Each { stream, f, future: None }
}

impl<S: Stream, Fut: Future, F: FnMut(S::Item) -> Fut> Stream for Each<S, Fut, F> {
    type Item = Fut::Output;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Fut::Output>> {
        let this = kernel::unpin(self);
        poll_each(&mut this.stream, &mut this.f, &mut this.future, cx)
    }
}

impl<S: FusedStream, Fut: Future, F: FnMut(S::Item) -> Fut> FusedStream for Each<S, Fut, F> {
    fn is_terminated(&self) -> bool {
        self.future.is_none() && FusedStream::is_terminated(&self.stream)
    }
}

fn poll_each<S: Stream, Fut: Future, F: FnMut(S::Item) -> Fut>(
    stream: &mut S,
    f: &mut F,
    slot: &mut Option<Fut>,
    cx: &mut Context<'_>,
) -> Poll<Option<Fut::Output>> {
    loop {
        if let Some(future) = slot {
            let output = ready!(kernel::poll(future, cx));
            *slot = None;
            return Poll::Ready(Some(output));
        }
        let Some(item) = ready!(poll_stream(stream, cx)) else { return Poll::Ready(None) };
        *slot = Some(f(item));
    }
}

/// Which of the three adapters that test each item this is.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Filter,
    TakeWhile,
    SkipWhile,
}

pub struct Filter<S: Stream, Fut, F> {
    stream: S,
    f: F,
    test: Option<Fut>,
    item: Option<S::Item>,
    rule: Rule,
    /// Whether a test has failed that was to be the last.
    has_stopped: bool,
}

pub fn filter<S: Stream, Fut, F>(stream: S, f: F, rule: Rule) -> Filter<S, Fut, F> {
    Filter { stream, f, test: None, item: None, rule, has_stopped: false }
}

impl<S: Stream, Fut, F: FnMut(&S::Item) -> Fut> Stream for Filter<S, Fut, F> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        let this = kernel::unpin(self);
        if this.has_stopped && this.rule == Rule::SkipWhile {
            return poll_stream(&mut this.stream, cx);
        }
        while !this.has_stopped {
            if let Some(test) = &mut this.test {
                let passes: bool = ready!(kernel::poll(test, cx));
                this.test = None;
                let item = kernel::replace(&mut this.item, None);
                this.has_stopped = !passes && this.rule != Rule::Filter;
                if passes != (this.rule == Rule::SkipWhile) {
                    return Poll::Ready(item);
                }
            } else {
                let Some(item) = ready!(poll_stream(&mut this.stream, cx)) else { break };
                this.test = Some((this.f)(&item));
                this.item = Some(item);
            }
        }
        Poll::Ready(None)
    }
}

impl<S: FusedStream, Fut, F: FnMut(&S::Item) -> Fut> FusedStream for Filter<S, Fut, F> {
    fn is_terminated(&self) -> bool {
        self.has_stopped && self.rule == Rule::TakeWhile
            || self.test.is_none() && FusedStream::is_terminated(&self.stream)
    }
}

pub struct Fold<S, Fut, T, F> {
    stream: S,
    f: F,
    total: Option<T>,
    future: Option<Fut>,
}

pub fn fold<S, Fut, T, F>(stream: S, first: T, f: F) -> Fold<S, Fut, T, F> {
    Fold { stream, f, total: Some(first), future: None }
}

impl<S: Stream, Fut, T, F: FnMut(T, S::Item) -> Fut> Future for Fold<S, Fut, T, F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let this = kernel::unpin(self);
        loop {
            if let Some(future) = &mut this.future {
                this.total = Some(ready!(kernel::poll(future, cx)));
                this.future = None;
            }
            if this.total.is_none() {
                panic!("Fold polled after completion");
            }
            let item = ready!(poll_stream(&mut this.stream, cx));
            let Some(total) = kernel::replace(&mut this.total, None) else { unreachable!() };
            let Some(item) = item else { return Poll::Ready(total) };
            this.future = Some((this.f)(total, item));
        }
    }
}

impl<S: Stream, Fut, T, F: FnMut(T, S::Item) -> Fut> FusedFuture for Fold<S, Fut, T, F> {
    fn is_terminated(&self) -> bool {
        self.total.is_none() && self.future.is_none()
    }
}
