//! Futures that may have no output to give, or not yet.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::FusedFuture;
use crate::kernel;

pub struct OptionFuture<F>(Option<F>);

impl<F> From<Option<F>> for OptionFuture<F> {
    fn from(future: Option<F>) -> Self {
        OptionFuture(future)
    }
}

impl<F> Default for OptionFuture<F> {
    fn default() -> Self {
        OptionFuture(None)
    }
}

impl<F: Future> Future for OptionFuture<F> {
    type Output = Option<F::Output>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some(future) = &mut this.0 else { return Poll::Ready(None) };
        Poll::Ready(Some(ready!(kernel::poll(future, cx))))
    }
}

impl<F: FusedFuture> FusedFuture for OptionFuture<F> {
    fn is_terminated(&self) -> bool {
        if let Some(future) = &self.0 { FusedFuture::is_terminated(future) } else { true }
    }
}

pub enum MaybeDone<F: Future> {
    Future(F),
    Done(F::Output),
    Gone,
}

pub fn maybe_done<F: Future>(future: F) -> MaybeDone<F> {
    MaybeDone::Future(future)
}

impl<F: Future> MaybeDone<F> {
    pub fn output_mut(self: Pin<&mut Self>) -> Option<&mut F::Output> {
        if let MaybeDone::Done(output) = kernel::unpin(self) { Some(output) } else { None }
    }

    pub fn take_output(self: Pin<&mut Self>) -> Option<F::Output> {
        let this = kernel::unpin(self);
        if let MaybeDone::Future(_) = this {
            return None;
        }
        if let MaybeDone::Done(output) = kernel::replace(this, MaybeDone::Gone) { Some(output) } else { None }
    }
}

impl<F: Future> Future for MaybeDone<F> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        match this {
            MaybeDone::Future(future) => *this = MaybeDone::Done(ready!(kernel::poll(future, cx))),
            MaybeDone::Done(_) => {}
            MaybeDone::Gone => panic!("MaybeDone polled after value taken"),
        }
        Poll::Ready(())
    }
}

impl<F: Future> FusedFuture for MaybeDone<F> {
    fn is_terminated(&self) -> bool {
        !matches!(self, MaybeDone::Future(_))
    }
}

pub struct PollImmediate<F>(Option<F>);

pub fn poll_immediate<F>(future: F) -> PollImmediate<F> {
    PollImmediate(Some(future))
}

impl<F: Future> Future for PollImmediate<F> {
    type Output = Option<F::Output>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some(future) = &mut this.0 else { panic!("PollImmediate polled after completion") };
        let Poll::Ready(output) = kernel::poll(future, cx) else { return Poll::Ready(None) };
        this.0 = None;
        Poll::Ready(Some(output))
    }
}
