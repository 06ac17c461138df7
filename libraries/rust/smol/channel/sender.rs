//! The sending ends of a channel.

use std::fmt::{self, Debug, Formatter};
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::lists::shift;
use crate::kernel::{self, Shared};
use crate::smol::channel::{Channel, SendError, TrySendError, seen};
use crate::smol::event::{Listener, blocked, no_listener};

pub struct Sender<T> {
    feeds: Shared<Channel<T>>,
}

pub(super) fn sender_of<T>(mut channel: Shared<Channel<T>>) -> Sender<T> {
    channel.senders += 1;
    channel.handles += 1;
    Sender { feeds: channel }
}

impl<T> Sender<T> {
    pub fn send(&self, item: T) -> Send<T> {
        Send { channel: self.feeds, item: Some(item), listener: no_listener() }
    }

    pub fn send_blocking(&self, item: T) -> Result<(), SendError<T>> {
        blocked(self.send(item).attempt_send(None))
    }

    pub fn try_send(&self, item: T) -> Result<(), TrySendError<T>> {
        seen(self.feeds).offer_item(item)
    }

    pub fn force_send(&self, item: T) -> Result<Option<T>, SendError<T>> {
        let mut channel = seen(self.feeds);
        if channel.is_closed {
            return Err(SendError(item));
        }
        let displaced = if channel.has_no_room() { shift(&mut channel.items) } else { None };
        let _ = channel.offer_item(item);
        Ok(displaced)
    }

    pub fn closed(&self) -> impl Future<Output = ()> {
        let channel = self.feeds;
        let mut listener = no_listener();
        poll_fn(move |cx| {
            if seen(channel).is_closed || listener.awaits(channel.on_close, Some(cx.waker()), "event", channel) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }

    pub fn close(&self) -> bool {
        seen(self.feeds).shut_channel()
    }

    pub fn is_closed(&self) -> bool {
        seen(self.feeds).is_closed
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_full(&self) -> bool {
        seen(self.feeds).has_no_room()
    }

    pub fn len(&self) -> usize {
        kernel::len(&seen(self.feeds).items)
    }

    pub fn capacity(&self) -> Option<usize> {
        self.feeds.capacity
    }

    pub fn sender_count(&self) -> usize {
        seen(self.feeds).senders
    }

    pub fn receiver_count(&self) -> usize {
        seen(self.feeds).receivers
    }

    pub fn same_channel(&self, other: &Self) -> bool {
        kernel::same(&*self.feeds, &*other.feeds)
    }

    pub fn downgrade(&self) -> WeakSender<T> {
        kernel::open(self.feeds).handles += 1;
        WeakSender(self.feeds)
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        sender_of(self.feeds)
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        let mut channel = seen(self.feeds);
        channel.senders -= 1;
        if channel.senders == 0 {
            channel.shut_channel();
        }
        channel.lose_handle();
    }
}

impl<T> Debug for Sender<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Sender { .. }")
    }
}

pub struct WeakSender<T>(Shared<Channel<T>>);

impl<T> WeakSender<T> {
    pub fn upgrade(&self) -> Option<Sender<T>> {
        if seen(self.0).is_closed { None } else { Some(sender_of(self.0)) }
    }
}

impl<T> Clone for WeakSender<T> {
    fn clone(&self) -> Self {
        kernel::open(self.0).handles += 1;
        WeakSender(self.0)
    }
}

impl<T> Drop for WeakSender<T> {
    fn drop(&mut self) {
        seen(self.0).lose_handle();
    }
}

impl<T> Debug for WeakSender<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("WeakSender { .. }")
    }
}

pub struct Send<T> {
    channel: Shared<Channel<T>>,
    item: Option<T>,
    listener: Listener,
}

impl<T> Send<T> {
    fn attempt_send(&mut self, waker: Option<&Waker>) -> Poll<Result<(), SendError<T>>> {
        let mut channel = seen(self.channel);
        loop {
            match channel.offer_item(kernel::replace(&mut self.item, None).unwrap()) {
                Ok(()) => return Poll::Ready(Ok(())),
                Err(TrySendError::Closed(item)) => return Poll::Ready(Err(SendError(item))),
                Err(TrySendError::Full(item)) => self.item = Some(item),
            }
            if !self.listener.awaits(channel.on_room, waker, "senders", channel) {
                return Poll::Pending;
            }
        }
    }
}

impl<T> Future for Send<T> {
    type Output = Result<(), SendError<T>>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::unpin(self).attempt_send(Some(cx.waker()))
    }
}
