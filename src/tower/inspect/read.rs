//! Reads a state's queue, timers, threads and tasks.

use rustc_hash::FxHashMap;

use super::{Alarm, Busy, Configuration, Roster, Status, TaskId, TaskView, Variable, Wait, Work};
use crate::tower::{Job, Mark, Move, Object, Ref, Stack, State, System, Thread, Value};

/// How many of a task's frames are looked at, from the innermost out.
const DEEPEST: usize = 32;

impl Roster {
    /// The state that the run has reached.
    pub fn configuration(&self, system: &System, state: &State) -> Configuration {
        let (mut queue, mut threads, mut on_threads) = (Vec::new(), Vec::new(), FxHashMap::default());
        for thread in &state.threads {
            let (name, work) = (self.thread_name(system, thread), self.work_of(state, thread));
            // A coroutine that a task polls has an activation of its own, and the task is wherever that is.
            let (mut above, mut innermost) = (None, None);
            for activation in thread.activations.iter().rev() {
                innermost = innermost.or(Some(&activation.stack));
                if let Some(task) = activation.owner.filter(|&owner| state.task(owner).is_some()) {
                    let own = if thread.has_begun() { Status::Running(name) } else { Status::Ready };
                    on_threads.insert(task, (above.map_or(own, Status::Calling), innermost.take()));
                    above = self.id(task);
                }
            }
            if thread.has_begun() { threads.push(Busy { thread: name, work }) } else { queue.extend(work) }
        }
        let lens = self.lens(system, state);
        queue.extend(state.queue.iter().map(|job| match job {
            Job::Call(rule, operands) if let Some(lane) = system.lane(rule) => {
                Work::callback(lane.rule, lens.source_of(operands[0]))
            }
            Job::Call(rule, operands)
                if let (Work::Job(_, None), Some(task)) = (self.job(job), self.task_among(state, operands)) =>
            {
                Work::Chore(rule, task)
            }
            _ => self.job(job),
        }));
        queue.extend(lens.queued());
        let stacks = state.threads.iter().filter(|_| lens.has_call_stack()).flat_map(|thread| &thread.activations);
        let mut stack = Vec::from_iter(stacks.flat_map(|own| self.frames(system, state, &own.stack).0));
        // The body of an async function is a function of its own, with the same name.
        stack.dedup();
        threads.sort_by_key(|busy| busy.thread);

        let held = state.threads.iter().filter(|thread| state.holds_up(thread));
        let held: Vec<_> = held.map(|thread| self.thread_name(system, thread)).collect();
        let view = |&place: &Ref| {
            let (id, task) = (self.id(place)?, state.task(place)?);
            let idle = match task.waiting {
                // The top level of real code waits only while the loop runs.
                true if id == TaskId::ROOT && system.program.reading.is_some() => Status::Waiting(Wait::Runtime),
                true => Status::Waiting(lens.wait(task.waiting_on)),
                false => Status::Ready,
            };
            let (status, stack) = on_threads.get(&place).cloned().unwrap_or((idle, task.stack.as_ref()));
            if stack.is_none() && id == TaskId::ROOT {
                return None;
            }
            let on_stack = |stack| {
                let (calls, variables) = self.frames(system, state, stack);
                (system.span_of(stack), calls, variables)
            };
            let (span, calls, variables) =
                stack.map(|own| lens.whereabouts(own).unwrap_or_else(|| on_stack(own))).unwrap_or_default();
            // A suspended task of Rust's has its place in its futures, and not on its stack.
            let span = match self.pending.get(&id).map(Vec::as_slice) {
                Some(&[only]) if task.waiting => span.filter(|own| !own.is_in_library()).or(Some(only)),
                _ => span,
            };
            let cancelled = task.cancelled || task.mark != Mark::Clear;
            let span =
                span.filter(|span| system.program.reading.is_none() || !span.is_in_library() && span.start < span.end);
            let blocks = matches!(status, Status::Running(name) if held.contains(&name));
            Some(TaskView { task: id, status, blocks, cancelled, span, calls, variables })
        };
        let mut tasks: Vec<_> = [&state.root].into_iter().chain(&state.tasks).filter_map(view).collect();
        tasks.sort_by_key(|view| view.task);

        let store =
            (0..).zip(&state.globals).filter_map(|(at, &value)| self.global(system, state, at, value)).collect();
        let timers = state.timers.iter().filter(|timer| !(timer.urgent && system.program.reading.is_some()));
        let timers = timers.map(|timer| Alarm { deadline: timer.deadline, work: self.job(&timer.job) });
        Configuration { clock: state.clock, store, queue, timers: timers.collect(), threads, tasks, stack }
    }

