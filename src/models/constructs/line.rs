//! Waiting in line, which locks, channels and signals all do.
//!
//! A line is the rest of a record: a ticket for each waiter, oldest first. A ticket is a future that settles when its
//! turn comes, or fails when its wait is cut short. A frame that waits in a line has the ticket and the record as its
//! first two operands, which is how findings know what it waits for.

use crate::models::common::awaiting::require_task;
use crate::models::common::hooks::{AWAIT_FUTURE, AWAIT_TURN, BEFORE_TURN};
use crate::models::common::timers::complete;
use crate::tower::{Event, Flow, Machine, Ref, Rest, Source, Step, Value};
use crate::{record, rules};

/// The tickets of those who wait.
pub type Line = Rest<Ref>;

record! {
    /// Permits that are handed to the oldest waiter.
    pub struct Permits("a lock or a semaphore": "semaphore" | "lock" | "senders") {
        /// How many nobody has.
        free: i64,
        ..
        /// Those who wait for one.
        line: Line,
    }
}

rules! {
    /// Goes on when a wait in line has ended.
    pub END_WAIT = "end-wait", Local, |m, ticket: Ref, line: Line| {
        if m.input.is_err() {
            m.then(&LEAVE_LINE, (ticket, line));
        }
        Ok(Flow::Pass)
    }

    /// Ends a wait that a runtime with a budget does not count.
    pub AT_NO_COST = "at-no-cost", Local, |_m| { Ok(Flow::Pass) }

    /// A waiter that is cancelled leaves the line. If it had been given a permit, that goes to the next. Mirrors
    /// `impl Drop for Acquire` in tokio's `sync/batch_semaphore.rs`.
    pub LEAVE_LINE = "leave-line", Shared, |m, ticket: Ref, line: Line| {
        line.remove(m, ticket);
        m.note(Event::Left(ticket));
        if let Some(permits) = m.downcast::<Permits>(line.record.into()).filter(|_| was_called(m, ticket)) {
            permits.release(m);
        }
        Ok(Flow::Pass)
    }

    /// Hands a lock or a permit to its oldest waiter, whether or not that will ever run, or else frees it.
    pub HAND_OVER = "hand-over-lock", Shared, |m, permits: Permits| {
        m.note(Event::Released(permits.0));
        permits.release(m);
        Ok(Flow::Pass)
    }
}

/// What is done with a line.
pub trait Tickets {
    /// Puts a new ticket at the back.
    fn join(self, m: &mut Machine) -> Ref;
    /// Takes out the oldest ticket that still waits.
    fn take_next(self, m: &mut Machine) -> Option<Ref>;
    /// Takes out the oldest ticket that still waits, and gives it a value. Says whether there was one.
    fn serve(self, m: &mut Machine, value: Value) -> bool;
    /// Takes every ticket out, and gives it a result.
    fn serve_all(self, m: &mut Machine, result: Result<Value, Value>);
    /// Calls one of the oldest `depth` tickets that still waits, which stays in line. Says whether there was one.
    fn call(self, m: &mut Machine, depth: usize) -> bool;
    /// Awaits a ticket, and leaves the line if that is cut short.
    fn wait(self, m: &mut Machine, ticket: Ref) -> Step;
}

impl Tickets for Line {
    fn join(self, m: &mut Machine) -> Ref {
        let ticket = m.new_future(Source::Turn);
        self.push(m, ticket);
        m.note_in_line(self.record, ticket);
        ticket
    }

    fn take_next(self, m: &mut Machine) -> Option<Ref> {
        let ticket = self.take(m, 0)?;
        if m.is_settled(ticket) { self.take_next(m) } else { Some(ticket) }
    }

    fn serve(self, m: &mut Machine, value: Value) -> bool {
        self.take_next(m).map(|ticket| m.settle(ticket, Ok(value))).is_some()
    }

    fn serve_all(self, m: &mut Machine, result: Result<Value, Value>) {
        self.take_all(m).into_iter().for_each(|ticket| m.settle(ticket, result));
    }

    fn call(self, m: &mut Machine, depth: usize) -> bool {
        let waiting = self.all(m).into_iter().take(depth).find(|&ticket| !m.is_settled(ticket));
        waiting.map(|ticket| m.settle(ticket, Ok(Value::Void))).is_some()
    }

    fn wait(self, m: &mut Machine, ticket: Ref) -> Step {
        m.then(&END_WAIT, (ticket, self));
        await_turn(m, ticket)
    }
}

impl Permits {
    /// Takes one if it can, and says whether it could.
    pub fn try_acquire(self, m: &mut Machine) -> bool {
        let is_taken = self.free().get(m) > 0 && self.free().add(m, -1) >= 0;
        if is_taken {
            m.note(Event::Acquired(self.0));
        }
        is_taken
    }

    /// Takes one, or waits to be handed one.
    pub fn acquire(self, m: &mut Machine) -> Step {
        let ticket = if self.try_acquire(m) { served(m, Value::Void) } else { self.line().join(m) };
        self.line().wait(m, ticket)
    }

    /// Hands one to the oldest waiter, or else puts it back.
    pub fn release(self, m: &mut Machine) {
        if let Some(ticket) = self.line().take_next(m) {
            m.note(Event::Handed(ticket));
            m.settle(ticket, Ok(Value::Void));
        } else {
            self.free().add(m, 1);
        }
    }
}

/// A ticket for one who need not wait.
pub fn served(m: &mut Machine, value: Value) -> Ref {
    complete(m, Source::Turn, value)
}

/// Whether a ticket's turn has come.
pub fn was_called(m: &mut Machine, ticket: Ref) -> bool {
    matches!(m.future(ticket).result, Some(Ok(_)))
}

/// Whether a ticket's wait has been cut short.
pub fn was_cancelled(m: &mut Machine, ticket: Ref) -> bool {
    matches!(m.future(ticket).result, Some(Err(_)))
}

/// Begins an operation on a lock or a channel, unless the runtime first finds that the task is cancelled.
pub fn unless_cancelled(m: &mut Machine, operation: impl FnOnce(&mut Machine) -> Step) -> Step {
    require_task(m)?;
    if m.is_diverted(&BEFORE_TURN, ())? { Ok(Flow::Continue) } else { operation(m) }
}

/// Awaits a ticket, in the runtime's way.
pub fn await_turn(m: &mut Machine, ticket: Ref) -> Step {
    m.try_hook(&AWAIT_TURN, ticket).unwrap_or_else(|| m.hook(&AWAIT_FUTURE, ticket))
}
