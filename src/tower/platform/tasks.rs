//! Tasks: making them, suspending them, waking them and marking them.

use std::mem;

use super::disciplines::posted::POSTED;
use super::{Future, Job};
use crate::syntax::Form;
use crate::tower::canonical::Part;
use crate::tower::coroutine::START;
use crate::tower::state::Phase;
use crate::tower::watch::Fate;
use crate::tower::{Attributes, Cause, Event, Flow, Grain, Machine, Object, Ref, Stack, Step, Value};
use crate::{hooks, rules};

hooks! {
    /// The bottom frame of every task, which gets its result. Given a value, it must neither print nor end the run.
    pub FINISH() = "ending a task";
    /// What happens to a marked task in place of its next step.
    pub MARKED(task: Ref) = "resuming a task that has been cancelled";
}

/// How many tasks may have ended unjoined before a search stops counting them, since the count could rise for ever.
const MOST_UNJOINED: usize = 64;

/// A computation that the runtime schedules.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// Its result, and its dependents.
    pub future: Future,
    /// Its continuation, unless it is running or has ended.
    pub stack: Option<Stack>,
    /// Whether it is suspended, and not yet ready.
    pub waiting: bool,
    /// The future or scope that it is waiting for.
    pub waiting_on: Option<Ref>,
    /// Whether it was woken while it ran, and so is ready again as soon as it suspends.
    pub woken: bool,
    /// Whether it has yielded since it last suspended, and so is ready again as soon as it does.
    pub yielded: bool,
    /// Whether its next resumption is a cancellation.
    pub mark: Mark,
    /// Whether it has ever been cancelled, in a language where that lasts.
    pub cancelled: bool,
    /// The innermost scope around it.
    pub scope: Option<Ref>,
    /// The scope that it belongs to.
    pub home: Option<Ref>,
    /// Where its handle is, in a language whose handles have owners.
    pub handle: Handle,
    /// Whether it runs on the root thread, and so needs no worker.
    pub on_root: bool,
    /// What choices and queue disciplines keep about it.
    pub attributes: Attributes,
    /// Whether it has been joined, in a state that counts those that have not.
    pub(crate) joined: bool,
    /// What a watching system says of it if it does not reach its end.
    pub(crate) fate: Fate,
    /// The function that it began with. States do not differ by it, and a search forgets it.
    pub(crate) origin: Option<u32>,
}

/// Whether a task's next resumption is a cancellation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// No.
    #[default]
    Clear,
    /// Yes.
    Set,
    /// Yes, unless a worker took it just before the mark.
    ///
    /// With a worker for every task, a collapsed step gives a ready task its thread at once, and leaves open whether
    /// that thread has begun. This is where that is decided.
    Racing,
}

/// Where a task's handle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handle {
    /// In a variable or a value.
    #[default]
    Held,
    /// In an await.
    Moved,
    /// Nowhere.
    Dropped,
}

rules! {
    /// A thread takes a ready task, and goes on where it suspended.
    pub RESUME = "resume", Shared, |m| {
        let task = m.current();
        if let Some(step) = m.wait_for_slot(task) {
            return step;
        }
        m.task(task).woken = false;
        m.state.set(&POSTED, task, false);
        match m.task(task).mark {
            Mark::Set => return m.hook(&MARKED, task),
            Mark::Racing => m.keep(m.input),
            Mark::Clear => {
                m.effects.only_resumed = m.has_spare_workers();
                return Ok(Flow::Pass);
            }
        }
        m.choose(2, &RESUME_OR_STOP, task)
    }

    /// Decides whether a worker took a task before it was marked, or after.
    pub(super) RESUME_OR_STOP = "resume-or-stop", Shared, |m, task: Ref| {
        if m.picked()? == 0 { m.hook(&MARKED, task) } else { Flow::DONE }
    }
}

