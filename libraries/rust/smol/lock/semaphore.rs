//! A semaphore with no queue of its own: whoever polls first takes a free permit.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Shared};
use crate::smol::event::{Event, Listener, blocked, new_event, no_listener, notify};

struct Permits {
    free: usize,
    on_release: Shared<Event>,
}

fn take_permit(mut permits: Shared<Permits>) -> Option<SemaphoreGuard> {
    if permits.free == 0 {
        return None;
    }
    permits.free -= 1;
    kernel::acquired(&*permits);
    Some(SemaphoreGuard { holds: permits, owner: None })
}

fn give_permits(mut permits: Shared<Permits>, count: usize) {
    permits.free += count;
    notify(permits.on_release, count);
}

pub struct Semaphore {
    permits: Shared<Permits>,
}

impl Semaphore {
    pub fn new(count: usize) -> Self {
        Semaphore { permits: kernel::share(Permits { free: count, on_release: new_event() }) }
    }

    pub fn acquire(&self) -> Acquire {
        Acquire { permits: self.permits, owner: None, listener: no_listener() }
    }

    pub fn acquire_arc(self: &Arc<Self>) -> Acquire {
        Acquire { permits: self.permits, owner: Some(Arc::clone(self)), listener: no_listener() }
    }

    pub fn acquire_blocking(&self) -> SemaphoreGuard {
        blocked(self.acquire().attempt_permit(None))
    }

    pub fn acquire_arc_blocking(self: &Arc<Self>) -> SemaphoreGuard {
        blocked(self.acquire_arc().attempt_permit(None))
    }

    pub fn try_acquire(&self) -> Option<SemaphoreGuard> {
        kernel::turn();
        take_permit(self.permits)
    }

    pub fn try_acquire_arc(self: &Arc<Self>) -> Option<SemaphoreGuard> {
        let mut guard = self.try_acquire()?;
        guard.owner = Some(Arc::clone(self));
        Some(guard)
    }

    pub fn add_permits(&self, count: usize) {
        kernel::turn();
        give_permits(self.permits, count);
    }

    pub fn available_permits(&self) -> usize {
        kernel::turn();
        self.permits.free
    }
}

pub struct Acquire {
    permits: Shared<Permits>,
    owner: Option<Arc<Semaphore>>,
    listener: Listener,
}

impl Acquire {
    fn attempt_permit(&mut self, waker: Option<&Waker>) -> Poll<SemaphoreGuard> {
        kernel::turn();
        loop {
            if let Some(mut guard) = take_permit(self.permits) {
                guard.owner = kernel::replace(&mut self.owner, None);
                return Poll::Ready(guard);
            }
            if !self.listener.awaits(self.permits.on_release, waker, "semaphore", self.permits) {
                return Poll::Pending;
            }
        }
    }
}

impl Future for Acquire {
    type Output = SemaphoreGuard;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<SemaphoreGuard> {
        kernel::unpin(self).attempt_permit(Some(cx.waker()))
    }
}

pub struct SemaphoreGuard {
    holds: Shared<Permits>,
    owner: Option<Arc<Semaphore>>,
}

impl SemaphoreGuard {
    pub fn forget(mut self) {
        self.owner = None;
        kernel::forget(self);
    }
}

impl Drop for SemaphoreGuard {
    fn drop(&mut self) {
        kernel::turn();
        kernel::released(&*self.holds);
        give_permits(self.holds, 1);
    }
}
