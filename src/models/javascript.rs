//! ECMAScript as browsers run it, where an unhandled rejection ends nothing. Held against Node.js 22.

use super::common::tasks::{error_named, started};
use super::common::{self, hooks};
use super::constructs::*;
use super::dimensions::*;
use super::idioms::racing_timeout::{CLEAR_TIMER, FORWARD, TIME_OUT, race_timer};
use super::idioms::{exit, io};
use crate::rules;
use crate::tower::{Choice, Flow, Job, Language, Machine, Meaning, Order, Ref, Scheduler, Source, Step, Timing, Value};

/// The model of JavaScript.
pub fn language() -> Language {
    common::on_exn("javascript").with(&[
        &eagerness::EAGER,
        &suspension::STATIC,
        &extent::INDEFINITE,
        &reference::STRONG,
        &destruction::AWAITED,
        &propagation::NEVER,
        &MICROTASKS,
        &io::ZERO_IS_A_TIMER,
        &PROMISE_RACE,
        &PROMISES,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &channel::HAND_OFF,
        &signals::PROMISE,
        &yielding::MICROTASK,
        &race::PROMISES,
        &all::PROMISES,
        &group::PROMISES,
        &detach::UNREFERENCED,
        &shield::NOT_NEEDED,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::SLEEP_ONLY,
    ])
}

/// Mirrors the HTML standard's event loop, with its microtask checkpoint after each task.
pub static MICROTASKS: Choice = Choice {
    scheduler: Some(Scheduler {
        single_threaded: true,
        order: Order::Fifo,
        timing: Timing::WhenIdle,
        keeps_timer_order: true,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "microtasks",
        "One thread runs microtasks in order, and a timer fires only when none is left.",
    )
};

/// Mirrors `Promise.race` of the work and a `setTimeout`.
pub static PROMISE_RACE: Choice = Choice {
    forms: &[Meaning::new("timeout", &EVALUATE_THEN_RACE)],
    rules: &[&RACE_TIMER, &FORWARD, &TIME_OUT, &CLEAR_TIMER],
    ..Choice::new("timeout", "race", "A timeout races a timer, which costs a turn, and the loser runs on.")
};

/// Mirrors `PromiseResolve` and the promise resolve functions in ECMAScript.
pub static PROMISES: Choice = Choice {
    hooks: &[(&hooks::RESOLVE, &RESOLVE_PROMISE), (&hooks::AWAIT_VALUE, &AWAIT_PLAIN_VALUE)],
    rules: &[&SUBSCRIBE, &FORWARD],
    ..Choice::new("promises", "adopt", "A result that is a promise is adopted, and any value can be awaited.")
};

rules! {
    /// Fulfils a promise. If the result is itself a promise, a microtask is queued to subscribe to that instead. It
    /// cannot be this very one.
    RESOLVE_PROMISE = "resolve-promise", Shared, |m, promise: Ref, result: Value| {
        match m.as_future(result) {
            Some(inner) if inner == promise => {
                let error = error_named(m, "TypeError");
                m.ask(&hooks::FAIL, &[result, error, Value::Void])?;
            }
            Some(inner) => m.schedule(Job::call(&SUBSCRIBE, &[inner.into(), promise.into()])),
            None => m.settle(promise, Ok(result)),
        }
        Flow::DONE
    }

    /// Subscribes to an adopted promise, so that another microtask settles the outer one. Mirrors
    /// `NewPromiseResolveThenableJob`.
    SUBSCRIBE = "adopt-promise", Shared, |m, inner: Ref, outer: Value| {
        m.subscribe(inner, Job::call(&FORWARD, &[inner.into(), outer]));
        Flow::DONE
    }

    /// Awaits a plain value as a promise that is already fulfilled.
    AWAIT_PLAIN_VALUE = "await-value", Shared, |m, value: Value| {
        let promise = promise_of(m, value)?;
        m.ask(&hooks::AWAIT_FUTURE, &[promise.into()])
    }

    /// Evaluates the work before the timer is set.
    EVALUATE_THEN_RACE = "evaluate-then-race", Local, |m, delay: i64, work: Value| {
        m.then(&RACE_TIMER, &[delay.into()]);
        m.enter(work, Value::Void)
    }

    /// Sets a timer, and awaits the race of the two, which costs one more microtask.
    RACE_TIMER = "race-timer", Shared, |m, delay: i64| {
        let work = promise_of(m, m.input?)?;
        race_timer(m, delay, work)
    }
}

/// The promise that a value is, or one that is fulfilled with it.
pub fn promise_of(m: &mut Machine, value: Value) -> Step<Ref> {
    let plain = m.as_future(value).or(m.as_coroutine(value)).is_none();
    if plain { Ok(io::complete(m, Source::Promise, value)) } else { started(m, value) }
}
