//! `SetOnce`: an event that carries a value.

use super::waiters::{Seat, Waiters};
use crate::kernel;
use std::fmt;
use std::future::poll_fn;
use std::task::Poll;

pub struct SetOnce<T> {
    value: Option<T>,
    waiters: Waiters,
}

impl<T> SetOnce<T> {
    pub fn new() -> SetOnce<T> {
        SetOnce::new_with(None)
    }

    pub fn const_new() -> SetOnce<T> {
        SetOnce::new_with(None)
    }

    pub fn new_with(value: Option<T>) -> SetOnce<T> {
        SetOnce { value, waiters: Waiters::nobody() }
    }

    pub fn const_new_with(value: T) -> SetOnce<T> {
        SetOnce::new_with(Some(value))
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

    pub fn set(&self, value: T) -> Result<(), SetOnceError<T>> {
        if self.initialized() {
            return Err(SetOnceError(value));
        }
        kernel::unlock(self).value = Some(value);
        self.waiters.wake_everyone();
        Ok(())
    }

    pub async fn wait(&self) -> &T {
        let seat = Seat::among(&self.waiters);
        poll_fn(|cx| match self.get() {
            Some(value) => Poll::Ready(value),
            None => seat.pend_at("event", self, cx),
        })
        .await
    }

    pub fn into_inner(self) -> Option<T> {
        self.value
    }
}

impl<T> Default for SetOnce<T> {
    fn default() -> SetOnce<T> {
        SetOnce::new_with(None)
    }
}

impl<T> From<T> for SetOnce<T> {
    fn from(value: T) -> SetOnce<T> {
        SetOnce::new_with(Some(value))
    }
}

impl<T: Clone> Clone for SetOnce<T> {
    fn clone(&self) -> SetOnce<T> {
        SetOnce::new_with(self.get().cloned())
    }
}

impl<T: PartialEq> PartialEq for SetOnce<T> {
    fn eq(&self, other: &SetOnce<T>) -> bool {
        PartialEq::eq(&self.get(), &other.get())
    }
}

impl<T: Eq> Eq for SetOnce<T> {}

impl<T: fmt::Debug> fmt::Debug for SetOnce<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SetOnce").field("value", &self.get()).finish()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SetOnceError<T>(pub T);

impl<T> fmt::Display for SetOnceError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SetOnceError")
    }
}

impl<T: fmt::Debug> std::error::Error for SetOnceError<T> {}
