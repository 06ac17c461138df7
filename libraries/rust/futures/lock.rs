//! The mutex of futures, which is not fair: an unlock only wakes the waiter with the lowest key.

use std::fmt::{self, Debug, Formatter};
use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::futures::future::FusedFuture;
use crate::futures::lists::Slab;
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;

struct State {
    is_locked: bool,
    /// A waiter that has been woken has no waker.
    waiters: Slab<Option<Waker>>,
}

impl State {
    fn wake_lowest(&mut self) {
        let mut key = 0;
        while key < kernel::len(&self.waiters.slots) {
            if let Some(waiter) = &mut self.waiters.slots[key] {
                return wake_slot(waiter);
            }
            key += 1;
        }
    }
}

pub struct Mutex<T> {
    state: Shared<State>,
    value: T,
}

impl<T> Mutex<T> {
    pub fn new(value: T) -> Self {
        Mutex { state: kernel::share(State { is_locked: false, waiters: Slab::unoccupied() }), value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        kernel::turn();
        if self.state.is_locked { None } else { Some(self.seize(None)) }
    }

    pub fn try_lock_owned(self: &Arc<Self>) -> Option<MutexGuard<'_, T>> {
        kernel::turn();
        if self.state.is_locked { None } else { Some(self.seize(Some(Arc::clone(self)))) }
    }

    pub fn lock(&self) -> MutexLockFuture<'_, T> {
        MutexLockFuture { mutex: Some(self), key: None, owner: None }
    }

    pub fn lock_owned<'a>(self: Arc<Self>) -> MutexLockFuture<'a, T> {
        MutexLockFuture { mutex: Some(kernel::unlock(&*self)), key: None, owner: Some(self) }
    }

    fn seize(&self, owner: Option<Arc<Self>>) -> MutexGuard<'_, T> {
        kernel::open(self.state).is_locked = true;
        kernel::acquired(&*self.state);
        MutexGuard { holds: self.state, mutex: self, owner }
    }
}

impl<T: Default> Default for Mutex<T> {
    fn default() -> Self {
        Mutex::new(T::default())
    }
}

impl<T> From<T> for Mutex<T> {
    fn from(value: T) -> Self {
        Mutex::new(value)
    }
}

impl<T> Debug for Mutex<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        kernel::turn();
        let (is_locked, has_waiters) = (self.state.is_locked, self.state.waiters.is_occupied());
        f.debug_struct("Mutex").field("is_locked", &is_locked).field("has_waiters", &has_waiters).finish()
    }
}

pub struct MutexLockFuture<'a, T> {
    mutex: Option<&'a Mutex<T>>,
    key: Option<usize>,
    owner: Option<Arc<Mutex<T>>>,
}

impl<'a, T> Future for MutexLockFuture<'a, T> {
    type Output = MutexGuard<'a, T>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let Some(mutex) = this.mutex else { panic!("polled MutexLockFuture after completion") };
        kernel::turn();
        let state = kernel::open(mutex.state);
        if !state.is_locked {
            if let Some(key) = kernel::replace(&mut this.key, None) {
                state.waiters.vacate(key);
            }
            this.mutex = None;
            return Poll::Ready(mutex.seize(kernel::replace(&mut this.owner, None)));
        }
        let waiter = Some(cx.waker().clone());
        match this.key {
            Some(key) => state.waiters.slots[key] = Some(waiter),
            None => this.key = Some(state.waiters.occupy(waiter)),
        }
        kernel::waits_at("lock", &*state);
        Poll::Pending
    }
}

impl<T> FusedFuture for MutexLockFuture<'_, T> {
    fn is_terminated(&self) -> bool {
        self.mutex.is_none()
    }
}

impl<T> Drop for MutexLockFuture<'_, T> {
    fn drop(&mut self) {
        if let (Some(mutex), Some(key)) = (self.mutex, self.key) {
            kernel::turn();
            let state = kernel::open(mutex.state);
            if let Some(None) = state.waiters.vacate(key) {
                state.wake_lowest();
            }
        }
    }
}

pub struct MutexGuard<'a, T> {
    holds: Shared<State>,
    mutex: &'a Mutex<T>,
    owner: Option<Arc<Mutex<T>>>,
}

pub use self::MutexGuard as OwnedMutexGuard;

impl<T> Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.mutex.value
    }
}

impl<T> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        kernel::unlock(&self.mutex.value)
    }
}

impl<T> Drop for MutexGuard<'_, T> {
    fn drop(&mut self) {
        kernel::turn();
        kernel::released(&*self.holds);
        self.holds.is_locked = false;
        self.holds.wake_lowest();
    }
}

impl<T: Debug> Debug for MutexGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = if self.owner.is_some() { "OwnedMutexGuard" } else { "MutexGuard" };
        f.debug_struct(name).field("value", &self.mutex.value).field("mutex", self.mutex).finish()
    }
}
