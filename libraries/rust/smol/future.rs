//! futures-lite's `future`.

pub use std::future::{Future, Pending, Ready, pending, poll_fn, ready};
use std::pin::Pin;
use std::task::{Context, Poll};

pub use crate::futures::future::adapters::{CatchUnwind, Fuse};
use crate::kernel;
pub use crate::smol::blocking::lite_block_on as block_on;

pub type Boxed<T> = Pin<Box<dyn Future<Output = T>>>;
pub type BoxedLocal<T> = Pin<Box<dyn Future<Output = T>>>;

pub struct YieldNow(bool);

pub fn yield_now() -> YieldNow {
    YieldNow(false)
}

impl Future for YieldNow {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if kernel::replace(&mut kernel::unpin(self).0, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }
}

pub struct PollOnce<F>(F);

pub fn poll_once<F>(future: F) -> PollOnce<F> {
    PollOnce(future)
}

impl<F: Future> Future for PollOnce<F> {
    type Output = Option<F::Output>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        match kernel::poll(&mut kernel::unpin(self).0, cx) {
            Poll::Ready(output) => Poll::Ready(Some(output)),
            Poll::Pending => Poll::Ready(None),
        }
    }
}

pub fn fuse<F>(future: F) -> Fuse<F> {
    Fuse(Some(future))
}

fn poll_in_order<A, B, T>(first: &mut A, second: &mut B, cx: &mut Context<'_>) -> Poll<T> {
    match kernel::poll(first, cx) {
        Poll::Pending => kernel::poll(second, cx),
        ready => ready,
    }
}

pub struct Or<A, B>(A, B);

pub fn or<A, B>(first: A, second: B) -> Or<A, B> {
    Or(first, second)
}

impl<A: Future, B> Future for Or<A, B> {
    type Output = A::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<A::Output> {
        let this = kernel::unpin(self);
        poll_in_order(&mut this.0, &mut this.1, cx)
    }
}

pub struct Race<A, B>(A, B);

pub fn race<A, B>(one: A, other: B) -> Race<A, B> {
    Race(one, other)
}

impl<A: Future, B> Future for Race<A, B> {
    type Output = A::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<A::Output> {
        let this = kernel::unpin(self);
        if kernel::choose(2) == 0 {
            poll_in_order(&mut this.0, &mut this.1, cx)
        } else {
            poll_in_order(&mut this.1, &mut this.0, cx)
        }
    }
}

/// One side of a zip. A future that fails is kept until the whole is dropped.
struct Side<F, T> {
    future: Option<F>,
    output: Option<T>,
}

fn side<F, T>(future: F) -> Side<F, T> {
    Side { future: Some(future), output: None }
}

impl<F, T> Side<F, T> {
    fn poll_side<O>(&mut self, cx: &mut Context<'_>) -> Poll<O> {
        if let Some(future) = &mut self.future { kernel::poll(future, cx) } else { Poll::Pending }
    }

    fn finish_side(&mut self, output: T) {
        self.output = Some(output);
        self.future = None;
    }
}

fn both_outputs<A, B, T, U>(left: &mut Side<A, T>, right: &mut Side<B, U>) -> Option<(T, U)> {
    if left.output.is_none() || right.output.is_none() {
        return None;
    }
    Some((kernel::replace(&mut left.output, None)?, kernel::replace(&mut right.output, None)?))
}

pub struct Zip<A: Future, B: Future>(Side<A, A::Output>, Side<B, B::Output>);

pub fn zip<A: Future, B: Future>(left: A, right: B) -> Zip<A, B> {
    Zip(side(left), side(right))
}

impl<A: Future, B: Future> Future for Zip<A, B> {
    type Output = (A::Output, B::Output);

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let Zip(left, right) = kernel::unpin(self);
        if let Poll::Ready(output) = left.poll_side(cx) {
            left.finish_side(output);
        }
        if let Poll::Ready(output) = right.poll_side(cx) {
            right.finish_side(output);
        }
        if let Some(outputs) = both_outputs(left, right) { Poll::Ready(outputs) } else { Poll::Pending }
    }
}

pub struct TryZip<A, T, B, U>(Side<A, T>, Side<B, U>);

pub fn try_zip<A, T, B, U>(left: A, right: B) -> TryZip<A, T, B, U> {
    TryZip(side(left), side(right))
}

impl<A: Future<Output = Result<T, E>>, T, B, U, E> Future for TryZip<A, T, B, U> {
    type Output = Result<(T, U), E>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let TryZip(left, right) = kernel::unpin(self);
        match left.poll_side(cx) {
            Poll::Ready(Ok(output)) => left.finish_side(output),
            Poll::Ready(Err(error)) => return Poll::Ready(Err(error)),
            Poll::Pending => {}
        }
        match right.poll_side(cx) {
            Poll::Ready(Ok(output)) => right.finish_side(output),
            Poll::Ready(Err(error)) => return Poll::Ready(Err(error)),
            Poll::Pending => {}
        }
        if let Some(outputs) = both_outputs(left, right) { Poll::Ready(Ok(outputs)) } else { Poll::Pending }
    }
}

pub trait FutureExt: Future + Sized {
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::poll(self, cx)
    }

    fn or<F>(self, other: F) -> Or<Self, F> {
        Or(self, other)
    }

    fn race<F>(self, other: F) -> Race<Self, F> {
        Race(self, other)
    }

    fn catch_unwind(self) -> CatchUnwind<Self> {
        CatchUnwind(self)
    }

    fn boxed(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }

    fn boxed_local(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }
}

impl<F: Future> FutureExt for F {}
