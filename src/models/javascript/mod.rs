//! ECMAScript as browsers run it, where an unhandled rejection ends nothing. Held against Node.js 22.

pub(crate) mod generators;
pub(crate) mod promises;

use self::promises::PROMISES;
use crate::models::cancellation::tokens;
use crate::models::common;
use crate::models::common::tasks::{FORWARD, promise_of};
use crate::models::constructs::channel::hand_off;
use crate::models::constructs::signals::future;
use crate::models::constructs::signals::promise;
use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::racing_timeout::{CLEAR_TIMER, TIME_OUT, race_timer};
use crate::models::idioms::{exit, io};
use crate::rules;
use crate::tower::{Choice, Language, Meaning, Order, Scheduler, Timing, Value};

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
        &hand_off::HAND_OFF,
        &promise::PROMISE,
        &future::PROMISE,
        &yielding::MICROTASK,
        &race::PROMISES,
        &all::PROMISES,
        &group::PROMISES,
        &detach::UNREFERENCED,
        &shield::NOT_NEEDED,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::SLEEP_ONLY,
        &generators::TWO_TURNS,
        &tokens::ABORT_SIGNAL,
    ])
}

/// Mirrors the HTML standard's event loop, with its microtask checkpoint after each task.
static MICROTASKS: Choice = Choice {
    scheduler: Some(Scheduler {
        single_threaded: true,
        order: Order::Fifo,
        timing: Timing::WhenIdle,
        keeps_timer_order: true,
        timer_lists: true,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "microtasks",
        "One thread runs microtasks in order, and a timer fires only when none is left.",
    )
};

/// Mirrors `Promise.race` of the work and a `setTimeout`.
static PROMISE_RACE: Choice = Choice {
    forms: &[Meaning::new("timeout", &EVALUATE_THEN_RACE)],
    rules: &[&RACE_TIMER, &FORWARD, &TIME_OUT, &CLEAR_TIMER],
    ..Choice::new("timeout", "race", "A timeout races a timer, which costs a turn, and the loser runs on.")
};

rules! {
    /// Evaluates the work before the timer is set.
    EVALUATE_THEN_RACE = "evaluate-then-race", Local, |m, delay: i64, work: Value| {
        m.then(&RACE_TIMER, delay);
        m.enter(work, Value::Void)
    }

    /// Sets a timer, and awaits the race of the two, which costs one more microtask.
    RACE_TIMER = "race-timer", Shared, |m, delay: i64| {
        let work = promise_of(m, m.input?)?;
        race_timer(m, delay, work)
    }
}
