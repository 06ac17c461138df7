//! `Instant`.

use std::fmt::{self, Debug, Formatter};
use std::ops::{Add, AddAssign, Sub, SubAssign};

use super::{Duration, NEVER, capped_sum, exact};
use crate::kernel;

/// The program starts some thirty years in, so that it can count back from now.
const START: u128 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(u128);

pub fn instant_of(nanos: u128) -> std::time::Instant {
    kernel::cast(Instant(capped_sum(START, nanos)))
}

/// It is 0 for a moment before the program started.
pub fn nanos_of(instant: std::time::Instant) -> u128 {
    let nanos = kernel::cast::<_, Instant>(instant).0;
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
        if self.0 <= earlier.0 { Duration(0) } else { Duration(self.0).saturating_sub(Duration(earlier.0)) }
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }

    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        if self.0 < earlier.0 { None } else { Some(self.duration_since(earlier)) }
    }

    pub fn checked_add(&self, duration: Duration) -> Option<Instant> {
        Some(Add::add(*self, duration))
    }

    pub fn checked_sub(&self, duration: Duration) -> Option<Instant> {
        if duration.0 > exact(self.0) {
            kernel::refuse("a moment more than thirty years ago", "");
        }
        Some(Instant(self.0 - duration.0))
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, duration: Duration) -> Instant {
        Instant(capped_sum(self.0, exact(duration.0)))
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

impl Debug for Instant {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        show_moment(f, "Instant", self.0)
    }
}

pub fn show_moment(f: &mut Formatter<'_>, name: &str, nanos: u128) -> fmt::Result {
    kernel::stand_in();
    f.debug_struct(name).field("tv_sec", &(nanos / 1_000_000_000)).field("tv_nsec", &(nanos % 1_000_000_000)).finish()
}
