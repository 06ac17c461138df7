//! Runtimes that refuse a negative delay. In the others it counts as 0.

use crate::models::common::hooks::NEGATIVE_DELAY;
use crate::models::common::tasks::error_named;
use crate::rules;
use crate::tower::{Choice, Flow};

/// As in asyncio.
pub static CANNOT_BLOCK: Choice = Choice {
    hooks: &[NEGATIVE_DELAY.by(&REFUSE_TO_BLOCK)],
    ..Choice::new("negative-delay", "cannot block", "A negative delay counts as 0, but `block` raises `ValueError`.")
};

/// As in Trio.
pub static VALUE_ERROR: Choice = Choice {
    hooks: &[NEGATIVE_DELAY.by(&RAISE_VALUE_ERROR)],
    ..Choice::new("negative-delay", "value error", "A negative delay raises `ValueError`.")
};

/// As in C#.
pub static OUT_OF_RANGE: Choice = Choice {
    hooks: &[NEGATIVE_DELAY.by(&RAISE_OUT_OF_RANGE)],
    ..Choice::new("negative-delay", "out of range", "A negative delay raises `ArgumentOutOfRangeException`.")
};

rules! {
    /// Refuses to hold the thread for a negative time. Mirrors `time.sleep`.
    REFUSE_TO_BLOCK = "refuse-negative-block", Local, |m, blocks: bool| {
        if blocks { Err(error_named(m, "ValueError").into()) } else { Flow::DONE }
    }

    /// Refuses a negative delay. Mirrors `trio.sleep` and `trio.fail_after`.
    RAISE_VALUE_ERROR = "refuse-negative-delay", Local, |m| { Err(error_named(m, "ValueError").into()) }

    /// Refuses a negative delay. Mirrors `Task.ValidateTimeout`.
    RAISE_OUT_OF_RANGE = "delay-out-of-range", Local, |m| { Err(error_named(m, "ArgumentOutOfRangeException").into()) }
}
