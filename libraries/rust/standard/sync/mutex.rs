//! `Mutex`. It is not fair: any waiter, or a newcomer, may be next.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use super::poison::{LockResult, PoisonError, TryLockError, TryLockResult, show_lock, tried, unless_poisoned};
use crate::kernel;
use crate::standard::blocking::{NOBODY, Sleepers};

pub struct Mutex<T> {
    value: T,
    locked: bool,
    poisoned: bool,
    sleepers: Sleepers,
}

impl<T> Mutex<T> {
    pub fn new(value: T) -> Mutex<T> {
        Mutex { value, locked: false, poisoned: false, sleepers: NOBODY }
    }

    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        kernel::turn();
        self.enter_when_free()
    }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        kernel::turn();
        if self.locked { Err(TryLockError::WouldBlock) } else { tried(self.enter_when_free()) }
    }

    pub(super) fn enter_when_free(&self) -> LockResult<MutexGuard<'_, T>> {
        let this = kernel::unlock(self);
        while this.locked {
            kernel::waits_at("lock", self);
            this.sleepers.doze();
        }
        this.locked = true;
        kernel::acquired(self);
        let guard = MutexGuard { holds: self, was_panicking: kernel::is_panicking() };
        if self.poisoned { Err(PoisonError(guard)) } else { Ok(guard) }
    }

    pub(super) fn set_free(&self) {
        let this = kernel::unlock(self);
        this.locked = false;
        kernel::released(self);
        this.sleepers.rouse();
    }

    pub fn is_poisoned(&self) -> bool {
        kernel::turn();
        self.poisoned
    }

    pub fn clear_poison(&self) {
        kernel::turn();
        kernel::unlock(self).poisoned = false;
    }

    pub fn get_mut(&mut self) -> LockResult<&mut T> {
        unless_poisoned(self.poisoned, &mut self.value)
    }

    pub fn into_inner(self) -> LockResult<T> {
        unless_poisoned(self.poisoned, self.value)
    }
}

impl<T> Default for Mutex<T> {
    fn default() -> Mutex<T> {
        Mutex::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> From<T> for Mutex<T> {
    fn from(value: T) -> Mutex<T> {
        Mutex::new(value)
    }
}

impl<T: Debug> Debug for Mutex<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.try_lock() {
            Err(TryLockError::WouldBlock) => show_lock(f, "Mutex", None, self.poisoned),
            _guard => show_lock(f, "Mutex", Some(&self.value), self.poisoned),
        }
    }
}

pub struct MutexGuard<'a, T> {
    pub(super) holds: &'a Mutex<T>,
    was_panicking: bool,
}

impl<T> Drop for MutexGuard<'_, T> {
    fn drop(&mut self) {
        kernel::turn();
        if kernel::is_panicking() && !self.was_panicking {
            kernel::unlock(self.holds).poisoned = true;
        }
        self.holds.set_free();
    }
}

impl<T> Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.holds.value
    }
}

impl<T: Display> Display for MutexGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.holds.value, f)
    }
}

impl<T: Debug> Debug for MutexGuard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.holds.value, f)
    }
}
