//! Futures that wrap one other.

use std::any::Any;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::{FusedFuture, call_once};
use crate::kernel;

pub struct Map<Fut, F>(Option<(Fut, F)>);

pub fn map<Fut: Future, T, F: FnOnce(Fut::Output) -> T>(future: Fut, f: F) -> Map<Fut, F> {
    Map(Some((future, f)))
}

impl<Fut: Future, T, F: FnOnce(Fut::Output) -> T> Future for Map<Fut, F> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let this = kernel::unpin(self);
        let Some((future, _)) = &mut this.0 else { panic!("Map must not be polled after it returned `Poll::Ready`") };
        let output = ready!(kernel::poll(future, cx));
        let Some((future, f)) = kernel::replace(&mut this.0, None) else { unreachable!() };
        drop(future);
        Poll::Ready(call_once(f, output))
    }
}

impl<Fut: Future, T, F: FnOnce(Fut::Output) -> T> FusedFuture for Map<Fut, F> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

pub enum Flatten<Fut: Future> {
    Outer(Fut),
    Inner(Fut::Output),
    Ended,
}

impl<Fut: Future<Output: Future>> Future for Flatten<Fut> {
    type Output = <Fut::Output as Future>::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        if let Flatten::Outer(outer) = this {
            let inner = ready!(kernel::poll(outer, cx));
            *this = Flatten::Inner(inner);
        }
        let Flatten::Inner(inner) = this else { panic!("Flatten polled after completion") };
        let output = ready!(kernel::poll(inner, cx));
        *this = Flatten::Ended;
        Poll::Ready(output)
    }
}

impl<Fut: Future<Output: Future>> FusedFuture for Flatten<Fut> {
    fn is_terminated(&self) -> bool {
        matches!(self, Flatten::Ended)
    }
}

pub struct Fuse<Fut>(pub(crate) Option<Fut>);

impl<Fut> Fuse<Fut> {
    pub fn terminated() -> Self {
        Fuse(None)
    }
}

impl<Fut: Future> Future for Fuse<Fut> {
    type Output = Fut::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Fut::Output> {
        let this = kernel::unpin(self);
        let Some(future) = &mut this.0 else {
            kernel::waits_at("nothing", &());
            return Poll::Pending;
        };
        let output = ready!(kernel::poll(future, cx));
        this.0 = None;
        Poll::Ready(output)
    }
}

impl<Fut: Future> FusedFuture for Fuse<Fut> {
    fn is_terminated(&self) -> bool {
        self.0.is_none()
    }
}

pub struct CatchUnwind<Fut>(pub(crate) Fut);

impl<Fut: Future> Future for CatchUnwind<Fut> {
    type Output = Result<Fut::Output, Box<dyn Any + Send>>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let future = &mut kernel::unpin(self).0;
        match kernel::catch(|| kernel::poll::<_, Fut::Output>(future, cx)) {
            Ok(Poll::Ready(output)) => Poll::Ready(Ok(output)),
            Ok(Poll::Pending) => Poll::Pending,
            Err(payload) => Poll::Ready(Err(payload)),
        }
    }
}
