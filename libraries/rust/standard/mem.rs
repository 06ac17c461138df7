//! Moving, dropping and forgetting values.

use std::ops::Deref;

use crate::kernel;

pub fn drop<T>(_value: T) {}

pub fn forget<T>(value: T) {
    kernel::forget(value);
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    kernel::replace(place, value)
}

pub fn swap<T>(one: &mut T, other: &mut T) {
    let first = kernel::take(one);
    kernel::put(one, kernel::replace(other, first));
}

pub fn take<T>(place: &mut T) -> T {
    let empty = kernel::default_of(kernel::type_of(place));
    kernel::replace(place, empty)
}

/// The value is behind a reference, where nothing drops it.
pub struct ManuallyDrop<T>(kernel::Shared<T>);

impl<T> ManuallyDrop<T> {
    pub fn new(value: T) -> ManuallyDrop<T> {
        ManuallyDrop(kernel::share(value))
    }

    pub fn into_inner(slot: ManuallyDrop<T>) -> T {
        kernel::take(kernel::open(slot.0))
    }
}

impl<T> Deref for ManuallyDrop<T> {
    type Target = T;

    fn deref(&self) -> &T {
        kernel::open(self.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Discriminant(usize);

pub fn discriminant<T>(value: &T) -> Discriminant {
    Discriminant(kernel::variant_index(value))
}
