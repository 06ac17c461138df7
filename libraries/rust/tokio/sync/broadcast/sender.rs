//! The senders of a broadcast channel.

use super::error::SendError;
use super::receiver::{Receiver, receiver_of};
use super::{Channel, Slot};
use crate::kernel::{self, Shared};
use crate::tokio::sync::thread_lock::ThreadLock;
use crate::tokio::sync::waiters::{Seat, Waiters};
use std::fmt;
use std::future::poll_fn;
use std::task::Poll;

pub struct Sender<T> {
    pub(super) feeds: Shared<Channel<T>>,
}

fn sender_of<T>(feeds: Shared<Channel<T>>) -> Sender<T> {
    kernel::open(feeds).senders += 1;
    Sender { feeds }
}

impl<T> Sender<T> {
    pub fn new(least: usize) -> Sender<T> {
        assert!(least > 0, "broadcast channel capacity cannot be zero");
        assert!(least <= 0x7fff_ffff_ffff_ffff, "broadcast channel capacity exceeded `usize::MAX / 2`");
        if least > 0x100_0000 {
            kernel::refuse("a broadcast channel this large", "tokio allocates all of it at once: use a smaller one");
        }
        let mut capacity = 1_usize;
        while capacity < least {
            capacity *= 2;
        }
        sender_of(kernel::share(Channel {
            capacity,
            slots: vec![],
            receivers: vec![],
            senders: 0,
            weak_senders: 0,
            awaiting_value: Waiters::nobody(),
            awaiting_close: Waiters::nobody(),
        }))
    }

    pub fn send(&self, value: T) -> Result<usize, SendError<T>> {
        kernel::turn();
        let channel = kernel::open(self.feeds);
        while kernel::len(&channel.slots) == channel.capacity && channel.slots[0].lock.is_held() {
            kernel::open(channel.slots[0]).lock.block_until_release();
        }
        let count = kernel::len(&channel.receivers);
        if count == 0 {
            return Err(SendError(value));
        }
        let _overwritten = if kernel::len(&channel.slots) == channel.capacity {
            kernel::replace(&mut kernel::open(kernel::remove(&mut channel.slots, 0)).value, None)
        } else {
            None
        };
        let slot = Slot { value: Some(value), unread_by: count, lock: ThreadLock::unheld() };
        kernel::push(&mut channel.slots, kernel::share(slot));
        let mut index = 0;
        while index < count {
            *kernel::open(channel.receivers[index]) += 1;
            index += 1;
        }
        channel.awaiting_value.wake_everyone();
        Ok(count)
    }

    pub fn subscribe(&self) -> Receiver<T> {
        kernel::turn();
        receiver_of(self.feeds)
    }

    pub fn downgrade(&self) -> WeakSender<T> {
        weak_of(self.feeds)
    }

    pub fn len(&self) -> usize {
        kernel::turn();
        kernel::len(&self.feeds.slots)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn receiver_count(&self) -> usize {
        kernel::turn();
        kernel::len(&self.feeds.receivers)
    }

    pub fn same_channel(&self, other: &Sender<T>) -> bool {
        kernel::same(kernel::open(self.feeds), kernel::open(other.feeds))
    }

    pub async fn closed(&self) {
        let seat = Seat::among(&self.feeds.awaiting_close);
        poll_fn(|cx| match self.receiver_count() {
            0 => Poll::Ready(()),
            _ => seat.pend_at("event", kernel::open(self.feeds), cx),
        })
        .await
    }

    pub fn strong_count(&self) -> usize {
        kernel::turn();
        self.feeds.senders
    }

    pub fn weak_count(&self) -> usize {
        kernel::turn();
        self.feeds.weak_senders
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Sender<T> {
        sender_of(self.feeds)
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        kernel::turn();
        let channel = kernel::open(self.feeds);
        channel.senders -= 1;
        if channel.senders == 0 {
            channel.awaiting_value.wake_everyone();
        }
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broadcast::Sender")
    }
}

pub struct WeakSender<T> {
    channel: Shared<Channel<T>>,
}

fn weak_of<T>(channel: Shared<Channel<T>>) -> WeakSender<T> {
    kernel::open(channel).weak_senders += 1;
    WeakSender { channel }
}

impl<T> WeakSender<T> {
    pub fn upgrade(&self) -> Option<Sender<T>> {
        if self.strong_count() == 0 { None } else { Some(sender_of(self.channel)) }
    }

    pub fn strong_count(&self) -> usize {
        kernel::turn();
        self.channel.senders
    }

    pub fn weak_count(&self) -> usize {
        kernel::turn();
        self.channel.weak_senders
    }
}

impl<T> Clone for WeakSender<T> {
    fn clone(&self) -> WeakSender<T> {
        weak_of(self.channel)
    }
}

impl<T> Drop for WeakSender<T> {
    fn drop(&mut self) {
        kernel::turn();
        kernel::open(self.channel).weak_senders -= 1;
    }
}

impl<T> fmt::Debug for WeakSender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broadcast::WeakSender")
    }
}
