//! `borrow`, which lets work be awaited without being given up.

use super::work::await_future;
use crate::models::common::awaiting::suspend;
use crate::models::common::traits::POLLER;
use crate::rules;
use crate::tower::ownership::{DROP_COROUTINE, DROPPED, MOVE};
use crate::tower::{Choice, Flow, Handle, Meaning, Ref, Stack, Value, fault};

/// As in all but tokio and smol.
pub static SHARED: Choice = Choice {
    forms: &[Meaning::new("borrow", &SHARE)],
    ..Choice::new("borrow", "share", "A task or I/O runs on whoever awaits it, so borrowing gives the thing itself.")
};

/// As in tokio and smol.
pub static IN_PLACE: Choice = Choice {
    forms: &[Meaning::new("borrow", &BORROW)],
    rules: &[&POLL_IN_PLACE, &POLLED_IN_PLACE, &END_BORROW, &DROP_COROUTINE, &DROPPED],
    roles: &[(&POLLER, &POLLED_IN_PLACE)],
    ..Choice::new("borrow", "in place", "Borrowed work is polled where it is held, and stays there if it loses a race.")
};

rules! {
    /// Gives a task or I/O itself.
    SHARE = "share", Local, |m, work: Value| {
        if m.as_coroutine(work).is_some() {
            return fault("a coroutine cannot be left half run here, so spawn it before borrowing it");
        }
        Flow::give(work)
    }

    /// Gives a future that polls another where it is. Mirrors `impl Future for &mut F`.
    BORROW = "borrow", Local, |m, work: Value| {
        m.count_as_awaited(work);
        Flow::give(m.new_coroutine(Stack::of(&POLL_IN_PLACE, work)))
    }

    /// Polls borrowed work. When the borrow is dropped, the work stays as it is, with all that it holds.
    POLL_IN_PLACE = "poll-in-place", Shared, |m, work: Value| {
        if m.input.is_err() {
            m.release(&[work]);
            return Ok(Flow::Pass);
        }
        if let Some(coroutine) = m.as_coroutine(work) {
            m.then(&POLLED_IN_PLACE, work);
            return m.run_coroutine(coroutine);
        }
        let Some(future) = m.as_future(work) else { return m.wrong("something that can be awaited", work) };
        if m.as_task(work).is_some() {
            if m.task(future).handle != Handle::Held {
                m.hook_if_any(&MOVE, future)?;
            }
            m.then(&END_BORROW, work);
        }
        await_future(m, future)
    }

    /// Gives the result of a borrowed coroutine, or is pending if that is.
    pub POLLED_IN_PLACE = "polled-in-place", Shared, |m, coroutine: Ref| {
        if !m.is_suspended(coroutine) {
            return Ok(Flow::Pass);
        }
        m.then(&POLL_IN_PLACE, coroutine);
        suspend(m, Some(coroutine))
    }

    /// A borrowed handle that has given its result is used up. Any other stays with its holder, and still wakes the
    /// task that polled it.
    END_BORROW = "end-borrow", Shared, |m, task: Ref| {
        if m.input != Err(Value::Dropped) {
            m.task(task).handle = Handle::Moved;
        } else if !m.is_settled(task) {
            m.listen(task);
            m.release(&[task.into()]);
        }
        Ok(Flow::Pass)
    }
}
