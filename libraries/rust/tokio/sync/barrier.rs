//! `Barrier`. A future that is dropped while it waits still counts as having arrived.

use super::waiters::{Seat, Waiters};
use crate::kernel;
use std::future::poll_fn;
use std::task::Poll;

pub struct Barrier {
    parties: usize,
    arrived: usize,
    waiters: Waiters,
}

impl Barrier {
    pub fn new(parties: usize) -> Barrier {
        Barrier { parties, arrived: 0, waiters: Waiters::nobody() }
    }

    pub async fn wait(&self) -> BarrierWaitResult {
        kernel::turn();
        if self.arrived + 1 >= self.parties {
            kernel::unlock(self).arrived = 0;
            self.waiters.wake_everyone();
            return BarrierWaitResult(true);
        }
        kernel::unlock(self).arrived += 1;
        let seat = Seat::among(&self.waiters);
        let mut is_first_poll = true;
        poll_fn(|cx| {
            if !kernel::replace(&mut is_first_poll, false) {
                kernel::turn();
                if !seat.is_queued() {
                    return Poll::Ready(BarrierWaitResult(false));
                }
            }
            seat.pend_at("barrier", self, cx)
        })
        .await
    }
}

#[derive(Debug, Clone)]
pub struct BarrierWaitResult(bool);

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.0
    }
}
