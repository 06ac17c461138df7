//! The fair semaphore under the locks and the bounded channel. Mirrors batch_semaphore.rs.

use super::waiters::{collect_waker, unlist, wake_each};
use crate::kernel::{self, Shared};
use crate::tokio::task::coop;
use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

pub const MAX_PERMITS: usize = 0x1fff_ffff_ffff_ffff;

pub struct Permits {
    /// What findings say that a waiter waits at.
    kind: &'static str,
    /// Zero while anyone waits, as the first waiter takes permits when they come.
    pub free: usize,
    pub closed: bool,
    queue: Vec<Shared<Waiter>>,
}

struct Waiter {
    missing: usize,
    waker: Option<Waker>,
    holds: Option<Shared<Permits>>,
}

fn check_count(count: usize) {
    assert!(count <= MAX_PERMITS, "a semaphore may not have more than MAX_PERMITS permits (2305843009213693951)");
}

pub fn permits_of(kind: &'static str, free: usize) -> Shared<Permits> {
    check_count(free);
    kernel::share(Permits { kind, free, closed: false, queue: vec![] })
}

impl Permits {
    pub fn take_now(&mut self, count: usize) -> Result<(), TryAcquireError> {
        check_count(count);
        if self.closed {
            return Err(TryAcquireError::Closed);
        }
        if self.free < count {
            return Err(TryAcquireError::NoPermits);
        }
        self.free -= count;
        Ok(())
    }

    pub fn hand_out(&mut self, mut count: usize) {
        let mut wakers = vec![];
        while count > 0 && kernel::len(&self.queue) > 0 {
            let first = kernel::open(self.queue[0]);
            let given = if count < first.missing { count } else { first.missing };
            count -= given;
            first.missing -= given;
            first.holds = Some(kernel::cast(&*self));
            if first.missing == 0 {
                kernel::remove(&mut self.queue, 0);
                kernel::hands_to(first);
                collect_waker(&mut first.waker, &mut wakers);
            }
        }
        assert!(count <= MAX_PERMITS, "cannot add more than MAX_PERMITS permits (2305843009213693951)");
        self.free += count;
        if self.free > MAX_PERMITS {
            kernel::refuse("a semaphore with more than `MAX_PERMITS` permits", "");
        }
        wake_each(wakers);
    }

    pub fn shut(&mut self) {
        self.closed = true;
        let mut wakers = vec![];
        while kernel::len(&self.queue) > 0 {
            collect_waker(&mut kernel::open(kernel::remove(&mut self.queue, 0)).waker, &mut wakers);
        }
        wake_each(wakers);
    }
}

/// Gives true with the permits, or false once they are closed.
pub struct Acquire {
    permits: Shared<Permits>,
    wanted: usize,
    waiter: Option<Shared<Waiter>>,
}

pub fn acquire(permits: Shared<Permits>, wanted: usize) -> Acquire {
    Acquire { permits, wanted, waiter: None }
}

impl Acquire {
    fn leave_queue(&mut self) {
        if let Some(waiter) = kernel::replace(&mut self.waiter, None) {
            let permits = kernel::open(self.permits);
            unlist(&mut permits.queue, waiter);
            kernel::gives_up(kernel::open(waiter));
            kernel::open(waiter).waker = None;
            permits.hand_out(self.wanted - waiter.missing);
        }
    }
}

impl Future for Acquire {
    type Output = bool;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<bool> {
        let this = kernel::unpin(self);
        let permits = kernel::open(this.permits);
        kernel::turn();
        if permits.closed {
            this.leave_queue();
            return Poll::Ready(false);
        }
        let waiter = match this.waiter {
            Some(waiter) => waiter,
            None => {
                let taken = if permits.free < this.wanted { permits.free } else { this.wanted };
                permits.free -= taken;
                let holds = if taken > 0 { Some(this.permits) } else { None };
                let waiter = kernel::share(Waiter { missing: this.wanted - taken, waker: None, holds });
                if taken < this.wanted {
                    kernel::push(&mut permits.queue, waiter);
                    kernel::lines_up(permits, kernel::open(waiter));
                }
                this.waiter = Some(waiter);
                waiter
            }
        };
        if waiter.missing > 0 {
            kernel::open(waiter).waker = Some(cx.waker().clone());
            kernel::waits_at(permits.kind, permits);
            return Poll::Pending;
        }
        // The budget is looked at last, so a task that has run out yields with the permits in hand.
        if !coop::has_budget(cx) {
            return Poll::Pending;
        }
        coop::spend();
        this.waiter = None;
        Poll::Ready(true)
    }
}

impl Drop for Acquire {
    fn drop(&mut self) {
        if self.waiter.is_some() {
            kernel::turn();
            self.leave_queue();
        }
    }
}

/// Permits that have been taken, and go back when this is dropped.
pub struct Claim {
    pub holds: Shared<Permits>,
    pub count: usize,
}

pub fn claimed(holds: Shared<Permits>, count: usize) -> Claim {
    kernel::acquired(kernel::open(holds));
    Claim { holds, count }
}

pub fn try_claim(permits: Shared<Permits>, count: usize) -> Result<Claim, TryAcquireError> {
    kernel::turn();
    match kernel::open(permits).take_now(count) {
        Ok(()) => Ok(claimed(permits, count)),
        Err(error) => Err(error),
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.count > 0 {
            kernel::turn();
            let permits = kernel::open(self.holds);
            kernel::released(permits);
            permits.hand_out(self.count);
        }
    }
}

#[derive(Debug)]
pub struct AcquireError(pub(super) ());

impl fmt::Display for AcquireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("semaphore closed")
    }
}

impl std::error::Error for AcquireError {}

#[derive(Debug, PartialEq, Eq)]
pub enum TryAcquireError {
    Closed,
    NoPermits,
}

impl fmt::Display for TryAcquireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TryAcquireError::Closed => "semaphore closed",
            TryAcquireError::NoPermits => "no permits available",
        })
    }
}

impl std::error::Error for TryAcquireError {}
