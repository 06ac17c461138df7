//! `RwLock` and its guards.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Shared};
use crate::smol::event::blocked;
use crate::smol::lock::raw_rwlock::{Access, RawRwLock, Request, new_raw_rwlock, new_request, new_upgrade};

pub struct RwLock<T> {
    raw: Shared<RawRwLock>,
    value: T,
}

impl<T> RwLock<T> {
    pub fn new(value: T) -> Self {
        RwLock { raw: new_raw_rwlock(), value }
    }

    pub fn into_inner(self) -> T {
        self.value
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn read(&self) -> Acquire<'_, T> {
        self.ask_for(Access::Read, None)
    }

    pub fn read_arc(self: &Arc<Self>) -> Acquire<'_, T> {
        self.ask_for(Access::Read, Some(Arc::clone(self)))
    }

    pub fn read_blocking(&self) -> RwLockGuard<'_, T> {
        blocked(self.read().attempt_access(None))
    }

    pub fn read_arc_blocking(self: &Arc<Self>) -> RwLockGuard<'_, T> {
        blocked(self.read_arc().attempt_access(None))
    }

    pub fn try_read(&self) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Read, None)
    }

    pub fn try_read_arc(self: &Arc<Self>) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Read, Some(Arc::clone(self)))
    }

    pub fn upgradable_read(&self) -> Acquire<'_, T> {
        self.ask_for(Access::Upgradable, None)
    }

    pub fn upgradable_read_arc(self: &Arc<Self>) -> Acquire<'_, T> {
        self.ask_for(Access::Upgradable, Some(Arc::clone(self)))
    }

    pub fn upgradable_read_blocking(&self) -> RwLockGuard<'_, T> {
        blocked(self.upgradable_read().attempt_access(None))
    }

    pub fn upgradable_read_arc_blocking(self: &Arc<Self>) -> RwLockGuard<'_, T> {
        blocked(self.upgradable_read_arc().attempt_access(None))
    }

    pub fn try_upgradable_read(&self) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Upgradable, None)
    }

    pub fn try_upgradable_read_arc(self: &Arc<Self>) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Upgradable, Some(Arc::clone(self)))
    }

    pub fn write(&self) -> Acquire<'_, T> {
        self.ask_for(Access::Write, None)
    }

    pub fn write_arc(self: &Arc<Self>) -> Acquire<'_, T> {
        self.ask_for(Access::Write, Some(Arc::clone(self)))
    }

    pub fn write_blocking(&self) -> RwLockGuard<'_, T> {
        blocked(self.write().attempt_access(None))
    }

    pub fn write_arc_blocking(self: &Arc<Self>) -> RwLockGuard<'_, T> {
        blocked(self.write_arc().attempt_access(None))
    }

    pub fn try_write(&self) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Write, None)
    }

    pub fn try_write_arc(self: &Arc<Self>) -> Option<RwLockGuard<'_, T>> {
        self.try_for(Access::Write, Some(Arc::clone(self)))
    }

    fn ask_for(&self, access: Access, owner: Option<Arc<Self>>) -> Acquire<'_, T> {
        Acquire { lock: self, request: new_request(self.raw, access), owner }
    }

    fn try_for(&self, access: Access, owner: Option<Arc<Self>>) -> Option<RwLockGuard<'_, T>> {
        kernel::turn();
        if kernel::open(self.raw).try_access(access) { Some(self.guard_for(access, owner)) } else { None }
    }

    fn guard_for(&self, access: Access, owner: Option<Arc<Self>>) -> RwLockGuard<'_, T> {
        kernel::acquired(&*self.raw);
        RwLockGuard { holds: self.raw, access, lock: self, owner }
    }
}

impl<T: Default> Default for RwLock<T> {
    fn default() -> Self {
        RwLock::new(T::default())
    }
}

impl<T> From<T> for RwLock<T> {
    fn from(value: T) -> Self {
        RwLock::new(value)
    }
}

impl<T: Debug> Debug for RwLock<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.try_read() {
            Some(guard) => f.debug_struct("RwLock").field("value", &guard).finish(),
            None => f.debug_struct("RwLock").field("value", &format_args!("<locked>")).finish(),
        }
    }
}

pub struct Acquire<'a, T> {
    lock: &'a RwLock<T>,
    request: Request,
    owner: Option<Arc<RwLock<T>>>,
}

impl<'a, T> Acquire<'a, T> {
    fn attempt_access(&mut self, waker: Option<&Waker>) -> Poll<RwLockGuard<'a, T>> {
        kernel::turn();
        if !self.request.is_granted(waker) {
            return Poll::Pending;
        }
        Poll::Ready(self.lock.guard_for(self.request.access, kernel::replace(&mut self.owner, None)))
    }
}

impl<'a, T> Future for Acquire<'a, T> {
    type Output = RwLockGuard<'a, T>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::unpin(self).attempt_access(Some(cx.waker()))
    }
}

pub struct RwLockGuard<'a, T> {
    holds: Shared<RawRwLock>,
    access: Access,
    lock: &'a RwLock<T>,
    owner: Option<Arc<RwLock<T>>>,
}

impl<'a, T> RwLockGuard<'a, T> {
    pub fn downgrade(guard: Self) -> Self {
        guard.lowered_to(Access::Read)
    }

    pub fn downgrade_to_upgradable(guard: Self) -> Self {
        guard.lowered_to(Access::Upgradable)
    }

    pub fn try_upgrade(mut guard: Self) -> Result<Self, Self> {
        kernel::turn();
        if !guard.holds.has_one_reader() {
            return Err(guard);
        }
        guard.holds.raise_access();
        guard.access = Access::Write;
        Ok(guard)
    }

    pub fn upgrade(mut guard: Self) -> Acquire<'a, T> {
        kernel::turn();
        kernel::released(&*guard.holds);
        let owner = kernel::replace(&mut guard.owner, None);
        let upgrade = Acquire { lock: guard.lock, request: new_upgrade(guard.holds), owner };
        kernel::forget(guard);
        upgrade
    }

    pub fn upgrade_blocking(guard: Self) -> Self {
        blocked(RwLockGuard::upgrade(guard).attempt_access(None))
    }

    fn lowered_to(mut self, access: Access) -> Self {
        kernel::turn();
        let from = kernel::replace(&mut self.access, access);
        self.holds.lower_access(from, access);
        self
    }
}

impl<T> Drop for RwLockGuard<'_, T> {
    fn drop(&mut self) {
        kernel::turn();
        kernel::released(&*self.holds);
        self.holds.end_access(self.access);
    }
}

impl<T> Deref for RwLockGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.lock.value
    }
}

impl<T> DerefMut for RwLockGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        kernel::unlock(&self.lock.value)
    }
}

impl<T: Debug> Debug for RwLockGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.lock.value, f)
    }
}

impl<T: Display> Display for RwLockGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.lock.value, f)
    }
}
