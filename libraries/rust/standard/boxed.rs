//! `Box`. The machine itself derefs one, and moves out of it.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use super::any::{unveiled, view_as};
use super::convert::contents_for;
use super::error::message_or_error;
use super::pin::Pin;
use crate::kernel;

#[derive(Clone)]
pub struct Box<T>(T);

impl<T> Box<T> {
    pub fn new(value: T) -> Box<T> {
        Box(value)
    }

    pub fn pin(value: T) -> Pin<Box<T>> {
        Pin(Box(value))
    }

    pub fn into_pin(boxed: Box<T>) -> Pin<Box<T>> {
        Pin(boxed)
    }

    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        kernel::open(kernel::share(boxed.0))
    }

    pub fn is<U>(&self) -> bool {
        view_as::<T, U>(&self.0, kernel::named::<U>()).is_some()
    }

    pub fn downcast_ref<U>(&self) -> Option<&mut U> {
        view_as(&self.0, kernel::named::<U>())
    }

    pub fn downcast_mut<U>(&mut self) -> Option<&mut U> {
        view_as(&self.0, kernel::named::<U>())
    }

    pub fn downcast<U>(self) -> Result<Box<U>, Box<T>> {
        match view_as::<T, U>(&self.0, kernel::named::<U>()) {
            Some(_) => Ok(Box(unveiled(self.0))),
            None => Err(self),
        }
    }
}

impl<T> From<T> for Box<T> {
    fn from(value: T) -> Box<T> {
        let ty = kernel::named::<Self>();
        let value = contents_for(value, ty);
        Box(if kernel::type_name(kernel::argument(ty, 0)) == "dyn" { message_or_error(value) } else { value })
    }
}

impl<T: IntoIterator> IntoIterator for Box<T> {
    type Item = T::Item;
    type IntoIter = T::IntoIter;

    fn into_iter(self) -> T::IntoIter {
        IntoIterator::into_iter(self.0)
    }
}

impl<T: Display> Display for Box<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl<T: Debug> Debug for Box<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl<T: PartialEq> PartialEq for Box<T> {
    fn eq(&self, other: &Self) -> bool {
        PartialEq::eq(&self.0, &other.0)
    }
}

impl<T: Eq> Eq for Box<T> {}

impl<T: PartialOrd> PartialOrd for Box<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.0, &other.0)
    }
}

impl<T: Ord> Ord for Box<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.0, &other.0)
    }
}

impl<T> Default for Box<T> {
    fn default() -> Self {
        Box::new(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> Deref for Box<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> AsRef<T> for Box<T> {
    fn as_ref(&self) -> &T {
        &self.0
    }
}

impl<T> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
