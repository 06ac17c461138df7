//! What an annotation does to a value: it gives a number its type, derefs a reference, and decides what was left open.

use super::calls::{Told, type_value};
use super::memory::{Place, place};
use super::{Rs, numbers, unfit};
use crate::rules;
use crate::syntax::deeper;
use crate::syntax::rust::{head, tag, variant};
use crate::tower::real::refuse;
use crate::tower::{Flow, Step, Value};

/// What must be called before a place can have its type.
enum Call {
    Deref(Place),
    Decide(Place, u32),
}

rules! {
    /// Puts what a call has given in its place, and goes on with the rest of the value.
    COERCED = "coerced", Local, |m, whole: Value, ty: usize, part: Value| {
        let (value, mut m) = (m.input?, Rs::new(m));
        m.store(place(part)?, value);
        m.coerce_at(place(whole)?, ty as u32)
    }
}

impl Rs<'_, '_> {
    #[inline]
    pub(super) fn coerce(&mut self, value: Value, ty: u32) -> Step {
        let (wanted, found) = (self.tables.ty(ty), self.memory().head(value));
        let is_settled = match wanted.head {
            head::REFERENCE => {
                let inner = Place::of(value).map_or(value, |own| self.load(own));
                self.memory().head(inner) == self.tables.ty(wanted.arguments[0]).head
                    && (found == head::REFERENCE) == (self.memory().head(inner) != head::STR)
            }
            head => head == found && wanted.arguments.is_empty(),
        };
        if is_settled {
            return Flow::give(value);
        } else if head::is_number(wanted.head) && head::is_number(found) {
            return Flow::give(numbers::typed(value, wanted.head)?);
        }
        let whole = self.cell(value);
        self.coerce_at(whole, ty)
    }

    fn coerce_at(&mut self, whole: Place, ty: u32) -> Step {
        let Some(call) = self.settle_type(whole, ty)? else { return Flow::give(self.load(whole)) };
        let (Call::Deref(part) | Call::Decide(part, _)) = call;
        self.then(&COERCED, (Value::from(whole), ty as usize, Value::from(part)));
        match (call, self.memory().parts(self.load(part))) {
            (Call::Deref(_), _) => self.call_trait("deref", &[self.load(part)]).unwrap_or_else(|| unfit("a pointer")),
            (Call::Decide(_, ty), Some((_, &[value]))) => self.convert(value, ty),
            (Call::Decide(_, ty), _) => self.default_of(ty),
        }
    }

