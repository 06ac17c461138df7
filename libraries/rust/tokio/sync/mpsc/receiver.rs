//! One receiver for bounded and unbounded channels.

use super::chan::Chan;
use super::error::TryRecvError;
use crate::kernel::{self, Shared};
use crate::tokio::runtime::block_outside;
use crate::tokio::sync::permits::Permits;
use crate::tokio::task::coop;
use std::future::poll_fn;
use std::task::{Context, Poll};

pub struct Receiver<T> {
    pub(super) chan: Shared<Chan<T>>,
    pub(super) drains: Shared<Permits>,
}

impl<T> Receiver<T> {
    fn first_item(&mut self) -> T {
        let chan = kernel::open(self.chan);
        let item = kernel::remove(&mut chan.items, 0);
        kernel::received();
        chan.make_room(1);
        item
    }

    /// Whether there is an item, or never will be. If so, the budget has been charged.
    fn has_answer(&mut self, cx: &mut Context<'_>) -> bool {
        if !coop::has_budget(cx) {
            return false;
        }
        kernel::turn();
        let chan = kernel::open(self.chan);
        if kernel::len(&chan.items) == 0 && chan.senders > 0 {
            chan.receiver = Some(cx.waker().clone());
            if !chan.is_settled() {
                kernel::waits_at("receivers", kernel::open(self.drains));
                return false;
            }
        }
        coop::spend();
        true
    }

    pub async fn recv(&mut self) -> Option<T> {
        poll_fn(|cx| self.poll_recv(cx)).await
    }

    pub fn poll_recv(&mut self, cx: &mut Context<'_>) -> Poll<Option<T>> {
        if !self.has_answer(cx) {
            return Poll::Pending;
        }
        Poll::Ready(if kernel::len(&self.chan.items) > 0 { Some(self.first_item()) } else { None })
    }

    pub async fn recv_many(&mut self, buffer: &mut Vec<T>, limit: usize) -> usize {
        poll_fn(|cx| self.poll_recv_many(cx, buffer, limit)).await
    }

    pub fn poll_recv_many(&mut self, cx: &mut Context<'_>, buffer: &mut Vec<T>, limit: usize) -> Poll<usize> {
        if limit == 0 {
            if !coop::has_budget(cx) {
                return Poll::Pending;
            }
            coop::spend();
            return Poll::Ready(0_usize);
        }
        if !self.has_answer(cx) {
            return Poll::Pending;
        }
        let chan = kernel::open(self.chan);
        let mut count = 0_usize;
        while count < limit && kernel::len(&chan.items) > 0 {
            kernel::push(buffer, kernel::remove(&mut chan.items, 0));
            kernel::received();
            count += 1;
        }
        chan.make_room(count);
        Poll::Ready(count)
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        kernel::turn();
        if kernel::len(&self.chan.items) > 0 {
            Ok(self.first_item())
        } else if self.chan.senders == 0 || self.chan.is_settled() {
            Err(TryRecvError::Disconnected)
        } else {
            Err(TryRecvError::Empty)
        }
    }

    pub fn blocking_recv(&mut self) -> Option<T> {
        block_outside(self.recv())
    }

    pub fn blocking_recv_many(&mut self, buffer: &mut Vec<T>, limit: usize) -> usize {
        block_outside(self.recv_many(buffer, limit))
    }

    pub fn close(&mut self) {
        kernel::turn();
        kernel::open(self.drains).shut();
        self.chan.awaiting_close.wake_everyone();
    }

    pub fn is_closed(&self) -> bool {
        self.chan.is_closed_now() || self.chan.senders == 0
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        kernel::turn();
        kernel::len(&self.chan.items)
    }

    pub fn capacity(&self) -> usize {
        kernel::turn();
        self.drains.free
    }

    pub fn max_capacity(&self) -> usize {
        self.chan.bound
    }

    pub fn sender_strong_count(&self) -> usize {
        self.chan.senders_now()
    }

    pub fn sender_weak_count(&self) -> usize {
        self.chan.weak_senders_now()
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.close();
        let chan = kernel::open(self.chan);
        chan.receiver = None;
        while kernel::len(&chan.items) > 0 {
            let unread = kernel::replace(&mut chan.items, vec![]);
            chan.make_room(kernel::len(&unread));
        }
        chan.has_receiver = false;
    }
}
