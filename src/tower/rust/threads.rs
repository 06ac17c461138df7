//! What the runtimes' libraries stand on: tasks, threads, timers, and the turns at which threads can switch.

use super::memory::{Place, place};
use super::numbers::integer;
use super::{Rs, unfit};
use crate::rules;
use crate::syntax::rust::{head, variant};
use crate::tower::platform::{RESUME, Rounds, TIME};
use crate::tower::real::{JOB_ENDED, RUN_NOW};
use crate::tower::{Attribute, Clock, Event, Flow, Job, Ref, Source, Step, Value};

/// Whether a task is a thread's.
pub(crate) static IS_THREAD: Attribute<bool> = Attribute::new("thread");
/// Whether to wake it gives it a thread of its own.
pub(super) static IN_POOL: Attribute<bool> = Attribute::new("in pool");
/// What it keeps for each library.
pub(super) static LOCALS: [Attribute<Value>; 4] =
    [Attribute::new("std"), Attribute::new("tokio"), Attribute::new("futures"), Attribute::new("smol")];

/// A tick is a microsecond.
const NANOS: i128 = 1000;
/// A delay of five hundred years stands for ever.
const NEVER: i128 = 500 * 365 * 86_400 * 1_000_000_000;

rules! {
    /// Lets other threads in.
    TURN = "turn", Shared, |_m| { Flow::DONE }

    /// Gives the time.
    READ_CLOCK = "read-clock", Shared, |m| { m.apply(&TIME, ()).map(|_| Flow::Give(nanos(m.state.clock))) }

    /// A task starts.
    BEGIN = "begin-task", Local, |m, body: Value| {
        m.then(&JOB_ENDED, ());
        Rs::new(m).call_value(body, &[])
    }

    /// A timer's time has passed.
    ELAPSED = "time-up", Shared, |m, job: Ref| {
        m.then(&JOB_ENDED, ());
        Rs::new(m).call_place(Place(job, 0), &[])
    }

    /// Blocks a thread for a time.
    SLEEP = "block", Shared, |m, delay: i64| {
        let gate = m.new_future(Source::Io);
        m.set_timer(delay, Job::call(&WAKE_THREAD, gate))?;
        m.hold_thread(gate)
    }

    /// A thread has slept for long enough.
    WAKE_THREAD = "wake-thread", Shared, |m, gate: Ref| {
        m.settle(gate, Ok(Value::Void));
        Flow::DONE
    }
}

/// A time in ticks, unless it never passes.
fn ticks(nanos: Value) -> Step<Option<i64>> {
    integer(nanos)
        .map_or_else(|| unfit("a time"), |(_, own)| Ok((own < NEVER).then_some(((own + NANOS - 1) / NANOS) as i64)))
}

pub(super) fn nanos(ticks: i64) -> Value {
    Value::Scalar(head::U128 as u8, (ticks as u64).saturating_mul(NANOS as u64) as i64)
}

impl Rs<'_, '_> {
    pub(super) fn others_run(&self) -> bool {
        // This thread's own place among them is empty while it runs.
        !self.state.queue.is_empty()
            || self.state.threads.iter().any(|own| !own.activations.is_empty() && !self.state.holds_up(own))
    }

    /// Ends the step, unless nothing else could happen that this thread could see, or that could see it.
    pub(super) fn turn(&mut self, sees_timers: bool) -> Step {
        let (had_one, state) = (std::mem::take(&mut self.has_had_turn), &*self.state);
        let may_fire = state.timers.iter().any(|own| self.clock() != Clock::Exact || own.deadline <= state.clock);
        let has_company = || state.threads.len() > 1 || state.tasks.iter().any(|&own| state.get(&IN_POOL, own));
        if !had_one && (self.others_run() || may_fire && (sees_timers || has_company()))
            || state.polling.is_suspicious()
        {
            self.then(&TURN, ());
        }
        Flow::DONE
    }

    pub(super) fn look_at_clock(&mut self) -> Step {
        self.effects.caveats.reads_clock = true;
        // A future that watches the clock goes round in its executor's loop, which may take no turn of its own.
        self.count_round(Rounds::Working);
        if self.state.polling.is_suspicious() {
            self.then(&READ_CLOCK, ());
            return Flow::DONE;
        }
        self.apply(&READ_CLOCK, ())
    }

    pub(super) fn kernel_task(&self, task: Value) -> Step<Ref> {
        self.as_task(self.memory().peeled(task)).map_or_else(|| unfit("a task"), Ok)
    }

    /// The function of a future or a closure, which may be inside others that only wrap it.
    fn function_in(&self, work: Value, depth: u32) -> Option<u32> {
        let (memory, own) = (self.memory(), |function: u32| {
            Some(function).filter(|&own| !self.tables.functions[own as usize].span.is_in_library())
        });
        let work = memory.peeled(work);
        let (variant, fields) = memory.parts(work).filter(|_| depth < 4)?;
        let direct = match (variant, fields) {
            (variant::FUTURE, &[Value::Int(function), ..]) => own(function as u32),
            (variant::CLOSURE, &[Value::Int(first), ..]) => own(self.tables.closures[first as usize >> 1].function),
            _ => None,
        };
        direct.or_else(|| {
            fields.iter().filter(|own| own.reference().is_some()).find_map(|&own| self.function_in(own, depth + 1))
        })
    }

    pub(super) fn new_task(&mut self, work: Value, body: Value) -> Step {
        let origin =
            self.function_in(work, 0).and_then(|own| self.unit_of(self.system.code.constants.known[own as usize]));
        self.tell(Event::NamedAfter(work));
        let made = self.new_real_task(&BEGIN, Value::Void, body, origin, origin.is_some())?;
        if let Flow::Give(Value::Ref(task)) = made {
            self.note(Event::Woken(task));
        }
        Ok(made)
    }

    pub(super) fn run_here(&mut self, task: Ref) -> Step {
        self.apply(&RUN_NOW, task).inspect(|_| self.record(&RESUME))
    }

    pub(super) fn start_thread(&mut self, task: Ref) -> Step {
        self.task(task).on_root = true;
        self.set(&IS_THREAD, task, true);
        self.wake(task);
        Flow::DONE
    }

    pub(super) fn block_at(&mut self, gate: Ref) -> Step {
        if self.is_settled(gate) { self.turn(false) } else { self.hold_thread(gate) }
    }

    pub(super) fn sleep(&mut self, time: Value) -> Step {
        match ticks(time)? {
            Some(0) => self.turn(false),
            Some(delay) => self.before_blocking(delay, &SLEEP),
            None => {
                let never = self.new_future(Source::Io);
                self.hold_thread(never)
            }
        }
    }

    pub(super) fn start_timer(&mut self, time: Value, job: Value, was_fixed_earlier: bool) -> Step {
        let timer = self.cell(job);
        self.has_had_turn = false;
        self.record(&crate::tower::lc::EVALUATE);
        match (ticks(time)?, Job::call(&ELAPSED, timer.0)) {
            (Some(delay), job) if was_fixed_earlier => self.set_deadline(delay, job)?,
            (Some(delay), job) => self.set_timer(delay, job)?,
            (None, _) => {}
        }
        Flow::give(timer)
    }

    pub(super) fn time_left(&mut self, timer: Value) -> Step {
        let Place(subject, _) = place(timer)?;
        let own = self.state.timers.iter().find(|own| own.job.concerns(subject) && self.clock() == Clock::Exact);
        let left = own.map(|own| nanos((own.deadline - self.state.clock).max(0)));
        Flow::give(self.option(left))
    }
}
