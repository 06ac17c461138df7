//! A timeout that is polled along with its work, and drops it.

use crate::models::common::awaiting::{AWAIT_OPERAND, evaluate_and_join};
use crate::models::common::cancelling::signal;
use crate::models::common::hooks::{DEADLINES, EXPIRED};
use crate::models::common::needs;
use crate::models::common::scopes::is_cancellation;
use crate::models::common::timers;
use crate::models::common::traits::{CANCELLATION_STANDS, CANCELS_BY_ERROR, POLLER, ZERO_DELAY_IS_OVER};
use crate::models::constructs::polling::is_starved;
use crate::syntax::Ability;
use crate::tower::{Choice, Flow, Job, Meaning, Ref, Source, Value};
use crate::{hooks, rules};

/// As in tokio and smol.
pub static DROPS_WORK: Choice = Choice {
    forms: &[Meaning::new("timeout", &START_TIMEOUT)],
    hooks: &[DEADLINES.by(&POLL_DEADLINES)],
    rules: &[&AWAIT_OPERAND, &ELAPSE, &END_TIMEOUT],
    needs: &[needs::AWARENESS],
    ..Choice::new("timeout", "drop", "A timeout drops its work, when that would suspend after the deadline.")
};

hooks! {
    /// A timeout's timer that has fired, before it wakes anyone.
    pub ELAPSING(timer: Ref) = "a timeout's timer firing";
}

rules! {
    /// Sets the timer, and runs the work. Mirrors `tokio::time::timeout`, and `future::or` with a `Timer` in smol.
    START_TIMEOUT = "start-timeout", Shared, |m, delay: i64, work: Value| {
        let (delay, timer) = (timers::delay(m, delay)?, m.new_future(Source::Io));
        if delay == 0 && m.has(&ZERO_DELAY_IS_OVER) {
            m.settle(timer, Ok(Value::Void));
        } else {
            m.set_timer(delay, Job::call(&ELAPSE, timer))?;
        }
        m.then(&END_TIMEOUT, timer);
        evaluate_and_join(m, work)
    }

    /// The timer fires, and wakes the task if that has polled it.
    ELAPSE = "elapse", Shared, |m, timer: Ref| {
        m.hook_if_any(&ELAPSING, timer)?;
        m.settle(timer, Ok(Value::Void));
        Flow::DONE
    }

    /// The work would suspend, so the timers around it are polled, the innermost first. One that has fired drops the
    /// work. Mirrors `Timeout::poll` in tokio's `time/timeout.rs`.
    POLL_DEADLINES = "poll-deadlines", Shared, |m, on: Option<Ref>| {
        if !m.may(Ability::TimeOut) {
            return Flow::DONE;
        }
        let stands = m.has(&CANCELLATION_STANDS) && on.is_some_and(|on| m.as_future(on.into()).is_some());
        let is_poller = m.plays(&POLLER);
let frames = m.stack().rules().take_while(|&(rule, _)| !is_poller(rule)).filter(|&(rule, _)| rule == &END_TIMEOUT);
        for timer in frames.filter_map(|(_, operands)| operands[0].reference()).collect::<Vec<_>>() {
            let fired = m.future(timer).result;
            match fired {
                // A timer is spared the budget only if the work itself used that up.
                _ if is_starved(m) => m.task(m.current()).yielded = true,
                None => m.listen(timer),
                Some(Ok(_)) => {
                    // This tells the timeout that the drop is its own.
                    m.future(timer).result = Some(Err(Value::Dropped));
                    return Err(signal(m)?.into());
                }
                Some(Err(_)) if stands => return Err(signal(m)?.into()),
                Some(Err(_)) => break,
            }
        }
        Flow::DONE
    }

    /// Removes the timer, and raises expiry if it dropped the work. Work that saw that and recovered has succeeded.
    END_TIMEOUT = "end-timeout", Shared, |m, timer: Ref| {
        m.withdraw(timer);
        let recovered = m.has(&CANCELS_BY_ERROR) && !m.input.is_err_and(is_cancellation);
        if recovered || !matches!(m.future(timer).result, Some(Err(_))) {
            return Ok(Flow::Pass);
        }
        m.hook_if_any(&EXPIRED, ())?;
        Err(Value::EXPIRED.into())
    }
}
