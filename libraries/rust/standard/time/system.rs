//! `SystemTime`, on a wall clock that nobody sets.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Add;

use super::instant::show_moment;
use super::{Duration, capped_sum, exact};
use crate::kernel;

/// A stand-in for the date: the start of 2026.
const START: u128 = 1_767_225_600_000_000_000;

pub const UNIX_EPOCH: SystemTime = SystemTime(0);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemTime(u128);

impl SystemTime {
    pub const UNIX_EPOCH: SystemTime = SystemTime(0);

    pub fn now() -> SystemTime {
        SystemTime(capped_sum(START, kernel::now()))
    }

    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        SystemTime::now().duration_since(*self)
    }

    pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        if (self.0 < START) != (earlier.0 < START) {
            kernel::stand_in();
        }
        if self.0 < earlier.0 {
            return Err(SystemTimeError(Duration(earlier.0 - self.0)));
        }
        Ok(Duration(self.0 - earlier.0))
    }
}

impl Add<Duration> for SystemTime {
    type Output = SystemTime;

    fn add(self, duration: Duration) -> SystemTime {
        SystemTime(exact(capped_sum(self.0, duration.0)))
    }
}

impl Debug for SystemTime {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        show_moment(f, "SystemTime", self.0)
    }
}

#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);

impl SystemTimeError {
    pub fn duration(&self) -> Duration {
        self.0
    }
}

impl Display for SystemTimeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("second time provided was later than self")
    }
}

impl Error for SystemTimeError {}
