//! A future split from the handle that gets its output.

use std::any::Any;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::channel::oneshot::{Receiver, Sender, channel};
use crate::futures::future::{CatchUnwind, pinned};
use crate::kernel::{self, Shared};

type Outcome<T> = Result<T, Box<dyn Any + Send>>;

pub struct Remote<F: Future> {
    sender: Option<Sender<Outcome<F::Output>>>,
    is_forgotten: Shared<bool>,
    future: CatchUnwind<F>,
}

pub struct RemoteHandle<T> {
    receiver: Receiver<Outcome<T>>,
    is_forgotten: Shared<bool>,
}

pub fn remote_handle<F: Future>(future: F) -> (Remote<F>, RemoteHandle<F::Output>) {
    let (sender, receiver) = channel();
    let is_forgotten = kernel::share(false);
    let remote = Remote { sender: Some(sender), is_forgotten, future: CatchUnwind(future) };
    (remote, RemoteHandle { receiver, is_forgotten })
}

impl<F: Future> Future for Remote<F> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = kernel::unpin(self);
        if this.sender.as_mut().unwrap().poll_canceled(cx).is_pending() || *this.is_forgotten {
            let outcome = ready!(kernel::poll(&mut this.future, cx));
            let _ = kernel::replace(&mut this.sender, None).unwrap().send(outcome);
        }
        Poll::Ready(())
    }
}

impl<T> RemoteHandle<T> {
    pub fn forget(mut self) {
        *self.is_forgotten = true;
    }
}

impl<T> Future for RemoteHandle<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        match ready!(Future::poll(pinned(&mut kernel::unpin(self).receiver), cx)) {
            Ok(Ok(output)) => Poll::Ready(output),
            Ok(Err(payload)) => kernel::resume(payload),
            Err(canceled) => kernel::resume(Box::new(canceled)),
        }
    }
}
