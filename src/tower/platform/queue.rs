//! The ready queue Q and the timer table T.

use crate::tower::operand::OneByOne;
use smallvec::SmallVec;

use super::{Bounds, Clock, Overdue, RESUME, Scheduler, Source, UNHANDLED};
use crate::tower::{Attributes, Event, Machine, Object, Operands, Ref, Rule, Stack, State, Step, Value, fault};

/// Something for a thread to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Go on with a suspended task.
    Resume(Ref),
    /// Apply a rule.
    Call(&'static Rule, SmallVec<[Value; 2]>),
}

impl Job {
    /// The job of applying a rule.
    pub fn call(rule: &'static Rule, operands: impl Operands) -> Self {
        let mut values = OneByOne(SmallVec::new());
        operands.put(&mut values);
        Self::Call(rule, values.0)
    }

    /// The operands of its rule.
    pub fn operands(&self) -> &[Value] {
        if let Self::Call(_, operands) = self { operands } else { &[] }
    }

    /// The object that it is about: its first operand.
    pub(in crate::tower) fn subject(&self) -> Option<Ref> {
        self.operands().first()?.reference()
    }

    pub(in crate::tower) fn concerns(&self, subject: Ref) -> bool {
        self.subject() == Some(subject)
    }
}

/// A job that waits for a time.
#[derive(Clone, Debug)]
pub struct Timer {
    /// When it is due. On the late clock this is 0, unless the program reads the clock.
    pub deadline: i64,
    /// The delay that it was set with, where timers of one deadline and one delay keep their order.
    pub(crate) delay: i64,
    /// How many timers must fire before it for that reason.
    pub(crate) behind: u32,
    /// Whether it waits for no time, but only until nothing is running or ready. It goes before all that do.
    pub urgent: bool,
    /// Whether it came due while the one thread was blocked.
    pub(crate) overdue: Overdue,
    /// What a queue discipline keeps about it.
    pub(crate) attributes: Attributes,
    /// What is known of its deadline, on the busy clock.
    pub(crate) bounds: Option<Box<Bounds>>,
    /// The job.
    pub job: Job,
}

impl Timer {
    fn new(deadline: i64, job: Job) -> Self {
        Self {
            deadline,
            delay: 0,
            behind: 0,
            urgent: false,
            overdue: Overdue::No,
            attributes: Attributes::default(),
            bounds: None,
            job,
        }
    }

    /// Whether it is one of the runtime's ordinary timers, which are delivered when they are due.
    pub(super) fn waits_for_loop(&self) -> bool {
        !self.urgent && !self.is_alarm() && !self.waits_for_next_phase()
    }

    /// Whether the two keep their order, in a language where any do.
    fn is_in_line_with(&self, other: &Self) -> bool {
        let line = |timer: &Self| (timer.deadline, timer.delay, timer.overdue);
        self.urgent == other.urgent && (self.urgent || line(self) == line(other))
    }
}

impl State {
    /// Gives a job a thread.
    pub(super) fn start_job(&mut self, job: Job, worker: bool) {
        match job {
            Job::Call(rule, operands) => self.start_thread(worker, None, Stack::of(rule, &operands[..])),
            Job::Resume(task) => {
                let Object::Task(record) = &mut self.heap[task] else { unreachable!("only tasks are resumed") };
                let mut stack = record.stack.take().unwrap_or_default();
                let worker = worker && !record.on_root;
                stack.push(&RESUME, ());
                self.start_thread(worker, Some(task), stack);
            }
        }
    }

    pub(super) fn remove_timer(&mut self, index: usize) -> Timer {
        let timer = self.timers.remove(index);
        timer.bounds.iter().filter(|_| !timer.is_alarm()).for_each(|gone| self.forget_bounds(gone));
        for other in &mut self.timers {
            if other.is_in_line_with(&timer) && other.behind > timer.behind {
                other.behind -= 1;
            }
        }
        timer
    }
}