    /// What a move would take up or go on with, unless it is only the clock's.
    pub fn work_for(&self, state: &State, choice: Move) -> Option<Work> {
        match choice {
            Move::Run(index, _) => self.work_of(state, &state.threads[index as usize]).pop(),
            Move::Dispatch(index) => Some(self.job(&state.queue[index as usize])),
            Move::Fire(index) => Some(self.job(&state.timers[index as usize].job)),
            Move::Collect(index) => self.id(state.tasks[index as usize]).map(Work::Task),
            Move::Idle => Some(Work::Task(TaskId::ROOT)),
            Move::Tick | Move::Elapse | Move::Starve => None,
        }
    }

    fn job(&self, job: &Job) -> Work {
        match job {
            Job::Resume(task) => Work::Task(self.id(*task).unwrap_or_default()),
            Job::Call(rule, _) => Work::Job(rule, job.subject().and_then(|at| self.origins.get(&at).copied())),
        }
    }

    /// The first task that is among some values, or in a record that is.
    fn task_among(&self, state: &State, values: &[Value]) -> Option<TaskId> {
        let fields =
            |&value: &Value| if let Some(Object::Record(_, own)) = state.heap.get(value) { &own[..] } else { &[] };
        let objects = values.iter().chain(values.iter().flat_map(fields)).filter_map(|value| value.reference());
        objects.filter(|&own| state.task(own).is_some()).find_map(|own| self.id(own))
    }

    fn work_of(&self, state: &State, thread: &Thread) -> Vec<Work> {
        let work = thread.activations.iter().filter_map(|activation| match activation.owner {
            Some(owner) => state.task(owner).and(self.id(owner)).map(Work::Task),
            None => activation.stack.rules().next().map(|(rule, _)| Work::Job(rule, None)),
        });
        work.collect()
    }

    /// The program's own functions that a stack is inside, and their live variables. A dead one may refer to garbage.
    fn frames(&self, system: &System, state: &State, stack: &Stack) -> (Vec<String>, Vec<Variable>) {
        let (mut calls, mut variables) = (Vec::new(), Vec::new());
        for index in stack.frames.len().saturating_sub(DEEPEST)..stack.frames.len() {
            let Some((unit, pc)) = stack.reached(index, &system.code) else { continue };
            let unit = &system.code.units[unit];
            if unit.in_library {
                continue;
            }
            calls.extend(unit.name.clone());
            for (slot, name) in &unit.variables {
                let lifetime = unit.slots[*slot as usize];
                let value = stack.values_of(index).get(*slot as usize);
                if let Some(&value) = value.filter(|_| (lifetime.from..=lifetime.to).contains(&pc)) {
                    // An argument that is passed on under its own name is listed once.
                    let variable = self.variable(system, state, name, value);
                    variables.extend(variable.filter(|own| !variables.contains(own)));
                }
            }
        }
        (calls, variables)
    }

    /// A top-level variable, by its number, as it is with this value. None if that is a function, or a library's.
    pub fn global(&self, system: &System, state: &State, index: u32, value: Value) -> Option<Variable> {
        let (var, definition) = &system.program.definitions[index as usize];
        let is_own = !definition.span.is_in_library() && !system.program.variables[var.0 as usize].span.is_in_library();
        is_own.then(|| self.variable(system, state, &system.code.globals[index as usize], value))?
    }

    fn variable(&self, system: &System, state: &State, name: &str, value: Value) -> Option<Variable> {
        let is_data = self.lens(system, state).is_data(name, value);
        is_data.then(|| Variable { name: name.into(), value: self.value(system, state, value) })
    }

    /// How a task ended, in a few words: with a value, or an error, which is None if it is a cancellation.
    /// It is None while the result is still to come from something else.
    pub fn result(&self, system: &System, state: &State, task: Ref) -> Option<Result<String, Option<String>>> {
        Some(match state.task(task)?.future.result? {
            Ok(value) => Ok(self.value(system, state, value)),
            Err(Value::Cancelled | Value::Dropped) => Err(None),
            Err(error) => Err(Some(self.value(system, state, error))),
        })
    }
}
