//! `Default`.

use crate::kernel;
use crate::language::derived;

pub trait Default: Sized {
    fn default() -> Self;
}

impl Default for i32 {
    fn default() -> Self {
        kernel::as_type(0, kernel::named::<Self>())
    }
}

impl Default for f64 {
    fn default() -> Self {
        kernel::as_type(0.0, kernel::named::<Self>())
    }
}

impl Default for bool {
    fn default() -> Self {
        false
    }
}

impl Default for char {
    fn default() -> Self {
        '\0'
    }
}

impl<T: ?Sized> Default for &T {
    fn default() -> Self {
        if kernel::type_name(kernel::argument(kernel::named::<Self>(), 0)) == "[]" {
            return kernel::cast(kernel::slice::<Vec<()>, ()>(kernel::open(kernel::share(vec![])), 0, 0));
        }
        kernel::cast("")
    }
}

impl<T: Default> Default for (T,) {
    fn default() -> Self {
        derived::default(kernel::named::<Self>())
    }
}

impl<T: Default, const N: usize> Default for [T; N] {
    fn default() -> Self {
        derived::default(kernel::named::<Self>())
    }
}
