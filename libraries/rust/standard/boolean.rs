//! The methods of `bool`.

use crate::kernel;

pub trait Boolean: Sized {
    fn then<T>(self, make: impl FnOnce() -> T) -> Option<T> {
        if kernel::cast(self) { Some(make()) } else { None }
    }

    fn then_some<T>(self, value: T) -> Option<T> {
        if kernel::cast(self) { Some(value) } else { None }
    }
}

impl Boolean for bool {}
