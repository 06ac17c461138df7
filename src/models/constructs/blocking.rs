//! `block` and `block_on`, which hold a thread without suspending its task.

use super::work::{OWN_ERROR, future_of, new_orphan, with_own_errors};
use crate::models::common::hooks::{BLOCKING_OUTSIDE_POOL, IO_ELAPSING, NEGATIVE_DELAY};
use crate::models::common::tasks::new_task;
use crate::models::common::timers::COMPLETE_IO;
use crate::models::common::traits::{DETACHER, LAZY_CALLS};
use crate::rules;
use crate::tower::platform::slots::STALL_TIMERS;
use crate::tower::{Choice, Flow, Handle, Job, Meaning, Ref, Source, Value};

/// As in asyncio, Trio and JavaScript, whose one thread cannot wait for what it would have to run.
pub static SLEEP_ONLY: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP)],
    rules: &[&SLEEP_ON_TIMER, &COMPLETE_IO],
    ..Choice::new("blocking", "sleep only", "A thread can be held for a time, but not until work is done.")
};

/// As in C#, Swift and smol.
pub static HOLDS_WORKER: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP), Meaning::new("block-on", &BLOCK_ON)],
    rules: &[&SLEEP_ON_TIMER, &COMPLETE_IO, &OWN_ERROR, &WAIT_ON_THREAD, &HOLD_THREAD],
    roles: &[(&DETACHER, &WAIT_ON_THREAD)],
    ..Choice::new("blocking", "holds a worker", "A worker that waits for work is lost to the pool until that is done.")
};

/// As in tokio.
pub static IN_PLACE: Choice = Choice {
    forms: &[Meaning::new("block", &SLEEP), Meaning::new("block-on", &BLOCK_IN_PLACE)],
    hooks: &[IO_ELAPSING.by(&TIMER_AT_EXIT)],
    rules: &[
        &SLEEP_ON_TIMER,
        &COMPLETE_IO,
        &OWN_ERROR,
        &STALL_TIMERS,
        &FIRE_PANIC_OR_HANG,
        &UNWIND_AT_EXIT,
        &BLOCK_ON,
        &WAIT_ON_THREAD,
        &HOLD_THREAD,
    ],
    roles: &[(&DETACHER, &WAIT_ON_THREAD)],
    ..Choice::new("blocking", "in place", "A worker that waits for work first hands its place to a new thread.")
};

rules! {
    /// Holds the thread for a time. Nothing can cancel that. Mirrors `time.sleep`, `Thread.Sleep` and their like.
    SLEEP = "block", Shared, |m, delay: i64| {
        if delay < 0 {
            m.hook_if_any(&NEGATIVE_DELAY, true)?;
        }
        if m.pass_time(delay.max(0))? { Flow::DONE } else { m.before_blocking(delay.max(0), &SLEEP_ON_TIMER) }
    }

    /// Holds the thread until a timer of its own fires, since other threads could tell how long that takes.
    SLEEP_ON_TIMER = "block-on-timer", Shared, |m, delay: i64| {
        let timer = m.new_future(Source::Io);
        m.put_off(delay, Job::call(&COMPLETE_IO, (timer, Value::Void, Value::Void)))?;
        m.hold_thread(timer)
    }

    /// Takes the thread out of the pool, which replaces it. Mirrors `tokio::task::block_in_place`.
    BLOCK_IN_PLACE = "block-in-place", Shared, |m, work: Value| {
        if !m.leave_pool() && m.task(m.current()).on_root {
            m.hook_if_any(&BLOCKING_OUTSIDE_POOL, ())?;
        }
        m.then(&UNWIND_AT_EXIT, ());
        m.apply(&BLOCK_ON, work)
    }

    /// Work that a thread is blocked on runs on while the runtime shuts down, but its timers are no longer sure to fire.
    TIMER_AT_EXIT = "timer-at-exit", Shared, |m, timer: Ref| {
        let &[Job::Resume(task)] = &m.future(timer).waiters[..] else { return Flow::DONE };
        if !(m.is_closing() && m.task(task).on_root && m.task(task).waiting) {
            return Flow::DONE;
        }
        m.unlisten(timer, task);
        m.choose(3, &FIRE_PANIC_OR_HANG, task)
    }

    /// The timer fires in time, or panics because its driver has shut down, or is never driven again because no thread
    /// was started to take the worker's place. Mirrors `Handle::shutdown_core` in tokio's `multi_thread/worker.rs`.
    FIRE_PANIC_OR_HANG = "fire-panic-or-hang", Shared, |m, task: Ref| {
        match m.integer(m.input?)? {
            0 => m.wake(task),
            1 => m.wake_with(task, Value::Dropped),
            _ => {}
        }
        Flow::DONE
    }

    /// A panic in the work unwinds the task that blocked on it.
    UNWIND_AT_EXIT = "unwind-at-exit", Local, |m| {
        if m.input == Err(Value::Cancelled) { Err(Value::Dropped.into()) } else { Ok(Flow::Pass) }
    }

    /// Evaluates the work to wait for. A task that this starts is nobody's child.
    BLOCK_ON = "block-on", Local, |m, work: Value| {
        m.then(&WAIT_ON_THREAD, ());
        m.enter(work, Value::Void)
    }

    /// Waits for work on this thread. Where calls are lazy, this thread is also the one that polls it. Mirrors
    /// `GetAwaiter().GetResult()`, `Handle::block_on` and `smol::block_on`.
    pub WAIT_ON_THREAD = "wait-on-thread", Shared, |m| {
        if !m.has(&LAZY_CALLS) {
            let mut work = m.input?;
            // Where a thread can wait only for a semaphore, a task has to signal that, and it needs a worker.
            if m.scheduler().fixed_pool || m.as_coroutine(work).is_some() {
                let task = new_orphan(m, work)?;
                m.wake(task);
                work = task.into();
            }
            let work = future_of(m, work)?;
            return m.apply(&HOLD_THREAD, work);
        }
        let work = with_own_errors(m, m.input?)?;
        let task = new_task(m, work)?;
        m.unmark(task);
        let record = m.task(task);
        (record.on_root, record.handle) = (true, Handle::Moved);
        m.then(&HOLD_THREAD, task);
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Holds the thread, and every caller on it, until the work is done.
    HOLD_THREAD = "hold-thread", Shared, |m, work: Ref| { m.hold_thread(work) }
}
