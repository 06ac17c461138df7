//! A timeout, as a task group of the work and a sleep.

use crate::models::common::awaiting::{AWAIT, enter_library, suspend};
use crate::models::common::cancelling::cancel_work;
use crate::models::common::needs;
use crate::models::common::scopes::is_cancelled;
use crate::models::common::tasks::started;
use crate::models::common::timers;
use crate::models::constructs::work;
use crate::rules;
use crate::syntax::{Error, Expr};
use crate::tower::{Choice, Flow, Meaning, Ref, Value};

/// Mirrors a `withThrowingTaskGroup` of the work and a sleep.
pub static TASK_GROUP: Choice = Choice {
    forms: &[Meaning { check: must_be_a_call, ..Meaning::new("timeout", &START_GROUP) }],
    rules: &[&ADD_WORK, &NEXT_TO_FINISH, &EXPIRE_IF_CANCELLED],
    needs: &[needs::DIRECTION],
    ..Choice::new(
        "timeout",
        "task group",
        "A timeout cancels its work and waits for it, and gives the work's own result.",
    )
};

rules! {
    /// Starts the timer, and evaluates the work.
    START_GROUP = "start-group", Shared, |m, delay: i64, work: Value| {
        let timer = timers::start(m, delay, Value::Void)?;
        m.then(&ADD_WORK, timer);
        m.enter(work, Value::Void)
    }

    /// Adds the work to the group.
    ADD_WORK = "add-work", Shared, |m, timer: Value| {
        if m.input.is_ok() && enter_library(m, &ADD_WORK, timer)? {
            return Ok(Flow::Pass);
        }
        let work = started(m, m.input?)?;
        m.apply(&NEXT_TO_FINISH, (timer, work))
    }

    /// Waits for the first of the two. If that is the timer, the work is cancelled. Either way, the work's own result
    /// or error is the timeout's.
    NEXT_TO_FINISH = "next-to-finish", Shared, |m, timer: Ref, work: Ref| {
        let task = m.current();
        if m.input.is_ok() && !m.is_settled(work) && !m.is_settled(timer) {
            m.then(&NEXT_TO_FINISH, (timer, work));
            m.listen(timer);
            m.listen(work);
            return suspend(m, Some(work));
        }
        for future in [timer, work] {
            m.unlisten(future, task);
            timers::forget(m, task, future);
        }
        m.task(task).woken = false;
        m.withdraw(timer);
        if matches!(m.future(timer).result, Some(Ok(_))) && !is_cancelled(m, task) {
            m.then(&EXPIRE_IF_CANCELLED, ());
        }
        m.then(&AWAIT, work);
        cancel_work(m, work)?;
        Flow::give(m.input?)
    }

    /// A cancellation that the timer caused comes out as the timeout's own error.
    EXPIRE_IF_CANCELLED = "expire-if-cancelled", Local, |m| {
        if m.input == Err(Value::Cancelled) { Err(Value::EXPIRED.into()) } else { Ok(Flow::Pass) }
    }
}

/// The group needs the work as a child of its own, and cannot take in a task that exists already.
fn must_be_a_call(operands: &[&Expr]) -> Result<(), Error> {
    operands.last().filter(|work| !work::starts_work(work)).map_or(Ok(()), |work| {
        Err(Error::new(work.span, "`timeout` needs a call or I/O")
            .help("a task group cannot take in a task that is already running"))
    })
}
