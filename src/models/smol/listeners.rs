//! Lines of listeners, after event-listener, on which smol's locks, channels and signals are built.
//!
//! A listener that is called stays in line until its task has seen that. Unless a call is `additional`, one listener
//! that has been called already is enough.

use crate::models::common::awaiting::suspend;
use crate::models::constructs::line::{Line, Tickets, was_called};
use crate::rules;
use crate::tower::platform::WAKE;
use crate::tower::{Event, Flow, Job, Machine, Operands, Ref, Rule, Step, Value};

rules! {
    /// Wakes a waiter, which has to try again. Mirrors `Event::notify`.
    pub CALL_LISTENER = "call-listener", Shared, |m, line: Line, additional: bool| {
        call(m, line, additional);
        Ok(Flow::Pass)
    }

    /// A waiter that has its result drops its listener, which passes its call on to the next.
    pub DROP_LISTENER = "drop-listener", Shared, |m, line: Line, ticket: Ref, additional: bool| {
        drop_listener(m, line, ticket, additional);
        Ok(Flow::Pass)
    }
}

/// Calls the oldest listener that has not been called. Mirrors `Inner::notify`.
pub fn call(m: &mut Machine, line: Line, additional: bool) {
    line.call(m, if additional { usize::MAX } else { 1 });
}

/// Calls every listener, and wakes them one step each. Mirrors `notify(usize::MAX)`.
pub fn call_all(m: &mut Machine, line: Line) {
    for ticket in line.all(m).into_iter().rev() {
        for waiter in std::mem::take(&mut m.future(ticket).waiters) {
            if let Job::Resume(task) = waiter {
                m.then(&WAKE, task);
            }
        }
        m.settle(ticket, Ok(Value::Void));
    }
}

/// Takes out a listener, which passes on a call that it has not used. Mirrors `Inner::remove`.
pub fn drop_listener(m: &mut Machine, line: Line, ticket: Ref, additional: bool) {
    line.remove(m, ticket);
    m.note(Event::Left(ticket));
    if was_called(m, ticket) {
        call(m, line, additional);
    }
}

/// Suspends after an attempt has failed, to try again by a rule whatever wakes the task. A listener that was called
/// for nothing goes to the back of the line.
pub fn listen(
    m: &mut Machine,
    line: Line,
    listener: Option<Ref>,
    retry: &'static Rule,
    operands: impl Operands,
) -> Step {
    let ticket = match listener {
        Some(ticket) if !m.is_settled(ticket) => ticket,
        used => {
            used.into_iter().for_each(|ticket| line.remove(m, ticket));
            line.join(m)
        }
    };
    m.then(retry, (ticket, line, operands));
    m.listen(ticket);
    suspend(m, Some(ticket))
}
