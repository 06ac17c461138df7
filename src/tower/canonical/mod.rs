//! Canonical states: equal situations pack to equal bytes, whatever the order of allocation or of unordered things.
//!
//! A state packs to a *world*, and a *local* for each thread. The local has the thread's frames and scalars, and the
//! world has all else, the references in the thread's stack included. A step reads only the world and its own thread's
//! local, so a search can remember it under those two, and threads that the world cannot tell apart are interchangeable.

mod ahead;
mod pack;
mod reach;
mod world;

pub(crate) use self::pack::references;
pub(crate) use self::reach::{Interference, Part};
pub(crate) use self::world::Codec;
use super::{Object, Ref, State, System};

impl System {
    /// Frees what a state no longer refers to. Everything else keeps its place.
    pub(crate) fn collect_garbage(&self, state: &mut State) {
        let live = self.live(state);
        state.heap.free = (0..live.len()).filter(|&index| !live[index]).map(|index| Ref(index as u32)).collect();
        state.heap.free.iter().for_each(|free| state.heap.objects[free.index()] = Object::List(Vec::new()));
    }

    /// For each object, whether a state still refers to it.
    pub(super) fn live(&self, state: &State) -> Vec<bool> {
        self.reachable(state, [self.roots(state), state.tasks.clone()].concat())
    }

    /// What a state refers to directly, apart from its list of tasks.
    pub(super) fn roots(&self, state: &State) -> Vec<Ref> {
        let mut pending = vec![state.root];
        references(&state.globals, &self.code, &mut pending);
        state.queue.iter().for_each(|job| references(job, &self.code, &mut pending));
        state.timers.iter().for_each(|timer| references(&timer.job, &self.code, &mut pending));
        state.threads.iter().for_each(|thread| references(&thread.activations, &self.code, &mut pending));
        pending
    }

    /// For each object, whether it can be reached from these.
    pub(super) fn reachable(&self, state: &State, mut pending: Vec<Ref>) -> Vec<bool> {
        let mut reached = vec![false; state.heap.objects.len()];
        while let Some(object) = pending.pop() {
            if !std::mem::replace(&mut reached[object.index()], true) {
                references(&state.heap[object], &self.code, &mut pending);
            }
        }
        reached
    }
}

impl State {
    /// Roughly how many bytes it takes.
    pub(crate) fn weight(&self) -> usize {
        let stack = |stack: &super::Stack| 24 * stack.frames.len() + 16 * stack.values.len();
        let objects = self.heap.objects.iter().map(|object| match object {
            Object::Str(text) => text.len(),
            Object::Printer(text) => text.len(),
            Object::List(values)
            | Object::Struct(_, values)
            | Object::Closure(_, values)
            | Object::Record(_, values) => 16 * values.len(),
            Object::Map(map) | Object::Set(map) => 64 * map.len(),
            Object::Class(_, members) | Object::Instance(members) => 64 + 20 * members.names.len(),
            Object::Continuation(rest) => stack(rest),
            Object::Coroutine(coroutine) => size_of_val(&**coroutine) + coroutine.stack.as_ref().map_or(0, stack),
            Object::Scope(scope) => size_of_val(&**scope) + 4 * scope.children.0.len(),
            Object::Roll(roll) => 4 * roll.0.len(),
            Object::Task(task) => size_of::<super::Task>() + task.stack.as_ref().map_or(0, stack),
            _ => 0,
        });
        let threads =
            self.threads.iter().flat_map(|thread| &thread.activations).map(|running| 128 + stack(&running.stack));
        let tables = 16 * self.globals.len() + 64 * (self.queue.len() + self.timers.len());
        size_of::<Object>() * self.heap.objects.len()
            + objects.chain(threads).sum::<usize>()
            + tables
            + self.output.len()
    }
}
