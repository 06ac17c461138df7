//! Spans and moments, in nanoseconds.

mod duration;
mod instant;
mod system;

pub use self::duration::{Duration, duration_of};
pub use self::instant::{Instant, instant_of, nanos_of, unread_instant};
pub use self::system::{SystemTime, SystemTimeError, UNIX_EPOCH};
use crate::kernel;

/// The most that the machine's numbers hold. Whatever is longer or later counts as this.
const NEVER: u128 = 18_446_744_073_709_551_615;

fn capped_sum(one: u128, other: u128) -> u128 {
    if other > NEVER - one { NEVER } else { one + other }
}

fn capped_product(one: u128, other: u128) -> u128 {
    if other > 0 && one > NEVER / other { NEVER } else { one * other }
}

fn exact(nanos: u128) -> u128 {
    if nanos == NEVER {
        kernel::refuse("the exact length of a time of more than 500 years", "Use a shorter one.");
    }
    nanos
}
