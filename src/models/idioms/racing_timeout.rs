//! A timeout that races a timer against work that is already running, and leaves the loser be.

use super::io;
use crate::models::common::awaiting::AWAIT;
use crate::models::common::hooks::FAIL;
use crate::models::common::tasks::reject;
use crate::rules;
use crate::tower::{Flow, Job, Machine, Ref, Source, Step, Value};

rules! {
    /// Passes one future's result on to another, unless that has settled. It is a job of its own.
    pub FORWARD = "forward", Shared, |m, from: Ref, to: Ref| {
        // A task that has adopted another's result fails with it.
        let adopted = matches!(m.future(to).source, Source::Task | Source::Io);
        match m.future(from).result {
            Some(Err(error)) if adopted => _ = m.ask(&FAIL, &[to.into(), error, Value::Void])?,
            Some(Err(error)) => reject(m, to, error)?,
            Some(result) => m.settle(to, result),
            None => {}
        }
        Flow::DONE
    }

    /// The timer wins the race, unless the news of the work has arrived.
    pub TIME_OUT = "time-out", Shared, |m, winner: Ref| {
        m.settle(winner, Err(Value::EXPIRED));
        Flow::DONE
    }

    /// Clears the timer.
    pub CLEAR_TIMER = "clear-timer", Shared, |m, winner: Ref| {
        m.withdraw(winner);
        Ok(Flow::Pass)
    }
}

/// Awaits whichever comes first: the news that the work has settled, or a timer.
pub fn race_timer(m: &mut Machine, delay: i64, work: Ref) -> Step {
    let (delay, winner) = (io::delay(m, delay)?, m.new_future(Source::Promise));
    m.set_timer(delay, Job::call(&TIME_OUT, &[winner.into()]))?;
    m.subscribe(work, Job::call(&FORWARD, &[work.into(), winner.into()]));
    m.then(&CLEAR_TIMER, &[winner.into()]);
    m.then(&AWAIT, &[winner.into()]);
    Flow::DONE
}
