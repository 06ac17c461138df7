//! Reads the kernel's own values and waits, which are those of pseudocode.

use std::iter::successors;

use super::values::{DEEPEST, LONGEST, first_few};
use super::{End, Lens, Roster, Wait};
use crate::syntax::quote;
use crate::tower::lc::MapKey;
use crate::tower::{Future, Object, Ref, Source, State, System, Value};

/// A state of a program in pseudocode or the calculus.
pub(super) struct Pseudocode<'a> {
    pub system: &'a System,
    pub state: &'a State,
    pub roster: &'a Roster,
}

impl Lens for Pseudocode<'_> {
    fn value(&self, value: Value, depth: usize) -> String {
        let &Self { system, state, roster } = self;
        let (code, inner) = (&system.code, |value| self.value(value, depth + 1));
        let pair = |value| if let Some(&Object::Pair(a, b)) = state.heap.get(value) { Some((a, b)) } else { None };
        let key = |key: &MapKey| match key {
            MapKey::Text(text) => string(text),
            MapKey::Other(key) | MapKey::Compound(key, _) => inner(*key),
        };
        match (value, state.heap.get(value)) {
            (Value::Void | Value::Unset | Value::Dropped, _) => "void".into(),
            (Value::Bool(truth), _) => truth.to_string(),
            (Value::Int(number), _) => number.to_string(),
            (Value::Float(number), _) => number.to_string(),
            (Value::Cancelled | Value::Expired, _) => inner(Value::CANCELLED_TEXT),
            (Value::Literal(index), _) => string(&code.literals[index as usize]),
            (_, Some(Object::Str(text))) => string(text),
            (Value::Ref(task), Some(Object::Task(_))) => {
                format!("<{}>", roster.id(task).map_or("task", |id| roster.name(id)))
            }
            _ if depth >= DEEPEST => "…".into(),
            (_, Some(&Object::Box(contents))) => inner(contents),
            (_, Some(Object::List(items))) => format!("[{}]", first_few(items.iter().copied().map(inner))),
            (_, Some(&Object::Chain(first))) => {
                format!(
                    "[{}]",
                    first_few(successors(pair(first), |&(_, rest)| pair(rest)).map(|(item, _)| inner(item)))
                )
            }
            (_, Some(Object::Struct(shape, fields))) => {
                let field = |(&name, &value)| format!("{}: {}", code.literals[name as usize], inner(value));
                format!("{{{}}}", first_few(code.shapes[*shape as usize].iter().zip(fields).map(field)))
            }
            (_, Some(Object::Map(map))) => {
                format!("Map({})", first_few(map.iter().map(|(own, &value)| format!("{}: {}", key(own), inner(value)))))
            }
            (_, Some(Object::Set(set))) => format!("Set({})", first_few(set.keys().map(key))),
            (_, Some(Object::Instance(own))) => {
                let field = |(&name, &value)| format!("{}: {}", code.literals[name as usize], inner(value));
                format!(
                    "{}({})",
                    state.heap.class_name(own.parent, code),
                    first_few(own.names.iter().zip(&own.values).map(field))
                )
            }
            _ => format!("<{}>", state.heap.kind(value)),
        }
    }

    fn is_data(&self, _: &str, value: Value) -> bool {
        value != Value::Unset && self.state.heap.kind(value) != "function"
    }

    fn wait(&self, on: Option<Ref>) -> Wait {
        let (Some(on), id) = (on, |task| self.roster.id(task)) else { return Wait::Runtime };
        match &self.state.heap[on] {
            Object::Task(_) => id(on).map_or(Wait::Object(on), Wait::Task),
            Object::Scope(scope) => Wait::Children(scope.children.any_order().into_iter().filter_map(id).collect()),
            Object::Future(Future { source: Source::Io, .. }) => Wait::Io,
            &Object::Future(Future { source: Source::Record(record), .. }) => Wait::Object(record),
            _ => Wait::Object(on),
        }
    }

    fn end(&self, task: Ref) -> Option<End> {
        let result = self.roster.result(self.system, self.state, task).transpose();
        Some(result.map(|value| value.filter(|value| value != "void")))
    }
}

fn string(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => quote(&text[..end]) + "…",
        None => quote(text),
    }
}
