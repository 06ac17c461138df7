//! The receivers of a broadcast channel.

use super::error::{RecvError, TryRecvError};
use super::{Channel, Slot};
use crate::kernel::{self, Shared};
use crate::tokio::runtime::block_outside;
use crate::tokio::sync::waiters::{Seat, unlist};
use crate::tokio::task::coop;
use std::fmt;
use std::future::poll_fn;
use std::task::Poll;

pub struct Receiver<T> {
    drains: Shared<Channel<T>>,
    behind: Shared<usize>,
}

pub(super) fn receiver_of<T>(drains: Shared<Channel<T>>) -> Receiver<T> {
    let behind = kernel::share(0_usize);
    kernel::push(&mut kernel::open(drains).receivers, behind);
    Receiver { drains, behind }
}

/// A receiver's share of a slot. The last to be dropped drops the value, even if `clone` panics.
struct Share<T> {
    channel: Shared<Channel<T>>,
    slot: Shared<Slot<T>>,
}

impl<T> Drop for Share<T> {
    fn drop(&mut self) {
        let slot = kernel::open(self.slot);
        slot.unread_by -= 1;
        if slot.unread_by == 0 {
            unlist(&mut kernel::open(self.channel).slots, self.slot);
            let _read_by_all = kernel::replace(&mut slot.value, None);
        }
    }
}

impl<T: Clone> Receiver<T> {
    pub async fn recv(&mut self) -> Result<T, RecvError> {
        let seat = Seat::among(&self.drains.awaiting_value);
        poll_fn(|cx| {
            if !coop::has_budget(cx) {
                return Poll::Pending;
            }
            let result = match self.try_recv() {
                Ok(value) => Ok(value),
                Err(TryRecvError::Closed) => Err(RecvError::Closed),
                Err(TryRecvError::Lagged(missed)) => Err(RecvError::Lagged(missed)),
                Err(TryRecvError::Empty) => return seat.pend_at("receivers", kernel::open(self.drains), cx),
            };
            coop::spend();
            Poll::Ready(result)
        })
        .await
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        kernel::turn();
        let channel = kernel::open(self.drains);
        let behind = kernel::open(self.behind);
        let slot = loop {
            if *behind == 0 {
                return Err(if channel.senders == 0 { TryRecvError::Closed } else { TryRecvError::Empty });
            }
            if *behind > channel.capacity {
                let missed = kernel::replace(behind, channel.capacity) - channel.capacity;
                return Err(TryRecvError::Lagged(missed as u64));
            }
            let slot = channel.slots[kernel::len(&channel.slots) - *behind];
            if !slot.lock.is_held() {
                break slot;
            }
            kernel::open(slot).lock.block_until_release();
        };
        *behind -= 1;
        kernel::received();
        let _share = Share { channel: self.drains, slot };
        let _held = kernel::open(slot).lock.hold_to_write();
        let Some(value) = &slot.value else { unreachable!() };
        Ok(Clone::clone(value))
    }

    pub fn blocking_recv(&mut self) -> Result<T, RecvError> {
        block_outside(self.recv())
    }

    pub fn resubscribe(&self) -> Receiver<T> {
        kernel::turn();
        receiver_of(self.drains)
    }

    pub fn len(&self) -> usize {
        kernel::turn();
        *self.behind
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn same_channel(&self, other: &Receiver<T>) -> bool {
        kernel::same(kernel::open(self.drains), kernel::open(other.drains))
    }

    pub fn sender_strong_count(&self) -> usize {
        kernel::turn();
        self.drains.senders
    }

    pub fn sender_weak_count(&self) -> usize {
        kernel::turn();
        self.drains.weak_senders
    }

    pub fn is_closed(&self) -> bool {
        self.sender_strong_count() == 0
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        kernel::turn();
        let channel = kernel::open(self.drains);
        unlist(&mut channel.receivers, self.behind);
        let is_last = kernel::len(&channel.receivers) == 0;
        // The shares are gathered first, because a value's `Drop` may let a sender in.
        let count = kernel::len(&channel.slots);
        let mut index = count.saturating_sub(*self.behind);
        let mut unread = vec![];
        while index < count {
            kernel::push(&mut unread, Share { channel: self.drains, slot: channel.slots[index] });
            index += 1;
        }
        drop(unread);
        if is_last {
            channel.awaiting_close.wake_everyone();
        }
    }
}

impl<T> fmt::Debug for Receiver<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broadcast::Receiver")
    }
}
