//! Sleeps, timeouts, intervals and the clock.
//!
//! Nothing here is called `now`, `elapsed` or `deadline` but tokio's methods, as those names link the real clock.

pub(crate) mod alarm;
mod delay;
mod instant;
pub(crate) mod paused;
mod ticker;

pub use std::time::Duration;

pub use self::delay::{Sleep, Timeout, sleep, sleep_until, timeout, timeout_at};
pub use self::instant::Instant;
pub use self::paused::{advance, pause};
pub use self::ticker::{Interval, MissedTickBehavior, interval, interval_at};

pub mod error {
    use std::fmt;

    #[derive(Debug, PartialEq, Eq)]
    pub struct Elapsed(pub(crate) ());

    impl fmt::Display for Elapsed {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad("deadline has elapsed")
        }
    }

    impl std::error::Error for Elapsed {}
}
