//! Futures that wait for no other.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::future::{FusedFuture, call_once};
use crate::kernel;

#[derive(Clone, Debug)]
pub struct Ready<T>(Option<T>);

pub fn ready<T>(value: T) -> Ready<T> {
    Ready(Some(value))
}

pub fn ok<T, E>(value: T) -> Ready<Result<T, E>> {
    Ready(Some(Ok(value)))
}

pub fn err<T, E>(error: E) -> Ready<Result<T, E>> {
    Ready(Some(Err(error)))
}

impl<T> Ready<T> {
    pub fn into_inner(self) -> T {
        self.0.unwrap()
    }
}

impl<T> Future for Ready<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        match kernel::replace(&mut kernel::unpin(self).0, None) {
            Some(value) => Poll::Ready(value),
            None => panic!("Ready polled after completion"),
        }
    }
}

impl<T> FusedFuture for Ready<T> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

#[derive(Clone)]
pub struct Pending<T>(Option<T>);

pub fn pending<T>() -> Pending<T> {
    Pending(None)
}

impl<T> Future for Pending<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        kernel::waits_at("nothing", &());
        Poll::Pending
    }
}

impl<T> FusedFuture for Pending<T> {
    fn is_terminated(&self) -> bool {
        true
    }
}

pub struct Lazy<F>(Option<F>);

pub fn lazy<F>(f: F) -> Lazy<F> {
    Lazy(Some(f))
}

impl<T, F: FnOnce(&mut Context<'_>) -> T> Future for Lazy<F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        match kernel::replace(&mut kernel::unpin(self).0, None) {
            Some(f) => Poll::Ready(call_once(f, cx)),
            None => panic!("Lazy polled after completion"),
        }
    }
}

impl<T, F: FnOnce(&mut Context<'_>) -> T> FusedFuture for Lazy<F> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}
