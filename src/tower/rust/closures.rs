//! Closures and async blocks, which capture only the fields that they use.
//!
//! For each variable, a closure holds its value, or an alias of its place, or a struct with those for some of its fields.

use super::Rs;
use super::memory::{Place, place};
use super::patterns::{Bindings, Bound};
use crate::syntax::rust::tables::{Act, Pattern};
use crate::syntax::rust::{head, variant};
use crate::tower::real::{refuse, refuse_with};
use crate::tower::{Flow, Step, Value};

/// In a closure's first field, beside its number: whether a call consumes it.
const ONCE: i64 = 1;

/// What is done to a place, or to the part of it that some fields lead to.
type Use<'s> = (&'s [u32], Act);

crate::rules! {
    /// Puts a clone in its place in a new closure, and goes on with the rest.
    CLONED = "capture-cloned", Local, |m, closure: Value, part: Value, rest: Vec<Value>| {
        let (clone, mut m) = (m.input?, Rs::new(m));
        m.store(place(part)?, clone);
        m.clone_parts(closure, &rest)
    }
}

impl<'s> Rs<'_, 's> {
    pub(super) fn clone_closure(&mut self, closure: Value) -> Step {
        let mut owned = Vec::new();
        let clone = self.split(closure, &mut owned);
        self.clone_parts(clone, &owned)
    }

    /// Copies a closure as far down as its captures, and lists the places of those that are yet to be cloned.
    fn split(&mut self, value: Value, owned: &mut Vec<Value>) -> Value {
        let Some((variant, fields)) = self.memory().parts(value).map(|own| (own.0, own.1.to_vec())) else {
            return value;
        };
        let clone = self.make(variant, fields.clone());
        for (index, field) in (0..).zip(fields) {
            let (memory, part) = (self.memory(), Place(clone.reference().unwrap_or_default(), index));
            let is_split = |(own, fields): (u32, &[Value])| {
                [variant::TUPLE, variant::CLOSURE].contains(&own)
                    || own > variant::STRING && fields.len() > self.tables.variants[own as usize].fields.len()
            };
            let copy = match field {
                _ if memory.is_copy(field) => self.copy(field),
                _ if memory.parts(field).is_some_and(is_split) => crate::syntax::deeper(|| self.split(field, owned)),
                _ => (owned.push(part.into()), field).1,
            };
            self.store(part, copy);
        }
        clone
    }

    fn clone_parts(&mut self, closure: Value, parts: &[Value]) -> Step {
        let [first, rest @ ..] = parts else { return Flow::give(closure) };
        self.then(&CLONED, (closure, *first, rest));
        self.call_trait("clone", &[*first]).unwrap_or_else(|| self.lacks(*first, "clone"))
    }

    pub(super) fn closure(&mut self, number: u32, places: &[Value]) -> Step {
        let own = &self.tables.closures[number as usize];
        let (mut fields, mut is_once) = (vec![Value::Void], false);
        for (usages, &variable) in own.captures.iter().zip(places) {
            let (uses, variable) =
                (Vec::from_iter(usages.iter().map(|own| (&own.path[..], own.act))), place(variable)?);
            is_once |= uses.iter().any(|&own| self.consumes(variable, own));
            fields.push(self.capture(variable, uses, own.is_move)?);
        }
        fields[0] = Value::Int(i64::from(number) << 1 | i64::from(is_once));
        let closure = self.make(variant::CLOSURE, fields);
        if own.is_block { self.invoke(own.function, &[closure], None) } else { Flow::give(closure) }
    }

    /// The index of a field that a value has itself.
    pub(super) fn own_field(&self, value: Value, name: u32, sees_private: bool) -> Option<u32> {
        match self.memory().parts(value)? {
            (variant::TUPLE, fields) => ((name as usize) < fields.len()).then_some(name),
            (variant, _) => {
                let fields = self.tables.variants[variant as usize].fields.iter();
                (0..)
                    .zip(fields)
                    .find(|(_, own)| own.name == name && (sees_private || !own.is_private))
                    .map(|own| own.0)
            }
        }
    }

    /// Whether a use moves anything out of a place.
    fn consumes(&self, place: Place, (path, act): Use) -> bool {
        let (memory, value) = (self.memory(), self.load(place));
        let boxed = memory.target(value).filter(|_| memory.head(value) == head::BOX);
        match (path, act, value) {
            ([name, rest @ ..], _, Value::Ref(holder)) => match self.own_field(value, *name, boxed.is_none()) {
                Some(index) => self.consumes(memory.at(holder, index), (rest, act)),
                None => boxed.is_some_and(|own| self.consumes(own, (path, act))),
            },
            ([_, ..], ..) | (_, Act::Borrows | Act::Follows, _) => false,
            (_, Act::Consumes, _) => !memory.is_copy(value),
            (_, Act::Unboxes, _) => boxed.is_some_and(|own| !memory.is_copy(self.load(own))),
            (_, Act::Calls, _) => self.is_once(boxed.map_or(value, |own| self.load(own)), boxed.is_some()) && !memory.is_copy(value),
            (_, Act::Method(site), _) => self.is_taken_by(site, place),
            (_, Act::Matches(pattern), _) => self.cases(pattern).into_iter().any(|own| {
                let mut bound = Bindings::new();
                let moves = |own: &(u32, Bound)| matches!(own.1, Bound::Value(own) | Bound::Rest(own, 1..) if !memory.is_copy(self.load(own)));
                memory.matches(own, place, false, &mut bound).is_ok() && bound.iter().any(moves)
            }),
        }
    }

    pub(super) fn callee(&mut self, place: Place) -> Step {
        Flow::give(if self.consumes(place, (&[], Act::Calls)) { self.take(place)? } else { place.into() })
    }

    fn cases(&self, pattern: u32) -> Vec<u32> {
        match &self.tables.patterns[pattern as usize] {
            Pattern::Or(cases) => cases.iter().flat_map(|&own| self.cases(own)).collect(),
            Pattern::Any => Vec::new(),
            _ => vec![pattern],
        }
    }

    /// What a use does to one field of a struct or a tuple. None if it needs the whole.
    fn uses_of_field(&self, value: Value, index: u32, (path, act): Use<'s>) -> Option<Vec<Use<'s>>> {
        let (count, own) = (self.memory().parts(value)?.1.len(), self.memory().declaration(value));
        let pattern = match (path, act) {
            ([name, rest @ ..], _) => {
                return Some(Vec::from_iter(
                    (self.own_field(value, *name, own.is_own || self.is_in_library())? == index).then_some((rest, act)),
                ));
            }
            (_, Act::Matches(pattern)) => pattern,
            _ => return None,
        };
        let mut uses = Vec::new();
        for case in self.cases(pattern) {
            let part = match &self.tables.patterns[case as usize] {
                Pattern::Variant(variant, fields) if own.usual == Some(*variant) => {
                    fields.iter().find(|own| own.0 == index).map(|own| &own.1)
                }
                Pattern::Items { before, after, .. } if self.memory().head(value) == head::TUPLE => before
                    .get(index as usize)
                    .or((index as usize + after.len()).checked_sub(count).and_then(|own| after.get(own))),
                _ => return None,
            };
            uses.extend(part.map(|&own| (&[][..], Act::Matches(own))));
        }
        Some(uses)
    }

    /// Whether a pattern would move something out of some other value of its type, unless that is `Copy`.
    fn binds_value(&self, pattern: u32) -> bool {
        let inner = |own: &u32| crate::syntax::deeper(|| self.binds_value(*own));
        match &self.tables.patterns[pattern as usize] {
            Pattern::Bind { by_reference, .. } => !by_reference,
            Pattern::Variant(_, fields) => fields.iter().any(|own| inner(&own.1)),
            Pattern::Items { before, rest, after } => before.iter().chain(rest).chain(after).any(inner),
            Pattern::Or(cases) => cases.iter().any(inner),
            _ => false,
        }
    }

    /// Captures what is not moved out of as it is now. rustc goes by the type, whose other variants may be.
    fn lend(&mut self, place: Place, uses: &[Use]) -> Step<Value> {
        let (memory, value) = (self.memory(), self.load(place));
        let (mut bound, mut is_unsure, mut only_matches) = (Bindings::new(), false, true);
        for &own in uses {
            let ([], Act::Matches(pattern)) = own else {
                only_matches = false;
                continue;
            };
            for case in self.cases(pattern) {
                is_unsure |= !memory.matches(case, place, false, &mut bound)? && self.binds_value(case);
            }
        }
        let only_reads = only_matches && bound.iter().all(|own| matches!(own.1, Bound::Value(_)));
        if is_unsure && only_reads && memory.is_copy(value) {
            Ok(self.copy(value))
        } else if is_unsure && Place::of(value).is_none() && memory.has_drop(value) {
            refuse_with("a closure that may or may not take what it matches", "write `move`, or match a reference")
        } else {
            Ok(place.alias())
        }
    }

    fn capture(&mut self, place: Place, mut uses: Vec<Use<'s>>, is_move: bool) -> Step<Value> {
        uses.retain(|&(_, act)| !matches!(act, Act::Matches(own) if self.cases(own).is_empty()));
        let (memory, value) = (self.memory(), self.load(place));
        let is_consumed = uses.iter().any(|&own| self.consumes(place, own));
        let is_borrowed = uses.iter().any(|&(path, act)| path.is_empty() && act == Act::Borrows);
        match value {
            _ if uses.is_empty() => return Ok(Value::Unset),
            // What a reference leads to may outlive the variable that holds it.
            Value::Place(..) if !is_borrowed => return Ok(value),
            _ if !is_move && !is_consumed => return self.lend(place, &uses),
            _ => {}
        }
        let Some((Value::Ref(holder), (variant, fields))) = Some(value).zip(memory.parts(value)) else {
            return self.take(place);
        };
        let of_field = |index| {
            uses.iter()
                .map(|&own| self.uses_of_field(value, index, own))
                .collect::<Option<Vec<_>>>()
                .map(|own| own.concat())
        };
        let parts = (0..fields.len() as u32).map(of_field).collect::<Option<Vec<_>>>().filter(|own| !own.is_empty());
        let has_drop = memory.declaration(value).drop.is_some();
        let can_split = |parts: &Vec<Vec<Use>>| {
            !has_drop || parts.iter().zip(fields).all(|(uses, &field)| uses.is_empty() || memory.is_copy(field))
        };
        let Some(parts) = parts.filter(can_split) else { return self.take(place) };
        let captured = (0..).zip(parts).map(|(index, uses)| {
            crate::syntax::deeper(|| self.capture(self.memory().at(holder, index), uses, is_move))
        });
        let fields =
            captured.chain((variant != variant::TUPLE).then_some(Ok(Value::Void))).collect::<Step<Vec<_>>>()?;
        Ok(self.make(variant, fields))
    }

    /// The place of one of the variables that the running closure has captured.
    pub(super) fn captured(&self, index: u32) -> Place {
        let memory = self.memory();
        memory.at(memory.peeled(memory.load(Place(self.frame(), 0))).reference().unwrap_or_default(), index + 1)
    }

    fn is_once(&self, closure: Value, is_boxed: bool) -> bool {
        let first = self.memory().fields_of(variant::CLOSURE, closure).map(|own| own[0]);
        matches!(first, Some(Value::Int(own)) if own & ONCE != 0 || is_boxed && self.tables.boxes_closures == [true, false])
    }

    /// Has a call consume the closure in a place, if that is one.
    pub(super) fn make_once(&mut self, place: Place) {
        if let (Value::Ref(closure), Some(&[Value::Int(first), ..])) =
            (self.load(place), self.memory().fields_of(variant::CLOSURE, self.load(place)))
        {
            self.store(Place(closure, 0), Value::Int(first | ONCE));
        }
    }

    pub(super) fn call_closure(&mut self, place: Place, is_boxed: bool, arguments: &[Value]) -> Step {
        let closure = self.load(place);
        let Some(&[Value::Int(first), ..]) = self.memory().fields_of(variant::CLOSURE, closure) else {
            return super::unfit("a closure");
        };
        let own = match self.is_once(closure, is_boxed) {
            true => self.take(place)?,
            false if is_boxed && self.tables.boxes_closures == [true; 2] && self.memory().has_drop(closure) => {
                return refuse("a call of a boxed closure that may be a `dyn FnOnce` or a `dyn Fn`");
            }
            false => place.into(),
        };
        let arguments = smallvec::SmallVec::<[Value; 4]>::from_iter([own].into_iter().chain(arguments.iter().copied()));
        self.invoke(self.tables.closures[first as usize >> 1].function, &arguments, None)
    }
}
