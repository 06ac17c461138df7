//! smol's `Mutex` and `Semaphore`, after async-lock. A newcomer can take either ahead of those who wait.

use super::listeners::{CALL_LISTENER, DROP_LISTENER, call, drop_listener, listen};
use crate::models::common::awaiting::wait_for;
use crate::models::common::traits::HOLDER;
use crate::models::constructs::line::{Line, Permits, Tickets, unless_cancelled};
use crate::models::constructs::lock::{SEMAPHORE, hold};
use crate::tower::{Choice, Event, Flow, Machine, Meaning, Ref, Step, Value};
use crate::{record, rules};

/// As in smol.
pub static BARGING: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_MUTEX), SEMAPHORE, Meaning::new("with", &TRY_LOCK)],
    rules: &[&RETRY_LOCK, &LISTEN_OR_STARVE, &FREE_LOCK, &CALL_LISTENER, &RETRY_PERMIT, &FREE_PERMIT, &DROP_LISTENER],
    roles: &[(&HOLDER, &FREE_LOCK), (&HOLDER, &FREE_PERMIT)],
    ..Choice::new("lock", "barging", "A newcomer can take a lock ahead of its waiters, until one of them is starving.")
};

record! {
    /// A lock.
    struct Mutex("a lock or a semaphore": "lock") {
        /// Whether a task has taken it.
        is_held: bool,
        /// How many waiters keep newcomers from it.
        starving: i64,
        ..
        /// Those who wait.
        line: Line,
    }
}

rules! {
    /// Makes a lock.
    NEW_MUTEX = "new-mutex", Local, |m| { Flow::give(Mutex::new(m, false, 0)) }

    /// Takes a free lock or permit, whoever waits for it, unless one of them is starving. Mirrors `AcquireSlow` in
    /// `mutex.rs`, as do the three rules that follow it.
    TRY_LOCK = "try-lock", Shared, |m, lock: Value, body: Value| {
        unless_cancelled(m, |m| {
            if m.kind(lock) == "semaphore" { acquire(m, m.cast(lock)?, None, body) } else { contend(m, m.cast(lock)?, body) }
        })
    }

    /// A waiter that was woken tries the lock again. One that is dropped passes its call on.
    RETRY_LOCK = "retry-lock", Shared, |m, ticket: Ref, lock: Mutex, body: Value, is_starving: bool| {
        let others_starve = lock.starving().add(m, -i64::from(is_starving)) > 0;
        if m.input.is_err() {
            drop_listener(m, lock.line(), ticket, false);
            return Ok(Flow::Pass);
        }
        lock.line().remove(m, ticket);
        match (lock.is_held().get(m), is_starving, others_starve) {
            (false, true, _) | (false, _, false) => take(m, lock, body),
            (true, true, _) => starve(m, lock, body),
            (true, false, false) => m.choose(2, &LISTEN_OR_STARVE, (lock, body)),
            (_, false, true) => {
                call(m, lock.line(), false);
                starve(m, lock, body)
            }
        }
    }

    /// A waiter that lost the lock to a newcomer goes to the back of the line. After half a millisecond it is starving.
    LISTEN_OR_STARVE = "listen-or-starve", Shared, |m, lock: Mutex, body: Value| {
        if m.picked()? == 0 { starve(m, lock, body) } else { contend(m, lock, body) }
    }

    /// Frees a lock. Calling a waiter is a step of its own.
    FREE_LOCK = "free-lock", Shared, |m, lock: Mutex| {
        lock.is_held().set(m, false);
        m.note(Event::Released(lock.0));
        m.then(&CALL_LISTENER, (lock.line(), false));
        Ok(Flow::Pass)
    }

    /// Tries for a permit again, whatever woke the task. Mirrors `AcquireInner` in `semaphore.rs`.
    RETRY_PERMIT = "retry-permit", Shared, |m, ticket: Ref, line: Line, body: Value| {
        if m.input.is_ok() {
            return acquire(m, Permits(line.record), Some(ticket), body);
        }
        drop_listener(m, line, ticket, false);
        Ok(Flow::Pass)
    }

    /// Frees a permit. Calling a waiter is a step of its own.
    FREE_PERMIT = "free-permit", Shared, |m, permits: Permits| {
        m.note(Event::Released(permits.0));
        permits.free().add(m, 1);
        m.then(&CALL_LISTENER, (permits.line(), false));
        Ok(Flow::Pass)
    }
}

fn take(m: &mut Machine, lock: Mutex, body: Value) -> Step {
    lock.is_held().set(m, true);
    m.note(Event::Acquired(lock.0));
    hold(m, lock.0, body, &FREE_LOCK)
}

fn contend(m: &mut Machine, lock: Mutex, body: Value) -> Step {
    if !lock.is_held().get(m) || lock.starving().get(m) > 0 {
        return starve(m, lock, body);
    }
    let ticket = lock.line().join(m);
    m.then(&RETRY_LOCK, (ticket, lock, body, false));
    wait_for(m, ticket)
}

/// Takes a lock that nobody holds or starves for, or else waits and keeps newcomers out.
fn starve(m: &mut Machine, lock: Mutex, body: Value) -> Step {
    let is_free = !lock.is_held().get(m);
    if is_free && lock.starving().get(m) == 0 {
        return take(m, lock, body);
    }
    lock.starving().add(m, 1);
    let ticket = lock.line().join(m);
    if is_free {
        call(m, lock.line(), false);
    }
    m.then(&RETRY_LOCK, (ticket, lock, body, true));
    if m.is_settled(ticket) { Flow::DONE } else { wait_for(m, ticket) }
}

fn acquire(m: &mut Machine, permits: Permits, listener: Option<Ref>, body: Value) -> Step {
    if !permits.try_acquire(m) {
        return listen(m, permits.line(), listener, &RETRY_PERMIT, body);
    }
    let flow = hold(m, permits.0, body, &FREE_PERMIT)?;
    listener.into_iter().for_each(|ticket| m.then(&DROP_LISTENER, (permits.line(), ticket, false)));
    Ok(flow)
}
