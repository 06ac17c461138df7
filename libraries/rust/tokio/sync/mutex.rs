//! `Mutex`: a value behind one permit.

use super::guard::{Guard, TryLockError, debug_lock, guard_of, owning};
use super::permits::{Permits, acquire, claimed, permits_of, try_claim};
use crate::kernel::Shared;
use crate::tokio::runtime::block_outside;
use std::fmt;
use std::sync::Arc;

pub struct Mutex<T> {
    permits: Shared<Permits>,
    value: T,
}

impl<T> Mutex<T> {
    pub fn new(value: T) -> Mutex<T> {
        Mutex { permits: permits_of("lock", 1), value }
    }

    pub fn const_new(value: T) -> Mutex<T> {
        Mutex::new(value)
    }

    pub async fn lock(&self) -> Guard<T> {
        acquire(self.permits, 1).await;
        guard_of(claimed(self.permits, 1), self, &self.value)
    }

    pub async fn lock_owned(self: Arc<Self>) -> Guard<T> {
        let guard = self.lock().await;
        owning(guard, self)
    }

    pub fn blocking_lock(&self) -> Guard<T> {
        block_outside(self.lock())
    }

    pub fn blocking_lock_owned(self: Arc<Self>) -> Guard<T> {
        block_outside(Mutex::lock_owned(self))
    }

    pub fn try_lock(&self) -> Result<Guard<T>, TryLockError> {
        match try_claim(self.permits, 1) {
            Ok(claim) => Ok(guard_of(claim, self, &self.value)),
            Err(_) => Err(TryLockError(())),
        }
    }

    pub fn try_lock_owned(self: Arc<Self>) -> Result<Guard<T>, TryLockError> {
        let guard = self.try_lock()?;
        Ok(owning(guard, self))
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> From<T> for Mutex<T> {
    fn from(value: T) -> Mutex<T> {
        Mutex::new(value)
    }
}

impl<T: Default> Default for Mutex<T> {
    fn default() -> Mutex<T> {
        Mutex::new(T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for Mutex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_lock("Mutex", self.try_lock(), f)
    }
}
