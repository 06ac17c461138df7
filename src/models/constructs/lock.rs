//! `Lock` and `with`. A lock is a [line](super::line), and its holder is whoever has its unlocking frame.

use super::line::{END_WAIT, HAND_OVER, LEAVE_LINE, Line, unless_cancelled};
use crate::models::common::awaiting::wait_for;
use crate::models::common::tasks::{error_named, need_runtime};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, Value};

/// As in JavaScript, C#, Swift and tokio.
pub static FAIR: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), Meaning::new("with", &LOCK_IN_TURN)],
    rules: &[&END_WAIT, &LEAVE_LINE, &HOLD_LOCK, &HAND_OVER],
    ..Choice::new("lock", "fair", "A lock is handed to its oldest waiter, which holds it from then on.")
};

/// As in Trio.
pub static OWNED: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), Meaning::new("with", &LOCK_UNLESS_OWNER)],
    rules: &[&LOCK_IN_TURN, &END_WAIT, &LEAVE_LINE, &HOLD_LOCK, &HAND_OVER],
    ..Choice::new("lock", "owned", "A lock is handed to its oldest waiter. If its holder asks again, that is an error.")
};

/// As in asyncio.
pub static WAKES_FIRST: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), Meaning::new("with", &LOCK_OR_QUEUE)],
    rules: &[&TAKE_LOCK, &WAKE_FIRST],
    ..Choice::new("lock", "wake first", "A lock wakes its oldest waiter, which takes it when it next runs.")
};

/// As in smol.
pub static BARGING: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), Meaning::new("with", &TRY_LOCK)],
    rules: &[&RETRY_LOCK, &LISTEN_OR_STARVE, &FREE_LOCK, &CALL_LISTENER],
    ..Choice::new("lock", "barging", "A newcomer can take a lock ahead of its waiters, until one of them is starving.")
};

/// The lock that a frame holds, if it holds one.
pub fn held_by(rule: &Rule, operands: &[Value]) -> Option<Ref> {
    operands.first()?.reference().filter(|_| [&HAND_OVER, &WAKE_FIRST, &FREE_LOCK].contains(&rule))
}

/// The head of a lock is odd while it is free. A barging lock adds this for each starving waiter.
const STARVING: i64 = 2;

