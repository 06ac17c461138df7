//! What the models of asyncio and Trio stand on: the platform's tasks, queue, timers and threads.

use super::Py;
use super::numbers::float;
use super::values::FUNCTION;
use crate::rules;
use crate::syntax::Span;
use crate::syntax::python::Name;
use crate::tower::real::{CALL_JOB, CATCH, CLEAN_UP, JOB_ENDED, OWNER, TICKS};
use crate::tower::stack::Work;
use crate::tower::{Attribute, Cause, Event, Flow, Job, Machine, Object, Ref, Step, Value};

/// The program's instruction that started a thread.
pub(super) static STARTED_AT: Attribute<Value> = Attribute::new("started at");

rules! {
    /// Makes a task, which waits until it is woken.
    pub(super) NEW_TASK = "new-task", Shared, |m, owner: Value, named_after: Value, body: Value| {
        let mut m = Py(m);
        m.note(Event::NamedAfter(named_after));
        let function = m.generator(named_after).map_or(Value::Void, |[function, ..]| function);
        let origin = m.fields(FUNCTION, function).and_then(|fields| m.unit_of(fields[0]));
        let is_own = m.signature(function).is_some_and(|own| !own.in_library);
        m.new_real_task(&CALL_JOB, owner, body, origin, is_own)
    }

    /// Sets a timer.
    pub(super) SET_TIMER = "set-timer", Shared, |m, delay: i64, job: Value| {
        m.set_timer(delay.max(0), Job::call(&CALL_JOB, job))?;
        if delay <= 0 {
            m.make_last_timer_due();
        }
        Flow::DONE
    }

    /// Tells a task's owner that nothing can reach it any more, and whose tasks go with it.
    pub(super) COLLECT_TASK = "collect-task", Shared, |m, task: Ref| {
        let (owner, mut m) = (m.get(&OWNER, task), Py(m));
        let garbage = m.referrers(task);
        garbage.iter().for_each(|&task| m.doom(task, Cause::Collected));
        let owners = garbage.into_iter().map(|task| m.get(&OWNER, task)).collect();
        let owners = m.make(Object::List(owners));
        m.then(&JOB_ENDED, ());
        m.call_method(owner, m.name(Name::Collect), &[owners])
    }
}

impl Machine<'_> {
    /// The place for a job that runs none of the program's code: where its thread was started, or else the loop.
    pub(in crate::tower) fn place_of_job(&self) -> Option<Span> {
        match self.running_task().map(|task| self.state.get(&STARTED_AT, task)) {
            Some(Value::Int(pc)) => Some(self.system.code.span_before(pc as u32)),
            _ => self.system.span_of(self.state.task(self.state.root)?.stack.as_ref()?),
        }
    }
}

impl Py<'_, '_> {
    pub(super) fn kernel_task(&self, task: Value) -> Step<Ref> {
        self.as_task(task).map_or_else(|| self.unfit(task), Ok)
    }

    /// Whether an error that is thrown into a task could run any of the program's own code.
    pub(super) fn is_guarded(&self, task: Ref) -> bool {
        let Some(stack) = self.state.task(task).and_then(|own| own.stack.as_ref()) else { return true };
        let mut in_program = false;
        self.system.code.finalises
            || stack.frames.iter().any(|frame| match frame.work {
                Work::Code(pc) => {
                    in_program = !self.system.code.span_before(pc).is_in_library();
                    false
                }
                Work::Rule(rule) => in_program && [&CATCH, &CLEAN_UP].contains(&rule),
            })
    }

    /// A time in ticks, unless it is so long that it never passes.
    pub(super) fn ticks(&self, seconds: Value) -> Step<Option<i64>> {
        const NEVER: f64 = 1e11;
        match float(self.payload(seconds)) {
            Some(NEVER..) => Ok(None),
            Some(seconds) if !seconds.is_nan() => {
                Ok(Some(((seconds * TICKS).round() as i64).max(i64::from(seconds > 0.0))))
            }
            _ => self.unfit(seconds),
        }
    }

    pub(super) fn seconds(&self) -> Value {
        (self.state.clock as f64 / TICKS).into()
    }

    /// Forgets the jobs and the timers of a loop that is closed.
    pub(super) fn discard_jobs(&mut self) {
        for job in std::mem::take(&mut self.state.queue) {
            if let Job::Resume(task) = job {
                self.task(task).waiting = true;
            }
        }
        self.state.batch = 0;
        self.withdraw_timers(&CALL_JOB);
    }
}
