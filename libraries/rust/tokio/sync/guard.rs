//! One guard for `Mutex` and `RwLock`, whether it is borrowed or owned, whole or mapped.

use super::permits::Claim;
use crate::kernel::{self, Erased, Shared};
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// How a guard or a permit refers to what it came from.
pub enum Origin<L> {
    Borrowed(Shared<L>),
    Owned(Arc<L>),
}

/// A `&L` or a `&Arc<L>`, as the real borrowed and owned types give.
pub fn origin_of<'a, L>(origin: &Origin<L>) -> &'a Erased {
    match origin {
        Origin::Borrowed(lock) => kernel::cast(*lock),
        Origin::Owned(lock) => kernel::cast(lock),
    }
}

/// It has no methods, and odd names for its fields, so that it hides nothing of the value's.
pub struct Guard<T> {
    pub(super) guard_claim: Claim,
    guard_target: Shared<T>,
    guard_origin: Origin<Erased>,
}

pub fn guard_of<L, T>(claim: Claim, lock: &L, value: &T) -> Guard<T> {
    Guard { guard_claim: claim, guard_target: kernel::cast(value), guard_origin: Origin::Borrowed(kernel::cast(lock)) }
}

pub fn owning<L, T>(mut guard: Guard<T>, lock: Arc<L>) -> Guard<T> {
    guard.guard_origin = Origin::Owned(kernel::cast(lock));
    guard
}

fn narrowed<T, U>(guard: Guard<T>, part: Shared<U>) -> Guard<U> {
    Guard { guard_claim: guard.guard_claim, guard_target: part, guard_origin: guard.guard_origin }
}

impl<T> Guard<T> {
    pub fn map<U>(this: Self, f: impl FnOnce(&mut T) -> &mut U) -> Guard<U> {
        let part = kernel::cast(f(kernel::open(this.guard_target)));
        narrowed(this, part)
    }

    pub fn try_map<U>(this: Self, f: impl FnOnce(&mut T) -> Option<&mut U>) -> Result<Guard<U>, Self> {
        match f(kernel::open(this.guard_target)) {
            Some(part) => Ok(narrowed(this, kernel::cast(part))),
            None => Err(this),
        }
    }

    pub fn mutex(this: &Self) -> &Erased {
        origin_of(&this.guard_origin)
    }

    pub fn rwlock(this: &Self) -> &Erased {
        origin_of(&this.guard_origin)
    }
}

impl<T> Deref for Guard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        kernel::open(self.guard_target)
    }
}

impl<T> DerefMut for Guard<T> {
    fn deref_mut(&mut self) -> &mut T {
        kernel::open(self.guard_target)
    }
}

impl<T: fmt::Debug> fmt::Debug for Guard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(kernel::open(self.guard_target), f)
    }
}

impl<T: fmt::Display> fmt::Display for Guard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(kernel::open(self.guard_target), f)
    }
}

pub fn debug_lock<T: fmt::Debug>(
    name: &str,
    attempt: Result<Guard<T>, TryLockError>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match attempt {
        Ok(guard) => f.debug_struct(name).field("data", &guard).finish(),
        Err(_) => f.debug_struct(name).field("data", &format_args!("<locked>")).finish(),
    }
}

#[derive(Debug)]
pub struct TryLockError(pub(super) ());

impl fmt::Display for TryLockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("operation would block")
    }
}

impl std::error::Error for TryLockError {}
