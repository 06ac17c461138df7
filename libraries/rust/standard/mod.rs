//! `std`, as the machine knows it.

#![allow(clippy::should_implement_trait, clippy::wrong_self_convention, clippy::new_ret_no_self)]
// The shorter forms would be more calls, and more to link.
#![allow(clippy::manual_is_multiple_of, clippy::manual_map, clippy::redundant_pattern_matching)]
#![allow(clippy::comparison_to_empty, clippy::implicit_saturating_sub)]

pub mod any;
pub mod array;
mod blocking;
mod boolean;
pub mod borrow;
pub mod boxed;
pub mod cell;
pub mod char;
pub mod clone;
pub mod cmp;
pub mod collections;
pub(crate) mod console;
pub mod convert;
pub mod default;
pub mod error;
pub mod fmt;
pub mod future;
pub mod hash;
pub mod hint;
pub mod io;
pub mod iter;
pub mod marker;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod panic;
pub mod pin;
pub mod prelude;
pub mod process;
pub mod ptr;
pub mod range;
pub mod rc;
pub mod result;
pub mod slice;
pub mod str;
pub mod string;
pub mod sync;
pub mod task;
pub mod thread;
pub mod time;
pub mod vec;

#[expect(clippy::approx_constant, reason = "these are the constants")]
pub mod f64 {
    pub mod consts {
        pub const E: f64 = 2.718281828459045;
        pub const PI: f64 = 3.141592653589793;
        pub const SQRT_2: f64 = 1.4142135623730951;
        pub const TAU: f64 = 6.283185307179586;
    }
}
