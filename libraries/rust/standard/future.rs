//! `Future`, and the simplest ones.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::kernel;

pub trait Future {
    type Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output>;
}

pub trait IntoFuture {
    type IntoFuture;

    fn into_future(self) -> Self::IntoFuture;
}

impl<F: Future> IntoFuture for F {
    type IntoFuture = F;

    fn into_future(self) -> F {
        self
    }
}

pub struct PollFn<F>(F);

pub fn poll_fn<F>(poll: F) -> PollFn<F> {
    PollFn(poll)
}

impl<T, F: FnMut(&mut Context<'_>) -> Poll<T>> Future for PollFn<F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        (kernel::unpin(self).0)(cx)
    }
}

#[derive(Clone, Debug)]
pub struct Pending;

pub fn pending() -> Pending {
    Pending
}

impl Future for Pending {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        kernel::waits_at("nothing", kernel::unpin(self));
        Poll::Pending
    }
}

#[derive(Clone, Debug)]
pub struct Ready<T>(Option<T>);

pub fn ready<T>(value: T) -> Ready<T> {
    Ready(Some(value))
}

impl<T> Ready<T> {
    pub fn into_inner(self) -> T {
        self.0.expect("Called `into_inner()` on `Ready` after completion")
    }
}

impl<T> Future for Ready<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        Poll::Ready(kernel::replace(&mut kernel::unpin(self).0, None).expect("`Ready` polled after completion"))
    }
}
