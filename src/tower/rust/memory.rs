//! How Rust's values are kept, read, moved and copied.
//!
//! A struct, a variant, a tuple, a list and a frame are each an object with its fields. A reference is a place in one.
//! A `&str` is its text, and a variant with no fields needs no object.

use super::{Rs, unfit};
use crate::syntax::deeper;
use crate::syntax::rust::tables::{Declaration, Tables};
use crate::syntax::rust::{head, tag, variant};
use crate::tower::real::refuse;
use crate::tower::{Object, Ref, State, Step, System, Value};

/// In a place that a field holds, says that the field is only another name for that place.
pub(super) const ALIAS: u32 = 1 << 31;

/// A field of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub Ref, pub u32);

impl From<Place> for Value {
    fn from(Place(holder, index): Place) -> Self {
        Self::Place(holder, index)
    }
}

impl Place {
    pub(super) fn alias(self) -> Value {
        Value::Place(self.0, self.1 | ALIAS)
    }

    pub fn of(value: Value) -> Option<Self> {
        if let Value::Place(holder, index) = value { Some(Self(holder, index & !ALIAS)) } else { None }
    }
}

pub(super) fn place(value: Value) -> Step<Place> {
    Place::of(value).map_or_else(|| unfit("a reference"), Ok)
}

pub(super) fn unit(variant: u32) -> Value {
    Value::Scalar(tag::VARIANT, variant.into())
}

/// The objects of a state of a Rust program.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    pub system: &'a System,
    pub state: &'a State,
    pub tables: &'a Tables,
}

impl<'a> Memory<'a> {
    #[inline]
    pub fn tables_of(system: &System) -> &Tables {
        system
            .program
            .reading
            .as_ref()
            .and_then(|own| own.rust.as_deref())
            .expect("only a Rust file has Rust's operations")
    }

    /// The variant and the fields of a value that has them.
    #[inline]
    pub fn parts(self, value: Value) -> Option<(u32, &'a [Value])> {
        match value {
            Value::Ref(own) if let Object::Struct(variant, fields) = &self.state.heap[own] => Some((*variant, fields)),
            Value::Scalar(tag::VARIANT, variant) => Some((variant as u32, &[])),
            Value::Void => Some((variant::TUPLE, &[])),
            _ => None,
        }
    }

    #[inline]
    pub fn fields_of(self, variant: u32, value: Value) -> Option<&'a [Value]> {
        self.parts(value).filter(|own| own.0 == variant).map(|own| own.1)
    }

    #[inline]
    pub fn load(self, Place(holder, index): Place) -> Value {
        let Object::Struct(_, fields) = &self.state.heap[holder] else { return Value::Unset };
        fields.get(index as usize).copied().unwrap_or(Value::Unset)
    }

    /// The place of a field, or that for which it is another name.
    #[inline]
    pub fn at(self, holder: Ref, index: u32) -> Place {
        match self.load(Place(holder, index)) {
            Value::Place(other, index) if index & ALIAS != 0 => Place(other, index ^ ALIAS),
            _ => Place(holder, index),
        }
    }

    /// What a value is behind any references.
    #[inline]
    pub fn peeled(self, mut value: Value) -> Value {
        // A library's shared objects lead round in circles only through structs.
        while let Some(own) = Place::of(value) {
            value = self.load(own);
        }
        value
    }

    #[inline]
    pub fn str(self, value: Value) -> Option<&'a str> {
        match value {
            Value::Literal(index) => Some(&self.system.code.literals[index as usize]),
            Value::Ref(own) if let Object::Str(text) = &self.state.heap[own] => Some(text),
            _ => None,
        }
    }

    /// The text of a `str` or a `String`, behind any references.
    pub fn text(self, value: Value) -> Option<&'a str> {
        let value = self.peeled(value);
        self.str(value).or_else(|| self.str(self.peeled(*self.fields_of(variant::STRING, value)?.first()?)))
    }

    #[inline]
    pub fn head(self, value: Value) -> u32 {
        match value {
            Value::Int(_) => head::INTEGER,
            Value::Bool(_) => head::BOOL,
            Value::Place(..) => head::REFERENCE,
            Value::Scalar(tag::SITE, _) => head::CALLABLE,
            Value::Scalar(own, _) if own < tag::VARIANT => own.into(),
            _ if let Some((variant, _)) = self.parts(value) => self.tables.variants[variant as usize].head,
            _ if self.str(value).is_some() => head::STR,
            _ => head::UNKNOWN,
        }
    }

    pub fn declaration(self, value: Value) -> &'a Declaration {
        &self.tables.declarations[self.head(value) as usize]
    }

    /// The place of the first item of a list or a slice, or of the first field of anything else, and how many there are.
    pub fn items(self, value: Value) -> Option<(Place, usize)> {
        match self.parts(value)? {
            (variant::SLICE, &[Value::Place(holder, first), Value::Int(count)]) => {
                Some((Place(holder, first), count as usize))
            }
            (_, fields) => Some((Place(value.reference().unwrap_or_default(), 0), fields.len())),
        }
    }

    /// Whether to use a value leaves it where it is. One that holds nothing to drop may as well be copied.
    pub fn is_copy(self, value: Value) -> bool {
        let Some((variant, fields)) = self.parts(value) else { return true };
        let own = &self.tables.declarations[self.tables.variants[variant as usize].head as usize];
        match value {
            Value::Ref(_) => {
                (own.is_copy || variant <= variant::CLOSURE) && deeper(|| fields.iter().all(|&own| self.is_copy(own)))
            }
            _ => own.drop.is_none(),
        }
    }

    /// The place that a reference or one of the smart pointers that the machine knows leads to.
    #[inline]
    pub fn target(self, value: Value) -> Option<Place> {
        match (value, self.parts(value)) {
            (Value::Place(..), _) => Place::of(value),
            (Value::Ref(own), Some((variant::BOX, _))) => Some(self.at(own, 0)),
            (_, Some((variant::PIN, &[pointer]))) => self.target(pointer),
            (_, Some((_, &[shared, ..]))) if self.declaration(value).is_counted => {
                Some(Place(self.peeled(shared).reference()?, 0))
            }
            _ => None,
        }
    }
}

