//! What the tasks and threads of a Python program wait for.

use super::Python;
use crate::syntax::Span;
use crate::tower::inspect::{Obstacle, Obstacles, TaskId, Wait};
use crate::tower::{Ref, Stack, Thread, Value};

/// The libraries' classes that tasks wait at, by what findings call them.
const LINES: [(&str, &[&str]); 7] = [
    ("lock", &["Lock", "StrictFIFOLock"]),
    ("semaphore", &["Semaphore", "CapacityLimiter"]),
    ("event", &["Event"]),
    ("notifier", &["Condition"]),
    ("barrier", &["Barrier"]),
    ("senders", &["MemorySendChannel"]),
    ("receivers", &["MemoryReceiveChannel"]),
];

/// The attributes in which the libraries keep the gates that threads block at, by the same words.
const GATES: [(&str, &str); 11] = [
    ("lock", "free"),
    ("semaphore", "has_some"),
    ("event", "gate"),
    ("barrier", "over"),
    ("takers", "can_get"),
    ("givers", "can_put"),
    ("joiners", "all_done"),
    ("future", "is_done"),
    ("task", "ended"),
    ("task", "resting"),
    ("loop", "answered"),
];

/// The libraries' functions in which a thread works on the job that is their first argument.
const WORKING: [&str; 2] = ["_do", "_carry_out"];

impl<'a> Python<'a> {
    /// What a task waits for that has parked on an object.
    pub(super) fn wait_on(self, on: Ref) -> Wait {
        let is_unfinished = |&&owner: &&Value| self.private(owner, "task").is_some_and(|task| task != Value::Void);
        let awaited = self.items(self.private(on.into(), "awaited")).iter().filter(is_unfinished);
        let task = self.task(on.into()).or_else(|| self.worker_on(self.job(on.into())));
        match (task, Vec::from_iter(awaited.filter_map(|&owner| self.task(owner)))) {
            (Some(task), _) => Wait::Task(task),
            (None, tasks) if tasks.is_empty() => Wait::Object(on),
            (None, tasks) => Wait::Children(tasks),
        }
    }

    fn gate(self, gate: Option<Ref>) -> Obstacle {
        let Some(gate) = gate.map(Value::Ref) else { return Obstacle::of_kind("nothing") };
        let kind = |object| match self.items(self.private(object, "line")).contains(&gate) {
            true => Some("notifier"),
            false => GATES.iter().find(|(_, name)| self.private(object, name) == Some(gate)).map(|own| own.0),
        };
        match self.objects().find_map(|object| Some((kind(object)?, object))) {
            Some(("future", future)) => self.future(future),
            Some(("task", thread)) => {
                Obstacle { tasks: Vec::from_iter(self.task(thread)), ..Obstacle::of_kind("task") }
            }
            Some((kind, object)) => Obstacle { kind, object: object.reference(), tasks: Vec::new() },
            None => Obstacle::of_kind("nothing"),
        }
    }

    /// A future may be that of a call which a thread is making, or which a pool has yet to find a thread for.
    fn future(self, future: Value) -> Obstacle {
        let mut jobs = self.objects().flat_map(|pool| self.items(self.private(pool, "jobs")));
        match self.worker_on(future) {
            Some(thread) => Obstacle { tasks: vec![thread], ..Obstacle::of_kind("task") },
            None if jobs.any(|&job| self.items(Some(job)).first() == Some(&future)) => Obstacle::of_kind("pool"),
            None => Obstacle::of_kind("future"),
        }
    }

    /// The threads' own future behind one of asyncio's, or else the object itself.
    fn job(self, awaited: Value) -> Value {
        let links = self.items(self.private(awaited, "listeners"));
        links.iter().find_map(|&link| self.private(link, "theirs")).unwrap_or(awaited)
    }

    fn worker_on(self, job: Value) -> Option<TaskId> {
        let code = &self.system.code;
        let works_on = |stack: &Stack, index: usize| {
            let unit = stack.reached(index, code).map(|(unit, _)| &code.units[unit]).filter(|unit| unit.in_library);
            unit.and_then(|unit| unit.name.as_deref()).is_some_and(|name| WORKING.contains(&name))
                && stack.values_of(index).first() == Some(&job)
        };
        let mut running = self.state.threads.iter().filter(|thread| thread.worker).flat_map(|own| &own.activations);
        self.id(running.find(|own| (0..own.stack.frames.len()).any(|index| works_on(&own.stack, index)))?.owner)
    }

    fn id(self, task: Option<Ref>) -> Option<TaskId> {
        self.roster.id(task?)
    }

    fn objects(self) -> impl Iterator<Item = Value> + 'a {
        (0..self.state.heap.objects.len()).map(|index| Value::Ref(Ref(index as u32)))
    }
}

impl Obstacles for Python<'_> {
    fn line(&self, on: Ref, waiter: TaskId) -> Obstacle {
        let (object, on) = (Some(on), Value::Ref(on));
        let tasks = self.items(self.private(on, "holders")).iter().filter_map(|&owner| self.task(owner)).collect();
        let is_waiter = |listener: &Value| self.task(*listener) == Some(waiter);
        let stands_in = |line: &str| {
            let tickets = self.items(self.private(on, line));
            tickets.iter().any(|&ticket| self.items(self.private(ticket, "listeners")).iter().any(is_waiter))
        };
        let by_class =
            LINES.iter().find(|(_, classes)| classes.iter().any(|class| self.is_a(on, class))).map(|own| own.0);
        let by_line = || ["takers", "givers", "joiners"].into_iter().find(|line| stands_in(line));
        match by_class.or_else(by_line) {
            Some(kind) => Obstacle { kind, object, tasks },
            None if self.is_a(on, "Future") && !self.is_a(on, "Alarm") => self.future(self.job(on)),
            None => Obstacle::of_kind("nothing"),
        }
    }

    fn blockage(&self, task: TaskId) -> Obstacle {
        let is_its = |thread: &&Thread| thread.activations.iter().any(|own| self.id(own.owner) == Some(task));
        self.gate(self.state.threads.iter().find(is_its).and_then(|thread| thread.held_by))
    }

    fn blocked_callback(&self) -> Option<(Span, Obstacle)> {
        let thread = self.state.threads.iter().find(|thread| !thread.worker && self.state.holds_up(thread))?;
        let callback = thread.activations.last().filter(|own| own.owner.is_none())?;
        Some((self.system.span_of(&callback.stack).filter(|own| !own.is_in_library())?, self.gate(thread.held_by)))
    }

    fn unretrieved(&self) -> Vec<(TaskId, Value)> {
        let unseen =
            self.roster.owned.iter().filter(|&(&owner, _)| self.private(owner.into(), "unseen") == Some(true.into()));
        let mut failed =
            Vec::from_iter(unseen.filter_map(|(&owner, &task)| Some((task, self.private(owner.into(), "error")?))));
        failed.sort_by_key(|&(task, _)| task);
        failed
    }

    fn is_cancelling(&self, task: TaskId) -> bool {
        let mut owners = self.roster.owned.iter().filter(|&(_, &own)| own == task);
        owners.any(|(&owner, _)| matches!(&self.private(owner.into(), "requests"), Some(Value::Int(1..))))
    }
}
