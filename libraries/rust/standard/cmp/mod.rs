//! Comparisons.

mod equality;
mod order;
mod ordering;

pub use self::equality::{Eq, PartialEq};
pub use self::order::{Ord, PartialOrd};
pub use self::ordering::{Ordering, Reverse};

pub fn max<T: Ord>(one: T, other: T) -> T {
    Ord::max(one, other)
}

pub fn min<T: Ord>(one: T, other: T) -> T {
    Ord::min(one, other)
}
