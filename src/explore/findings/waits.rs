//! Reads off a state what each task waits for, and who holds that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parties::{Party, Reenactment, Role};
use crate::models::constructs::lock::held_by;
use crate::tower::inspect::{Member, Status, TaskId, TaskView, Wait};
use crate::tower::{Future, Object, Ref, Source, Stack, State, Value};

/// A stack of a task's: its own, or that of a coroutine which it has started.
struct Strand<'a> {
    task: TaskId,
    stack: &'a Stack,
    /// Whether the task would go on with it if it could. One that only a variable holds is not polled.
    polled: bool,
    coroutine: Option<Ref>,
}

impl Reenactment<'_> {
    /// What tasks that will never take another step are waiting for, and after them the holders of those locks.
    pub fn waits(&self, tasks: &[TaskView]) -> Vec<Party> {
        if let Some(obstacles) = self.roster.lens(self.system, &self.execution.state).obstacles() {
            return self.real_waits(obstacles, tasks);
        } else if let Some(memory) = self.memory() {
            return self.rust_waits(memory, tasks);
        }
        let (state, strands) = (&self.execution.state, self.strands());
        let holds: Vec<_> = strands.iter().flat_map(|strand| self.holds(strand)).collect();
        let (mut parties, mut wanted) = (Vec::new(), FxHashSet::default());
        for view in tasks.iter().filter(|view| self.library_callee(view, tasks).is_none()) {
            let start = parties.len();
            let is_stuck = matches!(view.status, Status::Waiting(_) | Status::Running(_));
            for strand in strands.iter().filter(|strand| is_stuck && strand.polled && strand.task == view.task) {
                let role = match strand.stack.innermost_rules().find_map(|(_, operands)| in_line(state, operands)) {
                    Some((_, line)) => {
                        wanted.insert(line);
                        let holders = holds.iter().filter(|&&(lock, _)| lock == line);
                        let mut tasks: Vec<_> = holders.map(|(_, holder)| holder.task.clone()).collect();
                        tasks.dedup();
                        Some(Role::Waits { on: state.heap.kind(line.into()), tasks })
                    }
                    None => self.awaited_tasks(strand.stack).map(|tasks| match view.status {
                        Status::Running(_) => Role::Blocks { on: None, tasks: self.names(&tasks) },
                        _ => self.waits_for("task", &tasks),
                    }),
                };
                let span = self.system.span_of(strand.stack).or(view.span);
                // Where it waits for another call of the same function, it is the calls that tell the two apart.
                let is_alike = holds
                    .iter()
                    .any(|(_, holder)| holder.span == span && matches!(holder.role, Role::Holds { polled: false, .. }));
                let span = self.system.caller_of(strand.stack).filter(|_| is_alike).or(span);
                parties.extend(role.map(|role| self.party(view.task, span, role)));
            }
            if parties.len() == start || matches!(view.status, Status::Waiting(Wait::Children(_))) {
                parties.truncate(start);
                parties.push(self.party(view.task, view.span, self.role(&view.status)));
            }
        }
        parties.extend(holds.into_iter().filter(|(lock, _)| wanted.contains(lock)).map(|(_, holder)| holder));
        let is_wanted =
            |strand: &&Strand| !strand.polled && self.holds(strand).iter().any(|(lock, _)| wanted.contains(lock));
        parties.extend(strands.iter().filter(is_wanted).filter_map(|strand| self.maker(strand.coroutine?)));
        self.name_callers(&mut parties, tasks);
        parties
    }

    /// The task that a task has made by calling a library, and that it waits for. Only some runtimes make one.
    fn library_callee(&self, view: &TaskView, among: &[TaskView]) -> Option<TaskId> {
        let Status::Waiting(Wait::Task(callee)) = view.status else { return None };
        let Member { in_library, parent, .. } = self.roster.members()[callee.0];
        let is_listed = || among.binary_search_by_key(&callee, |other| other.task).is_ok();
        (in_library && parent == Some(view.task) && is_listed()).then_some(callee)
    }

    /// Lets each caller of a library stand for the task that does its work.
    fn name_callers(&self, parties: &mut [Party], tasks: &[TaskView]) {
        let mut callers = FxHashMap::default();
        // A caller is older than its callee, so its own name is known by then.
        for (view, callee) in tasks.iter().filter_map(|view| Some((view, self.library_callee(view, tasks)?))) {
            let caller = self.roster.name(view.task);
            callers.insert(self.roster.name(callee), *callers.get(caller).unwrap_or(&caller));
        }
        for Party { task, role, .. } in parties {
            let others = if let Role::Waits { tasks, .. } | Role::Blocks { tasks, .. } = role {
                &mut tasks[..]
            } else {
                &mut []
            };
            for name in others.iter_mut().chain([task]) {
                if let Some(&caller) = callers.get(name.as_str()) {
                    *name = caller.into();
                }
            }
        }
    }

    pub(super) fn role(&self, status: &Status) -> Role {
        match status {
            Status::Waiting(Wait::Task(task)) => self.waits_for("task", &[*task]),
            Status::Calling(task) => self.waits_for("thread", &[*task]),
            Status::Waiting(Wait::Children(children)) => self.waits_for("children", children),
            Status::Waiting(Wait::Object(on)) => self.waits_for(self.execution.state.heap.kind((*on).into()), &[]),
            Status::Waiting(Wait::Runtime) => self.waits_for("runtime", &[]),
            Status::Waiting(Wait::Io) | Status::Ready | Status::Running(_) => Role::Starves,
        }
    }

    pub(super) fn waits_for(&self, on: &'static str, tasks: &[TaskId]) -> Role {
        Role::Waits { on, tasks: self.names(tasks) }
    }

    pub(super) fn names(&self, tasks: &[TaskId]) -> Vec<String> {
        tasks.iter().map(|&task| self.roster.name(task).into()).collect()
    }

    /// The unfinished tasks that the rules which suspended a stack have in hand, if there are any.
    fn awaited_tasks(&self, stack: &Stack) -> Option<Vec<TaskId>> {
        let state = &self.execution.state;
        let operands = stack.innermost_rules().flat_map(|(_, operands)| operands);
        let whole = |operand: &Value| match state.heap.get(*operand) {
            Some(&Object::Future(Future { source: Source::Record(record), .. })) => Some(&state.heap[record]),
            object => object,
        };
        let values = operands.flat_map(|operand| match whole(operand) {
            Some(Object::Record(_, items) | Object::List(items)) => &items[..],
            _ => std::slice::from_ref(operand),
        });
        let objects = values.filter_map(|own| own.reference()).flat_map(|own| match &state.heap[own] {
            Object::Roll(members) => members.any_order(),
            _ => vec![own],
        });
        let unfinished = |&place: &Ref| state.task(place).is_some_and(|task| task.future.result.is_none());
        let mut tasks: Vec<_> = objects.filter(unfinished).filter_map(|own| self.roster.id(own)).collect();
        tasks.sort();
        tasks.dedup();
        (!tasks.is_empty()).then_some(tasks)
    }

    /// The locks and semaphores that a stack is inside, or has been handed and has yet to enter.
    fn holds(&self, strand: &Strand) -> Vec<(Ref, Party)> {
        let state = &self.execution.state;
        let holds = self.system.placed_rules(strand.stack).filter_map(|(rule, operands, span)| {
            let handed = in_line(state, operands).filter(|&(ticket, line)| {
                let is_called = state.heap[ticket].future().is_some_and(|ticket| matches!(ticket.result, Some(Ok(_))));
                is_called && matches!(state.heap.kind(line.into()), "lock" | "semaphore")
            });
            let lock = held_by(self.system, rule, operands).or(handed.map(|(_, lock)| lock))?;
            Some((
                lock,
                self.party(strand.task, span, Role::Holds { of: state.heap.kind(lock.into()), polled: strand.polled }),
            ))
        });
        holds.collect()
    }

    fn strands(&self) -> Vec<Strand<'_>> {
        let state = &self.execution.state;
        let running = state.threads.iter().flat_map(|thread| &thread.activations);
        let running = running.filter_map(|activation| Some((activation.owner?, &activation.stack)));
        let suspended = state.tasks.iter().filter_map(|&task| Some((task, state.task(task)?.stack.as_ref()?)));
        let own = |(task, stack)| Some(Strand { task: self.roster.id(task)?, stack, polled: true, coroutine: None });
        let mut strands: Vec<_> = running.chain(suspended).filter_map(own).collect();
        // A coroutine is polled if the rules that suspended a polled stack have it in hand. Those come first.
        let mut seen = FxHashSet::default();
        for polled in [true, false] {
            let mut next = 0;
            while let Some(&Strand { task, stack, .. }) = strands.get(next) {
                let in_hand = stack.innermost_rules().flat_map(|(_, operands)| operands).copied().collect();
                let values = if polled { in_hand } else { stack.values.clone() };
                strands.extend(coroutines(state, values, &mut seen).map(|(own, stack)| Strand {
                    task,
                    stack,
                    polled,
                    coroutine: Some(own),
                }));
                next += 1;
            }
        }
        let shared = coroutines(state, state.globals.clone(), &mut seen);
        strands.extend(shared.map(|(own, stack)| Strand {
            task: TaskId::ROOT,
            stack,
            polled: false,
            coroutine: Some(own),
        }));
        strands
    }
}

/// The ticket and the line of a frame that waits in one.
fn in_line(state: &State, operands: &[Value]) -> Option<(Ref, Ref)> {
    let &[Value::Ref(ticket), Value::Ref(line), ..] = operands else { return None };
    let is_ticket = state.heap[ticket].future().is_some_and(|future| future.source == Source::Turn);
    (is_ticket && matches!(state.heap[line], Object::Record(..))).then_some((ticket, line))
}

/// The coroutines that are in some values, and that have not been seen, with their stacks.
fn coroutines<'s>(
    state: &'s State,
    mut values: Vec<Value>,
    seen: &mut FxHashSet<Ref>,
) -> impl Iterator<Item = (Ref, &'s Stack)> {
    values.reverse();
    std::iter::from_fn(move || {
        loop {
            let found = values.pop()?.reference().filter(|&object| seen.insert(object));
            match found.map(|object| &state.heap[object]) {
                Some(Object::Coroutine(coroutine)) if coroutine.stack.is_some() => {
                    return found.zip(coroutine.stack.as_ref());
                }
                Some(Object::List(items) | Object::Struct(_, items) | Object::Record(_, items)) => values.extend(items),
                Some(&Object::Box(contents)) => values.push(contents),
                _ => {}
            }
        }
    })
}
