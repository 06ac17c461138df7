//! The traits that make iterators of other things, and other things of iterators.

use super::{Iterator, Peekable, kind_of, referent};
use crate::kernel::{self, Type};

pub trait IntoIterator {
    type Item;
    type IntoIter;

    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self
    }
}

impl<T, const N: usize> IntoIterator for [T; N] {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        kernel::to_vec(self).into_iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a [T; N] {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a [T] {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

pub trait FromIterator<A> {
    fn from_iter<I: Iterator<Item = A>>(items: I) -> Self;
}

impl<A, T> FromIterator<A> for (T,) {
    fn from_iter<I: Iterator<Item = A>>(items: I) -> Self {
        if kernel::argument_count(kernel::named::<Self>()) > 0 {
            kernel::refuse("`collect` into a tuple", "Use `unzip`.");
        }
        Iterator::for_each(IntoIterator::into_iter(items), |_| {});
        kernel::cast(())
    }
}

pub trait Extend<A> {
    fn extend<I>(&mut self, items: I);
}

pub trait Sum<A = Self> {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self;
}

impl<A> Sum<A> for i32 {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self {
        Iterator::fold(items, kernel::as_type(0, kernel::named::<Self>()), |total, item| {
            total + *kernel::cast::<_, &i32>(referent(&item))
        })
    }
}

impl<A> Sum<A> for f64 {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self {
        Iterator::fold(items, kernel::as_type(-0.0, kernel::named::<Self>()), |total, item| {
            total + *kernel::cast::<_, &f64>(referent(&item))
        })
    }
}

pub trait Product<A = Self> {
    fn product<I: Iterator<Item = A>>(items: I) -> Self;
}

impl<A> Product<A> for i32 {
    fn product<I: Iterator<Item = A>>(items: I) -> Self {
        Iterator::fold(items, kernel::as_type(1, kernel::named::<Self>()), |total, item| {
            total * *kernel::cast::<_, &i32>(referent(&item))
        })
    }
}

impl<A> Product<A> for f64 {
    fn product<I: Iterator<Item = A>>(items: I) -> Self {
        Iterator::fold(items, kernel::as_type(1.0, kernel::named::<Self>()), |total, item| {
            total * *kernel::cast::<_, &f64>(referent(&item))
        })
    }
}

/// The first item, whose type stands for that of a sum or a product which has no stated one.
pub fn first_of<'a, I: Iterator, S>(items: &mut Peekable<I, I::Item>) -> Option<&'a S> {
    Some(kernel::cast(referent(items.peek()?)))
}

pub fn sum_like<S: Sum<I::Item>, I: Iterator>(_like: &S, items: I) -> S {
    S::sum(items)
}

pub fn product_like<P: Product<I::Item>, I: Iterator>(_like: &P, items: I) -> P {
    P::product(items)
}

/// One half of what `partition` or `unzip` gives.
pub fn gather<B: Extend<T>, T>(ty: Type, items: Vec<T>) -> B {
    if !kernel::is_known(ty) {
        kernel::refuse(
            "`partition` or `unzip` with no stated type",
            "Give its result one, such as `(Vec<_>, Vec<_>)`.",
        );
    }
    let mut all = kernel::default_of(ty);
    for item in items {
        extend_as(&mut all, ty, item);
    }
    all
}

/// Adds an item to a collection of a stated type. A `Vec` keeps a reference, unless it is said to hold something else.
pub fn extend_as<B, T>(all: &mut B, ty: Type, mut item: T) {
    let member = kernel::argument(ty, 0);
    if kind_of(&item) == "&" && kernel::is_known(member) && kernel::type_name(member) != "&" {
        item = kernel::copy(referent(&item));
    }
    let is_vec = kind_of(all) == "Vec";
    let all = kernel::cast::<_, &mut Vec<T>>(all);
    if is_vec { kernel::push(all, item) } else { std::iter::Extend::extend(all, [item]) }
}

/// What `try_fold` gives when there is no item.
pub fn success<T, R>(ty: Type, value: T) -> R {
    match if kernel::is_known(ty) { kernel::type_name(ty) } else { "" } {
        "Option" => kernel::cast(Some(value)),
        "Result" => kernel::cast::<Result<T, ()>, R>(Ok(value)),
        _ => kernel::refuse(
            "`try_fold` or `try_for_each` of no items",
            "Give its result a type: an `Option` or a `Result`.",
        ),
    }
}
