//! The platform: tasks, a ready queue, timers and threads, and the `os/` forms over them.

mod aside;
mod atomic;
mod busy;
mod disciplines;
mod futures;
mod loose;
mod overdue;
mod polling;
mod queue;
mod roll;
mod scheduler;
mod tasks;

pub use self::aside::ASIDE;
pub use self::atomic::ATOMIC;
pub(crate) use self::busy::Bounds;
pub use self::busy::Overtaking;
pub(crate) use self::disciplines::slots;
pub use self::futures::{Future, REACTION, REJECT, RESOLVE, SETTLED, Scope, Source};
pub(crate) use self::overdue::Overdue;
pub(crate) use self::polling::{Polling, Rounds, Working};
pub use self::queue::{Job, Timer};
pub use self::roll::Roll;
pub use self::scheduler::{Clock, Move, Order, Scheduler, Timing};
pub use self::tasks::{FINISH, Handle, MARKED, Mark, RESUME, Task};
use super::state::Phase;
use super::{Choice, Ending, Flow, Machine, Meaning, Ref, Stack, Step, Value, fault};
use crate::{hooks, rules};

/// The floor that all seven runtimes stand on. `os/io` is each one's own.
pub static PLATFORM: Choice = Choice {
    forms: &[
        Meaning::new("os/block", &BLOCK),
        Meaning { reads_clock: true, ..Meaning::new("os/time", &TIME) },
        Meaning::new("os/start-soon", &START_SOON),
        Meaning { reads_clock: true, ..Meaning::new("os/start-later", &START_LATER) },
    ],
    rules: &[
        &RESUME,
        &tasks::RESUME_OR_STOP,
        &QUEUE_TIMER,
        &WAKE,
        &TICK,
        &disciplines::starvation::STARVE,
        &MAIN_ENDED,
        &UNBLOCK,
        &CALLBACK,
        &CALL_BACK,
        &CALLBACK_ENDED,
    ],
    ..Choice::new("floor", "platform", "A clock, a ready queue, a timer table and a pool of threads.")
};

hooks! {
    /// Told of the coroutine that `os/block` is about to run, so that it can give another in its place.
    pub MAIN(main: Ref) = "starting main";
    /// A future that has failed, and that nothing has [handled](Machine::mark_handled) by the time all is idle.
    pub UNHANDLED(future: Ref) = "an error that nobody has handled";
    /// Told, on the root thread, that main has ended. When it returns, the runtime has shut down.
    pub SHUT_DOWN() = "shutting down";
}

rules! {
    /// Parks the root thread until a task or a coroutine has ended. A coroutine starts at once.
    BLOCK = "block-on-main", Unless(|m, operands| m.as_future(operands[0]).is_some()), |m, work: Value| {
        let root = m.root();
        if m.running_task() != Some(root) {
            return fault("`os/block` is only for the top level, and this is inside a task");
        }
        let (main, start) = match (m.as_future(work), m.as_coroutine(work)) {
            (Some(future), _) => (future, None),
            (_, Some(coroutine)) => {
                let mut stack = m.take_coroutine(coroutine)?;
                if let Some(rule) = m.answer(&MAIN) {
                    stack = Stack::of(rule, m.new_coroutine(stack));
                }
                let main = m.new_task(&stack)?;
                m.task(main).on_root = m.scheduler().main_on_root;
                (main, Some(main))
            }
            _ => return m.wrong("a task or a coroutine", work),
        };
        m.then(&MAIN_ENDED, main);
        if m.future(main).result.is_none() {
            m.listen(main);
            m.park(Some(main));
        }
        if let Some(main) = start {
            m.run_now(main);
        }
        Ok(Flow::Continue)
    }

    /// Wakes the root thread, which shuts the runtime down by the runtime's own rule.
    MAIN_ENDED = "main-ended", Shared, |m, main: Ref| {
        m.joined(main);
        m.effects.meddled |= m.may_cut_off();
        m.then(&UNBLOCK, main);
        m.hook_if_any(&SHUT_DOWN, ())
    }

    /// Gives a thread the result that it was blocked on, such as main's after `os/block`, or raises the error there.
    UNBLOCK = "unblock", Settled, |m, main: Ref| {
        m.input?;
        Flow::give(m.future(main).result.unwrap_or(Ok(Value::Void))?)
    }

    /// Ends the top level. A runtime that has work left shuts down first.
    pub(super) EXIT = "exit", Shared, |m| {
        m.effects.meddled |= m.may_cut_off();
        let state = &m.state;
        if state.threads.len() == 1 && state.tasks.is_empty() && state.queue.is_empty() && state.timers.is_empty() {
            return m.apply(&END, ());
        }
        m.then(&END, ());
        m.keep(m.input);
        m.input = Ok(Value::Void);
        m.hook_if_any(&SHUT_DOWN, ()).map(|flow| if flow == Flow::Pass { Flow::Continue } else { flow })
    }

    /// Ends the process, whatever is still running.
    pub END = "end", Shared, |m| {
        let ending = match m.input.map_err(|error| m.observe(error)) {
            Ok(value) => Ending::Value(m.data(value)?),
            Err(error) => Ending::Error(m.data(error)?),
        };
        m.end(ending)
    }

    /// Reads the clock.
    pub(super) TIME = "read-clock", Shared, |m| { Flow::give(m.now()?) }

    /// A timer fires, and its job joins the back of the ready queue.
    QUEUE_TIMER = "queue-timer", Shared, |_m| { Ok(Flow::Pass) }

    /// A timer fires, and wakes a task.
    pub WAKE = "wake", Shared, |m, task: Ref| {
        m.wake(task);
        Ok(Flow::Pass)
    }

    /// Moves the clock on, since nothing else can happen, or tasks only poll.
    TICK = "tick", Shared, |_m| { Ok(Flow::Pass) }

    /// Puts a function on the ready queue.
    START_SOON = "start-soon", Shared, |m, function: Value| {
        // An event loop's callback is no task until it runs, so cancelling every task leaves it be.
        if m.scheduler().single_threaded {
            m.schedule(Job::call(&CALLBACK, callable(m, function)?));
        } else {
            let task = m.new_task(&Stack::of(&CALL_BACK, callable(m, function)?))?;
            m.wake(task);
        }
        Flow::DONE
    }

    /// Puts a function in the timer table, for an absolute time.
    START_LATER = "start-later", Shared, |m, time: i64, function: Value| {
        // One way or the other, the function goes through the queue once.
        let rule = if m.scheduler().queues_timers { &CALLBACK } else { &START_SOON };
        let delay = time.saturating_sub(m.now()?).max(0);
        m.set_timer(delay, Job::call(rule, callable(m, function)?))?;
        Flow::DONE
    }

    /// Takes a function from the ready queue, as a task that nobody can await.
    CALLBACK = "take-callback", Shared, |m, function: Value| {
        let task = m.new_task(&Stack::of(&CALL_BACK, function))?;
        m.run_now(task);
        Ok(Flow::Continue)
    }

    /// Calls a function that was queued.
    CALL_BACK = "callback", Local, |m, function: Value| {
        m.input?;
        m.count_round(Rounds::Working);
        m.then(&CALLBACK_ENDED, ());
        m.call(function, &[])
    }

    /// Ends the run if a queued function ends in an error.
    CALLBACK_ENDED = "callback-ended", Local, |m| {
        if m.input.is_err_and(|error| !matches!(error, Value::Cancelled | Value::Dropped)) {
            m.then(&END, ());
        }
        Ok(Flow::Pass)
    }
}

