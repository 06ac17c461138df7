//! Finds the moment at which the last holder of a handle or a started coroutine lets go of it, in languages where that matters.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::canonical::references;
use super::stack::{Frame, Work};
use super::{Flow, Handle, Language, Machine, Object, Ref, Value};
use crate::syntax::{Expr, Kind, Program};
use crate::{hooks, rules};

hooks! {
    /// Told of a task whose handle is being awaited. A language that answers it has handles with owners.
    pub MOVE(task: Ref) = "moving a handle into an await";
    /// Told of a task whose handle nothing holds any more, in a language that has handles with owners.
    pub DROP(task: Ref) = "dropping a handle";
}

/// Whether it makes any difference when values go out of scope.
pub(super) fn matters(program: &Program, language: &Language) -> bool {
    // Only borrowing leaves a variable with a coroutine that has started.
    let is_borrow = |expr: &Expr| matches!(expr.kind, Kind::Form(form, _) if form.name == "borrow");
    let borrows = || program.roots().flat_map(|root| root.walk(|_| true)).any(is_borrow);
    language.answer(&MOVE).is_some() && (language.answer(&DROP).is_some() || borrows())
}

rules! {
    /// Lets go of values, and drops the first handle in them that nothing else holds. Mirrors Rust's drop order:
    /// variables last bound first, and the parts of a value first to last.
    pub RELEASE = "release", Shared, |m, values: Vec<Value>| {
        // Who is the last to let go depends on every thread.
        m.concerns_all();
        let held = m.held(None);
        let orphans: Vec<Value> = m.owned(&values).filter(|task| !held.contains(task)).map(Value::Ref).collect();
        if let Some((&first, others)) = orphans.split_first() {
            if !others.is_empty() {
                m.then(&RELEASE, others);
            }
            if m.as_coroutine(first).is_some() {
                return m.apply(&DROP_COROUTINE, first);
            }
            m.hook(&DROP, m.cast(first)?)?;
        }
        Ok(Flow::Pass)
    }

    /// Drops a coroutine where it stopped: its frames are unwound, and no handler runs. Mirrors the drop glue of the
    /// state machine that rustc makes of an `async fn`.
    pub DROP_COROUTINE = "drop-coroutine", Local, |m, coroutine: Ref| {
        m.keep(m.input);
        m.then(&DROPPED, ());
        m.run_coroutine(coroutine)?;
        Err(Value::Dropped.into())
    }

    /// A coroutine has been dropped, and whoever dropped it goes on.
    pub DROPPED = "coroutine-dropped", Local, |_m| { Flow::DONE }
}

