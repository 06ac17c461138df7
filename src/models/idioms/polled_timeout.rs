//! A timeout that is polled along with its work, and drops it.

use super::io::ZERO_IS_COMPLETE;
use super::scope_timeout::{AWAIT_OPERAND, evaluate_and_join};
use crate::models::common::hooks::DEADLINES;
use crate::rules;
use crate::tower::{Choice, Flow, Hook, Job, Meaning, Ref, Source, Value};

/// As in tokio and smol.
pub static DROPS_WORK: Choice = Choice {
    forms: &[Meaning::new("timeout", &START_TIMEOUT)],
    hooks: &[(&DEADLINES, &POLL_DEADLINES)],
    rules: &[&AWAIT_OPERAND, &ELAPSE, &END_TIMEOUT],
    ..Choice::new("timeout", "drop", "A timeout drops its work, when that would suspend after the deadline.")
};

/// A timeout's timer that has fired, before it wakes anyone.
pub static ELAPSING: Hook = Hook { purpose: "a timeout's timer firing" };

rules! {
    /// Sets the timer, and runs the work. Mirrors `tokio::time::timeout`, and `future::or` with a `Timer` in smol.
    START_TIMEOUT = "start-timeout", Shared, |m, delay: i64, work: Value| {
        let timer = m.new_future(Source::Io);
        if delay == 0 && m.chose(&ZERO_IS_COMPLETE) {
            m.settle(timer, Ok(Value::Void));
        } else {
            m.set_timer(delay, Job::call(&ELAPSE, &[timer.into()]))?;
        }
        m.then(&END_TIMEOUT, &[timer.into()]);
        evaluate_and_join(m, work)
    }

    /// The timer fires, and wakes the task if that has polled it.
    ELAPSE = "elapse", Shared, |m, timer: Ref| {
        m.tell(&ELAPSING, &[timer.into()])?;
        m.settle(timer, Ok(Value::Void));
        Flow::DONE
    }

    /// The work would suspend, so the timers around it are polled, the innermost first. One that has fired drops the
    /// work. Mirrors `Timeout::poll` in tokio's `time/timeout.rs`.
    POLL_DEADLINES = "poll-deadlines", Shared, |m| {
        if !m.uses("timeout") {
            return Flow::DONE;
        }
        let frames = m.stack().rules().filter(|&(rule, _)| rule == &END_TIMEOUT);
        for timer in frames.filter_map(|(_, operands)| operands[0].reference()).collect::<Vec<_>>() {
            match m.future(timer).result {
                None => m.listen(timer),
                Some(Ok(_)) => {
                    // This tells the timeout that the drop is its own.
                    m.future(timer).result = Some(Err(Value::Dropped));
                    return Err(Value::Dropped.into());
                }
                Some(Err(_)) => break,
            }
        }
        Flow::DONE
    }

    /// Removes the timer, and raises expiry if it dropped the work.
    END_TIMEOUT = "end-timeout", Shared, |m, timer: Ref| {
        m.withdraw(timer);
        if m.future(timer).result.is_some_and(|result| result.is_err()) { Err(Value::EXPIRED.into()) } else { Ok(Flow::Pass) }
    }
}
