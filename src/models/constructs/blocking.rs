//! `block` and `block_on`, which hold a thread without suspending its task.

use super::work::future_of;
use crate::models::common::tasks::new_task;
use crate::models::dimensions::eagerness::LAZY;
use crate::models::idioms::io::COMPLETE_IO;
use crate::rules;
use crate::tower::{Choice, Flow, Handle, Job, Mark, Meaning, Ref, Source, Value};

/// As in asyncio, Trio and JavaScript, whose one thread cannot wait for what it would have to run.
pub static SLEEP_ONLY: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP)],
    rules: &[&COMPLETE_IO],
    ..Choice::new("blocking", "sleep only", "A thread can be held for a time, but not until work is done.")
};

/// As in C#, Swift and smol.
pub static HOLDS_WORKER: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP), Meaning::new("block-on", &BLOCK_ON)],
    rules: &[&COMPLETE_IO, &WAIT_ON_THREAD, &HOLD_THREAD],
    ..Choice::new("blocking", "holds a worker", "A worker that waits for work is lost to the pool until that is done.")
};

/// As in tokio.
pub static IN_PLACE: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP), Meaning::new("block-on", &BLOCK_IN_PLACE)],
    rules: &[&COMPLETE_IO, &UNWIND_AT_EXIT, &BLOCK_ON, &WAIT_ON_THREAD, &HOLD_THREAD],
    ..Choice::new("blocking", "in place", "A worker that waits for work first hands its place to a new thread.")
};

rules! {
    /// Holds the thread for a time. Nothing can cancel that. Mirrors `time.sleep`, `Thread.Sleep` and their like.
    SLEEP = "block", Shared, |m, delay: i64| {
        if m.pass_time(delay)? {
            return Flow::DONE;
        }
        let timer = m.new_future(Source::Io);
        m.set_timer(delay, Job::call(&COMPLETE_IO, &[timer.into(), Value::Void, Value::Void]))?;
        m.hold_thread(timer)
    }

    /// Takes the thread out of the pool, which replaces it. Mirrors `tokio::task::block_in_place`.
    BLOCK_IN_PLACE = "block-in-place", Shared, |m, work: Value| {
        m.leave_pool();
        m.then(&UNWIND_AT_EXIT, &[]);
        m.apply(&BLOCK_ON, &[work])
    }

    /// Work that is still waiting when the runtime shuts down panics, which unwinds the task that blocked on it.
    /// Mirrors `RUNTIME_SHUTTING_DOWN_ERROR` in tokio's `runtime/time/entry.rs`.
    UNWIND_AT_EXIT = "unwind-at-exit", Shared, |m| {
        let stopped = m.input == Err(Value::Cancelled) && m.task(m.current()).mark != Mark::Clear;
        if stopped { Err(Value::Dropped.into()) } else { Ok(Flow::Pass) }
    }

    /// Evaluates the work to wait for. A task that this starts is nobody's child.
    BLOCK_ON = "block-on", Local, |m, work: Value| {
        m.then(&WAIT_ON_THREAD, &[]);
        m.enter(work, Value::Void)
    }

    /// Waits for work on this thread. Where calls are lazy, this thread is also the one that polls it. Mirrors
    /// `GetAwaiter().GetResult()`, `Handle::block_on` and `smol::block_on`.
    pub WAIT_ON_THREAD = "wait-on-thread", Shared, |m| {
        if !m.chose(&LAZY) {
            let work = future_of(m, m.input?)?;
            return m.apply(&HOLD_THREAD, &[work.into()]);
        }
        let task = new_task(m, m.input?)?;
        let record = m.task(task);
        (record.on_root, record.handle) = (true, Handle::Moved);
        m.then(&HOLD_THREAD, &[task.into()]);
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Holds the thread, and every caller on it, until the work is done.
    HOLD_THREAD = "hold-thread", Shared, |m, work: Ref| { m.hold_thread(work) }
}
