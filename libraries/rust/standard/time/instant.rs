//! `Instant`.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Formatter};
use std::ops::{Add, AddAssign, Sub, SubAssign};

use super::{Duration, NEVER, capped_sum, exact};
use crate::kernel;

/// The program starts some thirty years in, so that it can count back from now.
const START: u128 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy)]
pub struct Instant(u128);

/// A moment in a program whose states do not have the clock. It can be passed on, but not looked at.
pub fn unread_instant() -> std::time::Instant {
    kernel::cast(Instant(0))
}

fn reading(instant: Instant) -> u128 {
    if instant.0 == 0 {
        kernel::refuse(
            "the time of a timer's tick in a program that never reads the clock",
            "Call `Instant::now()` anywhere in it.",
        );
    }
    instant.0
}

pub fn instant_of(nanos: u128) -> std::time::Instant {
    kernel::cast(Instant(capped_sum(START, nanos)))
}

/// It is 0 for a moment before the program started.
pub fn nanos_of(instant: std::time::Instant) -> u128 {
    let nanos = reading(kernel::cast(instant));
    if nanos == NEVER {
        NEVER
    } else if nanos < START {
        0
    } else {
        nanos - START
    }
}

impl Instant {
    pub fn now() -> Instant {
        Instant(capped_sum(START, kernel::now()))
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now().duration_since(*self)
    }

    pub fn duration_since(&self, earlier: Instant) -> Duration {
        if reading(*self) <= reading(earlier) {
            Duration(0)
        } else {
            Duration(self.0).saturating_sub(Duration(earlier.0))
        }
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }

    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        if reading(*self) < reading(earlier) { None } else { Some(self.duration_since(earlier)) }
    }

    pub fn checked_add(&self, duration: Duration) -> Option<Instant> {
        Some(Add::add(*self, duration))
    }

    pub fn checked_sub(&self, duration: Duration) -> Option<Instant> {
        if duration.0 >= exact(reading(*self)) {
            kernel::refuse("a moment more than thirty years ago", "");
        }
        Some(Instant(self.0 - duration.0))
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, duration: Duration) -> Instant {
        Instant(capped_sum(reading(self), exact(duration.0)))
    }
}

impl Sub<Duration> for Instant {
    type Output = Instant;

    fn sub(self, duration: Duration) -> Instant {
        let Some(earlier) = self.checked_sub(duration) else { unreachable!() };
        earlier
    }
}

impl Sub<Instant> for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, duration: Duration) {
        *self = Add::add(*self, duration);
    }
}

impl SubAssign<Duration> for Instant {
    fn sub_assign(&mut self, duration: Duration) {
        *self = Sub::sub(*self, duration);
    }
}

impl From<crate::tokio::time::Instant> for Instant {
    fn from(instant: crate::tokio::time::Instant) -> Instant {
        kernel::cast(instant.into_std())
    }
}

impl PartialEq for Instant {
    fn eq(&self, other: &Instant) -> bool {
        reading(*self) == reading(*other)
    }
}

impl Eq for Instant {}

impl PartialOrd for Instant {
    fn partial_cmp(&self, other: &Instant) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for Instant {
    fn cmp(&self, other: &Instant) -> Ordering {
        Ord::cmp(&reading(*self), &reading(*other))
    }
}

impl Debug for Instant {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        show_moment(f, "Instant", self.0)
    }
}

pub fn show_moment(f: &mut Formatter<'_>, name: &str, nanos: u128) -> fmt::Result {
    kernel::stand_in();
    f.debug_struct(name).field("tv_sec", &(nanos / 1_000_000_000)).field("tv_nsec", &(nanos % 1_000_000_000)).finish()
}
