//! What the libraries of real runtimes stand on: the platform's tasks and its queue.

use super::refuse;
use crate::rules;
use crate::tower::target::PARKING;
use crate::tower::{Attribute, Flow, Machine, Ref, Rule, Stack, Step, Value};

/// The library's own object for a task or a thread.
pub(crate) static OWNER: Attribute<Value> = Attribute::new("owner");

rules! {
    /// Suspends the running task until it is woken.
    pub(in crate::tower) PARK = "park", Shared, |m, on: Value| {
        if m.running_task().is_none() {
            return refuse("waiting inside a callback");
        }
        m.hook_if_any(&PARKING, ())?;
        m.park(on.reference());
        Ok(Flow::Continue)
    }

    /// Puts a task at the back of the queue.
    pub(in crate::tower) WAKE_TASK = "wake", Shared, |m, task: Ref| {
        m.wake(task);
        Flow::DONE
    }

    /// Runs a task until it suspends.
    pub(in crate::tower) RUN_NOW = "run-now", Shared, |m, task: Ref| {
        if !m.task(task).waiting {
            return refuse("running a task that is not waiting");
        }
        m.stack().input = Some(Ok(Value::Void));
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Blocks the thread.
    pub(crate) BLOCK = "block", Shared, |m, delay: i64| { m.block_for(delay) }

    /// Calls what the loop has queued.
    pub(crate) CALL_JOB = "callback", Shared, |m, job: Value| {
        m.then(&JOB_ENDED, ());
        (m.floor().call)(m, job)
    }

    /// A call that the loop had queued has ended.
    pub(in crate::tower) JOB_ENDED = "callback-ended", Local, |m| { (m.floor().require_no_error)(m) }

    /// Ends a task. Its result is its owner's business.
    pub(in crate::tower) FINISH_TASK = "finish", Local, |m| {
        let task = m.current();
        m.future(task).result = Some(Ok(Value::Void));
        m.retire(task);
        Flow::DONE
    }

    /// Gives the number that the scheduler has picked.
    pub(in crate::tower) PICKED = "chosen", Local, |_m| { Ok(Flow::Pass) }
}

impl Machine<'_> {
    /// Makes a task that will apply `begin` to `body`. It is named after the function of a unit, and watched if that `is_own`.
    pub(in crate::tower) fn new_real_task(
        &mut self,
        begin: &'static Rule,
        owner: Value,
        body: Value,
        origin: Option<u32>,
        is_own: bool,
    ) -> Step {
        let task = self.new_task(&Stack::of(begin, body))?;
        let fate = self.first_fate(origin.filter(|_| is_own));
        (self.task(task).origin, self.task(task).fate) = (origin, fate);
        self.set(&OWNER, task, owner);
        Flow::give(task)
    }
}
