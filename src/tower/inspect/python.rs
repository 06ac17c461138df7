//! Reads Python's objects in a state, without running any of its code.
//!
//! What the libraries keep in private attributes is known here by name: a task has its kernel's `task`, whatever
//! stands for several tasks has them in `awaited`, and whatever can be held has its `holders`.

mod names;
mod waits;

use super::values::{DEEPEST, LONGEST, LONGEST_MESSAGE, first_few, quoted};
use super::{End, Lens, Obstacles, Roster, TaskId, Wait};
use crate::syntax::Span;
use crate::syntax::python::PRIVATE;
use crate::tower::lc::MapKey;
use crate::tower::python::{FUNCTION, GENERATOR, METHOD, TUPLE};
use crate::tower::real::OWNER;
use crate::tower::{Event, Members, Object, Ref, State, System, Value};

/// A state of a real Python program.
#[derive(Clone, Copy)]
pub(super) struct Python<'a> {
    pub system: &'a System,
    pub state: &'a State,
    pub roster: &'a Roster,
}

impl<'a> Python<'a> {
    fn view(self, value: Value) -> Option<&'a Object> {
        self.system.view(self.state, value)
    }

    fn text(self, value: Value) -> Option<&'a str> {
        match (value, self.view(value)) {
            (Value::Literal(index), _) => Some(&self.system.code.literals[index as usize]),
            (_, Some(Object::Str(text))) => Some(text),
            _ => None,
        }
    }

    fn items(self, value: Option<Value>) -> &'a [Value] {
        match value.and_then(|value| self.view(value)) {
            Some(Object::List(items) | Object::Record(TUPLE, items)) => items,
            _ => &[],
        }
    }

    fn members(self, value: Value) -> Option<&'a Members> {
        if let Object::Instance(members) | Object::Class(_, members) = self.view(value)? { Some(members) } else { None }
    }

    fn attributes(self, value: Value) -> impl Iterator<Item = (&'a str, Value)> {
        let named = move |(&name, &value): (&u32, &Value)| (&*self.system.code.literals[name as usize], value);
        self.members(value).into_iter().flat_map(move |own| own.names.iter().zip(&own.values).map(named))
    }

    fn public(self, holder: Value, name: &str) -> Option<Value> {
        self.attributes(holder).find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    fn private(self, holder: Value, name: &str) -> Option<Value> {
        self.attributes(holder).find(|(own, _)| own.strip_prefix(PRIVATE) == Some(name)).map(|(_, value)| value)
    }

    fn title(self, class: Value) -> &'a str {
        self.public(class, "__name__").and_then(|name| self.text(name)).unwrap_or("object")
    }

    /// The names of the libraries' classes that an instance belongs to, nearest first. Only those classes are frozen.
    fn kinds(self, value: Value) -> impl Iterator<Item = &'a str> {
        let order = self.items(self.members(value).and_then(|own| self.public(own.parent, "__mro__")));
        order.iter().filter(|class| matches!(class, Value::Frozen(_))).map(move |&class| self.title(class))
    }

    fn is_a(self, value: Value, class: &str) -> bool {
        self.kinds(value).any(|own| own == class)
    }

    /// The task or the thread that a library's object stands for, even if it has ended.
    fn task(self, owner: Value) -> Option<TaskId> {
        let is_owner = self.is_a(owner, "Task") || self.is_a(owner, "Thread");
        self.roster.owned.get(&owner.reference().filter(|_| is_owner)?).copied()
    }

    /// The library's object for a task or a thread.
    fn owner(self, task: Ref) -> Value {
        self.state.get(&OWNER, task)
    }

    /// Whether a lock is locked, or an event set.
    fn condition(self, value: Value) -> Option<&'static str> {
        let is = |flag| self.private(value, flag) == Some(true.into());
        if self.is_a(value, "Event") {
            Some(if is("value") || is("is_set") { "set" } else { "unset" })
        } else if self.is_a(value, "Lock") || self.is_a(value, "lock") {
            Some(if is("is_held") || !self.items(self.private(value, "holders")).is_empty() {
                "locked"
            } else {
                "unlocked"
            })
        } else {
            None
        }
    }

    fn instance(self, value: Value, class: &str, depth: usize) -> String {
        let inner = |value| self.value(value, depth + 1);
        let is_own = self.members(value).is_some_and(|own| !matches!(own.parent, Value::Frozen(_)));
        if let Some(task) = self.task(value) {
            format!("<{}{}>", if self.is_a(value, "Task") { "Task " } else { "" }, self.roster.name(task))
        } else if self.is_a(value, "Future") {
            format!("<Future {}>", self.private(value, "state").and_then(|own| self.text(own)).unwrap_or("pending"))
        } else if let Some(member) = self.public(value, "_name_").and_then(|own| self.text(own)) {
            format!("{class}.{member}")
        } else if depth >= DEEPEST {
            format!("{class}(…)")
        } else if self.is_a(value, "BaseExceptionGroup") {
            format!(
                "{class}(…, [{}])",
                first_few(self.items(self.private(value, "members")).iter().copied().map(inner))
            )
        } else if self.is_error(value) {
            let argument =
                |&own: &Value| self.text(own).map_or_else(|| inner(own), |text| quoted(text, LONGEST_MESSAGE));
            format!("{class}({})", first_few(self.items(self.public(value, "args")).iter().map(argument)))
        } else if let Some(payload) = self.private(value, "payload") {
            format!("{class}({})", inner(payload))
        } else if is_own {
            let fields = self.attributes(value).filter(|(name, _)| !name.starts_with(PRIVATE));
            format!("{class}({})", first_few(fields.map(|(name, value)| format!("{name}={}", inner(value)))))
        } else if let Some(condition) = self.condition(value) {
            format!("<{class} {condition}>")
        } else {
            let items = ["items", "queue"]
                .into_iter()
                .find_map(|name| self.private(value, name))
                .filter(|&own| !self.items(Some(own)).is_empty());
            format!("<{class}{}>", items.map(|items| format!(" {}", inner(items))).unwrap_or_default())
        }
    }
}

