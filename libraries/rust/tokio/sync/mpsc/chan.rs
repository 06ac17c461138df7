//! What bounded and unbounded channels share: the queue, and the counted handles of senders.

use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;
use crate::tokio::sync::permits::{Permits, permits_of};
use crate::tokio::sync::waiters::{Seat, Waiters};
use std::future::poll_fn;
use std::task::{Poll, Waker};

pub struct Chan<T> {
    pub items: Vec<T>,
    /// Findings know the channel by this. An unbounded one uses only its `closed`.
    pub room: Shared<Permits>,
    /// Zero if there is none.
    pub bound: usize,
    pub senders: usize,
    pub weak_senders: usize,
    pub has_receiver: bool,
    pub receiver: Option<Waker>,
    pub awaiting_close: Waiters,
}

pub fn chan_of<T>(bound: usize) -> Shared<Chan<T>> {
    kernel::share(Chan {
        items: vec![],
        room: permits_of("senders", bound),
        bound,
        senders: 0,
        weak_senders: 0,
        has_receiver: true,
        receiver: None,
        awaiting_close: Waiters::nobody(),
    })
}

impl<T> Chan<T> {
    pub fn deliver(&mut self, value: T) {
        kernel::push(&mut self.items, value);
        kernel::sent();
        wake_slot(&mut self.receiver);
    }

    pub fn make_room(&mut self, count: usize) {
        if self.bound > 0 {
            kernel::open(self.room).hand_out(count);
        }
    }

    /// Whether it is closed, and no permit is out that could still bring an item.
    pub fn is_settled(&self) -> bool {
        self.room.closed && self.room.free == self.bound
    }

    pub fn wake_if_settled(&mut self) {
        if self.is_settled() {
            wake_slot(&mut self.receiver);
        }
    }

    /// What a permit sends after the receiver has gone lives until the last handle goes.
    pub fn clear_if_abandoned(&mut self) {
        if !self.has_receiver && self.senders + self.weak_senders == 0 {
            let _unread = kernel::replace(&mut self.items, vec![]);
        }
    }

    pub fn senders_now(&self) -> usize {
        kernel::turn();
        self.senders
    }

    pub fn weak_senders_now(&self) -> usize {
        kernel::turn();
        self.weak_senders
    }

    pub fn is_closed_now(&self) -> bool {
        kernel::turn();
        self.room.closed
    }

    pub async fn until_closed(&self) {
        let seat = Seat::among(&self.awaiting_close);
        poll_fn(|cx| if self.is_closed_now() { Poll::Ready(()) } else { seat.pend_at("event", self, cx) }).await
    }
}

pub struct Strong<T> {
    pub chan: Shared<Chan<T>>,
    pub feeds: Shared<Permits>,
}

pub fn strong<T>(chan: Shared<Chan<T>>) -> Strong<T> {
    kernel::open(chan).senders += 1;
    Strong { chan, feeds: chan.room }
}

impl<T> Drop for Strong<T> {
    fn drop(&mut self) {
        kernel::turn();
        let chan = kernel::open(self.chan);
        chan.senders -= 1;
        if chan.senders == 0 {
            wake_slot(&mut chan.receiver);
            chan.clear_if_abandoned();
        }
    }
}

pub struct Weak<T> {
    pub chan: Shared<Chan<T>>,
}

pub fn weak<T>(chan: Shared<Chan<T>>) -> Weak<T> {
    kernel::open(chan).weak_senders += 1;
    Weak { chan }
}

impl<T> Drop for Weak<T> {
    fn drop(&mut self) {
        kernel::turn();
        let chan = kernel::open(self.chan);
        chan.weak_senders -= 1;
        chan.clear_if_abandoned();
    }
}
