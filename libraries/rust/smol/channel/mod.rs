//! async-channel: a queue with any number of senders and receivers.

pub mod errors;
pub mod receiver;
pub mod sender;

pub use self::errors::{RecvError, SendError, TryRecvError, TrySendError};
pub use self::receiver::{Receiver, Recv, WeakReceiver};
pub use self::sender::{Send, Sender, WeakSender};
use crate::futures::lists::shift;
use crate::kernel::{self, Shared};
use crate::smol::event::{Event, new_event, notify_additional, notify_all};

struct Channel<T> {
    items: Vec<T>,
    capacity: Option<usize>,
    is_closed: bool,
    senders: usize,
    receivers: usize,
    /// The weak ones too. The last to go drops the items.
    handles: usize,
    on_room: Shared<Event>,
    on_item: Shared<Event>,
    /// Receivers that are used as streams, which are all woken by each item.
    on_any_item: Shared<Event>,
    on_close: Shared<Event>,
}

pub fn bounded<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    if capacity == 0 {
        panic!("capacity cannot be zero");
    }
    open(Some(capacity))
}

pub fn unbounded<T>() -> (Sender<T>, Receiver<T>) {
    open(None)
}

fn open<T>(capacity: Option<usize>) -> (Sender<T>, Receiver<T>) {
    let channel = kernel::share(Channel {
        items: Vec::new(),
        capacity,
        is_closed: false,
        senders: 0,
        receivers: 0,
        handles: 0,
        on_room: new_event(),
        on_item: new_event(),
        on_any_item: new_event(),
        on_close: new_event(),
    });
    (sender::sender_of(channel), receiver::receiver_of(channel))
}

/// The channel, once other threads have had their turn.
fn seen<T>(channel: Shared<Channel<T>>) -> Shared<Channel<T>> {
    kernel::turn();
    channel
}

impl<T> Channel<T> {
    fn has_no_room(&self) -> bool {
        matches!(self.capacity, Some(capacity) if kernel::len(&self.items) == capacity)
    }

    fn offer_item(&mut self, item: T) -> Result<(), TrySendError<T>> {
        if self.is_closed {
            return Err(TrySendError::Closed(item));
        }
        if self.has_no_room() {
            return Err(TrySendError::Full(item));
        }
        kernel::push(&mut self.items, item);
        kernel::sent();
        notify_additional(self.on_item);
        notify_all(self.on_any_item);
        Ok(())
    }

    fn take_item(&mut self) -> Result<T, TryRecvError> {
        let Some(item) = shift(&mut self.items) else {
            return Err(if self.is_closed { TryRecvError::Closed } else { TryRecvError::Empty });
        };
        kernel::received();
        notify_additional(self.on_room);
        Ok(item)
    }

    fn shut_channel(&mut self) -> bool {
        if kernel::replace(&mut self.is_closed, true) {
            return false;
        }
        notify_all(self.on_room);
        notify_all(self.on_item);
        notify_all(self.on_any_item);
        notify_all(self.on_close);
        true
    }

    fn lose_handle(&mut self) {
        self.handles -= 1;
        if self.handles == 0 {
            drop(kernel::replace(&mut self.items, Vec::new()));
        }
    }
}
