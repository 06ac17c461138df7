//! `Future`, `resolve` and `reject`. A future is a [`Signal`] that has a result.

use super::Signal;
use crate::models::common::hooks::{GIVE_SIGNAL, RESOLVE};
use crate::models::common::tasks::{error_named, need_runtime, reject};
use crate::models::common::traits::NATIVE_FUTURES;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Source, Step, Value};

/// As in Trio, Swift, tokio and smol, whose own futures cannot be completed from outside.
pub static EVENT: Choice = Choice {
    forms: &forms(&STORE_VALUE, &STORE_ERROR),
    ..Choice::new("future", "event", "A future is an event and a stored result. Only the first result counts.")
};

/// As in JavaScript.
pub static PROMISE: Choice = Choice {
    forms: &forms(&CALL_RESOLVE, &CALL_REJECT),
    traits: &[&NATIVE_FUTURES],
    ..Choice::new("future", "promise", "A future is a promise. Only the first result counts.")
};

/// As in asyncio.
pub static CANCELLABLE: Choice = Choice {
    forms: &forms(&SET_VALUE, &SET_ERROR),
    traits: &[&NATIVE_FUTURES],
    ..Choice::new("future", "cancellable", "Cancelling a waiter cancels the future, and a second result is an error.")
};

/// As in C#.
pub static COMPLETION_SOURCE: Choice = Choice {
    forms: &forms(&COMPLETE_SOURCE, &FAIL_SOURCE),
    traits: &[&NATIVE_FUTURES],
    ..Choice::new("future", "completion source", "A future is a task, and a second result is an error.")
};

const fn forms(resolve: &'static Rule, reject: &'static Rule) -> [Meaning; 3] {
    [Meaning::new("future", &NEW_FUTURE), Meaning::new("resolve", resolve), Meaning::new("reject", reject)]
}

rules! {
    /// Makes a future.
    NEW_FUTURE = "new-future", Local, |m| {
        need_runtime(m)?;
        let future = Signal::new_as(m, "future", false, None, None);
        let outcome = m.new_future(Source::Record(future.0));
        future.outcome().set(m, Some(outcome));
        Flow::give(future)
    }

    /// Stores a value and sets the event, unless the future has a result.
    STORE_VALUE = "store-value", Shared, |m, future: Value, value: Value| { store(m, future, Ok(value)) }

    /// Stores an error and sets the event, unless the future has a result.
    STORE_ERROR = "store-error", Shared, |m, future: Value, error: Value| { store(m, future, Err(error)) }

    /// Resolves a promise, unless that has been done. Mirrors the `resolve` of `Promise.withResolvers`.
    CALL_RESOLVE = "call-resolve", Shared, |m, future: Value, value: Value| {
        claim(m, future)?.map_or(Flow::DONE, |promise| m.hook(&RESOLVE, (promise, value)))
    }

    /// Rejects a promise, unless it has been resolved. Mirrors the `reject` of `Promise.withResolvers`.
    CALL_REJECT = "call-reject", Shared, |m, future: Value, error: Value| {
        claim(m, future)?.map_or(Ok(()), |promise| reject(m, promise, error))?;
        Flow::DONE
    }

    /// Completes a future that is pending. Mirrors `Future.set_result` in asyncio's `futures.py`.
    SET_VALUE = "set-value", Shared, |m, future: Value, value: Value| { set(m, future, Ok(value), "InvalidStateError") }

    /// Fails a future that is pending. Mirrors `Future.set_exception`.
    SET_ERROR = "set-error", Shared, |m, future: Value, error: Value| { set(m, future, Err(error), "InvalidStateError") }

    /// Completes a task that is pending. Mirrors `TaskCompletionSource.SetResult`.
    COMPLETE_SOURCE = "complete-source", Shared, |m, future: Value, value: Value| {
        set(m, future, Ok(value), "InvalidOperationException")
    }

    /// Fails a task that is pending. Mirrors `TaskCompletionSource.SetException`.
    FAIL_SOURCE = "fail-source", Shared, |m, future: Value, error: Value| {
        set(m, future, Err(error), "InvalidOperationException")
    }
}

/// The outcome of a future, for the first who would settle it.
fn claim(m: &mut Machine, future: Value) -> Step<Option<Ref>> {
    let found = m.downcast::<Signal>(future).and_then(|signal| Some((signal, signal.outcome().get(m)?)));
    let Some((signal, outcome)) = found else { return m.wrong("a future", future) };
    Ok((!signal.is_set().replace(m, true) && !m.is_settled(outcome)).then_some(outcome))
}

fn store(m: &mut Machine, future: Value, result: Result<Value, Value>) -> Step {
    let Some(outcome) = claim(m, future)? else { return Flow::DONE };
    m.settle(outcome, result);
    m.hook(&GIVE_SIGNAL, future)
}

fn set(m: &mut Machine, future: Value, result: Result<Value, Value>, misuse: &str) -> Step {
    let Some(outcome) = claim(m, future)? else { return Err(error_named(m, misuse).into()) };
    m.settle(outcome, result);
    // A waiter that has been destroyed has still left its callback.
    if m.cast::<Signal>(future)?.round().replace(m, None).is_some() {
        need_runtime(m)?;
    }
    Flow::DONE
}
