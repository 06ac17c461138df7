//! tokio's `Instant`, which follows a paused clock.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::time::Duration;

use crate::kernel::{self, Erased};
use crate::standard::time::{instant_of, nanos_of};
use crate::tokio::runtime::context;

#[derive(Clone, Copy)]
pub struct Instant {
    /// None for an interval's tick in a program whose states do not have the clock.
    std: Option<std::time::Instant>,
}

pub(super) fn known(nanos: u128) -> Instant {
    Instant { std: Some(instant_of(nanos)) }
}

pub(super) fn unread() -> Instant {
    Instant { std: None }
}

/// Puts the clock in the states of a program that links this, so that `kernel::stamp` tells the time.
pub(super) fn keep_clock() {
    if false {
        kernel::now();
    }
}

impl Instant {
    /// None for a time before the program started.
    pub(super) fn since_start(self) -> Option<u128> {
        let nanos = nanos_of(self.into_std());
        if nanos == 0 && !PartialEq::eq(&self, &known(0)) { None } else { Some(nanos) }
    }

    pub fn into_std(self) -> std::time::Instant {
        match self.std {
            Some(instant) => instant,
            None => kernel::refuse(
                "the time of an interval's tick in a program that never reads the clock",
                "Call `Instant::now()` anywhere in it.",
            ),
        }
    }

    pub fn now() -> Instant {
        if let Some(core) = context::here().runtime
            && let Some(clock) = core.clock
        {
            return known(clock.present);
        }
        Instant::from_std(std::time::Instant::now())
    }

    pub fn from_std(instant: std::time::Instant) -> Instant {
        Instant { std: Some(instant) }
    }

    pub fn duration_since(&self, earlier: Instant) -> Duration {
        self.into_std().saturating_duration_since(earlier.into_std())
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }

    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        self.into_std().checked_duration_since(earlier.into_std())
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now().duration_since(*self)
    }

    pub fn checked_add(&self, duration: Duration) -> Option<Instant> {
        Some(Instant::from_std(self.into_std().checked_add(duration)?))
    }

    pub fn checked_sub(&self, duration: Duration) -> Option<Instant> {
        Some(Instant::from_std(self.into_std().checked_sub(duration)?))
    }
}

impl From<std::time::Instant> for Instant {
    fn from(instant: std::time::Instant) -> Instant {
        Instant::from_std(instant)
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, duration: Duration) -> Instant {
        Instant::from_std(Add::add(self.into_std(), duration))
    }
}

impl AddAssign<Duration> for Instant {
    fn add_assign(&mut self, duration: Duration) {
        *self = Add::add(*self, duration);
    }
}

/// Less an `Instant` it is a `Duration`, and less a `Duration` an `Instant`.
impl<R> Sub<R> for Instant {
    type Output = Erased;

    fn sub(mut self, other: R) -> Erased {
        if kernel::is_a(&other, kernel::named::<Instant>()) {
            return kernel::cast(self.duration_since(kernel::cast(other)));
        }
        SubAssign::sub_assign(&mut self, kernel::cast(other));
        kernel::cast(self)
    }
}

impl SubAssign<Duration> for Instant {
    fn sub_assign(&mut self, duration: Duration) {
        *self = Instant::from_std(Sub::sub(self.into_std(), duration));
    }
}

impl PartialEq for Instant {
    fn eq(&self, other: &Instant) -> bool {
        PartialEq::eq(&self.into_std(), &other.into_std())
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
        Ord::cmp(&self.into_std(), &other.into_std())
    }
}

impl fmt::Debug for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        kernel::stand_in();
        fmt::Debug::fmt(&if let Some(instant) = self.std { instant } else { instant_of(0) }, f)
    }
}
