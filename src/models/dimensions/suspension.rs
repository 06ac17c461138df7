//! Suspension: whether `await` must yield, even to something that is complete.

use crate::models::common::awaiting::YIELD_ANYWAY;
use crate::models::common::hooks::NO_WAIT;
use crate::rules;
use crate::tower::{Choice, Flow};

/// As in all but JavaScript. It needs no rule.
pub static DYNAMIC: Choice = Choice::new("suspension", "dynamic", "An await suspends only if it has to wait.");

/// As in JavaScript.
pub static STATIC: Choice = Choice {
    hooks: &[NO_WAIT.by(&ALWAYS_SUSPEND)],
    rules: &[&YIELD_ANYWAY],
    ..Choice::new("suspension", "static", "Every await suspends, even on something that is complete.")
};

rules! {
    /// Makes an await suspend though it need not wait. Mirrors `Await` in ECMAScript, which always goes through
    /// `PerformPromiseThen`.
    ALWAYS_SUSPEND = "always-suspend", Shared, |m| {
        m.then(&YIELD_ANYWAY, ());
        Flow::DONE
    }
}
