//! Conversions.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use super::num::TryFromIntError;
use crate::kernel::{self, Type};

/// The second parameter only keeps rustc from seeing the impls below as overlapping.
pub trait From<T, Fallback = ()>: Sized {
    fn from(value: T) -> Self;
}

impl<T> From<T> for i32 {
    fn from(value: T) -> Self {
        kernel::as_type(value, kernel::named::<Self>())
    }
}

impl<T> From<T> for f64 {
    fn from(value: T) -> Self {
        kernel::as_type(value, kernel::named::<Self>())
    }
}

impl<T> From<T> for char {
    fn from(value: T) -> Self {
        kernel::as_type(value, kernel::named::<Self>())
    }
}

impl<T, U> From<T, Infallible> for U {
    fn from(value: T) -> U {
        let target = kernel::named::<Self>();
        if kernel::is_known(target) && !kernel::is_a(&value, target) {
            let source = kernel::type_name(kernel::type_of(&value));
            kernel::refuse(&format!("making a `{}` from a `{source}`", kernel::type_name(target)), "");
        }
        kernel::convert(value, target)
    }
}

pub trait Into<U>: Sized {
    fn into(self) -> U;
}

impl<T, U> Into<U> for T {
    fn into(self) -> U {
        kernel::convert(self, kernel::named::<U>())
    }
}

pub trait TryFrom<T>: Sized {
    type Error;

    fn try_from(value: T) -> Result<Self, Self::Error>;
}

impl<T> TryFrom<T> for i32 {
    type Error = TryFromIntError;

    fn try_from(value: T) -> Result<Self, TryFromIntError> {
        match kernel::narrow(value, kernel::named::<Self>()) {
            Some(number) => Ok(number),
            None => Err(TryFromIntError(())),
        }
    }
}

pub trait TryInto<U>: Sized {
    type Error;

    fn try_into(self) -> Result<U, Self::Error>;
}

impl<T, U: TryFrom<T>> TryInto<U> for T {
    type Error = U::Error;

    fn try_into(self) -> Result<U, U::Error> {
        U::try_from(self)
    }
}

pub trait AsRef<T: ?Sized> {
    fn as_ref(&self) -> &T;
}

impl AsRef<str> for str {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

pub trait AsMut<T: ?Sized> {
    fn as_mut(&mut self) -> &mut T;
}

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infallible {}

impl Display for Infallible {
    fn fmt(&self, _: &mut Formatter<'_>) -> fmt::Result {
        unreachable!()
    }
}

impl Error for Infallible {}

pub fn identity<T>(value: T) -> T {
    value
}

/// What a pointer of this type holds, when `From` makes it of a value: a box is opened, and a slice is cloned.
pub(crate) fn contents_for<T>(value: T, pointer: Type) -> T {
    let wanted = kernel::type_name(kernel::argument(pointer, 0));
    match kernel::type_name(kernel::type_of(&value)) {
        "Box" if wanted != "Box" => *kernel::cast::<T, Box<T>>(value),
        "&" if wanted == "[]" => kernel::cast(kernel::cast::<T, &[()]>(value).to_vec()),
        _ => value,
    }
}
