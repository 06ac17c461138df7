//! Promises, which adopt one another. A real file's are resolved by these rules too.

use crate::models::common::hooks;
use crate::models::common::tasks::{FORWARD, error_named, promise_of};
use crate::rules;
use crate::tower::platform::REACTION;
use crate::tower::{Choice, Flow, Job, Ref, Value};

/// Mirrors `PromiseResolve` and the promise resolve functions in ECMAScript.
pub static PROMISES: Choice = Choice {
    hooks: &[hooks::RESOLVE.by(&RESOLVE_PROMISE), hooks::AWAIT_VALUE.by(&AWAIT_PLAIN_VALUE)],
    rules: &[&SUBSCRIBE, &FORWARD],
    roles: &[(&REACTION, &SUBSCRIBE), (&REACTION, &FORWARD)],
    ..Choice::new("promises", "adopt", "A result that is a promise is adopted, and any value can be awaited.")
};

rules! {
    /// Fulfils a promise. If the result is itself a promise, a microtask is queued to subscribe to that instead. It
    /// cannot be this very one.
    RESOLVE_PROMISE = "resolve-promise", Shared, |m, promise: Ref, result: Value| {
        match m.as_future(result) {
            Some(inner) if inner == promise => {
                let error = error_named(m, "TypeError");
                m.hook(&hooks::FAIL, (promise, error, None))?;
            }
            Some(inner) => m.schedule(Job::call(&SUBSCRIBE, (inner, promise))),
            None => m.settle(promise, Ok(result)),
        }
        Flow::DONE
    }

    /// Subscribes to an adopted promise, so that another microtask settles the outer one. Mirrors
    /// `NewPromiseResolveThenableJob`.
    SUBSCRIBE = "adopt-promise", Shared, |m, inner: Ref, outer: Value| {
        m.subscribe(inner, Job::call(&FORWARD, (inner, outer)));
        Flow::DONE
    }

    /// Awaits a plain value as a promise that is already fulfilled.
    AWAIT_PLAIN_VALUE = "await-value", Shared, |m, value: Value| {
        let promise = promise_of(m, value)?;
        m.hook(&hooks::AWAIT_FUTURE, promise)
    }
}
