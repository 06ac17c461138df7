//! A channel that keeps only its latest value.

pub mod error;
mod receiver;
mod sender;

pub use receiver::Receiver;
pub use sender::Sender;

use super::thread_lock::{Held, ThreadLock};
use super::waiters::{Waiters, wake_each};
use crate::kernel::{self, Shared};
use std::ops::Deref;

struct Channel<T> {
    value: T,
    lock: ThreadLock,
    /// Whether each receiver has a change to see. tokio's versions would make every state a new one.
    receivers: Vec<Shared<bool>>,
    senders: usize,
    /// Senders and receivers, counted until their `drop` ends.
    handles: usize,
    awaiting_change: Waiters,
    awaiting_close: Waiters,
}

pub fn channel<T>(value: T) -> (Sender<T>, Receiver<T>) {
    let sender = Sender::new(value);
    let receiver = receiver::receiver_of(sender.feeds, false);
    (sender, receiver)
}

const QUEUES: usize = 8;

impl<T> Channel<T> {
    /// Mirrors `BigNotify` in watch.rs, which puts each waiter in a random one of eight queues.
    fn wake_in_any_order(&self) {
        let mut wakers = self.awaiting_change.take_wakers();
        let mut queues = QUEUES;
        // With more waiters than queues, not every order can happen.
        while kernel::len(&wakers) > queues && queues > 1 {
            let mut index = 0;
            while index < kernel::len(&wakers) {
                if kernel::choose(2) == 0 {
                    kernel::remove(&mut wakers, index).wake();
                } else {
                    index += 1;
                }
            }
            queues -= 1;
        }
        while kernel::len(&wakers) > 1 && queues > 1 {
            let index = kernel::choose(kernel::len(&wakers));
            kernel::remove(&mut wakers, index).wake();
        }
        wake_each(wakers);
    }

    fn lose_handle(&mut self) {
        self.handles -= 1;
        if self.handles == 0 {
            let _last = kernel::take(&mut self.value);
        }
    }

    fn lend_value(&mut self) -> Ref<T> {
        Ref { ref_lock: self.lock.hold_to_read(), ref_target: kernel::cast(&self.value), ref_is_new: false }
    }
}

/// Its fields have odd names, so that they hide none of the value's.
pub struct Ref<T> {
    #[allow(dead_code)]
    ref_lock: Held,
    ref_target: Shared<T>,
    ref_is_new: bool,
}

impl<T> Ref<T> {
    pub fn has_changed(&self) -> bool {
        self.ref_is_new
    }
}

impl<T> Deref for Ref<T> {
    type Target = T;

    fn deref(&self) -> &T {
        kernel::open(self.ref_target)
    }
}
