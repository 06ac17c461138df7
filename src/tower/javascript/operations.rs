//! What each of the reader's operations does.

use super::objects::{ACCESSOR, CLOSED, CONFIGURABLE, Kind, SHAPE, WRITABLE, flags_of};
use super::properties::Failing;
use super::{Js, NULL};
use crate::rules;
use crate::syntax::javascript::{HIDDEN, Known, Name, Operation, Operator};
use crate::tower::exn::{CATCH, THROW};
use crate::tower::real::refuse_with;
use crate::tower::{Event, Flow, Step, Value};

rules! {
    /// Gets a property, now that an object has been made into its key.
    GET = "get", Local, |m, holder: Value| {
        let key = m.input?;
        Js(m).operate(Operation::Get, &[holder, key])
    }

    /// The same for an assignment.
    SET = "set", Local, |m, holder: Value, value: Value, is_strict: Value| {
        let key = m.input?;
        Js(m).operate(Operation::Set, &[holder, key, value, is_strict])
    }
}

impl Js<'_, '_> {
    pub(in crate::tower) fn operate(&mut self, operation: Operation, operands: &[Value]) -> Step {
        use Operation::*;
        match (operation, operands) {
            (Refuse, &[what, advice]) => refuse_with(self.text(what)?, self.text(advice)?),
            (Primitive, [arguments @ .., Value::Int(place)]) => self.call_primitive(*place as usize, arguments),
            (Function, &[code, Value::Int(shape)]) => {
                Flow::give(self.new_object(Value::Void, Kind::Function as i64 | shape << SHAPE, code))
            }
            (Class, &[constructor, base, inherited]) => self.class(constructor, base, inherited),
            (Object, _) => Flow::give(self.new_object(Value::Void, Kind::Plain as i64, Value::Void)),
            (Array, _) => Flow::give(self.new_array(operands)),
            (Fill, [holder, properties @ ..]) => {
                for property in properties.as_chunks().0 {
                    let key = self.plain_key(property[0])?;
                    if self.is_fixed(*holder, key, flags_of(property)) {
                        return self.fail("TypeError", None);
                    }
                    if property[1] != Value::Void || flags_of(property) != HIDDEN {
                        self.define(*holder, key, property[1], flags_of(property))?;
                    }
                }
                Flow::give(*holder)
            }
            (Call, [written, callee, receiver, arguments @ ..]) => {
                self.call_as(*written, *callee, *receiver, arguments)
            }
            (Apply, &[written, callee, receiver, list]) => {
                self.call_as(written, callee, receiver, &self.arguments(list)?)
            }
            (New, &[written, callee, list]) => self.construct(written, callee, callee, &self.arguments(list)?),
            (Get | Set, &[Value::Void | NULL, key, ..]) if self.objects().is_object(key) => {
                self.fail("TypeError", None)
            }
            (Get, &[holder, key]) => match self.key(key)? {
                Some(key) => self.get(holder, key, holder),
                None => {
                    self.then(&GET, holder);
                    self.defer(Known::ToKey, &[key])
                }
            },
            (Set, &[holder, key, value, is_strict]) => match self.key(key)? {
                Some(key) => {
                    let failing = if is_strict == Value::Bool(true) { Failing::Throws } else { Failing::Quietly };
                    self.set(holder, key, value, holder, failing)
                }
                None => {
                    self.then(&SET, (holder, value, is_strict));
                    self.defer(Known::ToKey, &[key])
                }
            },
            (Slot, &[holder, key]) => Flow::give(self.objects().hidden(holder, key).unwrap_or_default()),
            (SetSlot, &[holder, key, Value::Void]) => self.remove(holder, key, true),
            (SetSlot, &[holder, key, value]) => self.define(holder, key, value, HIDDEN).map(|()| Flow::Give(value)),
            (Private, [holder, name, value @ ..]) => self.private(*holder, *name, value.first().copied()),
            (HasPrivate, &[holder, _]) if !self.objects().is_object(holder) => self.fail("TypeError", None),
            (HasPrivate, &[holder, name]) => Flow::give(self.objects().hidden(holder, name).is_some()),
            (Key, &[key]) if self.objects().is_object(key) => self.defer(Known::ToKey, operands),
            (Text, &[value]) if self.objects().is_object(value) => self.defer(Known::ToText, operands),
            (Key | Text, &[value]) => Flow::give(value),
            (Join, _) => self.join(operands, ""),
            (Truth, &[value]) => Flow::give(self.truth(value)),
            (IsNothing, &[value]) => Flow::give(matches!(value, Value::Void | NULL)),
            (Same, &[a, b]) => Flow::give(self.is_same(a, b)),
            (TypeOf, &[value]) => Flow::give(self.type_of(value)),
            (Binary, &[a, b, Value::Int(operator)]) => self.binary(Operator::ALL[operator as usize], a, b),
            (Throw, &[error]) => {
                if self.is_traced() {
                    self.record(&THROW);
                    self.note(Event::Raised(error));
                }
                Err(error.into())
            }
            (Rethrow, &[error]) => Err(error.into()),
            (Caught, &[error]) => {
                self.record(&CATCH);
                self.note(Event::Caught(error));
                Flow::DONE
            }
            _ => unreachable!("the reader gives {operation:?} other operands"),
        }
    }

    /// Whether the program's own code is running, and a trace is being made.
    pub(super) fn is_traced(&self) -> bool {
        !self.effects.is_terse
            && self.top.stack.pc().is_some_and(|pc| !self.system.code.span_before(pc).is_in_library())
    }

    /// Whether an object cannot be given a property anew.
    fn is_fixed(&self, holder: Value, key: Value, flags: i64) -> bool {
        let Some(parts) = self.objects().parts(holder).filter(|_| flags & HIDDEN == 0) else { return false };
        let place = self.objects().place(parts, key, false);
        place.map_or(parts.state & CLOSED != 0, |place| flags_of(&parts.properties[place]) & CONFIGURABLE == 0)
    }

    /// Makes a class of its constructor, and gives its prototype.
    fn class(&mut self, constructor: Value, base: Value, inherited: Value) -> Step {
        self.fill(constructor)?;
        let prototype = self.own(constructor, self.objects().name(Name::Prototype))?.unwrap_or_default().1;
        self.fields_mut(prototype)?[0] = inherited;
        self.fields_mut(constructor)?[0] = if base == NULL { Value::Void } else { base };
        Flow::give(prototype)
    }

    /// Reads a private member, or assigns it a value.
    fn private(&mut self, holder: Value, name: Value, value: Option<Value>) -> Step {
        let objects = self.objects();
        let own = objects.parts(holder).and_then(|parts| Some(parts.properties[objects.place(parts, name, true)?]));
        match (own.map(|own| (flags_of(&own), own[1])), value) {
            (Some((flags, pair)), None) if flags & ACCESSOR == 0 || self.list(pair)?[0] != Value::Void => {
                self.read(flags, pair, holder)
            }
            (Some((flags, _)), Some(value)) if flags & WRITABLE != 0 => {
                self.define(holder, name, value, flags).map(|()| Flow::Give(value))
            }
            (Some((flags, pair)), Some(value)) if flags & ACCESSOR != 0 && self.list(pair)?[1] != Value::Void => {
                self.call_setter(pair, holder, value, value)
            }
            _ => self.fail("TypeError", None),
        }
    }
}