impl Lens for Python<'_> {
    fn is_data(&self, name: &str, value: Value) -> bool {
        match self.view(value) {
            _ if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') => false,
            Some(&Object::Box(contents)) => self.is_data(name, contents),
            Some(Object::Class(..) | Object::Closure(..) | Object::Record(FUNCTION, _)) => false,
            _ => !matches!(value, Value::Unset | Value::Function(_)),
        }
    }

    fn wait(&self, on: Option<Ref>) -> Wait {
        on.map_or(Wait::Io, |on| self.wait_on(on))
    }

    /// Most have said how, as their coroutine ended. A thread has none, and a task may never start its own.
    fn end(&self, task: Ref) -> Option<End> {
        let was_cancelled = self.private(self.owner(task), "state").and_then(|own| self.text(own)) == Some("cancelled");
        let has_said = self.roster.members()[self.roster.id(task).unwrap_or_default().0].has_result;
        (!has_said).then_some(if was_cancelled { Err(None) } else { Ok(None) })
    }

    /// The top level is where the variables get their values.
    fn tells(&self, event: Event, actor: Option<TaskId>) -> bool {
        !matches!((event, actor), (Event::Read(..) | Event::Wrote(..), Some(TaskId::ROOT)))
    }

    fn name(&self, task: Ref, work: Value) -> Option<String> {
        Some(self.name_for(task, work))
    }

    fn is_thread(&self, task: Ref) -> bool {
        !self.is_a(self.owner(task), "Task")
    }

    /// Those with which asyncio shuts down, and those that Trio names in angle brackets.
    fn is_internal(&self, task: Ref, function: &str, maker: Option<TaskId>) -> bool {
        let label = self.private(self.owner(task), "label").and_then(|label| self.text(label));
        function.starts_with("shutdown_") && maker == Some(TaskId::ROOT)
            || label.is_some_and(|own| own.starts_with('<'))
    }

    fn obstacles(&self) -> Option<&dyn Obstacles> {
        Some(self)
    }

    fn raised_at(&self, error: Value) -> Option<Span> {
        let Some(Value::Int(pc @ 1..)) = self.private(error, "raised") else { return None };
        Some(self.system.code.span_before(pc as u32)).filter(|span| !span.is_in_library())
    }

    fn leaves(&self, group: Value) -> Vec<Value> {
        let members =
            |error| self.items(self.private(error, "members").filter(|_| self.is_a(error, "BaseExceptionGroup")));
        let (mut leaves, mut pending) = (Vec::new(), members(group).to_vec());
        while let Some(error) = pending.pop() {
            match members(error) {
                [] => leaves.push(error),
                inner => pending.extend(inner),
            }
        }
        leaves.reverse();
        leaves
    }

    fn is_error(&self, value: Value) -> bool {
        self.is_a(value, "BaseException")
    }

    fn is_cancellation(&self, error: Value) -> bool {
        self.is_a(error, "CancelledError") || self.is_a(error, "Cancelled")
    }

    fn value(&self, value: Value, depth: usize) -> String {
        let inner = |value| self.value(value, depth + 1);
        let all = |items: &[Value]| first_few(items.iter().copied().map(inner));
        let key = |key: &MapKey| match key {
            MapKey::Text(text) => quoted(text, LONGEST),
            MapKey::Other(key) | MapKey::Compound(key, _) => inner(*key),
        };
        match (value, self.view(value)) {
            (Value::Void | Value::Unset, _) => "None".into(),
            (Value::Bool(truth), _) => if truth { "True" } else { "False" }.into(),
            (Value::Int(number), _) => number.to_string(),
            (Value::Float(number), _) => number.to_string(),
            (Value::Literal(_), _) | (_, Some(Object::Str(_))) => quoted(self.text(value).unwrap_or_default(), LONGEST),
            (_, Some(&Object::Box(contents))) => self.value(contents, depth),
            (_, Some(Object::Class(..))) => format!("<class {}>", self.title(value)),
            (_, Some(Object::Record(FUNCTION | METHOD, _))) => format!("<function {}>", self.function(value)),
            (_, Some(Object::Record(GENERATOR, _))) => format!("<{}()>", self.function(value)),
            (_, Some(Object::Instance(own))) => self.instance(value, self.title(own.parent), depth),
            _ if depth >= DEEPEST => "…".into(),
            (_, Some(Object::List(items))) => format!("[{}]", all(items)),
            (_, Some(Object::Record(TUPLE, items))) => {
                format!("({}{})", all(items), if items.len() == 1 { "," } else { "" })
            }
            (_, Some(Object::Map(map))) => {
                format!("{{{}}}", first_few(map.iter().map(|(own, &value)| format!("{}: {}", key(own), inner(value)))))
            }
            (_, Some(Object::Set(set))) if set.is_empty() => "set()".into(),
            (_, Some(Object::Set(set))) => format!("{{{}}}", first_few(set.keys().map(key))),
            _ => format!("<{}>", self.state.heap.kind(value)),
        }
    }
}
