//! The methods that futures gives every future.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::future::adapters::{CatchUnwind, Flatten, Fuse, Map, map};
use crate::futures::future::remote::{RemoteHandle, remote_handle};
use crate::futures::future::shared::{Shared, shared};
use crate::futures::future::{Either, call_once, ready};
use crate::futures::stream::sources::{Once, once};
use crate::kernel;

pub trait FutureExt: Future + Sized {
    fn map<T, F: FnOnce(Self::Output) -> T>(self, f: F) -> Map<Self, F> {
        map(self, f)
    }

    fn then<Fut: Future>(self, f: impl FnOnce(Self::Output) -> Fut) -> impl Future<Output = Fut::Output> {
        Flatten::Outer(map(self, f))
    }

    fn inspect(self, f: impl FnOnce(&Self::Output)) -> impl Future<Output = Self::Output> {
        map(self, move |output| {
            call_once(f, &output);
            output
        })
    }

    fn unit_error(self) -> impl Future<Output = Result<Self::Output, ()>> {
        map(self, Ok)
    }

    fn flatten(self) -> Flatten<Self> {
        Flatten::Outer(self)
    }

    fn fuse(self) -> Fuse<Self> {
        Fuse(Some(self))
    }

    fn left_future<B>(self) -> Either<Self, B> {
        Either::Left(self)
    }

    fn right_future<A>(self) -> Either<A, Self> {
        Either::Right(self)
    }

    fn into_stream(self) -> Once<Self> {
        once(self)
    }

    fn catch_unwind(self) -> CatchUnwind<Self> {
        CatchUnwind(self)
    }

    fn shared(self) -> Shared<Self> {
        shared(self)
    }

    fn remote_handle(self) -> (impl Future<Output = ()>, RemoteHandle<Self::Output>) {
        remote_handle(self)
    }

    fn boxed(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }

    fn boxed_local(self) -> Pin<Box<Self>> {
        Box::pin(self)
    }

    fn poll_unpin(&mut self, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::poll(self, cx)
    }

    fn now_or_never(mut self) -> Option<Self::Output> {
        match kernel::poll(&mut self, &mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Some(output),
            Poll::Pending => None,
        }
    }
}

impl<F: Future> FutureExt for F {}

pub trait TryFutureExt<T, E>: Future<Output = Result<T, E>> + Sized {
    fn map_ok<U>(self, f: impl FnOnce(T) -> U) -> impl Future<Output = Result<U, E>> {
        map(self, move |result| result.map(f))
    }

    fn map_err<U>(self, f: impl FnOnce(E) -> U) -> impl Future<Output = Result<T, U>> {
        map(self, move |result| result.map_err(f))
    }

    fn err_into<U>(self) -> impl Future<Output = Result<T, U>> {
        let ty = kernel::named::<U>();
        map(self, move |result| result.map_err(|error| kernel::convert(error, ty)))
    }

    fn map_ok_or_else<U>(self, failure: impl FnOnce(E) -> U, success: impl FnOnce(T) -> U) -> impl Future<Output = U> {
        map(self, move |result| result.map_or_else(failure, success))
    }

    fn inspect_ok(self, f: impl FnOnce(&T)) -> impl Future<Output = Result<T, E>> {
        map(self, move |result| result.inspect(f))
    }

    fn inspect_err(self, f: impl FnOnce(&E)) -> impl Future<Output = Result<T, E>> {
        map(self, move |result| result.inspect_err(f))
    }

    fn unwrap_or_else(self, f: impl FnOnce(E) -> T) -> impl Future<Output = T> {
        map(self, move |result| result.unwrap_or_else(f))
    }

    fn and_then<U, Fut: Future<Output = Result<U, E>>>(self, f: impl FnOnce(T) -> Fut) -> impl Future {
        Flatten::Outer(map(self, move |result| match result {
            Ok(value) => Either::Left(call_once(f, value)),
            Err(error) => Either::Right(ready(Err(error))),
        }))
    }

    fn or_else<U, Fut: Future<Output = Result<T, U>>>(self, f: impl FnOnce(E) -> Fut) -> impl Future {
        Flatten::Outer(map(self, move |result| match result {
            Ok(value) => Either::Right(ready(Ok(value))),
            Err(error) => Either::Left(call_once(f, error)),
        }))
    }
}

impl<T, E, F: Future<Output = Result<T, E>>> TryFutureExt<T, E> for F {}
