//! A cell that is filled once. If its initialiser fails or is dropped, the next in line runs its own.

use std::fmt::{self, Debug, Formatter};
use std::future::poll_fn;
use std::task::{Poll, Waker};

use crate::kernel::{self, Shared};
use crate::smol::event::{Event, Listener, blocked, new_event, no_listener, notify, notify_all};

struct Line {
    is_initializing: bool,
    initializers: Shared<Event>,
    watchers: Shared<Event>,
}

/// The right to fill the cell.
struct Attempt {
    holds: Shared<Line>,
}

impl Drop for Attempt {
    fn drop(&mut self) {
        kernel::turn();
        kernel::released(&*self.holds);
        self.holds.is_initializing = false;
        notify(self.holds.initializers, 1);
    }
}

pub struct OnceCell<T> {
    line: Shared<Line>,
    value: Option<T>,
}

impl<T> OnceCell<T> {
    pub fn new() -> Self {
        let line = Line { is_initializing: false, initializers: new_event(), watchers: new_event() };
        OnceCell { line: kernel::share(line), value: None }
    }

    pub fn is_initialized(&self) -> bool {
        self.get().is_some()
    }

    pub fn get(&self) -> Option<&T> {
        if self.value.is_none() {
            kernel::turn();
        }
        self.value.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }

    pub fn take(&mut self) -> Option<T> {
        kernel::replace(&mut self.value, None)
    }

    pub fn into_inner(self) -> Option<T> {
        self.value
    }

    pub async fn wait(&self) -> &T {
        let mut listener = no_listener();
        poll_fn(|cx| self.watch_cell(&mut listener, Some(cx.waker()))).await
    }

    pub fn wait_blocking(&self) -> &T {
        blocked(self.watch_cell(&mut no_listener(), None))
    }

    pub async fn get_or_try_init<E, Fut: Future<Output = Result<T, E>>>(
        &self,
        f: impl FnOnce() -> Fut,
    ) -> Result<&T, E> {
        if let Some(attempt) = self.wait_in_line().await {
            match f().await {
                Ok(value) => self.fill_cell(attempt, value),
                Err(error) => return Err(error),
            }
        }
        Ok(self.filled())
    }

    pub async fn get_or_init<Fut: Future<Output = T>>(&self, f: impl FnOnce() -> Fut) -> &T {
        if let Some(attempt) = self.wait_in_line().await {
            let value = f().await;
            self.fill_cell(attempt, value);
        }
        self.filled()
    }

    pub async fn set(&self, value: T) -> Result<&T, T> {
        let Some(attempt) = self.wait_in_line().await else { return Err(value) };
        self.fill_cell(attempt, value);
        Ok(self.filled())
    }

    pub fn get_or_try_init_blocking<E>(&self, f: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(attempt) = blocked(self.step_in_line(&mut no_listener(), None)) {
            match f() {
                Ok(value) => self.fill_cell(attempt, value),
                Err(error) => return Err(error),
            }
        }
        Ok(self.filled())
    }

    pub fn get_or_init_blocking(&self, f: impl FnOnce() -> T) -> &T {
        if let Some(attempt) = blocked(self.step_in_line(&mut no_listener(), None)) {
            let value = f();
            self.fill_cell(attempt, value);
        }
        self.filled()
    }

    pub fn set_blocking(&self, value: T) -> Result<&T, T> {
        let Some(attempt) = blocked(self.step_in_line(&mut no_listener(), None)) else { return Err(value) };
        self.fill_cell(attempt, value);
        Ok(self.filled())
    }

    pub fn try_set(&self, value: T) -> Result<(), T> {
        if self.is_initialized() || self.line.is_initializing {
            return Err(value);
        }
        self.publish_value(value);
        Ok(())
    }

    fn filled(&self) -> &T {
        let Some(value) = &self.value else { unreachable!() };
        value
    }

    fn watch_cell(&self, listener: &mut Listener, waker: Option<&Waker>) -> Poll<&T> {
        if self.is_initialized() || listener.awaits(self.line.watchers, waker, "event", self.line) {
            return Poll::Ready(self.filled());
        }
        Poll::Pending
    }

    async fn wait_in_line(&self) -> Option<Attempt> {
        let mut listener = no_listener();
        poll_fn(|cx| self.step_in_line(&mut listener, Some(cx.waker()))).await
    }

    /// Gives no attempt if the cell is full.
    fn step_in_line(&self, listener: &mut Listener, waker: Option<&Waker>) -> Poll<Option<Attempt>> {
        let mut line = self.line;
        if self.value.is_none() {
            kernel::turn();
        }
        while listener.is_listening() || line.is_initializing {
            if !listener.awaits(line.initializers, waker, "lock", line) {
                return Poll::Pending;
            }
        }
        if self.value.is_some() {
            return Poll::Ready(None);
        }
        line.is_initializing = true;
        kernel::acquired(&*line);
        Poll::Ready(Some(Attempt { holds: line }))
    }

    fn fill_cell(&self, attempt: Attempt, value: T) {
        kernel::turn();
        kernel::released(&*attempt.holds);
        kernel::forget(attempt);
        self.publish_value(value);
    }

    fn publish_value(&self, value: T) {
        let this = kernel::unlock(self);
        this.value = Some(value);
        this.line.is_initializing = false;
        notify_all(this.line.initializers);
        notify_all(this.line.watchers);
    }
}

impl<T> Default for OnceCell<T> {
    fn default() -> Self {
        OnceCell::new()
    }
}

impl<T> From<T> for OnceCell<T> {
    fn from(value: T) -> Self {
        let mut cell = OnceCell::new();
        cell.value = Some(value);
        cell
    }
}

impl<T: Debug> Debug for OnceCell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("OnceCell");
        match self.get() {
            Some(value) => tuple.field(value).finish(),
            None if self.line.is_initializing => tuple.field(&format_args!("<initializing>")).finish(),
            None => tuple.field(&format_args!("<uninitialized>")).finish(),
        }
    }
}
