//! Drops, and panics, which drop what they unwind.

use smallvec::SmallVec;

use super::Rs;
use super::memory::{ALIAS, Memory, Place};
use crate::rules;
use crate::syntax::deeper;
use crate::syntax::rust::{head, variant};
use crate::tower::exn::THROW;
use crate::tower::platform::END;
use crate::tower::{Event, Flow, Lapse, Ref, Step, Value};

/// Places that are yet to be dropped, the next last. An alias stands for a value whose `drop` has run.
type Pending = SmallVec<[Value; 16]>;

rules! {
    /// Drops what is left in a function's frame, however the function has ended.
    pub(super) LEAVE = "leave-function", Local, |m, frame: Ref| {
        let result = m.input;
        Rs::new(m).close(frame, 0, result)
    }

    /// Goes on dropping, now that a `drop` has returned or panicked. A second panic ends the process.
    DROPPING = "drop-rest", Local, |m, is_panic: bool, result: Value, frame: Ref, kept: usize, pending: Vec<Value>| {
        let result = match (m.input, is_panic) {
            (Err(_), true) => return Rs::new(m).exit("panicked: panic in a destructor during cleanup"),
            (Err(payload), _) => Err(payload),
            (_, true) => Err(result),
            _ => Ok(result),
        };
        Rs::new(m).drop_all(pending.into(), frame, kept, result)
    }

    /// Puts a value in the place whose old one has been dropped.
    ASSIGNED = "assigned", Local, |m, place: Value, value: Value| {
        let place = super::memory::place(place)?;
        Rs::new(m).store(place, value);
        Ok(Flow::Pass)
    }

    /// Makes a result of how a call has ended.
    CAUGHT = "catch-panic", Local, |m| {
        let (variant, value) = m.input.map_or_else(|own| (variant::ERR, own), |own| (variant::OK, own));
        Flow::give(Rs::new(m).make(variant, [value]))
    }
}

impl Memory<'_> {
    /// The `drop` of a value. A closure that has taken its fields one by one has marked it with one more.
    fn drop_of(self, value: Value) -> Option<u32> {
        let (variant, fields) = self.parts(value)?;
        let declared = &self.tables.variants[variant as usize];
        self.tables.declarations[declared.head as usize].drop.filter(|_| fields.len() == declared.fields.len())
    }

    /// Whether to drop a value would run any code.
    pub(super) fn has_drop(self, value: Value) -> bool {
        self.drop_of(value).is_some()
            || self.parts(value).is_some_and(|own| deeper(|| own.1.iter().any(|&own| self.has_drop(own))))
    }

    /// Whether no value of its type could have one, as far as this value shows.
    pub(super) fn is_inert(self, value: Value) -> bool {
        let Some((variant, fields)) = self.parts(value) else { return true };
        let declared = &self.tables.variants[variant as usize];
        let is_enum =
            declared.head > head::FRAME && self.tables.declarations[declared.head as usize].usual != Some(variant);
        let hides = match variant {
            variant::VEC => fields.is_empty(),
            variant::SOME => false,
            variant::FUTURE | variant::BOX => true,
            _ => {
                is_enum && !self.tables.declarations[declared.head as usize].is_copy
                    || (variant::NONE..=variant::PENDING).contains(&variant)
            }
        };
        !hides && self.drop_of(value).is_none() && deeper(|| fields.iter().all(|&own| self.is_inert(own)))
    }
}

impl Rs<'_, '_> {
    /// Drops the slots of a frame from an index on, and then gives a result.
    #[inline]
    pub(super) fn close(&mut self, frame: Ref, kept: usize, result: Result<Value, Value>) -> Step {
        let slots = self.fields_mut(frame);
        if slots
            .iter()
            .skip(kept)
            .any(|own| matches!(own, Value::Ref(_) | Value::Scalar(crate::syntax::rust::tag::VARIANT, _)))
        {
            let pending = (kept..slots.len())
                .filter(|&own| slots[own] != Value::Unset)
                .map(|own| Value::Place(frame, own as u32))
                .collect();
            return self.drop_all(pending, frame, kept, result);
        }
        slots.truncate(kept);
        Flow::give(result?)
    }