/// Tasks.
impl Machine<'_> {
    /// Makes a task that will run a stack. It waits until it is woken, or [run now](Self::run_now).
    pub fn new_task(&mut self, body: &Stack) -> Step<Ref> {
        let mut stack = Stack::of(self.rule_for(&FINISH)?, ());
        stack.append(body);
        let origin = self.function_of(body);
        let mark = if self.state.phase == Phase::Closing { Mark::Set } else { Mark::Clear };
        let attributes = self.state.task(self.current()).map(|maker| maker.attributes.for_child()).unwrap_or_default();
        let fate = self.first_fate(origin);
        let task = Task { stack: Some(stack), waiting: true, mark, attributes, fate, origin, ..Task::default() };
        let task = self.allocate(Object::Task(Box::new(task)));
        self.state.tasks.push(task);
        self.in_hand = Some(task);
        if let (Some(unjoined), false) = (&mut self.state.unjoined, self.system.takes_whole_turns()) {
            *unjoined += 1;
            self.effects.meddled |= *unjoined as usize > self.state.tasks.len() + MOST_UNJOINED;
        }
        if mark == Mark::Set {
            self.note_forced_stop(task, Cause::Exit);
        }
        self.effects.events.push(Event::Created(task));
        Ok(task)
    }

    /// The async function that a stack is about to start, perhaps by way of another coroutine.
    fn function_of(&self, stack: &Stack) -> Option<u32> {
        let (rule, &[first, ..]) = stack.rules().next()? else { return None };
        match self.state.heap.get(first) {
            Some(Object::Coroutine(inner)) => self.function_of(inner.stack.as_ref()?),
            _ => self.unit_of(first).filter(|_| rule == &START),
        }
    }

    /// The task that a value is, if it is one.
    pub fn as_task(&self, value: Value) -> Option<Ref> {
        value.reference().filter(|&object| self.state.task(object).is_some())
    }

    /// A task. It panics on anything else, so check a program's values with [`Self::as_task`].
    pub fn task(&mut self, task: Ref) -> &mut Task {
        self.effects.meddled |= self.top.owner != Some(task) && self.in_hand != Some(task) && task != self.current();
        self.inside(task)
    }

    /// The same for a task that this thread acts for: one that it is to wake, or whose timer it delivers.
    pub(in crate::tower) fn inside(&mut self, task: Ref) -> &mut Task {
        self.effects.touched.push((task, Part::Inside));
        match &mut self.state.heap[task] {
            Object::Task(task) => task,
            other => panic!("a rule took {other:?} for a task"),
        }
    }

    /// Whether a task that this thread acts for is ready or running, on the pool.
    pub fn is_on_its_way(&mut self, task: Ref) -> bool {
        matches!(self.inside(task), Task { waiting: false, on_root: false, .. })
    }

    /// Where a task's handle is. Unlike the rest of the task, that is every holder's business.
    pub fn handle(&mut self, task: Ref) -> &mut Handle {
        match self.object(task) {
            Object::Task(task) => &mut task.handle,
            other => panic!("a rule took {other:?} for a task"),
        }
    }

    /// Notes that the running task has seen a future settled, so that all that follows comes after that.
    ///
    /// A group may say so of a member in advance, if it cannot tell when that ends, and cannot itself end first without
    /// [breaking trust](Self::break_trust).
    pub fn joined(&mut self, future: Ref) {
        if let (Some(unjoined), Object::Task(task)) = (&mut self.state.unjoined, &mut self.state.heap[future])
            && !self.system.takes_whole_turns()
        {
            *unjoined -= u32::from(!mem::replace(&mut task.joined, true));
        }
    }

    /// Whether a task has been [joined](Self::joined), perhaps in advance, in a search that counts those.
    pub fn is_joined(&self, task: Ref) -> bool {
        self.state.task(task).is_some_and(|task| task.joined)
    }

    /// Every unfinished task. Their order means nothing: where it would matter, [choose](Self::choose) one.
    pub fn tasks(&mut self) -> Vec<Ref> {
        self.effects.affects_all = true;
        self.state.tasks.clone()
    }

    /// The top level of the program, which waits as a task does.
    pub fn root(&self) -> Ref {
        self.state.root
    }

    /// The task that this thread is running, unless it is running a bare job.
    pub fn running_task(&self) -> Option<Ref> {
        let activations = self.thread.activations.iter().chain([&self.top]);
        activations.rev().filter_map(|activation| activation.owner).find(|&owner| self.state.task(owner).is_some())
    }

    /// Whether this thread is one that runs tasks, as opposed to one that delivers a timer beside them.
    pub fn runs_tasks(&self) -> bool {
        self.thread.worker || self.scheduler().single_threaded || self.running_task().is_some()
    }

    /// The task that this thread is running, or else the root.
    pub fn current(&self) -> Ref {
        self.running_task().unwrap_or(self.state.root)
    }

    /// The running task, if this thread has nothing else to go on with should it suspend.
    pub fn sole_task_of_thread(&self) -> Option<&Task> {
        let owner = self.top.owner.filter(|&owner| self.thread.activations.is_empty() && owner != self.state.root)?;
        self.state.task(owner)
    }

    /// Runs a waiting task on this thread, until it suspends or ends. Then the present stack goes on, with its input.
    pub fn run_now(&mut self, task: Ref) {
        let stack = self.stop_waiting(task).stack.take().unwrap_or_default();
        self.activate(task, stack);
    }

    /// Suspends the current task: its stack becomes its continuation, and the thread goes on with the stack below.
    pub fn park(&mut self, on: Option<Ref>) {
        let (task, mut stack) = (self.current(), self.take_activation().stack);
        stack.input.get_or_insert(Ok(Value::Void));
        self.in_hand = Some(task);
        let record = self.task(task);
        (record.stack, record.waiting, record.waiting_on) = (Some(stack), true, on);
        if record.mark == Mark::Racing {
            record.mark = Mark::Set;
        }
        let [woken, yielded] = [&mut record.woken, &mut record.yielded].map(mem::take);
        let (was_hurried, last_poll) = (yielded && self.was_hurried(task), self.last_poll(task));
        self.task(task).attributes.end_poll();
        self.effects.events.push(Event::Parked(task));
        if woken || yielded {
            self.wake(task);
        }
        if yielded {
            self.defer(task, was_hurried);
        }
        self.place_parked(task, last_poll);
    }

    /// The most forms that the running task can still apply.
    pub fn most_forms_left(&self) -> u32 {
        let code = &self.system.code;
        let outermost = (0..self.top.stack.frames.len()).find_map(|index| self.top.stack.reached(index, code));
        code.units[outermost.map_or(0, |(unit, _)| unit)].most_forms
    }

    /// The form that a new task awaits, if that was written without its `await` and the task is no more than that.
    pub fn stands_for(&mut self, task: Ref) -> Option<&'static Form> {
        let unit = self.task(task).origin?;
        self.system.code.units[unit as usize].stands_for
    }

    /// Whether a new task begins with one of the program's functions, or one that stands for a form.
    pub fn runs_code(&mut self, task: Ref) -> bool {
        self.task(task).origin.is_some()
    }

    /// Makes a waiting task ready. One that is running is ready again as soon as it suspends.
    pub fn wake(&mut self, task: Ref) {
        self.task(task);
        self.wake_waiter(task);
    }

    pub(super) fn wake_waiter(&mut self, task: Ref) {
        let record = self.inside(task);
        if !record.waiting {
            record.woken |= record.stack.is_none() && record.future.result.is_none();
            return self.hurry(task);
        }
        let on_root = self.stop_waiting(task).on_root;
        self.effects.events.push(Event::Woken(task));
        if !on_root && self.in_hand.filter(|_| self.running_task().is_none()) != Some(task) {
            self.place_woken(task);
        }
        if on_root || self.has_spare_workers() {
            self.state.start_job(Job::Resume(task), !on_root);
        } else {
            self.enqueue(Job::Resume(task));
        }
    }

    /// Makes a waiting task ready, with an error raised where it suspended.
    pub fn wake_with(&mut self, task: Ref, error: Value) {
        if let Some(stack) = &mut self.task(task).stack {
            stack.input = Some(Err(error));
        }
        self.wake(task);
    }

    pub(super) fn stop_waiting(&mut self, task: Ref) -> &mut Task {
        if let Some(future) = self.inside(task).waiting_on.take().and_then(|awaited| self.as_future(awaited.into())) {
            self.unlisten(future, task);
        }
        let record = self.inside(task);
        record.waiting = false;
        record
    }

    /// Arranges that a task's next resumption is a cancellation.
    pub fn mark(&mut self, task: Ref) {
        self.hurry(task);
        let spare_workers = self.has_spare_workers();
        let record = self.task(task);
        if record.mark == Mark::Clear {
            record.mark = if spare_workers && record.stack.is_none() { Mark::Racing } else { Mark::Set };
        }
    }

    /// Takes the mark off a task, and says whether it had one.
    pub fn unmark(&mut self, task: Ref) -> bool {
        mem::take(&mut self.task(task).mark) != Mark::Clear
    }

    /// Notes that a task's stack has ended. Settling its future is up to the caller.
    pub fn retire(&mut self, task: Ref) {
        self.note_requested_stop(task);
        self.note_cut_off(task);
        self.empty_slot(task);
        let record = self.task(task);
        *record = Task {
            future: mem::take(&mut record.future),
            handle: record.handle,
            joined: record.joined,
            attributes: record.attributes.after_end(),
            origin: record.origin,
            ..Task::default()
        };
        if let Some(index) = self.state.tasks.iter().rposition(|&other| other == task) {
            self.state.tasks.remove(index);
        }
        self.effects.events.push(Event::Finished(task));
        if self.state.phase == Phase::Closing && self.state.tasks.is_empty() && self.task(self.root()).waiting {
            self.wake(self.root());
        }
    }

    /// Whether a ready job can be given its own thread at once, so that it need not pass through the queue.
    pub(super) fn has_spare_workers(&self) -> bool {
        self.grain == Grain::Collapsed && self.scheduler().is_unbounded()
    }
}
