//! `std::result`.

use self::Result::{Err, Ok};
use crate::kernel;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Deref;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Result<T, E> {
    Ok(T),
    Err(E),
}

impl<T, E> Result<T, E> {
    pub fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }

    pub fn is_err(&self) -> bool {
        matches!(self, Err(_))
    }

    pub fn is_ok_and(self, f: impl FnOnce(T) -> bool) -> bool {
        if let Ok(value) = self { f(value) } else { false }
    }

    pub fn is_err_and(self, f: impl FnOnce(E) -> bool) -> bool {
        if let Err(error) = self { f(error) } else { false }
    }

    pub fn ok(self) -> Option<T> {
        if let Ok(value) = self { Some(value) } else { None }
    }

    pub fn err(self) -> Option<E> {
        if let Err(error) = self { Some(error) } else { None }
    }

    pub fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    pub fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    pub fn as_deref(&self) -> Result<&T::Target, &E>
    where
        T: Deref,
    {
        match self {
            Ok(value) => Ok(Deref::deref(value)),
            Err(error) => Err(error),
        }
    }

    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Result<U, E> {
        match self {
            Ok(value) => Ok(f(value)),
            Err(error) => Err(error),
        }
    }

    pub fn map_err<F>(self, f: impl FnOnce(E) -> F) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(f(error)),
        }
    }

    pub fn map_or<U>(self, default: U, f: impl FnOnce(T) -> U) -> U {
        if let Ok(value) = self { f(value) } else { default }
    }

    pub fn map_or_else<U>(self, default: impl FnOnce(E) -> U, f: impl FnOnce(T) -> U) -> U {
        match self {
            Ok(value) => f(value),
            Err(error) => default(error),
        }
    }

    pub fn inspect(self, f: impl FnOnce(&T)) -> Self {
        if let Ok(value) = &self {
            f(value);
        }
        self
    }

    pub fn inspect_err(self, f: impl FnOnce(&E)) -> Self {
        if let Err(error) = &self {
            f(error);
        }
        self
    }

    pub fn expect(self, message: &str) -> T
    where
        E: Debug,
    {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{message}: {error:?}"),
        }
    }

    pub fn expect_err(self, message: &str) -> E
    where
        T: Debug,
    {
        match self {
            Ok(value) => panic!("{message}: {value:?}"),
            Err(error) => error,
        }
    }

    pub fn unwrap(self) -> T
    where
        E: Debug,
    {
        match self {
            Ok(value) => value,
            Err(error) => panic!("called `Result::unwrap()` on an `Err` value: {error:?}"),
        }
    }

    pub fn unwrap_err(self) -> E
    where
        T: Debug,
    {
        match self {
            Ok(value) => panic!("called `Result::unwrap_err()` on an `Ok` value: {value:?}"),
            Err(error) => error,
        }
    }

    pub fn unwrap_or(self, default: T) -> T {
        if let Ok(value) = self { value } else { default }
    }

    pub fn unwrap_or_else(self, f: impl FnOnce(E) -> T) -> T {
        match self {
            Ok(value) => value,
            Err(error) => f(error),
        }
    }

    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        if let Ok(value) = self { value } else { T::default() }
    }

    pub fn and<U>(self, other: Result<U, E>) -> Result<U, E> {
        if let Err(error) = self { Err(error) } else { other }
    }

    pub fn and_then<U>(self, f: impl FnOnce(T) -> Result<U, E>) -> Result<U, E> {
        match self {
            Ok(value) => f(value),
            Err(error) => Err(error),
        }
    }

    pub fn or<F>(self, other: Result<T, F>) -> Result<T, F> {
        if let Ok(value) = self { Ok(value) } else { other }
    }

    pub fn or_else<F>(self, f: impl FnOnce(E) -> Result<T, F>) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => f(error),
        }
    }

    pub fn iter(&self) -> std::vec::IntoIter<&T> {
        self.as_ref().into_iter()
    }
}

impl<T, E> Result<&T, E> {
    pub fn copied(self) -> Result<T, E> {
        match self {
            Ok(value) => Ok(kernel::copy(value)),
            Err(error) => Err(error),
        }
    }

    pub fn cloned(self) -> Result<T, E>
    where
        T: Clone,
    {
        match self {
            Ok(value) => Ok(Clone::clone(value)),
            Err(error) => Err(error),
        }
    }
}

impl<T, E> Result<Result<T, E>, E> {
    pub fn flatten(self) -> Result<T, E> {
        match self {
            Ok(inner) => inner,
            Err(error) => Err(error),
        }
    }
}

impl<T, E> Result<Option<T>, E> {
    pub fn transpose(self) -> Option<Result<T, E>> {
        match self {
            Ok(Some(value)) => Some(Ok(value)),
            Ok(None) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

impl<T, E> IntoIterator for Result<T, E> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        if let Ok(value) = self { vec![value].into_iter() } else { vec![].into_iter() }
    }
}

impl<'a, T, E> IntoIterator for &'a Result<T, E> {
    type Item = &'a T;
    type IntoIter = std::vec::IntoIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<A, E, V: FromIterator<A>> FromIterator<Result<A, E>> for Result<V, E> {
    fn from_iter<I: IntoIterator<Item = Result<A, E>>>(items: I) -> Self {
        let mut failure = vec![];
        let all = V::from_iter(Successes::among(items, &mut failure));
        if kernel::len(&failure) == 0 { Ok(all) } else { kernel::cast(kernel::remove(&mut failure, 0)) }
    }
}

impl<A, E, S: std::iter::Sum<A>> std::iter::Sum<Result<A, E>> for Result<S, E> {
    fn sum<I: Iterator<Item = Result<A, E>>>(items: I) -> Self {
        let mut failure = vec![];
        let total = Successes::among(items, &mut failure).sum::<S>();
        if kernel::len(&failure) == 0 { Ok(total) } else { kernel::cast(kernel::remove(&mut failure, 0)) }
    }
}

/// What some `Result`s or `Option`s hold, up to the first failure, which it sets aside.
pub struct Successes<'a, I: Iterator, T> {
    items: I,
    failure: &'a mut Vec<I::Item>,
    gives: PhantomData<T>,
}

impl<'a, I: Iterator, T> Successes<'a, I, T> {
    pub fn among(items: impl IntoIterator<IntoIter = I>, failure: &'a mut Vec<I::Item>) -> Self {
        Successes { items: IntoIterator::into_iter(items), failure, gives: PhantomData }
    }
}

impl<I: Iterator, T> Iterator for Successes<'_, I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = Iterator::next(&mut self.items)?;
        if matches!(kernel::variant_name(&item), "Ok" | "Some") {
            return Some(kernel::take(kernel::item(&item, 0)));
        }
        *self.failure = vec![item];
        None
    }
}
