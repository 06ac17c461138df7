//! Waiting in line, which locks, channels and signals all do.
//!
//! A line is a record: a head, whose meaning is up to its owner, and then a ticket for each waiter, oldest first. A
//! ticket is a future that settles when its turn comes, or fails when its wait is cut short. A frame that waits in a
//! line has the ticket and the line as its first two operands.

use crate::models::common::awaiting::require_task;
use crate::models::common::hooks::{AWAIT_FUTURE, AWAIT_TURN, BEFORE_TURN};
use crate::rules;
use crate::tower::Operands;
use crate::tower::{Flow, Machine, Object, Ref, Source, Step, Value};

rules! {
    /// Goes on when a wait in line has ended.
    pub END_WAIT = "end-wait", Local, |m, ticket: Value, line: Value| {
        if m.input.is_err() {
            m.then(&LEAVE_LINE, (ticket, line));
        }
        Ok(Flow::Pass)
    }

    /// Ends a wait that a runtime with a budget does not count.
    pub AT_NO_COST = "at-no-cost", Local, |_m| { Ok(Flow::Pass) }

    /// A waiter that is cancelled leaves the line. If it had been given a permit, that goes to the next. Mirrors
    /// `impl Drop for Acquire` in tokio's `sync/batch_semaphore.rs`.
    pub LEAVE_LINE = "leave-line", Shared, |m, ticket: Ref, line: Ref| {
        let line = Line(line);
        line.remove(m, ticket);
        if was_called(m, ticket) && matches!(line.head(m), Value::Int(_)) {
            line.release(m);
        }
        Ok(Flow::Pass)
    }

    /// Hands a lock to its oldest waiter, whether or not that will ever run, or else frees it.
    pub HAND_OVER = "hand-over-lock", Shared, |m, lock: Ref| {
        Line(lock).release(m);
        Ok(Flow::Pass)
    }
}

/// A line of waiters.
#[derive(Clone, Copy)]
pub struct Line(pub Ref);

impl From<Line> for Value {
    fn from(own: Line) -> Self {
        own.0.into()
    }
}

impl Operands for Line {
    fn put(self, values: &mut impl Extend<Value>) {
        self.0.put(values)
    }
}

impl Line {
    /// Makes an empty line.
    pub fn new(m: &mut Machine, kind: &'static str, head: Value) -> Self {
        Self(m.allocate(Object::Record(kind, vec![head])))
    }

    /// The line that a program's value is. It is a fault if that is not of this kind.
    pub fn of(m: &mut Machine, kind: &str, value: Value) -> Step<Self> {
        m.record_of(kind, value)?;
        m.operand(&mut &[value][..]).map(Self)
    }

    /// Its head.
    pub fn head<'m>(self, m: &'m mut Machine) -> &'m mut Value {
        &mut m.fields(self.0)[0]
    }

    /// The number at its head.
    pub fn count(self, m: &mut Machine) -> i64 {
        if let Value::Int(count) = *self.head(m) { count } else { 0 }
    }

    /// Changes the number at its head.
    pub fn add(self, m: &mut Machine, amount: i64) {
        *self.head(m) = self.count(m).saturating_add(amount).into();
    }

    /// Its tickets, oldest first.
    pub fn tickets(self, m: &mut Machine) -> Vec<Ref> {
        m.fields(self.0)[1..].iter().filter_map(|ticket| ticket.reference()).collect()
    }

    /// Its oldest ticket.
    pub fn first(self, m: &mut Machine) -> Option<Ref> {
        m.fields(self.0).get(1)?.reference()
    }

    /// Puts a new ticket at the back.
    pub fn join(self, m: &mut Machine) -> Ref {
        let ticket = m.new_future(Source::Turn);
        m.fields(self.0).push(ticket.into());
        ticket
    }

    /// Takes a ticket out, if it is in.
    pub fn remove(self, m: &mut Machine, ticket: Ref) {
        let fields = m.fields(self.0);
        if let Some(place) = fields.iter().position(|&held| held == ticket.into()) {
            fields.remove(place);
        }
    }

    /// Takes every ticket out.
    pub fn clear(self, m: &mut Machine) -> Vec<Ref> {
        m.fields(self.0).drain(1..).filter_map(Value::reference).collect()
    }

    /// Takes out the oldest ticket that still waits.
    pub fn take_next(self, m: &mut Machine) -> Option<Ref> {
        while let Some(ticket) = self.first(m) {
            self.remove(m, ticket);
            if !m.is_settled(ticket) {
                return Some(ticket);
            }
        }
        None
    }

    /// Takes out the oldest ticket that still waits, and gives it a value. Says whether there was one.
    pub fn serve(self, m: &mut Machine, value: Value) -> bool {
        self.take_next(m).map(|ticket| m.settle(ticket, Ok(value))).is_some()
    }

    /// Awaits a ticket, and leaves the line if that is cut short.
    pub fn wait(self, m: &mut Machine, ticket: Ref) -> Step {
        m.then(&END_WAIT, (ticket, self));
        await_turn(m, ticket)
    }

    /// Takes one of the permits that the head counts, or waits to be handed one.
    pub fn acquire(self, m: &mut Machine) -> Step {
        if self.count(m) == 0 {
            let ticket = self.join(m);
            return self.wait(m, ticket);
        }
        self.add(m, -1);
        let ticket = served(m, Value::Void);
        self.wait(m, ticket)
    }

    /// Hands a permit to the oldest waiter, or else puts it back.
    pub fn release(self, m: &mut Machine) {
        if !self.serve(m, Value::Void) {
            self.add(m, 1);
        }
    }

    /// Calls the oldest listener that has not been called, which stays in line. Unless the call is `additional`, one
    /// that has been called already is enough. Mirrors `Inner::notify` in event-listener.
    pub fn call_listener(self, m: &mut Machine, additional: bool) {
        let mut tickets = self.tickets(m).into_iter().take(if additional { usize::MAX } else { 1 });
        if let Some(ticket) = tickets.find(|&ticket| !m.is_settled(ticket)) {
            m.settle(ticket, Ok(Value::Void));
        }
    }

    /// Takes out a listener, which passes on a call that it has not used. Mirrors `Inner::remove` in event-listener.
    pub fn drop_listener(self, m: &mut Machine, ticket: Ref, additional: bool) {
        self.remove(m, ticket);
        if was_called(m, ticket) {
            self.call_listener(m, additional);
        }
    }
}

/// A ticket for one who need not wait.
pub fn served(m: &mut Machine, value: Value) -> Ref {
    let ticket = m.new_future(Source::Turn);
    m.settle(ticket, Ok(value));
    ticket
}

/// Whether a ticket's turn has come.
pub fn was_called(m: &mut Machine, ticket: Ref) -> bool {
    matches!(m.future(ticket).result, Some(Ok(_)))
}

/// Begins an operation on a lock or a channel, unless the runtime first finds that the task is cancelled.
pub fn unless_cancelled(m: &mut Machine, operation: impl FnOnce(&mut Machine) -> Step) -> Step {
    require_task(m)?;
    match m.hook_if_any(&BEFORE_TURN, ())? {
        Flow::Continue => Ok(Flow::Continue),
        _ => operation(m),
    }
}

/// Awaits a ticket, in the runtime's way.
pub fn await_turn(m: &mut Machine, ticket: Ref) -> Step {
    let rule = m.answer(&AWAIT_TURN).map_or_else(|| m.rule_for(&AWAIT_FUTURE), Ok)?;
    m.apply(rule, ticket)
}
