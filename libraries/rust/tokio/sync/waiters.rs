//! A queue of futures that are all woken together.

use crate::kernel::{self, Shared};
use std::task::{Context, Poll, Waker};

pub struct Waiters {
    seats: Vec<Shared<Option<Waker>>>,
}

impl Waiters {
    pub fn nobody() -> Waiters {
        Waiters { seats: vec![] }
    }

    /// Empties the queue. Wakers may be the user's code, so they are called only afterwards.
    pub fn take_wakers(&self) -> Vec<Waker> {
        let seats = &mut kernel::unlock(self).seats;
        let mut wakers = vec![];
        while kernel::len(seats) > 0 {
            collect_waker(kernel::open(kernel::remove(seats, 0)), &mut wakers);
        }
        wakers
    }

    pub fn wake_everyone(&self) {
        wake_each(self.take_wakers());
    }
}

/// One future's place among [`Waiters`]. It is in the queue exactly while it has a waker.
pub struct Seat {
    waiters: Shared<Waiters>,
    waker: Shared<Option<Waker>>,
}

impl Seat {
    pub fn among(waiters: &Waiters) -> Seat {
        Seat { waiters: kernel::cast(waiters), waker: kernel::share(None) }
    }

    pub fn is_queued(&self) -> bool {
        kernel::open(self.waker).is_some()
    }

    pub fn pend_at<T, R>(&self, kind: &str, object: &T, cx: &mut Context<'_>) -> Poll<R> {
        if !self.is_queued() {
            kernel::push(&mut kernel::open(self.waiters).seats, self.waker);
        }
        *kernel::open(self.waker) = Some(cx.waker().clone());
        kernel::waits_at(kind, object);
        Poll::Pending
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        if self.is_queued() {
            // Leaving later could only add a needless poll.
            if kernel::counts_polls() {
                kernel::turn();
            }
            unlist(&mut kernel::open(self.waiters).seats, self.waker);
            *kernel::open(self.waker) = None;
        }
    }
}

pub fn collect_waker(slot: &mut Option<Waker>, wakers: &mut Vec<Waker>) {
    if let Some(waker) = kernel::replace(slot, None) {
        kernel::push(wakers, waker);
    }
}

pub fn wake_each(mut wakers: Vec<Waker>) {
    while kernel::len(&wakers) > 0 {
        kernel::remove(&mut wakers, 0).wake();
    }
}

pub fn place_in<T>(list: &Vec<Shared<T>>, node: Shared<T>) -> Option<usize> {
    let mut index = 0;
    while index < kernel::len(list) {
        if kernel::same(kernel::open(list[index]), kernel::open(node)) {
            return Some(index);
        }
        index += 1;
    }
    None
}

pub fn unlist<T>(list: &mut Vec<Shared<T>>, node: Shared<T>) {
    if let Some(index) = place_in(list, node) {
        kernel::remove(list, index);
    }
}
