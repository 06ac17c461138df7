//! The senders of an unbounded channel.

use super::chan::{Strong, Weak, chan_of, strong, weak};
use super::error::SendError;
use super::receiver::Receiver;
use crate::kernel;
use std::fmt;

pub fn unbounded_channel<T>() -> (UnboundedSender<T>, Receiver<T>) {
    let chan = chan_of(0);
    (UnboundedSender { handle: strong(chan) }, Receiver { chan, drains: chan.room })
}

pub struct UnboundedSender<T> {
    handle: Strong<T>,
}

impl<T> UnboundedSender<T> {
    pub fn send(&self, value: T) -> Result<(), SendError<T>> {
        let chan = kernel::open(self.handle.chan);
        if chan.is_closed_now() {
            return Err(SendError(value));
        }
        chan.deliver(value);
        Ok(())
    }

    pub fn closed(&self) -> impl Future<Output = ()> {
        self.handle.chan.until_closed()
    }

    pub fn is_closed(&self) -> bool {
        self.handle.chan.is_closed_now()
    }

    pub fn same_channel(&self, other: &UnboundedSender<T>) -> bool {
        kernel::same(kernel::open(self.handle.feeds), kernel::open(other.handle.feeds))
    }

    pub fn downgrade(&self) -> WeakUnboundedSender<T> {
        WeakUnboundedSender { handle: weak(self.handle.chan) }
    }

    pub fn strong_count(&self) -> usize {
        self.handle.chan.senders_now()
    }

    pub fn weak_count(&self) -> usize {
        self.handle.chan.weak_senders_now()
    }
}

impl<T> Clone for UnboundedSender<T> {
    fn clone(&self) -> UnboundedSender<T> {
        UnboundedSender { handle: strong(self.handle.chan) }
    }
}

pub struct WeakUnboundedSender<T> {
    handle: Weak<T>,
}

impl<T> WeakUnboundedSender<T> {
    pub fn upgrade(&self) -> Option<UnboundedSender<T>> {
        if self.strong_count() == 0 { None } else { Some(UnboundedSender { handle: strong(self.handle.chan) }) }
    }

    pub fn strong_count(&self) -> usize {
        self.handle.chan.senders_now()
    }

    pub fn weak_count(&self) -> usize {
        self.handle.chan.weak_senders_now()
    }
}

impl<T> Clone for WeakUnboundedSender<T> {
    fn clone(&self) -> WeakUnboundedSender<T> {
        WeakUnboundedSender { handle: weak(self.handle.chan) }
    }
}

impl<T> fmt::Debug for WeakUnboundedSender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WeakUnboundedSender")
    }
}
