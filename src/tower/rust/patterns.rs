//! Matches patterns, and binds their variables.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::memory::{Memory, Place};
use super::{Rs, numbers, unfit};
use crate::syntax::deeper;
use crate::syntax::rust::tables::{Constant, Pattern};
use crate::syntax::rust::{head, variant};
use crate::tower::real::refuse;
use crate::tower::{Flow, Step, Value};

/// A variable's slot, and what it is to be given.
pub(super) type Bindings = SmallVec<[(u32, Bound); 4]>;

#[derive(Clone, Copy)]
pub(super) enum Bound {
    Value(Place),
    Reference(Place),
    /// So many items.
    Slice(Place, usize),
    /// The same, moved to an array.
    Rest(Place, usize),
}

impl Memory<'_> {
    /// Whether a pattern fits what is in a place. Behind a reference its variables are references.
    pub(super) fn matches(
        self,
        pattern: u32,
        mut place: Place,
        mut is_borrowed: bool,
        bound: &mut Bindings,
    ) -> Step<bool> {
        let pattern = &self.tables.patterns[pattern as usize];
        let inner = |pattern, place, is_borrowed, bound: &mut Bindings| {
            deeper(|| self.matches(pattern, place, is_borrowed, bound))
        };
        match *pattern {
            Pattern::Any => return Ok(true),
            Pattern::Bind { slot, by_reference, inner: other } => {
                let fits = other.map_or(Ok(true), |own| inner(own, place, is_borrowed, bound));
                bound.push((
                    slot,
                    if by_reference || is_borrowed { Bound::Reference(place) } else { Bound::Value(place) },
                ));
                return fits;
            }
            Pattern::Reference(own) => return inner(own, Place::of(self.load(place)).unwrap_or(place), false, bound),
            Pattern::Or(ref cases) => {
                let before = bound.len();
                for &case in cases {
                    if inner(case, place, is_borrowed, bound)? {
                        return Ok(true);
                    }
                    bound.truncate(before);
                }
                return Ok(false);
            }
            Pattern::Refused(ref what) => return refuse(what),
            _ => {}
        }
        while let Some(target) = Place::of(self.load(place)) {
            (place, is_borrowed) = (target, true);
        }
        let (value, mut parts) = (self.load(place), SmallVec::<[(u32, u32); 4]>::new());
        if self.head(value) == head::UNDECIDED {
            return super::unstated("the type of this value");
        }
        let holder = match (pattern, self.items(value)) {
            (Pattern::Text(text), _) => return self.text(value).map_or_else(|| unfit("text"), |own| Ok(own == text)),
            (Pattern::Bool(truth), _) => return Ok(value == Value::Bool(*truth)),
            (&Pattern::Range(low, high, is_closed), _) => {
                let (low, high) =
                    (low.map(|own| order(value, own)).transpose()?, high.map(|own| order(value, own)).transpose()?);
                let is_below =
                    |own: Option<Ordering>| own == Some(Ordering::Less) || is_closed && own == Some(Ordering::Equal);
                return Ok(low.is_none_or(|own| own.is_some_and(Ordering::is_ge)) && high.is_none_or(is_below));
            }
            (Pattern::Variant(variant, fields), Some((Place(holder, _), _)))
                if self.head(value) == self.tables.variants[*variant as usize].head =>
            {
                if self.fields_of(*variant, value).is_none() {
                    return Ok(false);
                }
                parts.extend(fields.iter().copied());
                holder
            }
            (Pattern::Items { before, rest, after }, Some((Place(holder, first), count))) => {
                let Some(spare) =
                    count.checked_sub(before.len() + after.len()).filter(|&own| own == 0 || rest.is_some())
                else {
                    return Ok(false);
                };
                let middle = first + before.len() as u32;
                parts.extend(
                    (first..).zip(before.iter().copied()).chain((middle + spare as u32..).zip(after.iter().copied())),
                );
                match rest.map(|own| &self.tables.patterns[own as usize]) {
                    Some(&Pattern::Bind { slot, by_reference, .. }) if by_reference || is_borrowed => {
                        bound.push((slot, Bound::Slice(Place(holder, middle), spare)))
                    }
                    Some(&Pattern::Bind { slot, .. }) => bound.push((slot, Bound::Rest(Place(holder, middle), spare))),
                    _ => {}
                }
                holder
            }
            _ => return unfit("of its pattern's type"),
        };
        for (index, pattern) in parts {
            if !inner(pattern, self.at(holder, index), is_borrowed, bound)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn order(value: Value, bound: Constant) -> Step<Option<Ordering>> {
    match (bound, numbers::ordinal(value), numbers::float(value)) {
        (Constant::Integer(bound), Some(own), _) => Ok(Some(own.cmp(&bound))),
        (Constant::Float(bound), _, Some((head, own))) => Ok(own.partial_cmp(&numbers::rounded(head, bound))),
        _ => unfit("a number"),
    }
}

impl Rs<'_, '_> {
    /// Gives a pattern's variables their values. For a guard, nothing is moved yet.
    pub(super) fn bind(&mut self, pattern: u32, place: Place, is_preview: bool) -> Step {
        let mut bound = Bindings::new();
        if !self.memory().matches(pattern, place, false, &mut bound)? {
            return unfit("of its pattern's shape");
        }
        for (slot, source) in bound {
            let value = match source {
                Bound::Value(own) if is_preview => own.alias(),
                Bound::Value(own) => self.take(own)?,
                Bound::Reference(own) => own.into(),
                Bound::Rest(Place(holder, first), count) if !is_preview => {
                    let items =
                        (first..).take(count).map(|own| self.take(Place(holder, own))).collect::<Step<Vec<_>>>()?;
                    self.make(variant::ARRAY, items)
                }
                Bound::Slice(first, count) | Bound::Rest(first, count) => self.slice(first, count).into(),
            };
            self.store(self.slot(slot), value);
        }
        Flow::DONE
    }
}
