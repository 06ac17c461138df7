//! A future whose clones all get its output.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::future::FusedFuture;
use crate::futures::lists::Slab;
use crate::kernel;
use crate::standard::task::{Wakes, wake_slot, waker_of};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Idle,
    Polling,
    Complete,
    Poisoned,
}

struct Core<F: Future> {
    future: Option<F>,
    output: Option<F::Output>,
    phase: Phase,
    clones: usize,
    wakers: Slab<Option<Waker>>,
}

impl<F: Future> Wakes for Core<F> {
    fn wake_up(&mut self) {
        let mut key = 0;
        while key < kernel::len(&self.wakers.slots) {
            if let Some(waker) = &mut self.wakers.slots[key] {
                wake_slot(waker);
            }
            key += 1;
        }
    }
}

pub struct Shared<F: Future> {
    core: Option<kernel::Shared<Core<F>>>,
    key: Option<usize>,
}

pub fn shared<F: Future>(future: F) -> Shared<F> {
    let core = Core { future: Some(future), output: None, phase: Phase::Idle, clones: 1, wakers: Slab::unoccupied() };
    Shared { core: Some(kernel::share(core)), key: None }
}

impl<F: Future> Shared<F> {
    fn leave_core(&mut self) {
        let Some(mut core) = kernel::replace(&mut self.core, None) else { return };
        if let Some(key) = kernel::replace(&mut self.key, None) {
            core.wakers.vacate(key);
        }
        core.clones -= 1;
        if core.clones == 0 {
            core.future = None;
            core.output = None;
        }
    }
}

impl<F: Future<Output: Clone>> Future for Shared<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let this = kernel::unpin(self);
        let Some(shared) = this.core else { panic!("Shared future polled again after completion") };
        kernel::turn();
        let core = kernel::open(shared);
        if core.phase != Phase::Complete {
            let waker = Some(cx.waker().clone());
            match this.key {
                Some(key) => core.wakers.slots[key] = Some(waker),
                None => this.key = Some(core.wakers.occupy(waker)),
            }
            match core.phase {
                Phase::Polling => return Poll::Pending,
                Phase::Poisoned => panic!("inner future panicked during poll"),
                _ => core.phase = Phase::Polling,
            }
            let Some(future) = &mut core.future else { unreachable!() };
            let waker = waker_of(shared);
            match kernel::catch(|| kernel::poll::<_, F::Output>(future, &mut Context::from_waker(&waker))) {
                Ok(Poll::Ready(output)) => {
                    core.future = None;
                    core.output = Some(output);
                    core.phase = Phase::Complete;
                    Wakes::wake_up(core);
                }
                Ok(Poll::Pending) => {
                    core.phase = Phase::Idle;
                    return Poll::Pending;
                }
                Err(payload) => {
                    core.phase = Phase::Poisoned;
                    kernel::resume(payload);
                }
            }
        }
        let output = if core.clones == 1 { kernel::replace(&mut core.output, None) } else { core.output.clone() };
        this.leave_core();
        Poll::Ready(output.unwrap())
    }
}

impl<F: Future<Output: Clone>> FusedFuture for Shared<F> {
    fn is_terminated(&self) -> bool {
        self.core.is_none()
    }
}

impl<F: Future> Clone for Shared<F> {
    fn clone(&self) -> Self {
        if let Some(mut core) = self.core {
            core.clones += 1;
        }
        Shared { core: self.core, key: None }
    }
}

impl<F: Future> Drop for Shared<F> {
    fn drop(&mut self) {
        if self.core.is_some() {
            kernel::turn();
            self.leave_core();
        }
    }
}
