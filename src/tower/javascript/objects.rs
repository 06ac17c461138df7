//! How JavaScript's objects are kept, and read.
//!
//! An object is a record of its prototype, its state, what it wraps, and a key, a value and flags for each property.
//! A prototype of void is the usual one for its kind.

use super::{Js, NULL, unfit};
use crate::syntax::Reading;
use crate::syntax::javascript::{HIDDEN, Known, Makes, Name, Shape};
use crate::tower::{Future, Object, State, Step, System, Value};

pub(super) const OBJECT: &str = "object";
/// Where it has what it wraps.
pub(super) const WRAPPED: usize = 2;
/// Where its properties start among its fields.
pub(super) const PROPERTIES: usize = 3;

pub(super) const WRITABLE: i64 = 1;
pub(crate) const ENUMERABLE: i64 = 2;
pub(super) const CONFIGURABLE: i64 = 4;
pub(super) const ACCESSOR: i64 = 8;
pub(super) const USUAL: i64 = WRITABLE | ENUMERABLE | CONFIGURABLE;

// The bits of the state, above the kind.
/// It takes no new properties.
pub(super) const CLOSED: i64 = 1 << 2;
/// It is a function whose `length`, `name` and `prototype` are among its properties. Most never need them.
pub(super) const FILLED: i64 = 1 << 3;
/// Where an array has the flags that its items have lost.
pub(super) const LOST_FLAGS: u32 = 4;
/// It has only the members that the program names.
pub(super) const PARTIAL: i64 = 1 << 7;
/// Where a function has the number of its shape.
pub(super) const SHAPE: u32 = 8;

/// What an object wraps: nothing or a future, a list of items, or code. A symbol is kept as an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    Array,
    Function,
    Symbol,
}

#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub prototype: Value,
    pub state: i64,
    pub inner: Value,
    pub properties: &'a [[Value; 3]],
}

impl Parts<'_> {
    pub fn kind(self) -> Kind {
        [Kind::Plain, Kind::Array, Kind::Function, Kind::Symbol][(self.state & 3) as usize]
    }

    pub(super) fn item_flags(self) -> i64 {
        USUAL & !(self.state >> LOST_FLAGS)
    }
}

pub(super) fn flags_of(property: &[Value; 3]) -> i64 {
    if let Value::Int(flags) = property[2] { flags } else { 0 }
}

/// The objects of a state of a JavaScript program.
#[derive(Clone, Copy)]
pub(crate) struct Objects<'a> {
    pub system: &'a System,
    pub state: &'a State,
}

