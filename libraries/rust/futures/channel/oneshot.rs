//! A channel for one value.

use std::fmt::{self, Debug, Display, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::future::{FusedFuture, poll_fn};
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;

struct Slot<T> {
    value: Option<T>,
    is_complete: bool,
    receiver: Option<Waker>,
    sender: Option<Waker>,
}

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let slot = kernel::share(Slot { value: None, is_complete: false, receiver: None, sender: None });
    (Sender { feeds: slot }, Receiver { drains: slot })
}

pub struct Sender<T> {
    feeds: Shared<Slot<T>>,
}

impl<T> Sender<T> {
    pub fn send(mut self, value: T) -> Result<(), T> {
        kernel::turn();
        if self.feeds.is_complete {
            return Err(value);
        }
        self.feeds.value = Some(value);
        self.hang_up();
        Ok(())
    }

    pub fn is_canceled(&self) -> bool {
        kernel::turn();
        self.feeds.is_complete
    }

    pub fn poll_canceled(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.is_canceled() {
            return Poll::Ready(());
        }
        self.feeds.sender = Some(cx.waker().clone());
        kernel::waits_at("event", &*self.feeds);
        Poll::Pending
    }

    pub fn cancellation(&mut self) -> impl Future<Output = ()> {
        poll_fn(move |cx| self.poll_canceled(cx))
    }

    pub fn is_connected_to(&self, receiver: &Receiver<T>) -> bool {
        kernel::same(&*self.feeds, &*receiver.drains)
    }

    fn hang_up(&mut self) {
        self.feeds.is_complete = true;
        wake_slot(&mut self.feeds.receiver);
        self.feeds.sender = None;
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        if !self.feeds.is_complete {
            kernel::turn();
        }
        self.hang_up();
    }
}

impl<T> Debug for Sender<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("complete", &self.is_canceled()).finish()
    }
}

pub struct Receiver<T> {
    drains: Shared<Slot<T>>,
}

impl<T> Receiver<T> {
    pub fn close(&mut self) {
        self.is_settled();
        self.drains.is_complete = true;
        wake_slot(&mut self.drains.sender);
    }

    pub fn try_recv(&mut self) -> Result<Option<T>, Canceled> {
        if !self.is_settled() {
            return Ok(None);
        }
        match self.take_outcome() {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error),
        }
    }

    /// A complete channel never changes again, so only one that is not needs a turn.
    fn is_settled(&self) -> bool {
        if !self.drains.is_complete {
            kernel::turn();
        }
        self.drains.is_complete
    }

    fn take_outcome(&mut self) -> Result<T, Canceled> {
        let Some(value) = kernel::replace(&mut self.drains.value, None) else { return Err(Canceled) };
        kernel::received();
        Ok(value)
    }
}

impl<T> Future for Receiver<T> {
    type Output = Result<T, Canceled>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        if this.is_settled() {
            return Poll::Ready(this.take_outcome());
        }
        this.drains.receiver = Some(cx.waker().clone());
        kernel::waits_at("future", &*this.drains);
        Poll::Pending
    }
}

impl<T> FusedFuture for Receiver<T> {
    fn is_terminated(&self) -> bool {
        self.is_settled() && self.drains.value.is_none()
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.close();
        self.drains.receiver = None;
        drop(kernel::replace(&mut self.drains.value, None));
    }
}

impl<T> Debug for Receiver<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver").field("complete", &self.is_settled()).finish()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canceled;

impl Display for Canceled {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("oneshot canceled")
    }
}

impl std::error::Error for Canceled {}