impl Machine<'_> {
    /// Lets go of values. Handles in them that nothing else holds are dropped next, one step each.
    #[inline]
    pub fn release(&mut self, values: &[Value]) {
        if self.system.code.owning && values.iter().any(|value| value.reference().is_some()) {
            self.release_owned(values);
        }
    }

    fn release_owned(&mut self, values: &[Value]) {
        let stack = &self.top.stack;
        let nearby = &stack.values[stack.frames.last().map_or(0, |frame| frame.slots as usize)..];
        let loose: Vec<Value> = values.iter().copied().filter(|value| !nearby.contains(value)).collect();
        if self.holds_owned(&loose) {
            self.then(&RELEASE, &loose);
        }
    }

    /// Whether letting go of these values could drop anything.
    pub(super) fn holds_owned(&self, values: &[Value]) -> bool {
        (self.system.code.owning || self.system.code.collects) && self.owned(values).next().is_some()
    }

    /// The handles of unfinished tasks and the started coroutines in these values, in the order in which they are dropped.
    fn owned(&self, values: &[Value]) -> impl Iterator<Item = Ref> {
        let roots = values.iter().filter_map(|value| value.reference()).collect();
        // A handle with several holders goes with the last of them, which a backward walk meets first.
        let backwards: Vec<Ref> = self.walk_contents(roots, false).collect();
        let drops_handles = self.answer(&DROP).is_some();
        backwards.into_iter().rev().filter(move |&object| match &self.state.heap[object] {
            Object::Task(task) => drops_handles && task.handle == Handle::Held && task.future.result.is_none(),
            Object::Coroutine(coroutine) => coroutine.polled,
            _ => false,
        })
    }

    /// Everything that some variable, operand or pending job holds, leaving out any job that concerns `except`.
    pub(super) fn held(&self, except: Option<Ref>) -> FxHashSet<Ref> {
        let mut roots = self.other_roots(except);
        references(&self.top.stack, &self.system.code, &mut roots);
        roots.extend(self.input.unwrap_or_else(|error| error).reference());
        self.contents_of(roots).collect()
    }

    /// Whether nothing but the running stack holds an object.
    pub fn holds_alone(&self, object: Ref) -> bool {
        self.contents_of(self.other_roots(None)).all(|held| held != object)
    }

    /// What all but the running stack refer to directly.
    fn other_roots(&self, except: Option<Ref>) -> Vec<Ref> {
        let (state, code, mut roots) = (&*self.state, &self.system.code, Vec::new());
        let running = state.threads.iter().chain([&self.thread]).flat_map(|thread| &thread.activations);
        let suspended = state.tasks.iter().chain([&state.root]).filter_map(|&task| state.task(task)?.stack.as_ref());
        running
            .map(|activation| &activation.stack)
            .chain(suspended)
            .for_each(|stack| references(stack, code, &mut roots));
        let jobs = state.queue.iter().chain(state.timers.iter().map(|timer| &timer.job));
        let jobs = jobs.filter(|job| except.is_none_or(|subject| !job.concerns(subject)));
        // A job holds its subject and the value that it carries. Any further operand only says whom to tell.
        let values = jobs.flat_map(|job| job.operands().iter().take(2)).chain(&state.globals);
        roots.extend(values.filter_map(|value| value.reference()));
        roots
    }

    /// These objects and all that they own, last first. A handle owns its task's result, and no more of the task.
    fn contents_of(&self, roots: Vec<Ref>) -> impl Iterator<Item = Ref> {
        self.walk_contents(roots, true)
    }

    /// The same, perhaps without what is inside started coroutines, which let go of that themselves.
    fn walk_contents(&self, mut pending: Vec<Ref>, into_started: bool) -> impl Iterator<Item = Ref> {
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let next = std::iter::from_fn(|| pending.pop()).find(|&object| seen.insert(object))?;
            let code = &self.system.code;
            match &self.state.heap[next] {
                Object::Scope(_) => {}
                Object::Coroutine(coroutine) if coroutine.polled && !into_started => {}
                Object::Task(task) if task.handle != Handle::Held => {}
                Object::Task(task) => references(&task.future.result, code, &mut pending),
                Object::Future(future) => references(&future.result, code, &mut pending),
                other => references(other, code, &mut pending),
            }
            Some(next)
        })
    }

    /// Empties some slots of the running function, and gives their values, last bound first.
    pub(super) fn take_slots(&mut self, range: Range<u32>) -> Vec<Value> {
        let Some(&Frame { work: Work::Code(pc), slots, .. }) = self.top.stack.frames.last() else { return Vec::new() };
        let function = &self.system.code.units[self.system.code.unit_at(pc - 1).function as usize];
        let own = range.rev().filter(|&slot| !function.slots[slot as usize].captured);
        own.map(|slot| std::mem::replace(&mut self.top.stack.values[(slots + slot) as usize], Value::Unset)).collect()
    }

    /// What the top frame holds, last bound first.
    pub(super) fn take_frame_values(&mut self) -> Vec<Value> {
        let stack = &self.top.stack;
        let mut values: Vec<Value> = stack.values_of(stack.frames.len() - 1).iter().rev().copied().collect();
        if let Some(bound) = stack.pc().and_then(|pc| self.system.code.unit_at(pc - 1).block.clone()) {
            values.extend(self.take_slots(bound));
        }
        values
    }
}
