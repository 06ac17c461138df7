//! The libraries' functions and classes are made once, before the run, and then frozen.
//!
//! A frozen object is in no state. So a state holds only what the program has made, and stays quick to copy and compare.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::refuse;
use crate::rules;
use crate::syntax::Error;
use crate::tower::code::Op;
use crate::tower::lc::MapKey;
use crate::tower::{Effects, Ending, Flow, Grain, Machine, Move, Object, Ref, Stack, State, Step, System, Value};

/// A value that is no object, and that each language has its own use for.
pub(crate) const FIRST_CONSTANT: Value = Value::Frozen(0);

const MOST_FRAMES: usize = 2000;

/// What is settled about a real program before it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constants {
    pub objects: Arc<[Object]>,
    /// What the top-level variables start as.
    pub globals: Vec<Value>,
    /// What the machine knows of the libraries, and then the class that cancels a call from outside.
    pub known: Vec<Value>,
    /// The literal for each of the program's names of attributes.
    pub names: Vec<u32>,
    /// Every literal by its text, where a string that is made at run time must be known for one.
    pub literals: Arc<FxHashMap<String, u32>>,
    /// Until they have been run, the units that give each definition its value.
    pub definers: Vec<u32>,
}

rules! {
    /// Evaluates a definition, unless another has needed it already.
    DEFINE = "define", Local, |m, index: usize| {
        m.input?;
        if m.state.globals[index] == Value::Unset { m.define(index) } else { Flow::DONE }
    }

    /// Keeps the value of a definition.
    DEFINED = "defined", Local, |m, index: usize| {
        m.state.globals[index] = m.input?;
        Ok(Flow::Pass)
    }

    /// Every definition has its value, unless one has raised an exception.
    ALL_DEFINED = "all-defined", Local, |m| { (m.floor().require_no_error)(m) }
}

impl Machine<'_> {
    /// A top-level variable has been read that has no value. Before the run, that is one whose turn has not come.
    pub(in crate::tower) fn undefined(&mut self, index: usize) -> Step {
        if self.system.code.constants.definers.is_empty() {
            (self.floor().unbound)(self, false)
        } else {
            self.define(index)
        }
    }

    fn define(&mut self, index: usize) -> Step {
        // Under these frames there are up to two for each definition that waits for its turn.
        if self.top.stack.frames.len() > MOST_FRAMES + 2 * self.state.globals.len() {
            return refuse("a definition that needs itself");
        }
        self.then(&DEFINED, index);
        let unit = self.system.code.constants.definers[index];
        self.run_body(Value::Function(unit), &[])
    }
}

impl System {
    /// Evaluates a real program's definitions, and turns each use of one that never changes into its value.
    pub(in crate::tower) fn freeze(&mut self) -> Result<(), Error> {
        let Some(reading) = self.program.reading.clone() else { return Ok(()) };
        let mut state = State { globals: vec![Value::Unset; self.code.globals.len()], ..State::default() };
        let mut stack = Stack::of(&ALL_DEFINED, ());
        reading.known.iter().copied().chain(0..state.globals.len()).rev().for_each(|index| stack.push(&DEFINE, index));
        state.root = state.heap.add(Object::Task(Box::default()));
        state.start_thread(false, Some(state.root), stack);
        self.code.constants.objects = [Object::Box(Value::Void)].into();
        while !state.threads.is_empty() {
            self.step(&mut state, Move::Run(0, 0), Grain::Collapsed, &mut Effects::terse());
            if let Some(Ending::Fault(fault)) = state.ending {
                return Err(Error::new(fault.span, fault.message));
            }
        }

        let mut freezer = Freezer { order: vec![state.root], places: FxHashMap::default() };
        let mut globals = Vec::from_iter(state.globals.iter().map(|&value| freezer.place(value)));
        let mut objects = self.code.constants.objects.to_vec();
        while let Some(&next) = freezer.order.get(objects.len()) {
            objects.push(freezer.freeze(std::mem::replace(&mut state.heap[next], Object::Box(Value::Void))));
        }
        for op in &mut self.code.ops {
            if let Op::LoadGlobal(index, _) = *op
                && index as usize >= reading.changing
            {
                *op = Op::Push(globals[index as usize]);
            }
        }
        let known = reading.known.iter().chain(&reading.injector).map(|&index| globals[index]).collect();
        globals.truncate(reading.changing);
        self.code.globals.truncate(reading.changing);
        let before = std::mem::take(&mut self.code.constants);
        self.code.constants = Constants { objects: objects.into(), globals, known, definers: Vec::new(), ..before };
        Ok(())
    }
}

struct Freezer {
    order: Vec<Ref>,
    places: FxHashMap<Ref, u32>,
}

impl Freezer {
    fn place(&mut self, value: Value) -> Value {
        let Value::Ref(object) = value else { return value };
        Value::Frozen(*self.places.entry(object).or_insert_with(|| {
            self.order.push(object);
            self.order.len() as u32 - 1
        }))
    }

    fn key(&mut self, key: &MapKey) -> MapKey {
        match key {
            MapKey::Text(_) => key.clone(),
            MapKey::Other(value) => MapKey::Other(self.place(*value)),
            MapKey::Compound(whole, parts) => {
                MapKey::Compound(self.place(*whole), Box::new(parts.iter().map(|part| self.key(part)).collect()))
            }
        }
    }

    fn freeze(&mut self, mut object: Object) -> Object {
        let values = match &mut object {
            Object::List(values) | Object::Closure(_, values) | Object::Record(_, values) => &mut values[..],
            Object::Box(contents) => std::slice::from_mut(contents),
            Object::Class(_, members) | Object::Instance(members) => {
                members.parent = self.place(members.parent);
                &mut members.values
            }
            Object::Map(map) | Object::Set(map) => {
                **map = map.iter().map(|(key, &value)| (self.key(key), self.place(value))).collect();
                &mut []
            }
            _ => &mut [],
        };
        values.iter_mut().for_each(|value| *value = self.place(*value));
        object
    }
}
