//! A channel for one value.

pub mod error;

use crate::kernel::{self, Shared};
use crate::tokio::runtime::block_outside;
use crate::tokio::task::coop;
use error::{RecvError, TryRecvError};
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

struct Channel<T> {
    value: Option<T>,
    /// The sender sent, or was dropped, before the receiver closed.
    is_complete: bool,
    is_closed: bool,
    receiver: Option<Waker>,
    sender: Option<Waker>,
}

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let channel =
        kernel::share(Channel { value: None, is_complete: false, is_closed: false, receiver: None, sender: None });
    (Sender { feeds: Some(channel) }, Receiver { drains: Some(channel) })
}

impl<T> Channel<T> {
    fn end_sending(&mut self) {
        self.is_complete = true;
        self.sender = None;
        if let Some(waker) = &self.receiver {
            waker.wake_by_ref();
        }
    }
}

pub struct Sender<T> {
    feeds: Option<Shared<Channel<T>>>,
}

impl<T> Sender<T> {
    fn channel_now(&self) -> Shared<Channel<T>> {
        kernel::turn();
        let Some(channel) = self.feeds else { unreachable!() };
        channel
    }

    pub fn send(mut self, value: T) -> Result<(), T> {
        let channel = kernel::open(self.channel_now());
        self.feeds = None;
        if channel.is_closed {
            return Err(value);
        }
        channel.value = Some(value);
        channel.end_sending();
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.channel_now().is_closed
    }

    pub async fn closed(&mut self) {
        poll_fn(|cx| self.poll_closed(cx)).await
    }

    pub fn poll_closed(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if !coop::has_budget(cx) {
            return Poll::Pending;
        }
        let channel = kernel::open(self.channel_now());
        if channel.is_closed {
            coop::spend();
            return Poll::Ready(());
        }
        channel.sender = Some(cx.waker().clone());
        kernel::waits_at("event", channel);
        Poll::Pending
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        if let Some(channel) = self.feeds {
            kernel::turn();
            if !channel.is_closed {
                kernel::open(channel).end_sending();
            }
        }
    }
}

pub struct Receiver<T> {
    /// None once it has given its result.
    drains: Option<Shared<Channel<T>>>,
}

impl<T> Receiver<T> {
    pub fn close(&mut self) {
        let Some(channel) = self.drains else { return };
        kernel::turn();
        let channel = kernel::open(channel);
        channel.is_closed = true;
        if !channel.is_complete {
            channel.receiver = None;
            if let Some(waker) = &channel.sender {
                waker.wake_by_ref();
            }
        }
    }

    pub fn is_terminated(&self) -> bool {
        self.drains.is_none()
    }

    pub fn is_empty(&self) -> bool {
        let Some(channel) = self.drains else { return true };
        kernel::turn();
        channel.value.is_none()
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        let Some(channel) = self.drains else { return Err(TryRecvError::Closed) };
        kernel::turn();
        let channel = kernel::open(channel);
        if !channel.is_complete && !channel.is_closed {
            return Err(TryRecvError::Empty);
        }
        self.drains = None;
        channel.receiver = None;
        let Some(value) = kernel::replace(&mut channel.value, None) else { return Err(TryRecvError::Closed) };
        kernel::received();
        Ok(value)
    }

    pub fn blocking_recv(self) -> Result<T, RecvError> {
        block_outside(self)
    }
}

impl<T> Future for Receiver<T> {
    type Output = Result<T, RecvError>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<T, RecvError>> {
        let this = kernel::unpin(self);
        let Some(channel) = this.drains else { panic!("called after complete") };
        if !coop::has_budget(cx) {
            return Poll::Pending;
        }
        let result = match this.try_recv() {
            Ok(value) => Ok(value),
            Err(TryRecvError::Closed) => Err(RecvError(())),
            Err(TryRecvError::Empty) => {
                kernel::open(channel).receiver = Some(cx.waker().clone());
                kernel::waits_at("future", kernel::open(channel));
                return Poll::Pending;
            }
        };
        coop::spend();
        Poll::Ready(result)
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let Some(channel) = self.drains else { return };
        self.close();
        let _unread = kernel::replace(&mut kernel::open(channel).value, None);
    }
}

/// The two types that the real `Debug` shows.
#[derive(Debug)]
#[allow(dead_code)]
struct Inner {
    state: State,
}

#[derive(Debug)]
#[allow(dead_code)]
struct State {
    is_complete: bool,
    is_closed: bool,
    is_rx_task_set: bool,
    is_tx_task_set: bool,
}

fn debug_end<T>(name: &str, channel: Option<Shared<Channel<T>>>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    kernel::turn();
    let inner = channel.map(|channel| Inner {
        state: State {
            is_complete: channel.is_complete,
            is_closed: channel.is_closed,
            is_rx_task_set: channel.receiver.is_some(),
            is_tx_task_set: channel.sender.is_some(),
        },
    });
    f.debug_struct(name).field("inner", &inner).finish()
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_end("Sender", self.feeds, f)
    }
}

impl<T> fmt::Debug for Receiver<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_end("Receiver", self.drains, f)
    }
}