    fn settle_type(&mut self, place: Place, ty: u32) -> Step<Option<Call>> {
        let (tables, value) = (self.tables, self.load(place));
        let (wanted, found) = (tables.ty(ty), self.memory().head(value));
        match (wanted.head, value) {
            (_, Value::Ref(_)) if wanted.is_once => self.make_once(place),
            (head::UNKNOWN | head::PARAMETER | head::DYN, _) => {}
            _ if found == head::UNDECIDED => return Ok(Some(Call::Decide(place, ty))),
            (head, _) if head::is_number(head) && head::is_number(found) => {
                _ = self.store(place, numbers::typed(value, head)?)
            }
            (head::REFERENCE, Value::Place(..)) => return self.settle_reference(place, tables.argument(ty, 0)),
            (head, Value::Ref(holder)) if head == found && !wanted.arguments.is_empty() => {
                let Some((variant, fields)) = self.memory().parts(value) else { return Ok(None) };
                let count = fields.len();
                self.spend_on_bulk(count);
                for index in 0..count {
                    let declared = tables.variants[variant as usize].fields.get(index);
                    let argument = match variant {
                        variant::TUPLE => tables.argument(ty, index),
                        variant::ARRAY | variant::VEC => tables.argument(ty, 0),
                        _ if let Some(own) = declared.and_then(|own| own.parameter) => {
                            tables.argument(ty, own as usize)
                        }
                        _ => continue,
                    };
                    if declared.is_some_and(|own| own.is_witness) && tables.ty(argument).head != head::UNKNOWN {
                        self.store(Place(holder, index as u32), type_value(argument));
                    } else if let call @ Some(_) = deeper(|| self.settle_type(Place(holder, index as u32), argument))? {
                        return Ok(call);
                    }
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// Derefs a reference until it leads to a type.
    fn settle_reference(&mut self, holder: Place, ty: u32) -> Step<Option<Call>> {
        let (wanted, mut target) = (self.tables.ty(ty).head, place(self.load(holder))?);
        if [head::UNKNOWN, head::DYN, head::PARAMETER].contains(&wanted) {
            return Ok(None);
        }
        loop {
            let (value, found) = (self.load(target), self.memory().head(self.load(target)));
            if found == wanted || found == head::UNDECIDED || head::is_number(found) || found == head::STR {
                self.store(holder, if wanted == head::STR && found == wanted { value } else { target.into() });
                return if found == wanted { Ok(None) } else { self.settle_type(target, ty) };
            }
            let Some(next) = self.behind(target) else { break };
            target = next;
        }
        let goes_on = !self.memory().of_trait(target.into(), "deref").is_empty();
        Ok(goes_on.then(|| (self.store(holder, target.into()), Call::Deref(holder)).1))
    }

    /// Two operands behind any references. One that was left open takes the type of the other, if that is a number.
    pub(super) fn alike(&self, left: Value, right: Value) -> Step<[Value; 2]> {
        let (memory, both) = (self.memory(), [left, right].map(|own| self.memory().peeled(own)));
        let decide = |own: Value, other: Value| match (memory.fields_of(variant::UNDECIDED, own), memory.head(other)) {
            (None, _) => Ok(own),
            (Some([]), head @ ..=head::F64) => numbers::cast(Value::Int(0), head),
            (Some(&[from]), head @ ..=head::F64) if memory.head(from) <= head::BOOL => numbers::cast(from, head),
            _ => super::unstated("the type of this value"),
        };
        Ok([decide(both[0], both[1])?, decide(both[1], both[0])?])
    }

    pub(super) fn default_of(&mut self, ty: u32) -> Step {
        let wanted = self.tables.ty(ty);
        match wanted.head {
            head::UNKNOWN => Flow::give(self.make(variant::UNDECIDED, [])),
            head::INTEGER => Flow::give(0),
            head::BOOL => Flow::give(false),
            head::TUPLE if wanted.arguments.is_empty() => Flow::DONE,
            head if head <= head::CHAR => Flow::give(Value::Scalar(head as u8, 0)),
            head::STR => self.new_text("").map(Flow::Give),
            head::REFERENCE if self.tables.ty(self.tables.argument(ty, 0)).head == head::STR => {
                self.new_text("").map(Flow::Give)
            }
            _ => self.call_by_type("default", ty, &[]),
        }
    }

    pub(super) fn convert(&mut self, value: Value, ty: u32) -> Step {
        match (self.tables.ty(ty).head, self.memory().head(value)) {
            (head::UNKNOWN, _) => Flow::give(self.make(variant::UNDECIDED, [value])),
            (wanted, found) if wanted == found || found == head::UNDECIDED => self.coerce(value, ty),
            (head::REFERENCE, head::STR) => Flow::give(value),
            (wanted, found) if wanted <= head::CHAR && found <= head::BOOL => self.cast(value, ty),
            _ => self.call_by_type("from", ty, &[value]),
        }
    }

    fn call_by_type(&mut self, name: &str, ty: u32, arguments: &[Value]) -> Step {
        let Some(name) = self.tables.names.get_index_of(name) else { return refuse(format!("this use of `{name}`")) };
        self.call_associated(name as u32, None, arguments, Told(None, ty))
    }

    /// What `?` returns from a function with a type. Where that is not stated, a `From` may still change an error.
    pub(super) fn failure(&mut self, value: Value, result: u32) -> Step {
        let (tables, memory) = (self.tables, self.memory());
        let Some(&[error]) = memory.fields_of(variant::ERR, value) else { return Flow::give(value) };
        let is_poll = tables.ty(result).head == head::POLL;
        let result = if is_poll { tables.argument(result, 0) } else { result };
        if is_poll && tables.ty(result).head != head::RESULT {
            return refuse("`?` in a function that gives this `Poll`");
        }
        let ty = tables.argument(result, 1);
        let mut conversions =
            tables.names.get_index_of("from").into_iter().flat_map(|own| tables.methods_named(own as u32));
        let may_change = conversions.any(|own| {
            let function = &tables.functions[own.function as usize];
            (own.is_own || function.name == "Error::from")
                && function.parameters.iter().any(|own| memory.distance(own.1, error) < 2)
        });
        self.then(&FAILED, is_poll);
        if tables.ty(ty).head == head::UNKNOWN && (!may_change || self.is_in_library()) {
            Flow::give(error)
        } else {
            self.convert(error, ty)
        }
    }

    pub(super) fn cast(&mut self, value: Value, ty: u32) -> Step {
        let wanted = self.tables.ty(ty).head;
        match value {
            Value::Scalar(tag::VARIANT, own) if head::is_integer(wanted) => {
                match self.tables.variants[own as usize].discriminant {
                    Some(number) => numbers::cast(Value::Int(number), wanted).map(Flow::Give),
                    None => refuse("a discriminant that is no literal"),
                }
            }
            _ if wanted <= head::CHAR => numbers::cast(value, wanted).map(Flow::Give),
            _ if wanted == head::UNKNOWN && self.memory().head(value) <= head::REFERENCE => {
                super::unstated("the type of this cast")
            }
            _ => self.coerce(value, ty),
        }
    }
}

rules! {
    /// Makes the result that `?` returns of its error.
    FAILED = "failed", Local, |m, is_poll: bool| {
        let (error, mut m) = (m.input?, Rs::new(m));
        let result = m.make(variant::ERR, [error]);
        Flow::give(if is_poll { m.make(variant::READY, [result]) } else { result })
    }
}
