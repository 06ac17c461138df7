//! A mutex that lets newcomers barge in, until a waiter has starved.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Shared};
use crate::smol::event::{Event, Listener, blocked, new_event, no_listener, notify};

pub struct RawMutex {
    is_locked: bool,
    starved: usize,
    on_unlock: Shared<Event>,
}

pub fn new_raw_mutex() -> Shared<RawMutex> {
    kernel::share(RawMutex { is_locked: false, starved: 0, on_unlock: new_event() })
}

impl RawMutex {
    pub fn barge_in(&mut self) -> bool {
        self.starved == 0 && !kernel::replace(&mut self.is_locked, true)
    }

    pub fn unlock_raw(&mut self) {
        self.is_locked = false;
        notify(self.on_unlock, 1);
    }
}

/// Mirrors `AcquireSlow` in mutex.rs.
pub struct Claim {
    raw: Shared<RawMutex>,
    listener: Listener,
    is_starved: bool,
}

pub fn new_claim(raw: Shared<RawMutex>) -> Claim {
    Claim { raw, listener: no_listener(), is_starved: false }
}

impl Claim {
    /// True once it has the mutex. `lock` is what findings say that it waits at.
    pub fn press_claim<L>(&mut self, waker: Option<&Waker>, lock: Shared<L>) -> bool {
        let mut raw = self.raw;
        if !self.is_starved && !self.listener.is_listening() && raw.barge_in() {
            return true;
        }
        while !self.is_starved {
            let is_starving = if self.listener.is_listening() {
                if !self.listener.hears(waker, "lock", lock) {
                    return false;
                }
                if raw.barge_in() {
                    return true;
                }
                if raw.starved > 0 {
                    notify(raw.on_unlock, 1);
                }
                // The choice is whether it has waited for more than 500 microseconds.
                raw.starved > 0 || kernel::choose(2) == 1
            } else {
                self.listener.listen_to(raw.on_unlock);
                if raw.barge_in() {
                    return true;
                }
                raw.starved > 0
            };
            if is_starving {
                raw.starved += 1;
                self.is_starved = true;
            }
        }
        loop {
            if self.listener.is_listening() {
                if !self.listener.hears(waker, "lock", lock) {
                    return false;
                }
                if !raw.is_locked {
                    break;
                }
            } else {
                self.listener.listen_to(raw.on_unlock);
                if !raw.is_locked {
                    if raw.starved == 1 {
                        break;
                    }
                    notify(raw.on_unlock, 1);
                }
            }
        }
        raw.is_locked = true;
        raw.starved -= 1;
        self.is_starved = false;
        true
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.is_starved {
            kernel::turn();
            self.raw.starved -= 1;
        }
    }
}

pub struct Mutex<T> {
    raw: Shared<RawMutex>,
    value: T,
}

impl<T> Mutex<T> {
    pub fn new(value: T) -> Self {
        Mutex { raw: new_raw_mutex(), value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn lock(&self) -> Lock<'_, T> {
        Lock { mutex: self, claim: new_claim(self.raw), owner: None }
    }

    pub fn lock_arc(self: &Arc<Self>) -> Lock<'_, T> {
        Lock { mutex: &**self, claim: new_claim(self.raw), owner: Some(Arc::clone(self)) }
    }

    pub fn lock_blocking(&self) -> MutexGuard<'_, T> {
        blocked(self.lock().attempt_lock(None))
    }

    pub fn lock_arc_blocking(self: &Arc<Self>) -> MutexGuard<'_, T> {
        blocked(self.lock_arc().attempt_lock(None))
    }

    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        kernel::turn();
        if kernel::open(self.raw).barge_in() { Some(self.guard_for(None)) } else { None }
    }

    pub fn try_lock_arc(self: &Arc<Self>) -> Option<MutexGuard<'_, T>> {
        let mut guard = self.try_lock()?;
        guard.owner = Some(Arc::clone(self));
        Some(guard)
    }

    fn guard_for(&self, owner: Option<Arc<Self>>) -> MutexGuard<'_, T> {
        kernel::acquired(&*self.raw);
        MutexGuard { holds: self.raw, mutex: self, owner }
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

impl<T: Debug> Debug for Mutex<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.try_lock() {
            Some(guard) => f.debug_struct("Mutex").field("data", &guard).finish(),
            None => f.debug_struct("Mutex").field("data", &format_args!("<locked>")).finish(),
        }
    }
}

pub struct Lock<'a, T> {
    mutex: &'a Mutex<T>,
    claim: Claim,
    owner: Option<Arc<Mutex<T>>>,
}

impl<'a, T> Lock<'a, T> {
    fn attempt_lock(&mut self, waker: Option<&Waker>) -> Poll<MutexGuard<'a, T>> {
        kernel::turn();
        if !self.claim.press_claim(waker, self.mutex.raw) {
            return Poll::Pending;
        }
        Poll::Ready(self.mutex.guard_for(kernel::replace(&mut self.owner, None)))
    }
}

impl<'a, T> Future for Lock<'a, T> {
    type Output = MutexGuard<'a, T>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::unpin(self).attempt_lock(Some(cx.waker()))
    }
}

pub struct MutexGuard<'a, T> {
    holds: Shared<RawMutex>,
    mutex: &'a Mutex<T>,
    owner: Option<Arc<Mutex<T>>>,
}

impl<'a, T> MutexGuard<'a, T> {
    pub fn source(guard: &Self) -> &'a Mutex<T> {
        if let Some(owner) = &guard.owner { kernel::cast(owner) } else { guard.mutex }
    }
}

impl<T> Drop for MutexGuard<'_, T> {
    fn drop(&mut self) {
        kernel::turn();
        kernel::released(&*self.holds);
        self.holds.unlock_raw();
    }
}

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

impl<T: Debug> Debug for MutexGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.mutex.value, f)
    }
}

impl<T: Display> Display for MutexGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.mutex.value, f)
    }
}
