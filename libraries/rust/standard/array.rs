//! `std::array`, and the methods that arrays have beyond those of slices.

pub use crate::standard::vec::IntoIter;

use crate::kernel;

pub trait Array<T>: Sized {
    fn as_slice(&self) -> &[T] {
        kernel::slice(self, 0, kernel::len(self))
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        kernel::slice(self, 0, kernel::len(self))
    }

    fn map<U>(self, mut f: impl FnMut(T) -> U) -> Self {
        let mut results = vec![];
        while kernel::len(&results) < kernel::len(&self) {
            let item = kernel::take(kernel::item(&self, kernel::len(&results)));
            kernel::push(&mut results, f(item));
        }
        kernel::rebuild(&self, results)
    }
}

impl<T, const N: usize> Array<T> for [T; N] {}

pub fn from_fn<A, T>(mut make: impl FnMut(usize) -> T) -> A {
    let ty = kernel::named::<A>();
    if !kernel::is_known(ty) || kernel::type_name(ty) != "[]" {
        kernel::refuse("`array::from_fn` with no stated length", "Give its result a type, as in `let a: [u8; 4] = …`.");
    }
    let mut items = vec![];
    for index in 0..kernel::len(&kernel::field_types(ty)) {
        kernel::push(&mut items, make(index));
    }
    kernel::build(ty, items)
}
