//! `thread_local!`.

use std::cell::{Cell, RefCell};

use super::identity::{Origin, own_identity};
use crate::kernel::{self, Erased, Shared};

pub struct Local {
    key: &'static Erased,
    value: Erased,
    earlier: Option<Shared<Local>>,
}

pub struct LocalKey<F>(F);

pub fn local_key<F>(make: F) -> LocalKey<F> {
    LocalKey(make)
}

/// Refuses to end a thread if that could run a destructor.
pub fn leave_locals() {
    let mut next = kernel::copy(&own_identity().locals);
    while let Some(local) = next {
        if !kernel::is_inert(&local.value) {
            kernel::refuse("dropping a thread-local value that may have a destructor", "");
        }
        next = kernel::copy(&local.earlier);
    }
}

impl<F> LocalKey<F> {
    pub fn with<T, R>(&self, read: impl FnOnce(&T) -> R) -> R
    where
        F: Fn() -> T,
    {
        read(self.own_value())
    }

    pub fn get<T: Copy>(&self) -> T
    where
        F: Fn() -> Cell<T>,
    {
        self.own_value().get()
    }

    pub fn take<T: Default>(&self) -> T
    where
        F: Fn() -> Cell<T>,
    {
        self.own_value().take()
    }

    pub fn replace<T>(&self, value: T) -> T
    where
        F: Fn() -> Cell<T>,
    {
        self.own_value().replace(value)
    }

    /// Unlike the others, it does not run the key's initialiser. That alone would tell which kind of cell to make.
    pub fn set<T>(&self, value: T) {
        let Some(cell) = self.made_value::<Cell<T>>() else {
            kernel::refuse("`set` as a thread's first use of a thread-local value", "Use `replace`.")
        };
        cell.replace(value);
    }

    pub fn with_borrow<T, R>(&self, read: impl FnOnce(&T) -> R) -> R
    where
        F: Fn() -> RefCell<T>,
    {
        read(&*self.own_value().borrow())
    }

    pub fn with_borrow_mut<T, R>(&self, write: impl FnOnce(&mut T) -> R) -> R
    where
        F: Fn() -> RefCell<T>,
    {
        write(&mut *self.own_value().borrow_mut())
    }

    fn made_value<T>(&self) -> Option<&T> {
        let mut local = kernel::copy(&own_identity().locals)?;
        while !kernel::same(local.key, kernel::cast(self)) {
            local = kernel::copy(&local.earlier)?;
        }
        Some(kernel::cast(&kernel::open(local).value))
    }

    fn own_value<T>(&self) -> &T
    where
        F: Fn() -> T,
    {
        if let Some(value) = self.made_value() {
            return value;
        }
        let mut identity = own_identity();
        if let Origin::Runtime = identity.origin {
            kernel::refuse(
                "a thread-local value on one of a runtime's threads",
                "Use a current_thread runtime, or `task_local!`.",
            );
        }
        let value = kernel::cast((self.0)());
        let local = kernel::share(Local { key: kernel::cast(self), value, earlier: kernel::copy(&identity.locals) });
        identity.locals = Some(local);
        kernel::cast(&kernel::open(local).value)
    }
}
