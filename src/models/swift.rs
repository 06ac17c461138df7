//! Swift 6.0, where `await f()` is a plain call, and any other call is an `async let`.

use super::common::awaiting::{AWAIT, enter_library, suspend};
use super::common::tasks::{cancel_work, started};
use super::common::{self, hooks};
use super::constructs::*;

use super::dimensions::persistence::is_cancelled;
use super::dimensions::*;
use super::idioms::{exit, io};
use crate::rules;
use crate::syntax::{Error, Expr};
use crate::tower::{Choice, Flow, Language, Meaning, Overtaking, Ref, Scheduler, Value};

/// The model of Swift.
pub fn language() -> Language {
    common::on_exn("swift").with(&[
        &eagerness::SEMI_EAGER,
        &suspension::DYNAMIC,
        &extent::SCOPED,
        &destruction::CANCELLED,
        &propagation::NEVER,
        &awareness::AWARE,
        &direction::SIMULTANEOUS,
        &persistence::PERSISTENT,
        &FIXED_POOL,
        &io::ZERO_IS_A_TIMER,
        &TASK_GROUP,
        &COOPERATIVE,
        &exit::CLOSE_THE_RUNTIME,
        &lock::FAIR,
        &channel::STREAM,
        &signals::QUEUE_WAITERS,
        &yielding::REQUEUE,
        &race::TASK_GROUP,
        &all::ASYNC_LET,
        &group::THROWING,
        &detach::UNREFERENCED,
        &shield::OWN_TASK,
        &borrow::SHARED,
        &finally::MAY_AWAIT,
        &blocking::HOLDS_WORKER,
    ])
}

/// Mirrors the global concurrent executor. A model has a worker for every task unless it is told how many there are.
pub static FIXED_POOL: Choice = Choice {
    scheduler: Some(Scheduler { fixed_pool: true, overtaking: Overtaking::Always, ..Scheduler::POOL }),
    ..Choice::new("scheduler", "fixed pool", "Any free thread takes any ready task. There is one for each core.")
};

/// Mirrors `Task.isCancelled`, and the cancellation handler in `Task.sleep`.
pub static COOPERATIVE: Choice = Choice {
    forms: &[Meaning::new("cancelled?", &READ_FLAG)],
    hooks: &[(&hooks::INTERRUPT, &FAIL_OWN_IO), (&hooks::IO_STARTED, &WATCH_IO)],
    ..Choice::new(
        "interruption",
        "cooperative",
        "A cancelled task runs on. Only its own I/O fails, and it can ask why.",
    )
};

/// Mirrors a `withThrowingTaskGroup` of the work and a sleep.
pub static TASK_GROUP: Choice = Choice {
    forms: &[Meaning { check: must_be_a_call, ..Meaning::new("timeout", &START_GROUP) }],
    rules: &[&ADD_WORK, &NEXT_TO_FINISH, &work::OWN_ERROR],
    needs: &["direction"],
    ..Choice::new(
        "timeout",
        "task group",
        "A timeout cancels its work and waits for it, and gives the work's own result.",
    )
};

/// The group needs the work as a child of its own, and cannot take in a task that exists already.
fn must_be_a_call(operands: &[&Expr]) -> Result<(), Error> {
    operands.last().filter(|work| !work::starts_work(work)).map_or(Ok(()), |work| {
        Err(Error::new(work.span, "`timeout` needs a call or I/O")
            .help("a task group cannot take in a task that is already running"))
    })
}

rules! {
    /// Reads the task's cancellation flag.
    READ_FLAG = "read-flag", Shared, |m| {
        let task = m.current();
        Flow::give(m.task(task).cancelled || is_cancelled(m, task))
    }

    /// I/O that a cancelled task begins fails at once. Other I/O fails if the task is cancelled while it is pending.
    WATCH_IO = "watch-io", Shared, |m, io: Ref| {
        if detach::is_unstructured(m) {
            return Flow::DONE;
        }
        let task = m.current();
        m.task(task).io.push(io);
        if is_cancelled(m, task) { m.apply(&FAIL_OWN_IO, &[task.into()]) } else { Flow::DONE }
    }

    /// Fails the task's pending I/O. What has completed stands, and a wait for a task goes on.
    FAIL_OWN_IO = "fail-own-io", Shared, |m, task: Ref| {
        let pending = std::mem::take(&mut m.task(task).io);
        for &io in &pending {
            match m.as_future(io.into()) {
                Some(io) => io::fail(m, io, Value::Cancelled),
                None => _ = m.apply(&channel::END_STREAM, &[io.into()])?,
            }
        }
        Flow::give(!pending.is_empty())
    }

    /// Starts the timer, and evaluates the work.
    START_GROUP = "start-group", Shared, |m, delay: i64, work: Value| {
        let timer = io::start(m, delay, Value::Void)?;
        m.then(&ADD_WORK, &[timer.into()]);
        m.enter(work, Value::Void)
    }

    /// Adds the work to the group.
    ADD_WORK = "add-work", Shared, |m, timer: Value| {
        if m.input.is_ok() && enter_library(m, &ADD_WORK, &[timer])? {
            return Ok(Flow::Pass);
        }
        let work = started(m, m.input?)?;
        m.apply(&NEXT_TO_FINISH, &[timer, work.into()])
    }

    /// Waits for the first of the two. If that is the timer, the work is cancelled. Either way, the work's own result
    /// or error is the timeout's. A cancellation that the timer caused comes out as an ordinary error.
    NEXT_TO_FINISH = "next-to-finish", Shared, |m, timer: Ref, work: Ref| {
        let task = m.current();
        if m.input.is_ok() && !m.is_settled(work) && !m.is_settled(timer) {
            m.then(&NEXT_TO_FINISH, &[timer.into(), work.into()]);
            m.listen(timer);
            m.listen(work);
            return suspend(m, Some(work));
        }
        for future in [timer, work] {
            m.unlisten(future, task);
            m.task(task).io.retain(|&io| io != future);
        }
        m.task(task).woken = false;
        m.withdraw(timer);
        if matches!(m.future(timer).result, Some(Ok(_))) && !is_cancelled(m, task) {
            m.then(&work::OWN_ERROR, &[]);
        }
        m.then(&AWAIT, &[work.into()]);
        cancel_work(m, work)?;
        Flow::give(m.input?)
    }
}
