//! `OnceCell`. Whoever has its one permit may fill it, and filling it closes the permits.

use super::permits::{Claim, Permits, TryAcquireError, acquire, claimed, permits_of, try_claim};
use crate::kernel::{self, Shared};
use std::fmt;

pub struct OnceCell<T> {
    value: Option<T>,
    permits: Shared<Permits>,
}

impl<T> OnceCell<T> {
    pub fn new() -> OnceCell<T> {
        OnceCell::new_with(None)
    }

    pub fn const_new() -> OnceCell<T> {
        OnceCell::new_with(None)
    }

    pub fn new_with(value: Option<T>) -> OnceCell<T> {
        let permits = permits_of("lock", if value.is_some() { 0 } else { 1 });
        kernel::open(permits).closed = value.is_some();
        OnceCell { value, permits }
    }

    pub fn const_new_with(value: T) -> OnceCell<T> {
        OnceCell::new_with(Some(value))
    }

    pub fn initialized(&self) -> bool {
        self.get().is_some()
    }

    pub fn get(&self) -> Option<&T> {
        kernel::turn();
        self.value.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }

    fn fill_cell(&self, value: T, mut claim: Claim) {
        kernel::turn();
        kernel::unlock(self).value = Some(value);
        claim.count = 0;
        kernel::released(kernel::open(self.permits));
        kernel::open(self.permits).shut();
    }

    fn filled_value(&self) -> &T {
        let Some(value) = &self.value else { unreachable!() };
        value
    }

    pub fn set(&self, value: T) -> Result<(), SetError<T>> {
        match try_claim(self.permits, 1) {
            Ok(claim) => self.fill_cell(value, claim),
            Err(TryAcquireError::Closed) => return Err(SetError::AlreadyInitializedError(value)),
            Err(TryAcquireError::NoPermits) => return Err(SetError::InitializingError(value)),
        }
        Ok(())
    }

    pub async fn get_or_init<F: Future<Output = T>>(&self, init: impl FnOnce() -> F) -> &T {
        if acquire(self.permits, 1).await {
            let claim = claimed(self.permits, 1);
            let value = init().await;
            self.fill_cell(value, claim);
        }
        self.filled_value()
    }

    pub async fn get_or_try_init<E, F: Future<Output = Result<T, E>>>(
        &self,
        init: impl FnOnce() -> F,
    ) -> Result<&T, E> {
        if acquire(self.permits, 1).await {
            let claim = claimed(self.permits, 1);
            let result = init().await;
            match result {
                Ok(value) => self.fill_cell(value, claim),
                Err(error) => return Err(error),
            }
        }
        Ok(self.filled_value())
    }

    pub fn into_inner(self) -> Option<T> {
        self.value
    }

    pub fn take(&mut self) -> Option<T> {
        kernel::replace(self, OnceCell::new_with(None)).value
    }
}

impl<T> Default for OnceCell<T> {
    fn default() -> OnceCell<T> {
        OnceCell::new_with(None)
    }
}

impl<T> From<T> for OnceCell<T> {
    fn from(value: T) -> OnceCell<T> {
        OnceCell::new_with(Some(value))
    }
}

impl<T: Clone> Clone for OnceCell<T> {
    fn clone(&self) -> OnceCell<T> {
        OnceCell::new_with(self.get().cloned())
    }
}

impl<T: PartialEq> PartialEq for OnceCell<T> {
    fn eq(&self, other: &OnceCell<T>) -> bool {
        PartialEq::eq(&self.get(), &other.get())
    }
}

impl<T: Eq> Eq for OnceCell<T> {}

impl<T: fmt::Debug> fmt::Debug for OnceCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnceCell").field("value", &self.get()).finish()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum SetError<T> {
    AlreadyInitializedError(T),
    InitializingError(T),
}

impl<T> SetError<T> {
    pub fn is_already_init_err(&self) -> bool {
        matches!(self, SetError::AlreadyInitializedError(_))
    }

    pub fn is_initializing_err(&self) -> bool {
        matches!(self, SetError::InitializingError(_))
    }
}

impl<T> fmt::Display for SetError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(kernel::variant_name(self))
    }
}

impl<T: fmt::Debug> std::error::Error for SetError<T> {}