impl<'a> Objects<'a> {
    pub fn reading(self) -> &'a Reading {
        self.system.program.reading.as_ref().expect("only a real file has JavaScript's operations")
    }

    pub fn known(self, known: Known) -> Value {
        let current = self.state.globals.get(self.reading().known[known as usize]);
        current.copied().unwrap_or_else(|| self.system.code.constants.known[known as usize])
    }

    #[inline]
    pub(super) fn name(self, name: Name) -> Value {
        Value::Literal(self.system.code.constants.names[name as usize])
    }

    /// The state's own copy of a frozen object, if the program has changed that.
    #[inline]
    pub(super) fn copy_of(self, frozen: Value) -> Option<Value> {
        let Some(Object::List(pairs)) = self.state.heap.get(self.known(Known::Changed)) else { return None };
        pairs.as_chunks().0.iter().find_map(|&[original, copy]| (original == frozen).then_some(copy))
    }

    #[inline]
    pub fn view(self, value: Value) -> Option<&'a Object> {
        let value = if let Value::Frozen(_) = value { self.copy_of(value).unwrap_or(value) } else { value };
        self.system.view(self.state, value)
    }

    #[inline]
    pub fn parts(self, value: Value) -> Option<Parts<'a>> {
        let Some(Object::Record(OBJECT, fields)) = self.view(value) else { return None };
        let &[prototype, Value::Int(state), inner, ref properties @ ..] = &fields[..] else { return None };
        Some(Parts { prototype, state, inner, properties: properties.as_chunks().0 })
    }

    pub fn kind(self, value: Value) -> Option<Kind> {
        self.parts(value).map(Parts::kind)
    }

    pub fn is_object(self, value: Value) -> bool {
        self.kind(value).is_some_and(|kind| kind != Kind::Symbol)
    }

    #[inline]
    pub fn text(self, value: Value) -> Option<&'a str> {
        match value {
            Value::Literal(index) => Some(&self.system.code.literals[index as usize]),
            _ if let Some(Object::Str(text)) = self.system.view(self.state, value) => Some(text),
            _ => None,
        }
    }

    pub fn items(self, array: Value) -> Option<&'a [Value]> {
        if let Object::List(items) = self.view(self.parts(array)?.inner)? { Some(items) } else { None }
    }

    /// The kernel's future that a promise is. Pseudocode's promises are those same futures.
    pub fn promise(self, value: Value) -> Option<&'a Future> {
        self.state.heap.get(self.parts(value)?.inner)?.future()
    }

    pub fn shape(self, function: Value) -> Option<&'a Shape> {
        let parts = self.parts(function).filter(|own| own.kind() == Kind::Function)?;
        Some(&self.reading().shapes[(parts.state >> SHAPE) as usize])
    }

    /// Where a property is among an object's own.
    #[inline]
    pub(super) fn place(self, parts: Parts, key: Value, is_hidden: bool) -> Option<usize> {
        // A string that is some literal's text is always that literal, as a key.
        let text = key.reference().and_then(|_| self.text(key));
        let is_it = |own: Value| own == key || text.is_some() && own.reference().is_some() && self.text(own) == text;
        parts.properties.iter().position(|own| is_it(own[0]) && (flags_of(own) & HIDDEN != 0) == is_hidden)
    }

    #[inline]
    pub(super) fn hidden(self, holder: Value, key: Value) -> Option<Value> {
        let parts = self.parts(holder)?;
        self.place(parts, key, true).map(|place| parts.properties[place][1])
    }

    pub fn own_value(self, holder: Value, name: Name) -> Option<Value> {
        let parts = self.parts(holder)?;
        self.place(parts, self.name(name), false).map(|place| parts.properties[place][1])
    }

    /// An own property or a hidden slot, by its text.
    pub fn named(self, holder: Value, name: &str) -> Option<Value> {
        self.parts(holder)?.properties.iter().find(|own| self.text(own[0]) == Some(name)).map(|own| own[1])
    }

    /// That of a primitive is its wrapper's.
    pub fn prototype_of(self, value: Value) -> Value {
        let usual = match (value, self.parts(value)) {
            (_, Some(parts)) if parts.prototype != Value::Void => return parts.prototype,
            (_, Some(parts)) => match (parts.kind(), self.shape(value).map(|own| own.makes)) {
                (_, Some(Makes::Promise)) => Known::Async,
                (_, Some(Makes::Generator)) => Known::Generator,
                (_, Some(Makes::AsyncGenerator)) => Known::AsyncGenerator,
                (Kind::Function, _) => Known::Function,
                (Kind::Array, _) => Known::Array,
                (Kind::Symbol, _) => Known::Symbol,
                (Kind::Plain, _) => Known::Object,
            },
            (Value::Bool(_), _) => Known::Boolean,
            (Value::Int(_) | Value::Float(_), _) => Known::Number,
            _ if self.text(value).is_some() => Known::String,
            _ if self.bigint(value).is_some() => Known::BigInt,
            _ => return NULL,
        };
        // Before the run, it may not have been made yet.
        Some(self.known(usual)).filter(|&own| own != Value::Unset).unwrap_or(NULL)
    }

    /// A value and its prototypes, nearest first.
    pub fn chain(self, value: Value) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(value), move |&own| Some(self.prototype_of(own)).filter(|&next| next != NULL))
    }
}

impl Js<'_, '_> {
    pub(super) fn new_object(&mut self, prototype: Value, state: i64, inner: Value) -> Value {
        self.make(Object::Record(OBJECT, vec![prototype, Value::Int(state), inner]))
    }

    pub(super) fn new_array(&mut self, items: impl Into<Vec<Value>>) -> Value {
        let items = items.into();
        self.spend_on_bulk(items.len());
        let list = self.make(Object::List(items));
        self.new_object(Value::Void, Kind::Array as i64, list)
    }

    /// An object, to change. A frozen one is copied into the state first.
    pub(super) fn changing(&mut self, value: Value) -> Step<&mut Object> {
        let own = match (value, self.objects().view(value)) {
            (Value::Frozen(_), _) if let Some(copy) = self.objects().copy_of(value) => copy,
            (Value::Frozen(_), Some(original)) => {
                let (copy, place) =
                    (self.make(original.clone()), self.objects().reading().known[Known::Changed as usize]);
                if self.state.globals[place] == Value::Void {
                    self.state.globals[place] = self.make(Object::List(Vec::new()));
                }
                if let Object::List(pairs) = self.changing(self.state.globals[place])? {
                    pairs.extend([value, copy]);
                }
                copy
            }
            _ => value,
        };
        own.reference().map_or_else(|| unfit("an object"), |own| Ok(&mut self.state.heap[own]))
    }

    pub(super) fn fields_mut(&mut self, object: Value) -> Step<&mut Vec<Value>> {
        if let Object::Record(OBJECT, fields) = self.changing(object)? { Ok(fields) } else { unfit("an object") }
    }

    pub(super) fn items_mut(&mut self, array: Value) -> Step<&mut Vec<Value>> {
        let list = self.objects().parts(array).map_or(Value::Void, |own| own.inner);
        if let Object::List(items) = self.changing(list)? { Ok(items) } else { unfit("an array") }
    }

    pub(super) fn list(&self, array: Value) -> Step<&[Value]> {
        self.objects().items(array).map_or_else(|| unfit("an array"), Ok)
    }

    /// Adds bits to an object's state.
    pub(super) fn flag(&mut self, object: Value, bits: i64) -> Step<()> {
        if let Value::Int(state) = &mut self.fields_mut(object)?[1] {
            *state |= bits;
        }
        Ok(())
    }
}
