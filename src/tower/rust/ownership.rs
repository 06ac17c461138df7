//! Reads off a state which calls a task is inside, and which of their variables owns what. Traces and findings need it.

use rustc_hash::FxHashSet;

use super::drops::LEAVE;
use super::futures::ENDED;
use super::memory::{Memory, Place};
use crate::syntax::rust::tables::Function;
use crate::syntax::rust::variant;
use crate::syntax::{Span, deeper};
use crate::tower::stack::Work;
use crate::tower::{Object, Ref, Stack, Value};

/// A call that has not ended. It may be a future's, and may not have begun.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub function: &'a Function,
    pub frame: Ref,
    pub future: Option<Ref>,
    /// How far it has got.
    pub span: Option<Span>,
    /// What it awaits, if it is suspended.
    awaited: Option<Value>,
}

impl Call<'_> {
    pub fn is_own(&self) -> bool {
        !self.function.span.is_in_library()
    }
}

/// One of the calls that something is inside, and the index of the slot that has it.
pub(crate) type Owner<'a> = (Call<'a>, u32);

impl<'a> Memory<'a> {
    /// The call of a future that is not being polled.
    pub fn suspended(self, future: Value) -> Option<Call<'a>> {
        let &[Value::Int(function), progress, Value::Ref(frame), ..] = self.fields_of(variant::FUTURE, future)? else {
            return None;
        };
        let rest = match self.state.heap.get(progress) {
            Some(Object::Continuation(rest)) => Some(&**rest),
            _ if progress == Value::Unset => None,
            _ => return None,
        };
        let slot = rest
            .and_then(|own| if let Some(&Value::Int(slot)) = own.values.last() { Some(slot as usize) } else { None });
        let awaited = slot.map(|own| self.load(Place(frame, self.tables.slots[own].index)));
        let span = rest.and_then(Stack::pc).map(|pc| self.system.code.span_before(pc));
        Some(Call {
            function: &self.tables.functions[function as usize],
            frame,
            future: future.reference(),
            span,
            awaited,
        })
    }

    /// The calls on a stack, outermost first.
    pub fn running(self, stack: &Stack) -> Vec<Call<'a>> {
        let code = &self.system.code;
        let call = |index: usize| {
            let (unit, pc) = stack.reached(index, code)?;
            let function = code.constants.known.iter().position(|&own| own == Value::Function(unit as u32))?;
            let (Work::Rule(rule), values) = (stack.frames[index - 1].work, stack.values_of(index - 1)) else {
                return None;
            };
            let frame = values.last()?.reference().filter(|_| rule == &LEAVE || rule == &ENDED)?;
            let future = values[0].reference().filter(|_| rule == &ENDED);
            Some(Call {
                function: &self.tables.functions[function],
                frame,
                future,
                span: Some(code.span_before(pc)),
                awaited: None,
            })
        };
        (1..stack.frames.len()).filter_map(call).collect()
    }

    /// The program's own calls that a task is inside, outermost first: those on its stack, and then those of its future.
    pub fn calls(self, stack: &Stack) -> Vec<Call<'a>> {
        let (mut calls, mut seen) = (self.running(stack), FxHashSet::default());
        let runtime = calls.iter().rev().take_while(|own| !own.is_own());
        let mut next = runtime.into_iter().find_map(|own| self.first_suspended(own.frame.into(), &mut seen));
        while let Some(call) = next {
            calls.push(call);
            let pointee =
                |own| std::iter::successors(Some(own), |&own| self.target(own).map(|own| self.load(own))).last();
            next = call.awaited.and_then(pointee).and_then(|own| self.first_suspended(own, &mut seen));
        }
        calls.retain(Call::is_own);
        calls
    }

    fn first_suspended(self, value: Value, seen: &mut FxHashSet<Ref>) -> Option<Call<'a>> {
        let (_, fields) = self.parts(value).filter(|_| value.reference().is_some_and(|own| seen.insert(own)))?;
        match self.suspended(value) {
            Some(call) => call.span.and(Some(call)),
            None => fields.iter().find_map(|&own| deeper(|| self.first_suspended(own, seen))),
        }
    }

    /// The variable of the program's that a call has in a slot, and where that is bound.
    pub fn variable(self, (call, index): Owner<'a>) -> Option<(&'a str, Span)> {
        let at = call.span.unwrap_or(call.function.span);
        let slots =
            call.function.slots.clone().map(|own| &self.tables.slots[own as usize]).filter(|own| own.index == index);
        let is_parameter = |name: &Span| call.span.is_none() && name.start >= at.start;
        let mut named = slots.filter_map(|own| own.variable.as_ref());
        named
            .find(|(_, name, scope)| is_parameter(name) || scope.start < at.end && at.end <= scope.end)
            .map(|own| (&*own.0, own.1))
    }

    /// Visits all that a call owns, each with the calls that it is inside, outermost first.
    pub fn visit_owned(
        self,
        call: Call<'a>,
        owners: &mut Vec<Owner<'a>>,
        seen: &mut FxHashSet<Ref>,
        visit: &mut dyn FnMut(Value, &[Owner<'a>]),
    ) {
        for (index, &value) in (0..).zip(self.parts(call.frame.into()).map_or(&[][..], |own| own.1)) {
            owners.push((call, index));
            let mut pending = vec![value];
            while let Some(value) = pending.pop() {
                let Some((variant, fields)) =
                    self.parts(value).filter(|_| value.reference().is_some_and(|own| seen.insert(own)))
                else {
                    continue;
                };
                visit(value, owners);
                match self.suspended(value) {
                    Some(inner) => deeper(|| self.visit_owned(inner, owners, seen, visit)),
                    None if self.declaration(value).is_counted => {
                        pending.extend(self.target(value).map(|own| self.load(own)))
                    }
                    None => pending.extend(fields.iter().filter(|_| variant != variant::FUTURE)),
                }
            }
            owners.pop();
        }
    }

    /// What a library's field leads to, through any references and options.
    pub fn link(self, holder: Value, name: &str) -> Option<Value> {
        let (variant, fields) = self.parts(holder).filter(|_| !self.declaration(holder).is_own)?;
        let index =
            self.tables.variants[variant as usize].fields.iter().position(|own| self.tables.name(own.name) == name)?;
        let value = *fields.get(index)?;
        Some(self.peeled(self.fields_of(variant::SOME, value).map_or(value, |own| own[0])))
    }
}