    pub(super) fn discard(&mut self, value: Value) -> Step {
        if self.memory().parts(value).is_none() || value == Value::Void {
            return Flow::DONE;
        }
        let Place(holder, _) = self.cell(value);
        self.close(holder, 0, Ok(Value::Void))
    }

    pub(super) fn assign(&mut self, place: Place, value: Value) -> Step {
        let old = self.load(place);
        self.state.polling.note_write(old != value);
        if self.memory().parts(old).is_none() {
            self.store(place, value);
            return Flow::DONE;
        }
        self.then(&ASSIGNED, (Value::from(place), value));
        self.drop_all([place.into()].into_iter().collect(), place.0, usize::MAX >> 1, Ok(Value::Void))
    }

    fn drop_all(&mut self, mut pending: Pending, frame: Ref, kept: usize, result: Result<Value, Value>) -> Step {
        while let Some(Value::Place(holder, index)) = pending.pop() {
            let (memory, place) = (self.memory(), Place(holder, index & !ALIAS));
            let value = memory.load(place);
            let Some((variant, fields)) = memory.parts(value) else { continue };
            if let (0, Some(function)) = (index & ALIAS, memory.drop_of(value)) {
                pending.push(place.alias());
                self.then(&DROPPING, (result.is_err(), result.unwrap_or_else(|own| own), frame, kept, &pending[..]));
                return self.invoke(function, &[place.into()], None);
            }
            let (owner, fields, is_backwards) = match (variant, fields) {
                (variant::FUTURE, &[_, progress, slots, ..]) => {
                    (slots, memory.parts(slots).map_or(&[][..], |own| own.1), progress != Value::Unset)
                }
                _ => (value, fields, false),
            };
            let (first, holder) = (pending.len(), owner.reference().unwrap_or_default());
            let owning = (0..).zip(fields).filter(|(_, own)| is_backwards || memory.parts(**own).is_some());
            pending.extend(owning.map(|(index, _)| Value::Place(holder, index)));
            // What is left of an array is dropped in runs, the last first.
            let is_run = |a: &Value, b: &Value| {
                variant != variant::ARRAY
                    || Place::of(*a)
                        .zip(Place::of(*b))
                        .is_some_and(|(a, b)| !fields[a.1 as usize..b.1 as usize].contains(&Value::Unset))
            };
            pending[first..].chunk_by_mut(is_run).filter(|_| !is_backwards).for_each(<[_]>::reverse);
            if variant == variant::FUTURE {
                self.note_dropped(value);
            }
        }
        self.fields_mut(frame).truncate(kept);
        Flow::give(result?)
    }

    pub(super) fn is_panicking(&self) -> bool {
        let mut rules = self.thread.activations.iter().chain([&self.top]).flat_map(|own| own.stack.rules());
        rules.any(|(rule, operands)| rule == &DROPPING && operands[0] == Value::Bool(true))
    }

    pub(super) fn catch(&mut self, body: Value) -> Step {
        self.then(&CAUGHT, ());
        self.call_value(body, &[])
    }

    pub(super) fn start_panic<T>(&mut self, payload: Value, message: Value) -> Step<T> {
        self.note_here(Lapse::FailedAssertion, Some(message));
        self.record(&THROW);
        self.note(Event::Raised(message));
        Err(payload.into())
    }

    /// A panic of the language's own, whose payload is a `String` if it has numbers in it.
    pub(super) fn panic<T>(&mut self, message: &str) -> Step<T> {
        let text = self.new_text(message)?;
        let payload =
            if message.contains(|c: char| c.is_ascii_digit()) { self.make(variant::STRING, [text]) } else { text };
        let payload = self.make(variant::BOX, [payload]);
        self.start_panic(payload, text)
    }

    /// Ends the process, in an error unless the cause is empty.
    pub(super) fn exit(&mut self, cause: &str) -> Step {
        self.input = if cause.is_empty() { Ok(Value::Void) } else { Err(self.new_text(cause)?) };
        self.apply(&END, ())
    }
}
