//! A future that can be told to stop.

use std::fmt::{self, Display, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::stream::{Stream, poll_stream};
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;

struct Switch {
    is_thrown: bool,
    waker: Option<Waker>,
}

pub struct AbortHandle(Shared<Switch>);

impl AbortHandle {
    pub fn new_pair() -> (AbortHandle, AbortRegistration) {
        let switch = kernel::share(Switch { is_thrown: false, waker: None });
        (AbortHandle(switch), AbortRegistration(AbortHandle(switch)))
    }

    pub fn abort(&self) {
        kernel::turn();
        let switch = kernel::open(self.0);
        switch.is_thrown = true;
        wake_slot(&mut switch.waker);
    }

    pub fn is_aborted(&self) -> bool {
        kernel::turn();
        self.0.is_thrown
    }
}

impl Clone for AbortHandle {
    fn clone(&self) -> Self {
        AbortHandle(self.0)
    }
}

pub struct AbortRegistration(AbortHandle);

impl AbortRegistration {
    pub fn handle(&self) -> AbortHandle {
        self.0.clone()
    }
}

pub struct Abortable<F> {
    future: F,
    handle: AbortHandle,
}

pub fn abortable<F>(future: F) -> (Abortable<F>, AbortHandle) {
    let (handle, registration) = AbortHandle::new_pair();
    (Abortable::new(future, registration), handle)
}

impl<F> Abortable<F> {
    pub fn new(future: F, registration: AbortRegistration) -> Self {
        Abortable { future, handle: registration.0 }
    }

    pub fn is_aborted(&self) -> bool {
        self.handle.is_aborted()
    }

    fn poll_unless_aborted<T>(
        &mut self,
        cx: &mut Context<'_>,
        step: impl Fn(&mut F, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<Result<T, Aborted>> {
        if !self.is_aborted() {
            if let Poll::Ready(output) = step(&mut self.future, cx) {
                return Poll::Ready(Ok(output));
            }
            if !self.is_aborted() {
                self.handle.0.waker = Some(cx.waker().clone());
                return Poll::Pending;
            }
        }
        Poll::Ready(Err(Aborted))
    }
}

impl<F: Future> Future for Abortable<F> {
    type Output = Result<F::Output, Aborted>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::unpin(self).poll_unless_aborted(cx, |future, cx| kernel::poll(future, cx))
    }
}

impl<S: Stream> Stream for Abortable<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = kernel::unpin(self);
        match this.poll_unless_aborted(cx, |stream, cx| poll_stream(stream, cx)) {
            Poll::Ready(Ok(item)) => Poll::Ready(item),
            Poll::Ready(Err(_)) => Poll::Ready(None),
            Poll::Pending => Poll::Pending,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aborted;

impl Display for Aborted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("`Abortable` future has been aborted")
    }
}

impl std::error::Error for Aborted {}