rules! {
    /// Makes a lock.
    NEW_LOCK = "new-lock", Local, |m| { Flow::give(new(m)) }

    /// Takes a free lock, or joins the back of its line. Mirrors tokio's `sync::Mutex`, `SemaphoreSlim.WaitAsync` and
    /// `trio.Lock.acquire`.
    LOCK_IN_TURN = "lock-in-turn", Shared, |m, lock: Value, body: Value| {
        let lock = Line::of(m, "lock", lock)?;
        unless_cancelled(m, |m| {
            m.then(&HOLD_LOCK, (lock, body));
            lock.acquire(m)
        })
    }

    /// Refuses a lock to the task that holds it, unless that is cancelled first. Mirrors `trio.Lock.acquire`.
    LOCK_UNLESS_OWNER = "lock-unless-owner", Shared, |m, lock: Value, body: Value| {
        let lock = Line::of(m, "lock", lock)?;
        unless_cancelled(m, |m| {
            if m.stack().rules().any(|(rule, operands)| held_by(rule, operands) == Some(lock.0)) {
                return Err(error_named(m, "RuntimeError").into());
            }
            m.apply(&LOCK_IN_TURN, (lock, body))
        })
    }

    /// Runs the body of a `with`, now that the lock is held.
    HOLD_LOCK = "hold-lock", Local, |m, lock: Ref, body: Value| {
        m.input?;
        hold(m, Line(lock), body, &HAND_OVER)
    }

    /// Takes a free lock whose waiters have all been cancelled, or joins its line. Mirrors `asyncio.Lock.acquire`.
    LOCK_OR_QUEUE = "lock-or-queue", Shared, |m, lock: Value, body: Value| {
        let lock = Line::of(m, "lock", lock)?;
        unless_cancelled(m, |m| {
            let cancelled = |m: &mut Machine, ticket| matches!(m.future(ticket).result, Some(Err(_)));
            if is_free(m, lock) && lock.tickets(m).into_iter().all(|ticket| cancelled(m, ticket)) {
                return take(m, lock, body, &WAKE_FIRST);
            }
            listen(m, lock, &TAKE_LOCK, &[body])
        })
    }

    /// A waiter that was woken takes the lock. One that was cancelled wakes the next in its place.
    TAKE_LOCK = "take-lock", Shared, |m, ticket: Ref, lock: Ref, body: Value| {
        let lock = Line(lock);
        lock.remove(m, ticket);
        if m.input.is_ok() {
            return take(m, lock, body, &WAKE_FIRST);
        }
        if is_free(m, lock) {
            lock.call_listener(m, false);
        }
        Ok(Flow::Pass)
    }

    /// Frees a lock, and wakes its oldest waiter unless that has been cancelled. Mirrors `asyncio.Lock.release`.
    WAKE_FIRST = "wake-first", Shared, |m, lock: Ref| {
        Line(lock).add(m, 1);
        if Line(lock).first(m).is_some_and(|ticket| !m.is_settled(ticket)) {
            need_runtime(m)?;
        }
        Line(lock).call_listener(m, false);
        Ok(Flow::Pass)
    }

    /// Takes a free lock, whoever waits for it, unless one of them is starving. Mirrors `AcquireSlow` in async-lock's
    /// `mutex.rs`, as do the rules that follow it.
    TRY_LOCK = "try-lock", Shared, |m, lock: Value, body: Value| {
        let lock = Line::of(m, "lock", lock)?;
        unless_cancelled(m, |m| contend(m, lock, body))
    }

    /// A waiter that was woken tries the lock again. One that is dropped passes its call on.
    RETRY_LOCK = "retry-lock", Shared, |m, ticket: Ref, lock: Ref, body: Value, starving: bool| {
        let lock = Line(lock);
        lock.add(m, if starving { -STARVING } else { 0 });
        if m.input.is_err() {
            lock.drop_listener(m, ticket, false);
            return Ok(Flow::Pass);
        }
        lock.remove(m, ticket);
        match (lock.count(m), starving) {
            (_, true) if is_free(m, lock) => take(m, lock, body, &FREE_LOCK),
            (_, true) => starve(m, lock, body),
            (1, _) => take(m, lock, body, &FREE_LOCK),
            (0, _) => m.choose(2, &LISTEN_OR_STARVE, (lock, body)),
            _ => {
                lock.call_listener(m, false);
                starve(m, lock, body)
            }
        }
    }

    /// A waiter that lost the lock to a newcomer goes to the back of the line. After half a millisecond it is starving.
    LISTEN_OR_STARVE = "listen-or-starve", Shared, |m, lock: Ref, body: Value| {
        if m.picked()? == 0 { starve(m, Line(lock), body) } else { contend(m, Line(lock), body) }
    }

    /// Frees a lock. Calling a waiter is a step of its own.
    FREE_LOCK = "free-lock", Shared, |m, lock: Ref| {
        Line(lock).add(m, 1);
        m.then(&CALL_LISTENER, (lock, false));
        Ok(Flow::Pass)
    }

    /// Wakes a waiter, which has to try again. Mirrors `Event::notify` in event-listener.
    pub CALL_LISTENER = "call-listener", Shared, |m, line: Ref, additional: bool| {
        Line(line).call_listener(m, additional);
        Ok(Flow::Pass)
    }
}

/// Makes a lock that is free.
pub fn new(m: &mut Machine) -> Line {
    Line::new(m, "lock", 1.into())
}

fn is_free(m: &mut Machine, lock: Line) -> bool {
    lock.count(m) % 2 == 1
}

fn take(m: &mut Machine, lock: Line, body: Value, unlock: &'static Rule) -> Step {
    lock.add(m, -1);
    hold(m, lock, body, unlock)
}

fn hold(m: &mut Machine, lock: Line, body: Value, unlock: &'static Rule) -> Step {
    m.then(unlock, lock);
    m.enter(body, Value::Void)
}

fn listen(m: &mut Machine, lock: Line, next: &'static Rule, operands: &[Value]) -> Step {
    let ticket = lock.join(m);
    m.then(next, (ticket, lock, operands));
    wait_for(m, ticket)
}

fn contend(m: &mut Machine, lock: Line, body: Value) -> Step {
    match lock.count(m) {
        1 => take(m, lock, body, &FREE_LOCK),
        0 => listen(m, lock, &RETRY_LOCK, &[body, false.into()]),
        _ => starve(m, lock, body),
    }
}

fn starve(m: &mut Machine, lock: Line, body: Value) -> Step {
    if lock.count(m) == 1 {
        return take(m, lock, body, &FREE_LOCK);
    }
    lock.add(m, STARVING);
    let ticket = lock.join(m);
    if is_free(m, lock) {
        lock.call_listener(m, false);
    }
    m.then(&RETRY_LOCK, (ticket, lock, body, true));
    if m.is_settled(ticket) { Flow::DONE } else { wait_for(m, ticket) }
}
