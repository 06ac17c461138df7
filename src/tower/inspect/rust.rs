//! Reads Rust's values in a state, without running any of its code.

use super::values::{DEEPEST, LONGEST, LONGEST_MESSAGE, first_few};
use super::{End, Lens, Roster, Variable, Wait};
use crate::syntax::Span;
use crate::syntax::rust::tables::TUPLE_FIELDS;
use crate::syntax::rust::variant;
use crate::tower::rust::{IS_THREAD, Memory, shown};
use crate::tower::{Ref, Stack, Value};

/// A state of a real Rust program.
#[derive(Clone, Copy)]
pub(super) struct Rust<'a> {
    pub memory: Memory<'a>,
    pub roster: &'a Roster,
}

impl Lens for Rust<'_> {
    fn value(&self, value: Value, depth: usize) -> String {
        let (memory, inner) = (self.memory, |&own: &Value| self.value(own, depth + 1));
        let value = memory.peeled(value);
        let Some((variant, fields)) = memory.parts(value).filter(|_| memory.text(value).is_none()) else {
            let longest = if depth == 0 { LONGEST_MESSAGE } else { LONGEST };
            let text = memory.text(value).map(|own| format!("{:?}", String::from_iter(own.chars().take(longest))));
            return text.or_else(|| shown(value, "?", None)).unwrap_or_else(|| "…".into());
        };
        let (declared, own) = (&memory.tables.variants[variant as usize], memory.declaration(value));
        let named = |(field, value): (&crate::syntax::rust::tables::Field, _)| {
            format!("{}: {}", memory.tables.name(field.name), inner(value))
        };
        match variant {
            _ if depth >= DEEPEST && !fields.is_empty() => "…".into(),
            _ if let Some(target) = memory.target(value) => self.value(memory.load(target), depth + 1),
            variant::TUPLE => format!("({})", first_few(fields.iter().map(inner))),
            variant::ARRAY | variant::VEC => format!("[{}]", first_few(fields.iter().map(inner))),
            variant::SLICE => "[…]".into(),
            variant::CLOSURE | variant::FUTURE | variant::UNDECIDED => own.name.clone(),
            _ if fields.is_empty() => declared.name.clone(),
            _ if declared.fields.iter().any(|own| own.is_private) && own.usual == Some(variant) => {
                format!("<{}>", own.name)
            }
            _ if declared.fields.iter().all(|own| own.name < TUPLE_FIELDS) => {
                format!("{}({})", declared.name, first_few(fields.iter().map(inner)))
            }
            _ => format!("{} {{ {} }}", declared.name, first_few(declared.fields.iter().zip(fields).map(named))),
        }
    }

    /// Its variables are in frames, and none is the machine's.
    fn is_data(&self, _: &str, _: Value) -> bool {
        false
    }

    fn wait(&self, _: Option<Ref>) -> Wait {
        Wait::Io
    }

    fn end(&self, task: Ref) -> Option<End> {
        (!self.roster.members()[self.roster.id(task).unwrap_or_default().0].has_result).then_some(Ok(None))
    }

    fn is_cancellation(&self, error: Value) -> bool {
        error == Value::Cancelled
    }

    fn is_thread(&self, task: Ref) -> bool {
        self.memory.state.get(&IS_THREAD, task)
    }

    fn whereabouts(&self, stack: &Stack) -> Option<(Option<Span>, Vec<String>, Vec<Variable>)> {
        let (memory, calls) = (self.memory, self.memory.calls(stack));
        let slots = calls.iter().flat_map(|&call| {
            (0..)
                .zip(memory.parts(call.frame.into()).map_or(&[][..], |own| own.1))
                .map(move |(index, &value)| ((call, index), value))
        });
        let variable =
            |(owner, value)| Some(Variable { name: memory.variable(owner)?.0.into(), value: self.value(value, 1) });
        let mut names = Vec::from_iter(calls.iter().map(|own| own.function.name.clone()).filter(|own| !own.is_empty()));
        names.dedup();
        Some((
            calls.last().and_then(|own| own.span),
            names,
            slots.filter(|own| own.1 != Value::Unset).filter_map(variable).collect(),
        ))
    }
}
