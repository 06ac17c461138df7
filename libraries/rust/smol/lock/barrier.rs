//! A barrier. The crate's inner mutex is never held across a wait, so it is left out.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Shared};
use crate::smol::event::{Event, Listener, blocked, new_event, no_listener, notify_all};

/// One generation of waiters.
struct Round {
    arrived: usize,
    is_over: bool,
}

fn new_round() -> Shared<Round> {
    kernel::share(Round { arrived: 0, is_over: false })
}

pub struct Barrier {
    parties: usize,
    round: Shared<Round>,
    on_release: Shared<Event>,
}

impl Barrier {
    pub fn new(parties: usize) -> Self {
        Barrier { parties, round: new_round(), on_release: new_event() }
    }

    pub fn wait(&self) -> BarrierWait {
        BarrierWait { barrier: kernel::cast(self), round: None, listener: no_listener() }
    }

    pub fn wait_blocking(&self) -> BarrierWaitResult {
        blocked(self.wait().attempt_passage(None))
    }
}

pub struct BarrierWait {
    barrier: Shared<Barrier>,
    round: Option<Shared<Round>>,
    listener: Listener,
}

impl BarrierWait {
    fn attempt_passage(&mut self, waker: Option<&Waker>) -> Poll<BarrierWaitResult> {
        kernel::turn();
        let mut barrier = self.barrier;
        let mut round = if let Some(round) = self.round { round } else { barrier.round };
        if kernel::replace(&mut self.round, Some(round)).is_none() {
            round.arrived += 1;
            if round.arrived >= barrier.parties {
                round.is_over = true;
                barrier.round = new_round();
                notify_all(barrier.on_release);
                return Poll::Ready(BarrierWaitResult { is_leader: true });
            }
        }
        while self.listener.awaits(barrier.on_release, waker, "barrier", barrier) {
            if round.is_over {
                return Poll::Ready(BarrierWaitResult { is_leader: false });
            }
        }
        Poll::Pending
    }
}

impl Future for BarrierWait {
    type Output = BarrierWaitResult;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<BarrierWaitResult> {
        kernel::unpin(self).attempt_passage(Some(cx.waker()))
    }
}

#[derive(Clone, Debug)]
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.is_leader
    }
}
