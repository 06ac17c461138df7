//! `RwLock`: a reader takes one permit, and a writer takes them all.

use super::guard::{Guard, TryLockError, debug_lock, guard_of, owning};
use super::permits::{Permits, acquire, claimed, permits_of, try_claim};
use crate::kernel::{self, Erased, Shared};
use crate::tokio::runtime::block_outside;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

const MAX_READERS: u32 = 536_870_911;

pub struct RwLock<T> {
    max_readers: usize,
    permits: Shared<Permits>,
    value: T,
}

impl<T> RwLock<T> {
    pub fn new(value: T) -> RwLock<T> {
        RwLock::with_max_readers(value, MAX_READERS)
    }

    pub fn const_new(value: T) -> RwLock<T> {
        RwLock::new(value)
    }

    pub fn with_max_readers(value: T, max: u32) -> RwLock<T> {
        assert!(
            max != 0,
            "assertion `left != right` failed: a RwLock may not be created with 0 readers\n  left: 0\n right: 0"
        );
        assert!(max <= MAX_READERS, "a RwLock may not be created with more than 536870911 readers");
        RwLock { max_readers: max as usize, permits: permits_of("lock", max as usize), value }
    }

    pub fn const_with_max_readers(value: T, max: u32) -> RwLock<T> {
        assert!(max != 0, "a RwLock may not be created with 0 readers");
        assert!(max <= MAX_READERS, "assertion failed: max_reads <= MAX_READS");
        RwLock::with_max_readers(value, max)
    }

    fn try_guard(&self, count: usize) -> Result<Guard<T>, TryLockError> {
        match try_claim(self.permits, count) {
            Ok(claim) => Ok(guard_of(claim, self, &self.value)),
            Err(_) => Err(TryLockError(())),
        }
    }

    pub async fn read(&self) -> Guard<T> {
        acquire(self.permits, 1).await;
        guard_of(claimed(self.permits, 1), self, &self.value)
    }

    pub async fn read_owned(self: Arc<Self>) -> Guard<T> {
        let guard = self.read().await;
        owning(guard, self)
    }

    pub fn blocking_read(&self) -> Guard<T> {
        block_outside(self.read())
    }

    pub fn blocking_read_owned(self: Arc<Self>) -> Guard<T> {
        block_outside(RwLock::read_owned(self))
    }

    pub fn try_read(&self) -> Result<Guard<T>, TryLockError> {
        self.try_guard(1)
    }

    pub fn try_read_owned(self: Arc<Self>) -> Result<Guard<T>, TryLockError> {
        let guard = self.try_guard(1)?;
        Ok(owning(guard, self))
    }

    pub async fn write(&self) -> RwLockWriteGuard<T> {
        acquire(self.permits, self.max_readers).await;
        RwLockWriteGuard { write_guard: guard_of(claimed(self.permits, self.max_readers), self, &self.value) }
    }

    pub async fn write_owned(self: Arc<Self>) -> RwLockWriteGuard<T> {
        let guard = self.write().await;
        RwLockWriteGuard { write_guard: owning(guard.write_guard, self) }
    }

    pub fn blocking_write(&self) -> RwLockWriteGuard<T> {
        block_outside(self.write())
    }

    pub fn blocking_write_owned(self: Arc<Self>) -> RwLockWriteGuard<T> {
        block_outside(RwLock::write_owned(self))
    }

    pub fn try_write(&self) -> Result<RwLockWriteGuard<T>, TryLockError> {
        Ok(RwLockWriteGuard { write_guard: self.try_guard(self.max_readers)? })
    }

    pub fn try_write_owned(self: Arc<Self>) -> Result<RwLockWriteGuard<T>, TryLockError> {
        let guard = self.try_write()?;
        Ok(RwLockWriteGuard { write_guard: owning(guard.write_guard, self) })
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> From<T> for RwLock<T> {
    fn from(value: T) -> RwLock<T> {
        RwLock::new(value)
    }
}

impl<T: Default> Default for RwLock<T> {
    fn default() -> RwLock<T> {
        RwLock::new(T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for RwLock<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_lock("RwLock", self.try_guard(1), f)
    }
}

/// A type of its own, since on any other guard `downgrade` is the value's method.
pub struct RwLockWriteGuard<T> {
    write_guard: Guard<T>,
}

fn downgraded<T>(mut guard: Guard<T>) -> Guard<T> {
    kernel::turn();
    let count = kernel::replace(&mut guard.guard_claim.count, 1);
    kernel::open(guard.guard_claim.holds).hand_out(count - 1);
    guard
}

impl<T> RwLockWriteGuard<T> {
    pub fn downgrade(self) -> Guard<T> {
        downgraded(self.write_guard)
    }

    pub fn into_mapped(this: Self) -> Guard<T> {
        this.write_guard
    }

    pub fn map<U>(this: Self, f: impl FnOnce(&mut T) -> &mut U) -> Guard<U> {
        Guard::map(this.write_guard, f)
    }

    pub fn try_map<U>(this: Self, f: impl FnOnce(&mut T) -> Option<&mut U>) -> Result<Guard<U>, Self> {
        match Guard::try_map(this.write_guard, f) {
            Ok(guard) => Ok(guard),
            Err(write_guard) => Err(RwLockWriteGuard { write_guard }),
        }
    }

    pub fn downgrade_map<U>(this: Self, f: impl FnOnce(&mut T) -> &mut U) -> Guard<U> {
        downgraded(Guard::map(this.write_guard, f))
    }

    pub fn try_downgrade_map<U>(this: Self, f: impl FnOnce(&mut T) -> Option<&mut U>) -> Result<Guard<U>, Self> {
        match RwLockWriteGuard::try_map(this, f) {
            Ok(guard) => Ok(downgraded(guard)),
            Err(this) => Err(this),
        }
    }

    pub fn rwlock(this: &Self) -> &Erased {
        Guard::rwlock(&this.write_guard)
    }
}

impl<T> Deref for RwLockWriteGuard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        Deref::deref(&self.write_guard)
    }
}

impl<T> DerefMut for RwLockWriteGuard<T> {
    fn deref_mut(&mut self) -> &mut T {
        DerefMut::deref_mut(&mut self.write_guard)
    }
}

impl<T: fmt::Debug> fmt::Debug for RwLockWriteGuard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.write_guard, f)
    }
}

impl<T: fmt::Display> fmt::Display for RwLockWriteGuard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.write_guard, f)
    }
}
