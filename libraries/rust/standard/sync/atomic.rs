//! Atomics. Every ordering is taken as `SeqCst`, and a weak exchange never fails by chance.

use std::fmt::{self, Debug, Formatter};
use std::ops::{BitAnd, BitOr, BitXor};

use crate::kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub fn fence(_: Ordering) {}

pub fn compiler_fence(_: Ordering) {}

pub struct Atomic<T>(T);

pub type AtomicBool = Atomic<bool>;
pub type AtomicU8 = Atomic<u8>;
pub type AtomicU16 = Atomic<u16>;
pub type AtomicU32 = Atomic<u32>;
pub type AtomicU64 = Atomic<u64>;
pub type AtomicUsize = Atomic<usize>;
pub type AtomicI8 = Atomic<i8>;
pub type AtomicI16 = Atomic<i16>;
pub type AtomicI32 = Atomic<i32>;
pub type AtomicI64 = Atomic<i64>;
pub type AtomicIsize = Atomic<isize>;

/// Gives a literal the atomic's type, which says where it wraps.
fn typed<T>(value: T, ty: kernel::Type) -> T {
    if kernel::type_name(ty) == "bool" { value } else { kernel::as_type(value, ty) }
}

impl<T: Copy + PartialOrd + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Atomic<T> {
    pub fn new<V>(value: V) -> Atomic<T> {
        Atomic(typed(kernel::cast(value), kernel::named::<T>()))
    }

    pub fn load(&self, _: Ordering) -> T {
        kernel::turn();
        self.0
    }

    pub fn store(&self, value: T, _: Ordering) {
        kernel::turn();
        self.overwrite(value);
    }

    pub fn swap(&self, value: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(value)
    }

    fn overwrite(&self, value: T) -> T {
        kernel::replace(kernel::unlock(&self.0), typed(value, kernel::type_of(&self.0)))
    }

    pub fn compare_exchange(&self, current: T, new: T, _: Ordering, _: Ordering) -> Result<T, T> {
        kernel::turn();
        if self.0 == current { Ok(self.overwrite(new)) } else { Err(self.0) }
    }

    pub fn compare_exchange_weak(&self, current: T, new: T, success: Ordering, failure: Ordering) -> Result<T, T> {
        self.compare_exchange(current, new, success, failure)
    }

    pub fn fetch_update(&self, set: Ordering, get: Ordering, mut next: impl FnMut(T) -> Option<T>) -> Result<T, T> {
        let mut seen = self.load(get);
        while let Some(new) = next(seen) {
            match self.compare_exchange(seen, new, set, get) {
                Ok(old) => return Ok(old),
                Err(other) => seen = other,
            }
        }
        Err(seen)
    }

    pub fn fetch_add(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(kernel::plain("wrapping_add", (self.0, operand)))
    }

    pub fn fetch_sub(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(kernel::plain("wrapping_sub", (self.0, operand)))
    }

    pub fn fetch_and(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(self.0 & operand)
    }

    pub fn fetch_or(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(self.0 | operand)
    }

    pub fn fetch_xor(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(self.0 ^ operand)
    }

    pub fn fetch_max(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(if self.0 < operand { operand } else { self.0 })
    }

    pub fn fetch_min(&self, operand: T, _: Ordering) -> T {
        kernel::turn();
        self.overwrite(if operand < self.0 { operand } else { self.0 })
    }

    pub fn fetch_not(&self, order: Ordering) -> T {
        self.fetch_xor(kernel::cast(true), order)
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.0
    }

    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Default for Atomic<T> {
    fn default() -> Atomic<T> {
        Atomic(kernel::default_of(kernel::named::<T>()))
    }
}

impl<T> From<T> for Atomic<T> {
    fn from(value: T) -> Atomic<T> {
        Atomic(typed(value, kernel::named::<T>()))
    }
}

impl<T: Debug> Debug for Atomic<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        kernel::turn();
        Debug::fmt(&self.0, f)
    }
}
