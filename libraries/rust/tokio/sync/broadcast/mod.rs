//! A channel whose every receiver sees every value, unless it falls too far behind.

pub mod error;
mod receiver;
mod sender;

pub use receiver::Receiver;
pub use sender::{Sender, WeakSender};

use super::thread_lock::ThreadLock;
use super::waiters::Waiters;
use crate::kernel::Shared;

struct Channel<T> {
    capacity: usize,
    /// The latest values, from the oldest that some receiver has yet to read.
    slots: Vec<Shared<Slot<T>>>,
    /// How many values each receiver is behind. tokio's positions would make every state a new one.
    receivers: Vec<Shared<usize>>,
    senders: usize,
    weak_senders: usize,
    awaiting_value: Waiters,
    awaiting_close: Waiters,
}

struct Slot<T> {
    /// None once it has left the channel.
    value: Option<T>,
    unread_by: usize,
    /// Held while a receiver clones the value.
    lock: ThreadLock,
}

pub fn channel<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    let sender = Sender::new(capacity);
    let receiver = receiver::receiver_of(sender.feeds);
    (sender, receiver)
}
