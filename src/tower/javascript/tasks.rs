//! What promises and Node's loop stand on. The platform's queue is that of the microtasks, and the top level is the loop.

use super::Js;
use super::numbers::real;
use crate::rules;
use crate::tower::real::{JOB_ENDED, TICKS};
use crate::tower::{Event, Flow, Job, Machine, Ref, Source, Step, Value};

/// Node's clock counts these, so a timer of one can come due at any moment.
const MILLISECOND: i64 = TICKS as i64 / 1000;

rules! {
    /// Runs a microtask.
    pub(crate) MICROTASK = "microtask", Shared, |m, work: Value, job: Value, first: Value, second: Value| {
        m.note(Event::Runs(work));
        m.then(&JOB_ENDED, ());
        Js(m).call(job, Value::Void, &[first, second])
    }

    /// No microtask is left, and the loop goes on.
    pub(crate) SETTLED = "microtasks-done", Shared, |m| { continue_loop(m, Value::Void) }

    /// A timer is due, and the loop takes it.
    TIMER_DUE = "timer-due", Shared, |m, timer: Value| { continue_loop(m, timer) }

    /// The loop runs the callback of a timer.
    pub(crate) TIMER = "timer", Local, |_m| { Flow::DONE }

    /// The loop runs an immediate.
    pub(crate) IMMEDIATE = "immediate", Local, |_m| { Flow::DONE }

    /// The loop runs a callback from the next-tick queue.
    pub(crate) TICK = "next-tick", Local, |_m| { Flow::DONE }

    /// Sets a timer.
    pub(super) SET_TIMER = "set-timer", Shared, |m, delay: i64, timer: Value| {
        m.set_phased_timer(delay, Job::call(&TIMER_DUE, timer)).and(Flow::DONE)
    }

    /// Decides whether a timer has come due by this turn of the loop.
    pub(crate) DUE_OR_NOT = "timer-due-or-not", Shared, |m, is_first: bool, is_likely: bool| {
        if (m.picked()? == 0) == is_likely { Js(m).wait_for_timer(is_first) } else { Flow::DONE }
    }

    /// The microtasks and the rejections that an error left over go back, now that the loop has taken a timer.
    REQUEUE = "requeue-microtasks", Local, |m, aside: Ref, failed: Vec<Ref>| {
        std::mem::take(&mut m.future(aside).waiters).into_iter().for_each(|job| m.schedule(job));
        failed.into_iter().for_each(|future| m.watch_unhandled(future));
        Ok(Flow::Pass)
    }

    /// The loop has waited for a timer, and takes all that are due with it.
    WAITED = "waited", Local, |m| {
        m.read_timers();
        Ok(Flow::Pass)
    }
}

fn continue_loop(m: &mut Machine, given: Value) -> Step {
    let root = m.root();
    m.task(root).stack.iter_mut().for_each(|stack| stack.input = Some(Ok(given)));
    m.stack().input = Some(Ok(Value::Void));
    m.run_now(root);
    Ok(Flow::Continue)
}

pub(super) fn ticks(milliseconds: Value) -> Step<i64> {
    Ok((real(milliseconds)? * MILLISECOND as f64).round() as i64)
}

impl Js<'_, '_> {
    pub(super) fn milliseconds(&self) -> Value {
        super::numbers::number(self.state.clock as f64 / MILLISECOND as f64)
    }

    pub(super) fn run_microtasks(&mut self) -> Step {
        if self.state.queue.is_empty() {
            return Flow::DONE;
        }
        self.first_when_idle(Job::call(&SETTLED, ()));
        self.park(None);
        Ok(Flow::Continue)
    }

    pub(super) fn next_timer(&mut self, waits: bool, matters: bool, is_first: bool) -> Step {
        match self.has_due_timer(if is_first { MILLISECOND } else { 0 }) {
            Some(true) => self.wait_for_timer(false),
            _ if waits => self.wait_for_timer(is_first),
            None if matters || self.may_overrun_phase() => {
                // The first branch is what an idle machine usually does.
                let is_short = self.state.timers.iter().any(|timer| !timer.urgent && timer.delay <= MILLISECOND);
                self.choose(2, &DUE_OR_NOT, (is_first, is_first && is_short))
            }
            _ => Flow::DONE,
        }
    }

    fn wait_for_timer(&mut self, begins_phase: bool) -> Step {
        if begins_phase {
            self.then(&WAITED, ());
        }
        let failed = self.unhandled();
        if !(self.state.queue.is_empty() && failed.is_empty()) {
            let aside = self.new_future(Source::Promise);
            self.future(aside).waiters = std::mem::take(&mut self.state.queue).into();
            failed.iter().for_each(|&future| self.mark_handled(future));
            self.then(&REQUEUE, (aside, &failed));
        }
        self.park(None);
        Ok(Flow::Continue)
    }
}
