//! `RwLock`. As on Linux, a waiting writer keeps new readers out.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use super::poison::{LockResult, TryLockError, TryLockResult, show_lock, tried, unless_poisoned};
use crate::kernel;
use crate::standard::blocking::{NOBODY, Sleepers};

pub struct RwLock<T> {
    value: T,
    readers: usize,
    has_writer: bool,
    writer_waits: bool,
    poisoned: bool,
    sleepers: Sleepers,
}

impl<T> RwLock<T> {
    pub fn new(value: T) -> RwLock<T> {
        RwLock { value, readers: 0, has_writer: false, writer_waits: false, poisoned: false, sleepers: NOBODY }
    }

    pub fn read(&self) -> LockResult<Guard<'_, T>> {
        kernel::turn();
        self.enter_when_free(false)
    }

    pub fn write(&self) -> LockResult<Guard<'_, T>> {
        kernel::turn();
        self.enter_when_free(true)
    }

    pub fn try_read(&self) -> TryLockResult<Guard<'_, T>> {
        kernel::turn();
        if self.keeps_out(false) { Err(TryLockError::WouldBlock) } else { tried(self.enter_when_free(false)) }
    }

    pub fn try_write(&self) -> TryLockResult<Guard<'_, T>> {
        kernel::turn();
        if self.keeps_out(true) { Err(TryLockError::WouldBlock) } else { tried(self.enter_when_free(true)) }
    }

    fn keeps_out(&self, writes: bool) -> bool {
        self.has_writer || if writes { self.readers > 0 } else { self.writer_waits }
    }

    fn enter_when_free(&self, writes: bool) -> LockResult<Guard<'_, T>> {
        let this = kernel::unlock(self);
        while this.keeps_out(writes) {
            this.writer_waits = this.writer_waits || writes;
            kernel::waits_at("lock", self);
            this.sleepers.doze();
        }
        if writes {
            this.has_writer = true;
        } else {
            this.readers += 1;
        }
        kernel::acquired(self);
        unless_poisoned(self.poisoned, Guard { holds: self, may_poison: writes && !kernel::is_panicking() })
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

impl<T> Default for RwLock<T> {
    fn default() -> RwLock<T> {
        RwLock::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> From<T> for RwLock<T> {
    fn from(value: T) -> RwLock<T> {
        RwLock::new(value)
    }
}

impl<T: Debug> Debug for RwLock<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.try_read() {
            Err(TryLockError::WouldBlock) => show_lock(f, "RwLock", None, self.poisoned),
            _guard => show_lock(f, "RwLock", Some(&self.value), self.poisoned),
        }
    }
}

/// A reader's or a writer's.
pub struct Guard<'a, T> {
    holds: &'a RwLock<T>,
    may_poison: bool,
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        kernel::turn();
        let lock = kernel::unlock(self.holds);
        if self.may_poison && kernel::is_panicking() {
            lock.poisoned = true;
        }
        if !kernel::replace(&mut lock.has_writer, false) {
            lock.readers -= 1;
        }
        kernel::released(self.holds);
        if lock.readers == 0 {
            lock.writer_waits = false;
            lock.sleepers.rouse();
        }
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.holds.value
    }
}

impl<T: Display> Display for Guard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.holds.value, f)
    }
}

impl<T: Debug> Debug for Guard<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.holds.value, f)
    }
}
