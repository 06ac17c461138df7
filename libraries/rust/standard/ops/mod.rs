//! The traits behind operators, calls and drops.

mod arithmetic;
mod bits;

pub use self::arithmetic::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign};
pub use self::bits::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, ShlAssign, Shr, ShrAssign,
};
pub use super::range::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use super::range::{bounds, checked_bounds};
use crate::kernel;

pub trait Drop {
    fn drop(&mut self);
}

pub trait Deref {
    type Target: ?Sized;

    fn deref(&self) -> &Self::Target;
}

pub trait DerefMut: Deref {
    fn deref_mut(&mut self) -> &mut Self::Target;
}

pub trait Fn {}

pub trait FnMut {}

pub trait FnOnce {}

pub trait AsyncFn {}

pub trait AsyncFnMut {}

pub trait AsyncFnOnce {}

pub trait Index<I> {
    type Output: ?Sized;

    fn index(&self, index: I) -> &Self::Output;
}

pub trait IndexMut<I>: Index<I> {
    fn index_mut(&mut self, index: I) -> &mut Self::Output;
}

impl<T, R> Index<R> for [T] {
    type Output = [T];

    fn index(&self, range: R) -> &[T] {
        let (start, end) = bounds(range, kernel::len(self));
        kernel::slice(self, start, end)
    }
}

impl<R> Index<R> for str {
    type Output = str;

    fn index(&self, range: R) -> &str {
        if let Some((start, end)) = checked_bounds(range, kernel::plain("len", (self,)))
            && let Some(part) = kernel::plain("get", (self, start, end))
        {
            return part;
        }
        kernel::refuse("the panic of slicing a `str` out of bounds or inside a character", "Use `get`.")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlFlow<B, C = ()> {
    Continue(C),
    Break(B),
}

impl<B, C> ControlFlow<B, C> {
    pub fn is_break(&self) -> bool {
        matches!(self, ControlFlow::Break(_))
    }

    pub fn is_continue(&self) -> bool {
        matches!(self, ControlFlow::Continue(_))
    }
}
