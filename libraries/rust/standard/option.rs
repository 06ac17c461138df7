//! `std::option`.

use self::Option::{None, Some};
use crate::kernel;
use crate::standard::result::Successes;
use std::ops::Deref;
use std::pin::Pin;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Option<T> {
    #[default]
    None,
    Some(T),
}

impl<T> Option<T> {
    pub fn is_some(&self) -> bool {
        matches!(self, Some(_))
    }

    pub fn is_none(&self) -> bool {
        matches!(self, None)
    }

    pub fn is_some_and(self, f: impl FnOnce(T) -> bool) -> bool {
        if let Some(value) = self { f(value) } else { false }
    }

    pub fn is_none_or(self, f: impl FnOnce(T) -> bool) -> bool {
        if let Some(value) = self { f(value) } else { true }
    }

    pub fn as_ref(&self) -> Option<&T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    pub fn as_mut(&mut self) -> Option<&mut T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    pub fn as_deref(&self) -> Option<&T::Target>
    where
        T: Deref,
    {
        if let Some(value) = self { Some(Deref::deref(value)) } else { None }
    }

    pub fn as_deref_mut(&mut self) -> Option<&T::Target>
    where
        T: Deref,
    {
        self.as_deref()
    }

    pub fn as_pin_mut(self: Pin<&mut Self>) -> Option<Pin<&mut T>>
    where
        T: Unpin,
    {
        if let Some(value) = kernel::unpin(self) { Some(Pin::new(value)) } else { None }
    }

    pub fn expect(self, message: &str) -> T {
        if let Some(value) = self { value } else { panic!("{message}") }
    }

    pub fn unwrap(self) -> T {
        if let Some(value) = self { value } else { panic!("called `Option::unwrap()` on a `None` value") }
    }

    pub fn unwrap_or(self, default: T) -> T {
        if let Some(value) = self { value } else { default }
    }

    pub fn unwrap_or_else(self, f: impl FnOnce() -> T) -> T {
        if let Some(value) = self { value } else { f() }
    }

    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        if let Some(value) = self { value } else { T::default() }
    }

    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Option<U> {
        if let Some(value) = self { Some(f(value)) } else { None }
    }

    pub fn map_or<U>(self, default: U, f: impl FnOnce(T) -> U) -> U {
        if let Some(value) = self { f(value) } else { default }
    }

    pub fn map_or_else<U>(self, default: impl FnOnce() -> U, f: impl FnOnce(T) -> U) -> U {
        if let Some(value) = self { f(value) } else { default() }
    }

    pub fn inspect(self, f: impl FnOnce(&T)) -> Self {
        if let Some(value) = &self {
            f(value);
        }
        self
    }

    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        if let Some(value) = self { Ok(value) } else { Err(error) }
    }

    pub fn ok_or_else<E>(self, f: impl FnOnce() -> E) -> Result<T, E> {
        if let Some(value) = self { Ok(value) } else { Err(f()) }
    }

    pub fn and<U>(self, other: Option<U>) -> Option<U> {
        if let Some(_) = self { other } else { None }
    }

    pub fn and_then<U>(self, f: impl FnOnce(T) -> Option<U>) -> Option<U> {
        if let Some(value) = self { f(value) } else { None }
    }

    pub fn filter(self, keep: impl FnOnce(&T) -> bool) -> Self {
        if let Some(value) = self
            && keep(&value)
        {
            Some(value)
        } else {
            None
        }
    }

    pub fn or(self, other: Self) -> Self {
        if let Some(_) = self { self } else { other }
    }

    pub fn or_else(self, f: impl FnOnce() -> Self) -> Self {
        if let Some(_) = self { self } else { f() }
    }

    pub fn xor(self, other: Self) -> Self {
        match (self, other) {
            (Some(value), None) | (None, Some(value)) => Some(value),
            _ => None,
        }
    }

    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        if let (Some(one), Some(other)) = (self, other) { Some((one, other)) } else { None }
    }

    pub fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        kernel::item(self, 0)
    }

    pub fn get_or_insert(&mut self, value: T) -> &mut T {
        if let None = self {
            *self = Some(value);
        }
        kernel::item(self, 0)
    }

    pub fn get_or_insert_with(&mut self, f: impl FnOnce() -> T) -> &mut T {
        if let None = self {
            *self = Some(f());
        }
        kernel::item(self, 0)
    }

    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        if let None = self {
            *self = Some(T::default());
        }
        kernel::item(self, 0)
    }

    pub fn take(&mut self) -> Self {
        kernel::replace(self, None)
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(&mut T) -> bool) -> Self {
        if let Some(value) = self
            && wanted(value)
        {
            kernel::replace(self, None)
        } else {
            None
        }
    }

    pub fn replace(&mut self, value: T) -> Self {
        kernel::replace(self, Some(value))
    }

    pub fn iter(&self) -> std::vec::IntoIter<&T> {
        self.as_ref().into_iter()
    }

    pub fn iter_mut(&mut self) -> std::vec::IntoIter<&mut T> {
        self.as_mut().into_iter()
    }
}

impl<T> Option<&T> {
    pub fn copied(self) -> Option<T> {
        if let Some(value) = self { Some(kernel::copy(value)) } else { None }
    }

    pub fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        if let Some(value) = self { Some(Clone::clone(value)) } else { None }
    }
}

impl<T> Option<Option<T>> {
    pub fn flatten(self) -> Option<T> {
        if let Some(inner) = self { inner } else { None }
    }
}

impl<T, U> Option<(T, U)> {
    pub fn unzip(self) -> (Option<T>, Option<U>) {
        if let Some((one, other)) = self { (Some(one), Some(other)) } else { (None, None) }
    }
}

impl<T, E> Option<Result<T, E>> {
    pub fn transpose(self) -> Result<Option<T>, E> {
        match self {
            Some(Ok(value)) => Ok(Some(value)),
            Some(Err(error)) => Err(error),
            None => Ok(None),
        }
    }
}

impl<T> From<T> for Option<T> {
    fn from(value: T) -> Self {
        Some(value)
    }
}

impl<T> IntoIterator for Option<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        if let Some(value) = self { vec![value].into_iter() } else { vec![].into_iter() }
    }
}

impl<'a, T> IntoIterator for &'a Option<T> {
    type Item = &'a T;
    type IntoIter = std::vec::IntoIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<A, V: FromIterator<A>> FromIterator<Option<A>> for Option<V> {
    fn from_iter<I: IntoIterator<Item = Option<A>>>(items: I) -> Self {
        let mut failure = vec![];
        let all = V::from_iter(Successes::among(items, &mut failure));
        if kernel::len(&failure) == 0 { Some(all) } else { None }
    }
}

impl<A, S: std::iter::Sum<A>> std::iter::Sum<Option<A>> for Option<S> {
    fn sum<I: Iterator<Item = Option<A>>>(items: I) -> Self {
        let mut failure = vec![];
        let total = Successes::among(items, &mut failure).sum::<S>();
        if kernel::len(&failure) == 0 { Some(total) } else { None }
    }
}
