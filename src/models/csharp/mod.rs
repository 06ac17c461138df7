//! C# on .NET 10, with no synchronization context, as in a console program or a server.

pub(crate) mod continuations;
pub(crate) mod iterators;
pub(crate) mod pool;
pub(crate) mod token_source;

use crate::models::common::awaiting::AWAIT;
use crate::models::common::tasks::{FORWARD, started};
use crate::models::common::{self, timers};
use crate::models::constructs::channel::read_all;
use crate::models::constructs::signals::future;
use crate::models::constructs::*;
use crate::models::dimensions::*;
use crate::models::idioms::racing_timeout::{CLEAR_TIMER, TIME_OUT, race_timer};
use crate::models::idioms::{exit, io, negative_delay};
use crate::rules;
use crate::tower::{Choice, Flow, Language, Meaning, Overtaking, Scheduler, Value};

/// The model of C#.
pub fn language() -> Language {
    common::on_exn("csharp").with(&[
        &eagerness::EAGER,
        &suspension::DYNAMIC,
        &extent::INDEFINITE,
        &reference::STRONG,
        &destruction::TERMINATED,
        &propagation::NEVER,
        &THREAD_POOL,
        &io::ZERO_IS_COMPLETE,
        &WAIT_ASYNC,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &read_all::READ_ALL,
        &continuations::RUN_INLINE,
        &future::COMPLETION_SOURCE,
        &yielding::REQUEUE,
        &race::WHEN_ANY,
        &all::WHEN_ALL,
        &group::WHEN_ALL,
        &detach::UNREFERENCED,
        &shield::NOT_NEEDED,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::HOLDS_WORKER,
        &continuations::INLINE,
        &negative_delay::OUT_OF_RANGE,
        &pool::TASK_RUN,
        &token_source::TOKEN_SOURCE,
    ])
}

/// Mirrors .NET's `ThreadPool`.
static THREAD_POOL: Choice = Choice {
    scheduler: Some(Scheduler { overtaking: Overtaking::Always, ..Scheduler::POOL }),
    ..Choice::new("scheduler", "thread pool", "Any free thread takes any ready task, and timers fire at any point.")
};

/// Mirrors `Task.WaitAsync`.
static WAIT_ASYNC: Choice = Choice {
    forms: &[Meaning::new("timeout", &EVALUATE_THEN_WAIT)],
    rules: &[&WAIT_WITH_TIMER, &FORWARD, &TIME_OUT, &CLEAR_TIMER],
    ..Choice::new("timeout", "wait", "A timeout stops waiting for work that is not complete, and the work runs on.")
};

rules! {
    /// Evaluates the work before the timer is set.
    EVALUATE_THEN_WAIT = "evaluate-then-wait", Local, |m, delay: i64, work: Value| {
        m.then(&WAIT_WITH_TIMER, delay);
        m.enter(work, Value::Void)
    }

    /// Complete work wins at once, and with no delay other work loses at once. Otherwise the timer races the news of
    /// completion, which takes a step of its own. Mirrors `Task.WaitAsync` and its `CancellationPromise` in `Task.cs`.
    WAIT_WITH_TIMER = "wait-async", Shared, |m, delay: i64| {
        let work = started(m, m.input?)?;
        match (m.is_settled(work), timers::delay(m, delay)?) {
            (true, _) => m.then(&AWAIT, work),
            (false, 0) => return Err(Value::EXPIRED.into()),
            _ => return race_timer(m, delay, work),
        }
        Flow::DONE
    }
}
