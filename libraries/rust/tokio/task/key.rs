//! `task_local!`. A value is bound on whichever thread polls its future, for as long as the poll lasts.

use std::fmt::{self, Display, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::kernel::{self, Erased, Shared};
use crate::tokio::runtime::context;

pub struct Binding {
    key: &'static LocalKey,
    value: &'static Option<Erased>,
    is_borrowed: bool,
    outer: Option<Shared<Binding>>,
}

struct Bound(Shared<Binding>);

impl Drop for Bound {
    fn drop(&mut self) {
        context::here().binding = kernel::copy(&self.0.outer);
    }
}

/// Holds whether the value was borrowed already.
struct Loan(Shared<Binding>, bool);

impl Drop for Loan {
    fn drop(&mut self) {
        self.0.is_borrowed = self.1;
    }
}

/// Keys differ by where they are.
pub struct LocalKey(());

pub fn local_key() -> LocalKey {
    LocalKey(())
}

impl LocalKey {
    pub fn scope<T, F>(&'static self, value: T, future: F) -> TaskLocalFuture<T, F> {
        TaskLocalFuture { key: self, value: Some(value), future: Some(future) }
    }

    pub fn sync_scope<T, R>(&'static self, value: T, work: impl FnOnce() -> R) -> R {
        let value = Some(value);
        let _bound = self.bind_to(&value);
        work()
    }

    pub fn with<T, R>(&'static self, read: impl FnOnce(&T) -> R) -> R {
        match self.try_with(read) {
            Ok(result) => result,
            Err(_) => panic!("cannot access a task-local storage value without setting it first"),
        }
    }

    pub fn try_with<T, R>(&'static self, read: impl FnOnce(&T) -> R) -> Result<R, AccessError> {
        let Some(mut binding) = self.innermost_binding() else { return Err(AccessError) };
        let Some(value) = binding.value else { return Err(AccessError) };
        let _loan = Loan(binding, kernel::replace(&mut binding.is_borrowed, true));
        Ok(read(kernel::cast(value)))
    }

    pub fn get<T: Clone>(&'static self) -> T {
        self.with(|value| Clone::clone(value))
    }

    pub fn try_get<T: Clone>(&'static self) -> Result<T, AccessError> {
        self.try_with(|value| Clone::clone(value))
    }

    fn innermost_binding(&self) -> Option<Shared<Binding>> {
        let mut binding = kernel::copy(&context::here().binding)?;
        while !kernel::same(binding.key, self) {
            binding = kernel::copy(&binding.outer)?;
        }
        Some(binding)
    }

    fn is_being_read(&self) -> bool {
        matches!(self.innermost_binding(), Some(binding) if binding.is_borrowed)
    }

    fn bind_to<T>(&'static self, value: &Option<T>) -> Bound {
        if self.is_being_read() {
            panic!("cannot enter a task-local scope while the task-local storage is borrowed");
        }
        let mut scope = context::here();
        let binding = kernel::share(Binding {
            key: self,
            value: kernel::cast(value),
            is_borrowed: false,
            outer: kernel::copy(&scope.binding),
        });
        scope.binding = Some(binding);
        Bound(binding)
    }
}

pub struct TaskLocalFuture<T, F> {
    key: &'static LocalKey,
    value: Option<T>,
    future: Option<F>,
}

impl<T, F> TaskLocalFuture<T, F> {
    pub fn take_value(self: Pin<&mut Self>) -> Option<T> {
        kernel::replace(&mut kernel::unpin(self).value, None)
    }
}

impl<T, F: Future> Future for TaskLocalFuture<T, F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let this = kernel::unpin(self);
        let _bound = this.key.bind_to(&this.value);
        let Some(future) = &mut this.future else { panic!("`TaskLocalFuture` polled after completion") };
        let polled = kernel::poll(future, cx);
        if let Poll::Ready(_) = &polled {
            this.future = None;
        }
        polled
    }
}

impl<T, F> Drop for TaskLocalFuture<T, F> {
    fn drop(&mut self) {
        if let Some(_) = &self.future
            && !self.key.is_being_read()
        {
            let _bound = self.key.bind_to(&self.value);
            self.future = None;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError;

impl Display for AccessError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("task-local value not set")
    }
}

impl std::error::Error for AccessError {}
