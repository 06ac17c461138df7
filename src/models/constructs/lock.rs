//! `Lock`, `Semaphore` and `with`, where a permit is handed to the oldest waiter. Its holder is whoever has the frame
//! that will give it back.

use super::line::{END_WAIT, HAND_OVER, LEAVE_LINE, Permits, unless_cancelled};
use crate::models::cancellation::tokens::{ACQUIRE, Token};
use crate::models::common::tasks::error_named;
use crate::models::common::traits::HOLDER;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, System, Value, fault};

/// As in JavaScript, C#, Swift and tokio.
pub static FAIR: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), SEMAPHORE, Meaning::new("with", &LOCK_IN_TURN)],
    rules: &[&END_WAIT, &LEAVE_LINE, &HOLD_LOCK, &HAND_OVER],
    roles: &[(&HOLDER, &HAND_OVER)],
    ..Choice::new("lock", "fair", "A lock is handed to its oldest waiter, which holds it from then on.")
};

/// As in Trio.
pub static OWNED: Choice = Choice {
    forms: &[Meaning::new("lock", &NEW_LOCK), SEMAPHORE, Meaning::new("with", &LOCK_UNLESS_OWNER)],
    rules: &[&LOCK_IN_TURN, &END_WAIT, &LEAVE_LINE, &HOLD_LOCK, &HAND_OVER],
    roles: FAIR.roles,
    ..Choice::new("lock", "owned", "A lock is handed to its oldest waiter. If its holder asks again, that is an error.")
};

/// `Semaphore(n)`, which makes [`Permits`].
pub const SEMAPHORE: Meaning = Meaning::new("semaphore", &NEW_SEMAPHORE);

rules! {
    /// Makes a lock, which is one permit.
    NEW_LOCK = "new-lock", Local, |m| { Flow::give(Permits::new_as(m, "lock", 1)) }

    /// Makes a semaphore.
    NEW_SEMAPHORE = "new-semaphore", Local, |m, permits: i64| {
        if permits < 0 {
            return fault(format!("a semaphore cannot have {permits} permits"));
        }
        Flow::give(Permits::new(m, permits))
    }

    /// Takes a free permit, or joins the back of the line. Mirrors tokio's `sync::Semaphore`, `SemaphoreSlim.WaitAsync`
    /// and `trio.Semaphore.acquire`.
    LOCK_IN_TURN = "lock-in-turn", Shared, |m, permits: Permits, body: Value| {
        unless_cancelled(m, |m| {
            m.then(&HOLD_LOCK, (permits, body));
            match Token::of_turn(m) {
                Some(token) => m.hook(&ACQUIRE, (permits.into(), token)),
                None => permits.acquire(m),
            }
        })
    }

    /// Refuses a lock to the task that holds it, unless that is cancelled first. Mirrors `trio.Lock.acquire`.
    LOCK_UNLESS_OWNER = "lock-unless-owner", Shared, |m, lock: Permits, body: Value| {
        unless_cancelled(m, |m| {
            let is_holder = m.stack().rules().any(|frame| frame == (&HAND_OVER, &[lock.into()][..]));
            if is_holder && m.kind(lock.into()) == "lock" {
                return Err(error_named(m, "RuntimeError").into());
            }
            m.apply(&LOCK_IN_TURN, (lock, body))
        })
    }

    /// Runs the body of a `with`, now that the lock is held.
    HOLD_LOCK = "hold-lock", Local, |m, permits: Permits, body: Value| {
        m.input?;
        hold(m, permits.0, body, &HAND_OVER)
    }
}

/// Runs the body of a `with`, and then a rule that gives the lock back.
pub fn hold(m: &mut Machine, lock: Ref, body: Value, unlock: &'static Rule) -> Step {
    m.then(unlock, lock);
    m.enter(body, Value::Void)
}

/// The lock or semaphore that a frame holds, if it holds one.
pub fn held_by(system: &System, rule: &Rule, operands: &[Value]) -> Option<Ref> {
    operands.first()?.reference().filter(|_| system.plays(&HOLDER, rule))
}
