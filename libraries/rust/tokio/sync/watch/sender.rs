//! The senders of a watch channel.

use super::error::SendError;
use super::receiver::{Receiver, receiver_of};
use super::{Channel, Ref};
use crate::kernel::{self, Shared};
use crate::tokio::sync::thread_lock::{Held, ThreadLock};
use crate::tokio::sync::waiters::{Seat, Waiters};
use crate::tokio::task::coop;
use std::future::poll_fn;
use std::task::Poll;

pub struct Sender<T> {
    pub(super) feeds: Shared<Channel<T>>,
}

impl<T> Sender<T> {
    pub fn new(value: T) -> Sender<T> {
        let feeds = kernel::share(Channel {
            value,
            lock: ThreadLock::unheld(),
            receivers: vec![],
            senders: 1,
            handles: 1,
            awaiting_change: Waiters::nobody(),
            awaiting_close: Waiters::nobody(),
        });
        Sender { feeds }
    }

    fn publish_change(&self, held: Held) {
        let channel = kernel::open(self.feeds);
        let mut index = 0;
        while index < kernel::len(&channel.receivers) {
            *kernel::open(channel.receivers[index]) = true;
            index += 1;
        }
        drop(held);
        channel.wake_in_any_order();
    }

    fn exchange_value(&self, value: T) -> T {
        let channel = kernel::open(self.feeds);
        let held = channel.lock.hold_to_write();
        let old = kernel::replace(&mut channel.value, value);
        self.publish_change(held);
        old
    }

    pub fn send(&self, value: T) -> Result<(), SendError<T>> {
        if self.receiver_count() == 0 {
            return Err(SendError(value));
        }
        self.exchange_value(value);
        Ok(())
    }

    pub fn send_replace(&self, value: T) -> T {
        kernel::turn();
        self.exchange_value(value)
    }

    pub fn send_modify(&self, modify: impl FnOnce(&mut T)) {
        self.send_if_modified(move |value| {
            modify(value);
            true
        });
    }

    pub fn send_if_modified(&self, modify: impl FnOnce(&mut T) -> bool) -> bool {
        kernel::turn();
        let channel = kernel::open(self.feeds);
        let held = channel.lock.hold_to_write();
        if !modify(&mut channel.value) {
            return false;
        }
        // `has_changed` takes no lock, so it can come between what the closure did and the news of it.
        kernel::turn();
        self.publish_change(held);
        true
    }

    pub fn borrow(&self) -> Ref<T> {
        kernel::turn();
        kernel::open(self.feeds).lend_value()
    }

    pub fn is_closed(&self) -> bool {
        self.receiver_count() == 0
    }

    pub async fn closed(&self) {
        let seat = Seat::among(&self.feeds.awaiting_close);
        poll_fn(|cx| {
            if !coop::has_budget(cx) {
                return Poll::Pending;
            }
            if self.receiver_count() > 0 {
                return seat.pend_at("event", kernel::open(self.feeds), cx);
            }
            coop::spend();
            Poll::Ready(())
        })
        .await
    }

    pub fn subscribe(&self) -> Receiver<T> {
        kernel::turn();
        receiver_of(self.feeds, false)
    }

    pub fn receiver_count(&self) -> usize {
        kernel::turn();
        kernel::len(&self.feeds.receivers)
    }

    pub fn sender_count(&self) -> usize {
        kernel::turn();
        self.feeds.senders
    }

    pub fn same_channel(&self, other: &Sender<T>) -> bool {
        kernel::same(kernel::open(self.feeds), kernel::open(other.feeds))
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Sender<T> {
        let channel = kernel::open(self.feeds);
        channel.senders += 1;
        channel.handles += 1;
        Sender { feeds: self.feeds }
    }
}

impl<T: Default> Default for Sender<T> {
    fn default() -> Sender<T> {
        Sender::new(T::default())
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        kernel::turn();
        let channel = kernel::open(self.feeds);
        channel.senders -= 1;
        if channel.senders == 0 {
            channel.wake_in_any_order();
        }
        channel.lose_handle();
    }
}
