//! Room that has been reserved in a bounded channel.

use super::bounded::Sender;
use super::chan::Chan;
use crate::kernel::{self, Shared};
use crate::tokio::sync::permits::Permits;

pub struct Permit<T> {
    chan: Shared<Chan<T>>,
    holds: Shared<Permits>,
    /// One, unless it is used up or is the rest of a [`PermitIterator`].
    count: usize,
}

pub fn permit_of<T>(chan: Shared<Chan<T>>, count: usize) -> Permit<T> {
    Permit { chan, holds: chan.room, count }
}

impl<T> Permit<T> {
    pub fn send(mut self, value: T) {
        kernel::turn();
        self.count = 0;
        kernel::open(self.chan).deliver(value);
    }
}

impl<T> Drop for Permit<T> {
    fn drop(&mut self) {
        if self.count > 0 {
            kernel::turn();
            kernel::open(self.holds).hand_out(self.count);
            kernel::open(self.chan).wake_if_settled();
        }
    }
}

pub struct PermitIterator<T> {
    pub(super) rest: Permit<T>,
}

impl<T> Iterator for PermitIterator<T> {
    type Item = Permit<T>;

    fn next(&mut self) -> Option<Permit<T>> {
        if self.rest.count == 0 {
            return None;
        }
        self.rest.count -= 1;
        Some(permit_of(self.rest.chan, 1))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.count, Some(self.rest.count))
    }
}

impl<T> ExactSizeIterator for PermitIterator<T> {
    fn len(&self) -> usize {
        self.rest.count
    }
}

pub struct OwnedPermit<T> {
    pub(super) permit: Permit<T>,
    pub(super) sender: Sender<T>,
}

impl<T> OwnedPermit<T> {
    pub fn send(self, value: T) -> Sender<T> {
        self.permit.send(value);
        self.sender
    }

    pub fn release(self) -> Sender<T> {
        self.sender
    }

    pub fn same_channel(&self, other: &OwnedPermit<T>) -> bool {
        self.sender.same_channel(&other.sender)
    }

    pub fn same_channel_as_sender(&self, sender: &Sender<T>) -> bool {
        self.sender.same_channel(sender)
    }
}
