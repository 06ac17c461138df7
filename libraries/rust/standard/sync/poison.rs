//! The errors of locks.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

pub type LockResult<T> = Result<T, PoisonError<T>>;

pub type TryLockResult<T> = Result<T, TryLockError<T>>;

pub fn unless_poisoned<T>(is_poisoned: bool, value: T) -> LockResult<T> {
    if is_poisoned { Err(PoisonError(value)) } else { Ok(value) }
}

pub fn tried<T>(result: LockResult<T>) -> TryLockResult<T> {
    match result {
        Ok(guard) => Ok(guard),
        Err(error) => Err(TryLockError::Poisoned(error)),
    }
}

/// The value is missing if it cannot be read now.
pub fn show_lock(f: &mut Formatter<'_>, name: &str, value: Option<&dyn Debug>, is_poisoned: bool) -> fmt::Result {
    let mut fields = f.debug_struct(name);
    match value {
        Some(value) => fields.field("data", value),
        None if name == "Mutex" => fields.field("data", &"<locked>"),
        None => fields.field("data", &format_args!("<locked>")),
    };
    fields.field("poisoned", &is_poisoned).finish_non_exhaustive()
}

pub struct PoisonError<T>(pub(super) T);

impl<T> PoisonError<T> {
    pub fn new(value: T) -> PoisonError<T> {
        PoisonError(value)
    }

    pub fn into_inner(self) -> T {
        self.0
    }

    pub fn get_ref(&self) -> &T {
        &self.0
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Debug for PoisonError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("PoisonError { .. }")
    }
}

impl<T> Display for PoisonError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("poisoned lock: another task failed inside")
    }
}

impl<T> Error for PoisonError<T> {}

pub enum TryLockError<T> {
    Poisoned(PoisonError<T>),
    WouldBlock,
}

impl<T> Debug for TryLockError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TryLockError::Poisoned(_) => "\"Poisoned(..)\"",
            TryLockError::WouldBlock => "\"WouldBlock\"",
        })
    }
}

impl<T> Display for TryLockError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Poisoned(error) => Display::fmt(error, f),
            TryLockError::WouldBlock => f.pad("try_lock failed because the operation would block"),
        }
    }
}

impl<T> Error for TryLockError<T> {}
