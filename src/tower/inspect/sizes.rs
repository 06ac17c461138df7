//! How large each thing in a state is that a program can name.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::tower::{Object, Stack, State, System, Value};

/// Something in a state that can grow.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    /// A top-level variable.
    Shared(String),
    /// A function's variable.
    Local {
        /// Its name.
        name: String,
        /// The name of the function.
        function: String,
    },
    /// The number of unfinished tasks that began with this function.
    Tasks(String),
    /// How deep the calls of this function are nested.
    Depth(String),
    /// The number of pending timers.
    Timers,
    /// The clock, if the program reads it.
    Clock,
}

impl System {
    /// The size of each quantity, in a state that holds no garbage. A variable of several calls has its largest.
    pub(crate) fn sizes(&self, state: &State) -> BTreeMap<Quantity, u64> {
        let globals = self.code.globals.iter().zip(&state.globals);
        let mut sizes: BTreeMap<_, _> =
            globals.map(|(name, &value)| (Quantity::Shared(name.clone()), size(state, value))).collect();
        let name = |unit: Option<usize>| unit.and_then(|unit| self.code.units[unit].name.clone());
        let name = |unit| name(unit).unwrap_or("unnamed".into());
        for task in state.tasks.iter().filter_map(|&task| state.task(task)) {
            *sizes.entry(Quantity::Tasks(name(task.origin.map(|unit| unit as usize)))).or_default() += 1;
        }
        for stack in stacks(state) {
            let mut depths = BTreeMap::new();
            for index in 0..stack.frames.len() {
                let Some((unit, pc)) = stack.reached(index, &self.code) else { continue };
                let (depth, frame) = depths.entry(unit).or_insert((0, (index, pc)));
                (*depth, *frame) = (*depth + 1, (index, pc));
            }
            for (unit, (depth, (index, pc))) in depths {
                let mut note = |quantity, size: u64| {
                    sizes.entry(quantity).and_modify(|most| *most = size.max(*most)).or_insert(size);
                };
                note(Quantity::Depth(name(Some(unit))), depth);
                let code = &self.code.units[unit];
                for (slot, variable) in &code.variables {
                    let lifetime = code.slots[*slot as usize];
                    let value = stack.values_of(index).get(*slot as usize);
                    if let Some(&value) = value.filter(|_| (lifetime.from..=lifetime.to).contains(&pc)) {
                        note(
                            Quantity::Local { name: variable.clone(), function: name(Some(unit)) },
                            size(state, value),
                        );
                    }
                }
            }
        }
        // Each task may have a timer of its own.
        sizes.insert(Quantity::Timers, state.timers.len().saturating_sub(state.tasks.len()) as u64);
        sizes.extend(self.code.reads_clock.then_some((Quantity::Clock, state.clock.unsigned_abs())));
        sizes
    }
}

fn stacks(state: &State) -> impl Iterator<Item = &Stack> {
    let running = state.threads.iter().flat_map(|thread| &thread.activations).map(|activation| &activation.stack);
    running.chain(state.heap.objects.iter().filter_map(|object| match object {
        Object::Task(task) => task.stack.as_ref(),
        Object::Coroutine(coroutine) => coroutine.stack.as_ref(),
        _ => None,
    }))
}

/// How many parts a value has, with each integer counted as its distance from 0.
fn size(state: &State, value: Value) -> u64 {
    let (mut total, mut pending, mut seen) = (0u64, vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        let own = match (value, state.heap.get(value)) {
            // The room that is left in an unbounded channel is no quantity.
            (Value::Int(number), _) if number.unsigned_abs() < 1 << 62 => number.unsigned_abs(),
            (Value::Ref(object), _) if !seen.insert(object) => 0,
            (_, Some(Object::Str(text))) => text.len() as u64,
            (_, Some(object)) => {
                match object {
                    Object::List(parts) | Object::Struct(_, parts) | Object::Record(_, parts) => pending.extend(parts),
                    Object::Map(map) | Object::Set(map) => pending.extend(map.values()),
                    Object::Instance(members) => pending.extend(&members.values),
                    Object::Chain(part) | Object::Box(part) => pending.push(*part),
                    Object::Pair(item, rest) => pending.extend([item, rest]),
                    _ => {}
                }
                0
            }
            _ => 0,
        };
        total = total.saturating_add(own).saturating_add(1);
    }
    total
}
