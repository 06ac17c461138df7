//! Async generators and `for await`, where every item passes through two promises.

use crate::models::common::awaiting::{AWAIT, YIELD_ANYWAY};
use crate::rules;
use crate::tower::generator::{CLOSED_AFTER, CLOSING, RESUMED, YIELDING};
use crate::tower::{Choice, Value};

/// As in JavaScript.
pub static TWO_TURNS: Choice = Choice {
    hooks: &[
        YIELDING.by(&AWAIT_YIELDED),
        RESUMED.by(&AWAIT_NEXT),
        CLOSING.by(&AWAIT_RETURN),
        CLOSED_AFTER.by(&KEEP_LOOP_ERROR),
    ],
    rules: &[&YIELD_ANYWAY],
    ..Choice::new("generators", "promises", "An async generator awaits what it yields, and its loop then awaits that.")
};

rules! {
    /// Awaits an item before it is yielded, so a promise is unwrapped. Mirrors `Yield` in ECMAScript.
    AWAIT_YIELDED = "await-yielded", Shared, |m, item: Value| { m.apply(&AWAIT, item) }

    /// A loop awaits the promise that `next` or `return` gave it. Mirrors `ForIn/OfBodyEvaluation`.
    AWAIT_NEXT = "await-next", Shared, |m| { m.apply(&YIELD_ANYWAY, ()) }

    /// A generator awaits the operand of `return` before it cleans up. Mirrors `AsyncGeneratorUnwrapYieldResumption`.
    AWAIT_RETURN = "await-return", Shared, |m| { m.apply(&YIELD_ANYWAY, ()) }

    /// Raises the loop's own error, however its generator's clean-up ended. Mirrors `IteratorClose`.
    KEEP_LOOP_ERROR = "keep-loop-error", Local, |_m, error: Value| { Err(error.into()) }
}
