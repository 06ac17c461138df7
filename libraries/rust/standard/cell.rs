//! `Cell` and `RefCell`.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use super::mem::{swap, take};
use crate::kernel;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell<T>(T);

impl<T> Cell<T> {
    pub fn new(value: T) -> Cell<T> {
        Cell(value)
    }

    pub fn get(&self) -> T {
        kernel::copy(&self.0)
    }

    pub fn set(&self, value: T) {
        kernel::replace(kernel::unlock(&self.0), value);
    }

    pub fn replace(&self, value: T) -> T {
        kernel::replace(kernel::unlock(&self.0), value)
    }

    pub fn update(&self, change: impl FnOnce(T) -> T) {
        self.set(change(self.get()));
    }

    pub fn take(&self) -> T {
        take(kernel::unlock(&self.0))
    }

    pub fn swap(&self, other: &Cell<T>) {
        if !kernel::same(self, other) {
            swap(kernel::unlock(&self.0), kernel::unlock(&other.0));
        }
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Default for Cell<T> {
    fn default() -> Cell<T> {
        Cell(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> From<T> for Cell<T> {
    fn from(value: T) -> Cell<T> {
        Cell(value)
    }
}

impl<T: Debug> Debug for Cell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.0).finish()
    }
}

pub struct RefCell<T> {
    value: T,
    /// How many `Ref`s there are, or -1 for a `RefMut`.
    loans: isize,
}

impl<T> RefCell<T> {
    pub fn new(value: T) -> RefCell<T> {
        RefCell { value, loans: 0 }
    }

    pub fn borrow(&self) -> Ref<'_, T> {
        if self.loans < 0 {
            panic!("RefCell already mutably borrowed");
        }
        kernel::unlock(self).loans += 1;
        Ref { value: &self.value, loan: Loan(kernel::unlock(&self.loans)) }
    }

    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        if self.loans != 0 {
            panic!("RefCell already borrowed");
        }
        kernel::unlock(self).loans = -1;
        Ref { value: &self.value, loan: Loan(kernel::unlock(&self.loans)) }
    }

    pub fn try_borrow(&self) -> Result<Ref<'_, T>, BorrowError> {
        if self.loans < 0 { Err(BorrowError) } else { Ok(self.borrow()) }
    }

    pub fn try_borrow_mut(&self) -> Result<RefMut<'_, T>, BorrowMutError> {
        if self.loans != 0 { Err(BorrowMutError) } else { Ok(self.borrow_mut()) }
    }

    pub fn replace(&self, value: T) -> T {
        kernel::replace(kernel::unlock(self.borrow_mut().value), value)
    }

    pub fn replace_with(&self, make: impl FnOnce(&mut T) -> T) -> T {
        let borrowed = self.borrow_mut();
        let value = make(kernel::unlock(borrowed.value));
        kernel::replace(kernel::unlock(borrowed.value), value)
    }

    pub fn take(&self) -> T {
        self.replace(kernel::default_of(kernel::type_of(&self.value)))
    }

    pub fn swap(&self, other: &RefCell<T>) {
        swap(kernel::unlock(self.borrow_mut().value), kernel::unlock(other.borrow_mut().value));
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: Clone> Clone for RefCell<T> {
    fn clone(&self) -> RefCell<T> {
        RefCell::new(Clone::clone(self.borrow().value))
    }
}

impl<T> Default for RefCell<T> {
    fn default() -> RefCell<T> {
        RefCell::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> From<T> for RefCell<T> {
    fn from(value: T) -> RefCell<T> {
        RefCell::new(value)
    }
}

impl<T: PartialEq> PartialEq for RefCell<T> {
    fn eq(&self, other: &RefCell<T>) -> bool {
        PartialEq::eq(self.borrow().value, other.borrow().value)
    }
}

impl<T: Debug> Debug for RefCell<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.try_borrow() {
            Ok(borrowed) => f.debug_struct("RefCell").field("value", borrowed.value).finish(),
            Err(_) => f.debug_struct("RefCell").field("value", &format_args!("<borrowed>")).finish(),
        }
    }
}

struct Loan<'a>(&'a mut isize);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.0 = if *self.0 < 0 { 0 } else { *self.0 - 1 };
    }
}

pub struct Ref<'a, T> {
    value: &'a T,
    loan: Loan<'a>,
}

/// The machine does not tell `&` from `&mut`.
pub type RefMut<'a, T> = Ref<'a, T>;

impl<'a, T> Ref<'a, T> {
    pub fn map<U>(this: Ref<'a, T>, part: impl FnOnce(&T) -> &U) -> Ref<'a, U> {
        Ref { value: part(this.value), loan: this.loan }
    }
}

impl<T> Deref for Ref<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

impl<T: Display> Display for Ref<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self.value, f)
    }
}

impl<T: Debug> Debug for Ref<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.value, f)
    }
}

#[derive(Debug)]
pub struct BorrowError;

impl Display for BorrowError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("RefCell already mutably borrowed")
    }
}

impl Error for BorrowError {}

#[derive(Debug)]
pub struct BorrowMutError;

impl Display for BorrowMutError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("RefCell already borrowed")
    }
}

impl Error for BorrowMutError {}

#[derive(Clone)]
pub struct OnceCell<T>(Option<T>);

impl<T> OnceCell<T> {
    pub fn new() -> OnceCell<T> {
        OnceCell(None)
    }

    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.as_mut()
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        if let Some(_) = &self.0 {
            return Err(value);
        }
        kernel::unlock(self).0 = Some(value);
        Ok(())
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        if let None = &self.0
            && let Err(_) = self.set(make())
        {
            panic!("reentrant init");
        }
        let Some(value) = &self.0 else { unreachable!() };
        value
    }

    pub fn take(&mut self) -> Option<T> {
        kernel::replace(&mut self.0, None)
    }

    pub fn into_inner(self) -> Option<T> {
        self.0
    }
}

impl<T> Default for OnceCell<T> {
    fn default() -> OnceCell<T> {
        OnceCell(None)
    }
}