impl Rs<'_, '_> {
    #[inline]
    pub(super) fn load(&self, place: Place) -> Value {
        self.memory().load(place)
    }

    #[inline]
    pub(super) fn fields_mut(&mut self, holder: Ref) -> &mut Vec<Value> {
        match &mut self.state.heap[holder] {
            Object::Struct(_, fields) => fields,
            other => panic!("a place is in {other:?}"),
        }
    }

    /// Gives what the place held. A frame grows to have it.
    #[inline]
    pub(super) fn store(&mut self, Place(holder, index): Place, value: Value) -> Value {
        let fields = self.fields_mut(holder);
        if fields.len() <= index as usize {
            fields.resize(index as usize + 1, Value::Unset);
        }
        std::mem::replace(&mut fields[index as usize], value)
    }

    #[inline]
    pub(super) fn make(&mut self, variant: u32, fields: impl Into<Vec<Value>>) -> Value {
        self.allocate(Object::Struct(variant, fields.into())).into()
    }

    /// A place of its own for a value, which nothing drops.
    pub(super) fn cell(&mut self, value: Value) -> Place {
        Place(self.allocate(Object::Struct(variant::FRAME, vec![value])), 0)
    }

    pub(super) fn option(&mut self, value: Option<Value>) -> Value {
        value.map_or(unit(variant::NONE), |own| self.make(variant::SOME, [own]))
    }

    pub(super) fn new_text(&mut self, text: impl AsRef<str>) -> Step<Value> {
        self.make_room(text.as_ref().len())?;
        self.spend_on_bulk(text.as_ref().len() / 8);
        Ok(self.allocate(Object::Str(text.as_ref().into())).into())
    }

    pub(super) fn text(&self, value: Value) -> Step<&str> {
        self.memory().text(value).map_or_else(|| unfit("text"), Ok)
    }

    /// The place of a slice.
    pub(super) fn slice(&mut self, first: Place, count: usize) -> Place {
        let view = self.make(variant::SLICE, [first.into(), Value::Int(count as i64)]);
        self.cell(view)
    }

    /// The frame of the running function, which the rule under it holds.
    #[inline]
    pub(super) fn frame(&self) -> Ref {
        self.under(1).reference().unwrap_or_default()
    }

    #[inline]
    pub(super) fn under(&self, depth: usize) -> Value {
        let stack = &self.top.stack;
        stack.frames.last().map_or(Value::Void, |own| stack.values[own.slots as usize - depth])
    }

    #[inline]
    pub(super) fn slot(&self, slot: u32) -> Place {
        Place(self.frame(), self.tables.slots[slot as usize].index)
    }

    #[inline]
    pub(super) fn take(&mut self, place: Place) -> Step<Value> {
        match self.load(place) {
            Value::Unset => refuse("a use of a value that has been moved"),
            value @ (Value::Ref(_) | Value::Scalar(tag::VARIANT, _)) if !self.memory().is_copy(value) => {
                Ok(self.store(place, Value::Unset))
            }
            value @ Value::Ref(_) => Ok(self.copy(value)),
            value => Ok(value),
        }
    }

    pub(super) fn copy(&mut self, value: Value) -> Value {
        let (Value::Ref(_), Some((variant, fields))) = (value, self.memory().parts(value)) else { return value };
        let mut fields = fields.to_vec();
        self.spend_on_bulk(fields.len());
        fields.iter_mut().filter(|own| own.reference().is_some()).for_each(|own| *own = deeper(|| self.copy(*own)));
        self.make(variant, fields)
    }
}
