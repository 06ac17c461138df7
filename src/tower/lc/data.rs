//! Looking at values: their kinds, their text and their equality.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::floats::order;
use crate::tower::value::Heap;
use crate::tower::{Machine, Object, Ref, Source, Step, Value, fault};

pub(in crate::tower) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'I']) { "an" } else { "a" })
}

impl Heap {
    pub fn kind(&self, value: Value) -> &'static str {
        match value {
            Value::Void | Value::Unset => "void",
            Value::Frozen(_) | Value::Scalar(..) => "constant",
            Value::Place(..) => "reference",
            Value::Bool(_) => "boolean",
            Value::Int(_) => "integer",
            Value::Float(_) => "float",
            Value::Builtin(builtin) if builtin.is_class() => "class",
            Value::Literal(_) | Value::Cancelled | Value::Expired | Value::Dropped => "string",
            Value::Builtin(_) | Value::Function(_) | Value::Block(_) => "function",
            Value::Ref(object) => match &self[object] {
                Object::Str(_) => "string",
                Object::List(_) | Object::Chain(_) | Object::Pair(..) => "list",
                Object::Struct(..) => "struct",
                Object::Map(_) => "map",
                Object::Set(_) => "set",
                Object::Class(..) => "class",
                Object::Instance(_) => "object",
                Object::Box(_) => "box",
                Object::Closure(..) => "function",
                Object::Printer(_) => "printer",
                Object::Continuation(_) => "continuation",
                Object::Coroutine(_) => "coroutine",
                Object::Future(future) if matches!(future.source, Source::Promise | Source::Record(_)) => "future",
                Object::Future(_) => "I/O operation",
                Object::Task(_) => "task",
                Object::Scope(_) => "scope",
                Object::Roll(_) => "roll",
                Object::Record(kind, _) => kind,
            },
        }
    }
}

impl Machine<'_> {
    /// The name of a value's kind, such as `list` or `task`.
    pub fn kind(&self, value: Value) -> &'static str {
        self.state.heap.kind(value)
    }

    pub(in crate::tower) fn describe(&self, value: Value) -> String {
        match value {
            Value::Void => "void".into(),
            Value::Int(number) => format!("the integer {number}"),
            Value::Float(number) => format!("the float {number}"),
            Value::Bool(truth) => format!("the boolean {truth}"),
            _ => with_article(self.kind(value)),
        }
    }

    /// The text of a string. A cancellation reads as one.
    pub fn text(&self, value: Value) -> Option<&str> {
        match (value, self.state.heap.get(value)) {
            (Value::Literal(index), _) => Some(&self.system.code.literals[index as usize]),
            (Value::Cancelled | Value::Expired | Value::Dropped, _) => self.text(Value::CANCELLED_TEXT),
            (_, Some(Object::Str(text))) => Some(text),
            _ => None,
        }
    }

    /// A value as `print` shows it.
    pub(super) fn shown(&self, value: Value) -> Step<Cow<'_, str>> {
        match (value, self.text(value).or_else(|| self.message(value))) {
            (_, Some(text)) => Ok(text.into()),
            (Value::Int(number), _) => Ok(number.to_string().into()),
            (Value::Float(number), _) => Ok(number.to_string().into()),
            (Value::Bool(truth), _) => Ok(truth.to_string().into()),
            _ => self.wrong("a string, an integer or a boolean", value),
        }
    }

    /// Whether a value passes a test in Python.
    pub(super) fn is_truthy(&self, value: Value) -> bool {
        match (value, self.state.heap.get(value)) {
            (Value::Void | Value::Bool(false) | Value::Int(0), _) | (_, Some(Object::Chain(Value::Void))) => false,
            (_, Some(Object::List(parts) | Object::Struct(_, parts))) => !parts.is_empty(),
            (_, Some(Object::Map(map) | Object::Set(map))) => !map.is_empty(),
            (Value::Float(number), _) => number.get() != 0.0,
            _ => self.text(value) != Some(""),
        }
    }

    /// Whether plain data is the same. If `loosely`, a boolean is the same as 0 or 1.
    pub(super) fn equal(&mut self, a: Value, b: Value, loosely: bool) -> Step<bool> {
        let mut words = 0;
        let equal = self.compare(a, b, loosely, &mut words);
        self.spend_on_bulk(words);
        equal
    }

    fn compare(&mut self, a: Value, b: Value, loosely: bool, words: &mut usize) -> Step<bool> {
        // A pair that is met again is assumed equal, which ends cycles and keeps shared parts from being redone.
        let (mut pending, mut met) = (vec![(a, b)], FxHashSet::default());
        while let Some((a, b)) = pending.pop() {
            let (kind, other) = (self.kind(a), self.kind(b));
            *words += 1 + self.text(a).map_or(0, |text| text.len() / 64);
            let same = match (kind, a, b) {
                (_, Value::Bool(truth), Value::Int(number)) | (_, Value::Int(number), Value::Bool(truth)) => {
                    loosely && number == i64::from(truth)
                }
                (_, Value::Float(_), _) | (_, _, Value::Float(_)) if loosely || kind == other => {
                    self.require_awaited(a).and(self.require_awaited(b))?;
                    order(a, b).is_some_and(Ordering::is_eq)
                }
                // These stand for a handle that is not there.
                _ if [a, b].iter().any(|value| matches!(value, Value::Void | Value::Bool(false))) => a == b,
                _ if self.is_awaitable(a) || self.is_awaitable(b) => {
                    return self.require_awaited(a).and(self.require_awaited(b)).map(|()| false);
                }
                _ if kind != other => false,
                ("boolean" | "integer" | "object" | "class", ..) => a == b,
                ("string", ..) => self.text(a) == self.text(b),
                ("list" | "struct" | "box", Value::Ref(a), Value::Ref(b)) if met.insert((a, b)) => {
                    self.effects.touch([a, b]);
                    let (mut left, mut right) = (self.parts(a), self.parts(b));
                    *words += left.len() + right.len();
                    left.sort_by_key(|&(name, _)| name);
                    right.sort_by_key(|&(name, _)| name);
                    pending.extend(left.iter().zip(&right).map(|(left, right)| (left.1, right.1)));
                    left.iter().map(|part| part.0).eq(right.iter().map(|part| part.0))
                }
                ("list" | "struct" | "box", ..) => true,
                _ => return fault(format!("only plain data can be compared, and this is {}", self.describe(a))),
            };
            if !same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a list, struct or box holds, each with its name if it is a field.
    pub(super) fn parts(&self, holder: Ref) -> Vec<(&str, Value)> {
        let code = &self.system.code;
        match &self.state.heap[holder] {
            Object::Box(contents) => vec![("", *contents)],
            Object::Struct(shape, fields) => {
                let names = code.shapes[*shape as usize].iter().map(|&name| code.literals[name as usize].as_str());
                names.zip(fields.iter().copied()).collect()
            }
            list => self.items_of(list).unwrap_or_default().iter().map(|&item| ("", item)).collect(),
        }
    }
}
