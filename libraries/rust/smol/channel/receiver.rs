//! The receiving ends of a channel.

use std::fmt::{self, Debug, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::stream::{FusedStream, Stream};
use crate::kernel::{self, Shared};
use crate::smol::channel::{Channel, RecvError, TryRecvError, seen};
use crate::smol::event::{Listener, blocked, no_listener};

pub struct Receiver<T> {
    drains: Shared<Channel<T>>,
    listener: Listener,
}

pub(super) fn receiver_of<T>(mut channel: Shared<Channel<T>>) -> Receiver<T> {
    channel.receivers += 1;
    channel.handles += 1;
    Receiver { drains: channel, listener: no_listener() }
}

impl<T> Receiver<T> {
    pub fn recv(&self) -> Recv<T> {
        Recv { channel: self.drains, listener: no_listener() }
    }

    pub fn recv_blocking(&self) -> Result<T, RecvError> {
        blocked(self.recv().attempt_recv(None))
    }

    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        seen(self.drains).take_item()
    }

    pub fn close(&self) -> bool {
        seen(self.drains).shut_channel()
    }

    pub fn is_closed(&self) -> bool {
        seen(self.drains).is_closed
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_full(&self) -> bool {
        seen(self.drains).has_no_room()
    }

    pub fn len(&self) -> usize {
        kernel::len(&seen(self.drains).items)
    }

    pub fn capacity(&self) -> Option<usize> {
        self.drains.capacity
    }

    pub fn sender_count(&self) -> usize {
        seen(self.drains).senders
    }

    pub fn receiver_count(&self) -> usize {
        seen(self.drains).receivers
    }

    pub fn same_channel(&self, other: &Self) -> bool {
        kernel::same(&*self.drains, &*other.drains)
    }

    pub fn downgrade(&self) -> WeakReceiver<T> {
        kernel::open(self.drains).handles += 1;
        WeakReceiver(self.drains)
    }
}

impl<T> Clone for Receiver<T> {
    fn clone(&self) -> Self {
        receiver_of(self.drains)
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let mut channel = seen(self.drains);
        channel.receivers -= 1;
        if channel.receivers == 0 {
            channel.shut_channel();
        }
        channel.lose_handle();
    }
}

impl<T> Debug for Receiver<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Receiver { .. }")
    }
}

pub struct WeakReceiver<T>(Shared<Channel<T>>);

impl<T> WeakReceiver<T> {
    pub fn upgrade(&self) -> Option<Receiver<T>> {
        if seen(self.0).is_closed { None } else { Some(receiver_of(self.0)) }
    }
}

impl<T> Clone for WeakReceiver<T> {
    fn clone(&self) -> Self {
        kernel::open(self.0).handles += 1;
        WeakReceiver(self.0)
    }
}

impl<T> Drop for WeakReceiver<T> {
    fn drop(&mut self) {
        seen(self.0).lose_handle();
    }
}

impl<T> Debug for WeakReceiver<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("WeakReceiver { .. }")
    }
}

impl<T> Stream for Receiver<T> {
    type Item = T;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        let this = kernel::unpin(self);
        let mut channel = seen(this.drains);
        while !this.listener.is_listening() || this.listener.hears(Some(cx.waker()), "receivers", channel) {
            match channel.take_item() {
                Ok(item) => return Poll::Ready(Some(item)),
                Err(TryRecvError::Closed) => return Poll::Ready(None),
                Err(TryRecvError::Empty) => this.listener.listen_to(channel.on_any_item),
            }
        }
        Poll::Pending
    }
}

impl<T> FusedStream for Receiver<T> {
    fn is_terminated(&self) -> bool {
        seen(self.drains).is_closed && kernel::len(&self.drains.items) == 0
    }
}

pub struct Recv<T> {
    channel: Shared<Channel<T>>,
    listener: Listener,
}

impl<T> Recv<T> {
    fn attempt_recv(&mut self, waker: Option<&Waker>) -> Poll<Result<T, RecvError>> {
        let mut channel = seen(self.channel);
        loop {
            match channel.take_item() {
                Ok(item) => return Poll::Ready(Ok(item)),
                Err(TryRecvError::Closed) => return Poll::Ready(Err(RecvError)),
                Err(TryRecvError::Empty) => {}
            }
            if !self.listener.awaits(channel.on_item, waker, "receivers", channel) {
                return Poll::Pending;
            }
        }
    }
}

impl<T> Future for Recv<T> {
    type Output = Result<T, RecvError>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::unpin(self).attempt_recv(Some(cx.waker()))
    }
}
