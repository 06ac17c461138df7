//! A timeout that is a cancel scope.

use crate::models::common::awaiting::{AWAIT_OPERAND, evaluate_and_join};
use crate::models::common::cancelling::cancel_scope;
use crate::models::common::hooks::ENCLOSE;
use crate::models::common::needs;
use crate::models::common::scopes::{close_and_absorb, go_on_from};
use crate::models::common::tasks::need_runtime;
use crate::models::common::timers;
use crate::rules;
use crate::tower::{Choice, Flow, Job, Meaning, Ref, Value};

/// As in asyncio and Trio.
pub static CANCEL_SCOPE: Choice = Choice {
    forms: &[Meaning::new("timeout", &OPEN_TIMEOUT)],
    rules: &[&SET_DEADLINE, &AWAIT_OPERAND, &EXPIRE, &LEAVE_TIMEOUT],
    needs: &[needs::DIRECTION],
    ..Choice::new("timeout", "cancel scope", "A timeout cancels the work inside it, and waits for that to end.")
};

rules! {
    /// Enters a timeout. Its deadline is past on entry if the delay is 0, and on a slow machine perhaps whatever it is.
    OPEN_TIMEOUT = "open-timeout", Shared, |m, delay: i64, work: Value| {
        need_runtime(m)?;
        let delay = timers::delay(m, delay)?;
        let branches = if delay > 0 && m.may_be_past_at_once(delay) { 2 } else { 1 };
        m.choose(branches, &SET_DEADLINE, (delay, work))
    }

    /// Sets the deadline, before the work is evaluated. Mirrors `Timeout.reschedule` in asyncio's `timeouts.py`, and
    /// `CancelScope.__enter__` in Trio.
    SET_DEADLINE = "set-deadline", Shared, |m, delay: i64, work: Value| {
        let (past, scope) = (delay == 0 || m.picked()? == 1, m.open_scope(false));
        m.then(&LEAVE_TIMEOUT, scope);
        m.hook_if_any(&ENCLOSE, work)?;
        evaluate_and_join(m, work)?;
        let expire = Job::call(&EXPIRE, scope);
        if past { m.fire_early(delay, expire)? } else { m.set_timer(delay, expire)? }
        Flow::DONE
    }

    /// The deadline cancels its scope. Mirrors `Timeout._on_timeout`, and `Deadlines.expire` in Trio.
    EXPIRE = "expire-scope", Shared, |m, scope: Ref| {
        let owner = m.scope(scope).owner;
        if m.own_scopes(owner).contains(&scope) {
            cancel_scope(m, scope)?;
        }
        Flow::DONE
    }

    /// Withdraws the deadline. A cancellation that the scope absorbs is expiry; work that caught it and returned has
    /// succeeded. Mirrors `Timeout.__aexit__` and `trio.fail_after`.
    LEAVE_TIMEOUT = "leave-timeout", Shared, |m, scope: Ref| {
        m.withdraw(scope);
        if close_and_absorb(m, scope, m.input)? { Err(Value::EXPIRED.into()) } else { go_on_from(m, scope, m.input) }
    }
}
