//! asyncio's `Lock` and `Semaphore`, after `locks.py`. A waiter that is woken stays in line until it runs.

use crate::models::common::awaiting::wait_for;
use crate::models::common::tasks::need_runtime;
use crate::models::common::traits::HOLDER;
use crate::models::constructs::line::{Line, Permits, Tickets, unless_cancelled, was_called, was_cancelled};
use crate::models::constructs::lock::{SEMAPHORE, hold};
use crate::tower::{Choice, Event, Flow, Machine, Meaning, Ref, Rule, Step, Value};
use crate::{record, rules};

/// As in asyncio.
pub static WAKES_FIRST: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), SEMAPHORE, Meaning::new("with", &LOCK_OR_QUEUE)],
    rules: &[&TAKE_LOCK, &WAKE_FIRST, &TAKE_PERMIT, &RETURN_PERMIT],
    roles: &[(&HOLDER, &WAKE_FIRST), (&HOLDER, &RETURN_PERMIT)],
    ..Choice::new("lock", "wake first", "A lock wakes its oldest waiter, which takes it when it next runs.")
};

record! {
    /// A lock.
    struct Lock("a lock or a semaphore": "lock") {
        /// Whether a task has taken it.
        is_held: bool,
        ..
        /// Those who wait.
        line: Line,
    }
}

rules! {
    /// Makes a lock.
    NEW_LOCK = "new-waking-lock", Local, |m| { Flow::give(Lock::new(m, false)) }

    /// Takes a free lock or permit whose waiters have all been cancelled, or joins its line. Mirrors `Lock.acquire`
    /// and `Semaphore.acquire`.
    LOCK_OR_QUEUE = "lock-or-queue", Shared, |m, lock: Value, body: Value| {
        unless_cancelled(m, |m| {
            if m.kind(lock) == "semaphore" {
                let permits: Permits = m.cast(lock)?;
                let is_taken = is_unwanted(m, permits.line()) && permits.try_acquire(m);
                return if is_taken { hold(m, permits.0, body, &RETURN_PERMIT) } else { queue(m, permits.line(), &TAKE_PERMIT, body) };
            }
            let lock: Lock = m.cast(lock)?;
            let is_free = !lock.is_held().get(m) && is_unwanted(m, lock.line());
            if is_free { take(m, lock, body) } else { queue(m, lock.line(), &TAKE_LOCK, body) }
        })
    }

    /// A waiter that was woken takes the lock. One that was cancelled wakes the next in its place.
    TAKE_LOCK = "take-lock", Shared, |m, ticket: Ref, lock: Lock, body: Value| {
        lock.line().remove(m, ticket);
        if m.input.is_ok() {
            return take(m, lock, body);
        }
        m.note(Event::Left(ticket));
        if !lock.is_held().get(m) {
            lock.line().call(m, 1);
        }
        Ok(Flow::Pass)
    }

    /// Frees a lock, and wakes its oldest waiter unless that has been cancelled. Mirrors `Lock.release`.
    WAKE_FIRST = "wake-first", Shared, |m, lock: Lock| {
        lock.is_held().set(m, false);
        m.note(Event::Released(lock.0));
        if lock.line().call(m, 1) {
            need_runtime(m)?;
        }
        Ok(Flow::Pass)
    }

    /// A waiter that was woken has a permit, and gives it back if it is cancelled. Either way it wakes as many more as
    /// there are permits, since they may have queued only because it was in line.
    TAKE_PERMIT = "take-permit", Shared, |m, ticket: Ref, permits: Permits, body: Value| {
        permits.line().remove(m, ticket);
        m.note(if m.input.is_ok() { Event::Acquired(permits.0) } else { Event::Left(ticket) });
        if m.input == Err(Value::Cancelled) && was_called(m, ticket) {
            permits.free().add(m, 1);
        }
        while wake_next(m, permits)? {}
        m.input?;
        hold(m, permits.0, body, &RETURN_PERMIT)
    }

    /// Gives a permit back, and on to the oldest waiter. Mirrors `Semaphore.release`.
    RETURN_PERMIT = "return-permit", Shared, |m, permits: Permits| {
        m.note(Event::Released(permits.0));
        permits.free().add(m, 1);
        wake_next(m, permits)?;
        Ok(Flow::Pass)
    }
}

fn is_unwanted(m: &mut Machine, line: Line) -> bool {
    line.all(m).into_iter().all(|ticket| was_cancelled(m, ticket))
}

fn queue(m: &mut Machine, line: Line, next: &'static Rule, body: Value) -> Step {
    let ticket = line.join(m);
    m.then(next, (ticket, line.record, body));
    wait_for(m, ticket)
}

fn take(m: &mut Machine, lock: Lock, body: Value) -> Step {
    lock.is_held().set(m, true);
    m.note(Event::Acquired(lock.0));
    hold(m, lock.0, body, &WAKE_FIRST)
}

/// Gives a free permit to the oldest who still waits, and says whether it could.
fn wake_next(m: &mut Machine, permits: Permits) -> Step<bool> {
    let is_given = permits.free().get(m) > 0 && permits.line().call(m, usize::MAX);
    if is_given {
        permits.free().add(m, -1);
        need_runtime(m)?;
    }
    Ok(is_given)
}