fn callable(m: &Machine, function: Value) -> Step<Value> {
    if m.kind(function) == "function" { Ok(function) } else { m.wrong("a function", function) }
}

/// Blocking a thread.
impl Machine<'_> {
    /// Holds this thread, with all that it is running, until a future has settled, and then gives its result.
    pub fn hold_thread(&mut self, future: Ref) -> Step {
        self.thread.held_by = (!self.is_settled(future)).then_some(future);
        self.then(&UNBLOCK, future);
        Flow::DONE
    }

    /// Stops counting this thread among the pool's workers, and says whether it was one.
    pub fn leave_pool(&mut self) -> bool {
        std::mem::take(&mut self.thread.worker)
    }

    /// Lets time pass while this thread runs, and says whether it could. It cannot if other threads could tell how
    /// long that takes, and then the thread needs a timer.
    pub fn pass_time(&mut self, delay: i64) -> Step<bool> {
        let matters = self.clock() == Clock::Exact || self.system.code.reads_clock;
        let Some(end) = self.state.clock.checked_add(delay).filter(|_| delay >= 0) else { return Ok(false) };
        let passes = !matters || self.scheduler().single_threaded;
        if passes && delay > 0 && self.clock() == Clock::Exact {
            self.make_timers_late(end);
        }
        // Another thread could have set its timer while this one was blocked.
        if self.scheduler().single_threaded {
            self.state.narrow_bounds(delay);
        }
        if passes && (matters || self.system.keeps_time) {
            self.state.clock = end;
        }
        Ok(passes)
    }
}

/// Ending the run, and shutting down.
impl Machine<'_> {
    /// Whether some task could be unfinished, in an order of steps that a trusting search leaves out.
    fn may_cut_off(&self) -> bool {
        // A search that prunes only timers tries every order in which tasks can end.
        if self.system.takes_whole_turns() { !self.state.tasks.is_empty() } else { self.state.unjoined != Some(0) }
    }

    /// Ends the run.
    pub fn end(&mut self, ending: Ending) -> Step {
        self.effects.affects_all = true;
        self.state.ending = Some(ending);
        Ok(Flow::Continue)
    }

    /// Parks the root until nothing else can happen.
    pub fn drain(&mut self) -> Step {
        self.effects.affects_all = true;
        self.state.phase = Phase::Draining;
        self.park(None);
        Ok(Flow::Continue)
    }

    /// Makes tasks start marked, until the runtime is [abandoned](Self::abandon).
    pub fn close(&mut self) {
        self.effects.affects_all = true;
        self.state.phase = Phase::Closing;
    }

    /// Whether the runtime has been [closed](Self::close).
    pub fn is_closing(&self) -> bool {
        self.state.phase == Phase::Closing
    }

    /// Parks the root until no task is left, once the runtime is [closed](Self::close).
    pub fn wait_for_tasks(&mut self) -> Step {
        if !self.tasks().is_empty() {
            self.park(None);
        }
        Ok(Flow::Continue)
    }

    /// Forgets every task, job and timer, as a runtime that has been torn down does.
    pub fn abandon(&mut self) {
        self.effects.affects_all = true;
        self.state.phase = Phase::Running;
        self.tasks().into_iter().for_each(|task| self.note_cut_off(task));
        (self.state.tasks, self.state.queue, self.state.timers, self.state.batch) = Default::default();
    }
}
