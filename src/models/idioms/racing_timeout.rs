//! A timeout that races a timer against work that is already running, and leaves the loser be.

use crate::models::common::awaiting::AWAIT;
use crate::models::common::tasks::FORWARD;
use crate::models::common::timers;
use crate::rules;
use crate::tower::{Flow, Job, Machine, Ref, Source, Step, Value};

rules! {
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
    let (delay, winner) = (timers::delay(m, delay)?, m.new_future(Source::Promise));
    m.set_timer(delay, Job::call(&TIME_OUT, winner))?;
    m.subscribe(work, Job::call(&FORWARD, (work, winner)));
    m.then(&CLEAR_TIMER, winner);
    m.then(&AWAIT, winner);
    Flow::DONE
}