/// The queue, the timers and the clock.
impl Machine<'_> {
    /// The language's scheduler.
    pub fn scheduler(&self) -> &Scheduler {
        &self.system.language.scheduler
    }

    /// Which clock this run is on.
    pub fn clock(&self) -> Clock {
        self.system.settings.clock
    }

    /// The time. It is a fault unless the [`Meaning`](crate::tower::Meaning) of a form in the program says that it reads it.
    pub fn now(&mut self) -> Step<i64> {
        self.effects.affects_all = true;
        if self.system.code.reads_clock {
            Ok(self.state.clock)
        } else {
            fault("a rule read the clock without saying so")
        }
    }

    /// Puts a job at the back of the ready queue.
    pub fn schedule(&mut self, job: Job) {
        match job {
            Job::Resume(task) => self.wake_waiter(task),
            job if self.has_spare_workers() => self.state.start_job(job, true),
            job if self.scheduler().library_aside && !self.scheduler().single_threaded => {
                self.state.start_job(job, false)
            }
            Job::Call(rule, ref operands) => {
                if !self.effects.is_terse {
                    self.note(Event::Queued(rule, operands.first().copied().unwrap_or_default()));
                }
                self.enqueue(job)
            }
        }
    }

    /// Puts a job in the timer table, for no sooner than `delay` ticks from now.
    pub fn set_timer(&mut self, delay: i64, job: Job) -> Step<()> {
        let bounds = self.bounds_timers().then(|| Box::new(self.bounds_of(delay)));
        self.add_timer(delay, bounds, job)
    }

    /// The same for a deadline that was fixed earlier, and so may be past on a machine that stalls.
    pub(in crate::tower) fn set_deadline(&mut self, delay: i64, job: Job) -> Step<()> {
        let bounds = self.bounds_timers().then(|| Box::new(Bounds { left: delay, ..self.bounds_of(0) }));
        self.add_timer(delay, bounds, job)
    }

    /// The same for a job that is none of the runtime's timers, and so keeps no order with them on the busy clock.
    pub fn put_off(&mut self, delay: i64, job: Job) -> Step<()> {
        self.add_timer(delay, None, job)
    }

    pub(super) fn add_timer(&mut self, delay: i64, bounds: Option<Box<Bounds>>, job: Job) -> Step<()> {
        if delay < 0 {
            return fault(format!("a delay cannot be negative, and this one is {delay}"));
        }
        self.effects.timed = true;
        let exact = self.clock() == Clock::Exact;
        let deadline = if exact || self.system.code.reads_clock {
            self.state.clock.checked_add(delay)
        } else {
            Some(if self.system.keeps_time { self.state.clock.saturating_add(delay) } else { 0 })
        };
        let Some(deadline) = deadline else { return fault("overflow: the deadline does not fit in 64 bits") };
        self.note(Event::TimerSet { subject: job.subject(), delay });
        let mut timer = Timer { bounds, ..Timer::new(deadline, job) };
        if self.scheduler().keeps_timer_order && (exact || timer.bounds.is_some()) {
            timer.delay = delay;
        }
        if self.scheduler().keeps_timer_order && exact {
            timer.behind = self.state.timers.iter().filter(|other| other.is_in_line_with(&timer)).count() as u32;
        }
        self.state.timers.push(timer);
        Ok(())
    }

    /// Says that the timer which has just been set is overdue already, so that the loop's next turn takes it.
    pub(in crate::tower) fn make_last_timer_due(&mut self) {
        let is_exact = self.clock() == Clock::Exact;
        let Some(mut timer) = self.state.timers.pop() else { return };
        timer.bounds.iter_mut().for_each(|bounds| bounds.left = -1);
        if is_exact {
            timer.overdue = Overdue::NextTurn;
            timer.behind = self.state.timers.iter().filter(|other| other.is_in_line_with(&timer)).count() as u32;
        }
        self.state.timers.push(timer);
    }

    /// Whether the time has come for the timer whose first operand this is, unless the clock leaves that open.
    pub(in crate::tower) fn is_overdue(&self, subject: Ref) -> Option<bool> {
        let Some(timer) = self.state.timers.iter().find(|timer| timer.job.concerns(subject)) else {
            return Some(false);
        };
        match self.clock() {
            _ if timer.overdue != Overdue::No || timer.bounds.as_ref().is_some_and(|own| own.left < 0) => Some(true),
            Clock::Exact if timer.deadline != self.state.clock => Some(timer.deadline < self.state.clock),
            _ => None,
        }
    }

    /// Removes every timer whose job applies a rule.
    pub(in crate::tower) fn withdraw_timers(&mut self, rule: &'static Rule) {
        let is_its = |timer: &Timer| matches!(timer.job, Job::Call(own, _) if own == rule);
        while let Some(index) = self.state.timers.iter().rposition(is_its) {
            self.state.remove_timer(index);
        }
    }

    /// On the exact clock, how long it is until the first timer that is not due yet.
    pub fn time_to_next_timer(&mut self) -> Option<i64> {
        self.effects.affects_all = true;
        self.state.next_deadline().map(|deadline| deadline - self.state.clock)
    }

    /// Gives [`UNHANDLED`] a failed future once all is idle, unless it is [handled](Self::mark_handled) first.
    pub fn watch_unhandled(&mut self, failed: Ref) {
        let Some(rule) = self.answer(&UNHANDLED) else { return };
        self.effects.affects_all = true;
        let behind = self.state.timers.iter().filter(|timer| timer.urgent).count() as u32;
        self.state.timers.push(Timer { behind, urgent: true, ..Timer::new(0, Job::call(rule, failed)) });
    }

    /// Does a job as soon as nothing is running or ready, and before any of those.
    pub(in crate::tower) fn first_when_idle(&mut self, job: Job) {
        self.state.timers.iter_mut().filter(|timer| timer.urgent).for_each(|timer| timer.behind += 1);
        self.state.timers.push(Timer { urgent: true, ..Timer::new(0, job) });
    }

    /// The failed futures that are being [watched](Self::watch_unhandled), oldest first.
    pub(in crate::tower) fn unhandled(&self) -> Vec<Ref> {
        let mut watches = Vec::from_iter(self.state.timers.iter().filter(|timer| timer.urgent));
        watches.sort_by_key(|timer| timer.behind);
        watches.into_iter().filter_map(|timer| timer.job.subject()).collect()
    }

    /// Notes that something has taken an interest in a future's error.
    pub fn mark_handled(&mut self, failed: Ref) {
        if let Some(index) = self.state.timers.iter().position(|timer| timer.urgent && timer.job.concerns(failed)) {
            self.state.remove_timer(index);
        }
    }

    /// Removes the timer of I/O that nothing holds or waits for any more, which spares a search its firing.
    pub fn withdraw_if_forgotten(&mut self, io: Ref) {
        // Its place in a list can still let a later timer go early.
        let matters = self.bounds_timers() && self.scheduler().timer_lists;
        let future = self.future(io);
        if !matters && future.source == Source::Io && future.waiters.is_empty() && !self.held(Some(io)).contains(&io) {
            self.withdraw(io);
        }
    }

    /// Does with a job what its timer would, had `delay` ticks passed already: queues it, or applies it at once.
    pub fn fire_early(&mut self, delay: i64, job: Job) -> Step<()> {
        self.state.narrow_bounds(delay);
        if self.system.code.reads_clock {
            self.state.clock = self.now()?.saturating_add(delay);
        } else if self.system.keeps_time {
            self.state.clock = self.state.clock.saturating_add(delay);
        }
        match job {
            Job::Call(rule, operands) if !self.scheduler().queues_timers => self.apply(rule, &operands[..]).map(drop),
            job => {
                self.schedule(job);
                Ok(())
            }
        }
    }

    /// Removes the timer, or the queued job, whose first operand this is.
    pub fn withdraw(&mut self, subject: Ref) {
        self.object(subject);
        if let Some(index) = self.state.timers.iter().rposition(|timer| timer.job.concerns(subject)) {
            let timer = self.state.remove_timer(index);
            self.effects.affects_all |= timer.bounds.is_some();
            self.leave_expiry(&timer);
        } else if self.scheduler().queues_timers
            && let Some(index) = self.state.queue.iter().position(|job| job.concerns(subject))
        {
            self.state.queue.remove(index);
            self.state.batch -= u32::from(index < self.state.batch as usize);
        }
    }
}
