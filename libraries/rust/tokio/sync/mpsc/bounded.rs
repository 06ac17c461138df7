//! The senders of a bounded channel.

use super::chan::{Chan, Strong, Weak, chan_of, strong, weak};
use super::error::{SendError, SendTimeoutError, TrySendError};
use super::permit::{OwnedPermit, Permit, PermitIterator, permit_of};
use super::receiver::Receiver;
use crate::kernel::{self, Shared};
use crate::tokio::runtime::block_outside;
use crate::tokio::sync::permits::{TryAcquireError, acquire};
use crate::tokio::time::timeout;
use std::fmt;
use std::time::Duration;

pub fn channel<T>(bound: usize) -> (Sender<T>, Receiver<T>) {
    assert!(bound > 0, "mpsc bounded channel requires buffer > 0");
    let chan = chan_of(bound);
    (Sender { handle: strong(chan) }, Receiver { chan, drains: chan.room })
}

/// A wait for room that fails or is dropped may give back the last permit that a closed receiver waits for.
struct Attempt<T> {
    chan: Shared<Chan<T>>,
}

impl<T> Drop for Attempt<T> {
    fn drop(&mut self) {
        kernel::open(self.chan).wake_if_settled();
    }
}

async fn wait_for_room<T>(chan: Shared<Chan<T>>, count: usize) -> bool {
    let attempt = Attempt { chan };
    let has_room = acquire(chan.room, count).await;
    if has_room {
        kernel::forget(attempt);
    }
    has_room
}

fn refused<T>(error: TryAcquireError, value: T) -> TrySendError<T> {
    match error {
        TryAcquireError::Closed => TrySendError::Closed(value),
        TryAcquireError::NoPermits => TrySendError::Full(value),
    }
}

pub struct Sender<T> {
    handle: Strong<T>,
}

impl<T> Sender<T> {
    fn try_for_room(&self, count: usize) -> Result<(), TryAcquireError> {
        kernel::turn();
        kernel::open(self.handle.feeds).take_now(count)
    }

    pub async fn send(&self, value: T) -> Result<(), SendError<T>> {
        if !wait_for_room(self.handle.chan, 1).await {
            return Err(SendError(value));
        }
        kernel::open(self.handle.chan).deliver(value);
        Ok(())
    }

    pub fn try_send(&self, value: T) -> Result<(), TrySendError<T>> {
        if let Err(error) = self.try_for_room(1) {
            return Err(refused(error, value));
        }
        kernel::open(self.handle.chan).deliver(value);
        Ok(())
    }

    pub async fn send_timeout(&self, value: T, limit: Duration) -> Result<(), SendTimeoutError<T>> {
        let result = timeout(limit, self.reserve()).await;
        match result {
            Ok(Ok(permit)) => permit.send(value),
            Ok(Err(_)) => return Err(SendTimeoutError::Closed(value)),
            Err(_) => return Err(SendTimeoutError::Timeout(value)),
        }
        Ok(())
    }

    pub fn blocking_send(&self, value: T) -> Result<(), SendError<T>> {
        block_outside(self.send(value))
    }

    pub async fn reserve(&self) -> Result<Permit<T>, SendError<()>> {
        if wait_for_room(self.handle.chan, 1).await { Ok(permit_of(self.handle.chan, 1)) } else { Err(SendError(())) }
    }

    pub async fn reserve_many(&self, count: usize) -> Result<PermitIterator<T>, SendError<()>> {
        if count > self.handle.chan.bound || !wait_for_room(self.handle.chan, count).await {
            return Err(SendError(()));
        }
        Ok(PermitIterator { rest: permit_of(self.handle.chan, count) })
    }

    pub async fn reserve_owned(self) -> Result<OwnedPermit<T>, SendError<()>> {
        let permit = self.reserve().await?;
        Ok(OwnedPermit { permit, sender: self })
    }

    pub fn try_reserve(&self) -> Result<Permit<T>, TrySendError<()>> {
        match self.try_for_room(1) {
            Ok(()) => Ok(permit_of(self.handle.chan, 1)),
            Err(error) => Err(refused(error, ())),
        }
    }

    pub fn try_reserve_many(&self, count: usize) -> Result<PermitIterator<T>, TrySendError<()>> {
        if count > self.handle.chan.bound {
            return Err(TrySendError::Full(()));
        }
        match self.try_for_room(count) {
            Ok(()) => Ok(PermitIterator { rest: permit_of(self.handle.chan, count) }),
            Err(error) => Err(refused(error, ())),
        }
    }

    pub fn try_reserve_owned(self) -> Result<OwnedPermit<T>, TrySendError<Sender<T>>> {
        match self.try_for_room(1) {
            Ok(()) => Ok(OwnedPermit { permit: permit_of(self.handle.chan, 1), sender: self }),
            Err(error) => Err(refused(error, self)),
        }
    }

    pub fn capacity(&self) -> usize {
        kernel::turn();
        self.handle.feeds.free
    }

    pub fn max_capacity(&self) -> usize {
        self.handle.chan.bound
    }

    pub fn closed(&self) -> impl Future<Output = ()> {
        self.handle.chan.until_closed()
    }

    pub fn is_closed(&self) -> bool {
        self.handle.chan.is_closed_now()
    }

    pub fn same_channel(&self, other: &Sender<T>) -> bool {
        kernel::same(kernel::open(self.handle.feeds), kernel::open(other.handle.feeds))
    }

    pub fn downgrade(&self) -> WeakSender<T> {
        WeakSender { handle: weak(self.handle.chan) }
    }

    pub fn strong_count(&self) -> usize {
        self.handle.chan.senders_now()
    }

    pub fn weak_count(&self) -> usize {
        self.handle.chan.weak_senders_now()
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Sender<T> {
        Sender { handle: strong(self.handle.chan) }
    }
}

pub struct WeakSender<T> {
    handle: Weak<T>,
}

impl<T> WeakSender<T> {
    pub fn upgrade(&self) -> Option<Sender<T>> {
        if self.strong_count() == 0 { None } else { Some(Sender { handle: strong(self.handle.chan) }) }
    }

    pub fn strong_count(&self) -> usize {
        self.handle.chan.senders_now()
    }

    pub fn weak_count(&self) -> usize {
        self.handle.chan.weak_senders_now()
    }
}

impl<T> Clone for WeakSender<T> {
    fn clone(&self) -> WeakSender<T> {
        WeakSender { handle: weak(self.handle.chan) }
    }
}

impl<T> fmt::Debug for WeakSender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WeakSender")
    }
}
