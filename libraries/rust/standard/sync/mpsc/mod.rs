//! Channels between threads.

mod errors;

use std::fmt::{self, Debug, Formatter};
use std::time::Duration;

pub use self::errors::{RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError};
use crate::kernel::{self, Shared};
use crate::standard::blocking::{Alarm, NOBODY, Sleepers};

struct Channel<T> {
    items: Vec<T>,
    capacity: Option<usize>,
    /// With no capacity, the items of the senders that are blocked.
    offers: Vec<Shared<Option<T>>>,
    senders: usize,
    is_closed: bool,
    /// With no capacity, whether the receiver is blocked.
    is_expecting: bool,
    blocked_receiver: Sleepers,
    blocked_senders: Sleepers,
}

impl<T> Channel<T> {
    fn admit(&mut self, item: T) -> Result<(), TrySendError<T>> {
        if self.is_closed {
            return Err(TrySendError::Disconnected(item));
        }
        if let Some(capacity) = self.capacity
            && kernel::len(&self.items) >= capacity
            && !kernel::replace(&mut self.is_expecting, false)
        {
            return Err(TrySendError::Full(item));
        }
        kernel::push(&mut self.items, item);
        kernel::sent();
        self.blocked_receiver.rouse();
        Ok(())
    }

    fn hand_over(&mut self, item: T) -> Result<(), SendError<T>> {
        let offer = kernel::share(Some(item));
        kernel::push(&mut self.offers, offer);
        while !self.is_closed && matches!(kernel::open(offer), Some(_)) {
            kernel::waits_at("senders", self);
            self.blocked_senders.doze();
        }
        match kernel::take(kernel::open(offer)) {
            Some(item) => Err(SendError(item)),
            None => Ok(()),
        }
    }

    fn hand_out(&mut self) -> Result<T, TryRecvError> {
        self.is_expecting = false;
        let item = if kernel::len(&self.items) > 0 {
            kernel::remove(&mut self.items, 0)
        } else if kernel::len(&self.offers) > 0
            && let Some(item) = kernel::replace(kernel::open(kernel::remove(&mut self.offers, 0)), None)
        {
            item
        } else {
            return Err(if self.senders == 0 { TryRecvError::Disconnected } else { TryRecvError::Empty });
        };
        self.blocked_senders.rouse();
        Ok(item)
    }

    fn expect_an_item(&mut self) {
        self.is_expecting = matches!(self.capacity, Some(0));
        self.blocked_receiver.doze();
    }
}

fn ends<T>(capacity: Option<usize>) -> (Sender<T>, Receiver<T>) {
    let channel = kernel::share(Channel {
        items: vec![],
        capacity,
        offers: vec![],
        senders: 1,
        is_closed: false,
        is_expecting: false,
        blocked_receiver: NOBODY,
        blocked_senders: NOBODY,
    });
    (Sender { feeds: channel }, Receiver { drains: channel })
}

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    ends(None)
}

pub fn sync_channel<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    ends(Some(capacity))
}

pub struct Sender<T> {
    feeds: Shared<Channel<T>>,
}

pub use self::Sender as SyncSender;

impl<T> Sender<T> {
    pub fn send(&self, mut item: T) -> Result<(), SendError<T>> {
        kernel::turn();
        let channel = kernel::open(self.feeds);
        loop {
            item = match channel.admit(item) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Disconnected(item)) => return Err(SendError(item)),
                Err(TrySendError::Full(item)) => item,
            };
            if let Some(0) = channel.capacity {
                return channel.hand_over(item);
            }
            kernel::waits_at("senders", channel);
            channel.blocked_senders.doze();
        }
    }

    pub fn try_send(&self, item: T) -> Result<(), TrySendError<T>> {
        kernel::turn();
        kernel::open(self.feeds).admit(item)
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Sender<T> {
        kernel::open(self.feeds).senders += 1;
        Sender { feeds: self.feeds }
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        kernel::turn();
        self.feeds.senders -= 1;
        if self.feeds.senders == 0 {
            self.feeds.blocked_receiver.rouse();
        }
    }
}

impl<T> Debug for Sender<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if let None = self.feeds.capacity { "Sender { .. }" } else { "SyncSender { .. }" })
    }
}

pub struct Receiver<T> {
    drains: Shared<Channel<T>>,
}

impl<T> Receiver<T> {
    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        kernel::turn();
        kernel::open(self.drains).hand_out()
    }

    pub fn recv(&self) -> Result<T, RecvError> {
        kernel::turn();
        let channel = kernel::open(self.drains);
        loop {
            match channel.hand_out() {
                Ok(item) => return Ok(item),
                Err(TryRecvError::Disconnected) => return Err(RecvError),
                Err(TryRecvError::Empty) => kernel::waits_at("receivers", channel),
            }
            channel.expect_an_item();
        }
    }

    pub fn recv_timeout(&self, limit: Duration) -> Result<T, RecvTimeoutError> {
        kernel::turn();
        let channel = kernel::open(self.drains);
        let alarm = Alarm::wound(limit.as_nanos(), &channel.blocked_receiver);
        loop {
            match channel.hand_out() {
                Ok(item) => return Ok(item),
                Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
                Err(TryRecvError::Empty) if alarm.has_rung() => return Err(RecvTimeoutError::Timeout),
                Err(TryRecvError::Empty) => kernel::waits_at("receivers", channel),
            }
            channel.expect_an_item();
        }
    }

    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self)
    }

    pub fn try_iter(&self) -> TryIter<'_, T> {
        TryIter(self)
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        kernel::turn();
        self.drains.is_closed = true;
        self.drains.offers = vec![];
        self.drains.blocked_senders.rouse();
        kernel::replace(&mut self.drains.items, vec![]);
    }
}

impl<T> Debug for Receiver<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Receiver { .. }")
    }
}

impl<T> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

impl<'a, T> IntoIterator for &'a Receiver<T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter(self)
    }
}

pub struct Iter<'a, T>(&'a Receiver<T>);

impl<T> Iterator for Iter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

pub struct TryIter<'a, T>(&'a Receiver<T>);

impl<T> Iterator for TryIter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

pub struct IntoIter<T>(Receiver<T>);

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}
