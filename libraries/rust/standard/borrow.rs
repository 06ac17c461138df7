//! Owned copies of borrowed values.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

use crate::kernel;

pub trait ToOwned {
    type Owned;

    fn to_owned(&self) -> Self::Owned;
}

impl ToOwned for str {
    type Owned = String;

    fn to_owned(&self) -> String {
        String::from(self)
    }
}

impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;

    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl<T: Clone> ToOwned for T {
    type Owned = T;

    fn to_owned(&self) -> T {
        Clone::clone(self)
    }
}

#[derive(Clone)]
pub enum Cow<'a, T> {
    Borrowed(&'a T),
    Owned(T),
}

impl<T: Clone> Cow<'_, T> {
    pub fn into_owned(self) -> T {
        match self {
            Cow::Borrowed(value) => ToOwned::to_owned(value),
            Cow::Owned(value) => value,
        }
    }

    pub fn to_mut(&mut self) -> &mut T {
        if let Cow::Borrowed(value) = *self {
            *self = Cow::Owned(ToOwned::to_owned(value));
        }
        let Cow::Owned(value) = self else { unreachable!() };
        value
    }
}

impl<T> Deref for Cow<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Cow::Borrowed(value) => kernel::copy(value),
            Cow::Owned(value) if kernel::is_a(value, kernel::named::<String>()) => {
                kernel::cast(String::as_str(kernel::cast(value)))
            }
            Cow::Owned(value) => value,
        }
    }
}

impl<T> AsRef<T> for Cow<'_, T> {
    fn as_ref(&self) -> &T {
        Deref::deref(self)
    }
}

impl<T> From<T> for Cow<'_, T> {
    fn from(value: T) -> Self {
        match kernel::type_name(kernel::type_of(&value)) {
            "Cow" => kernel::cast(value),
            "&" | "str" => Cow::Borrowed(kernel::cast(value)),
            _ => Cow::Owned(value),
        }
    }
}

impl<T: PartialEq, R> PartialEq<R> for Cow<'_, T> {
    fn eq(&self, other: &R) -> bool {
        PartialEq::eq(Deref::deref(self), kernel::cast::<&R, &T>(other))
    }
}

impl<T: Display> Display for Cow<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(Deref::deref(self), f)
    }
}

impl<T: Debug> Debug for Cow<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(Deref::deref(self), f)
    }
}
