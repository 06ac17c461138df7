//! Reads JavaScript's objects and Node's queues in a state, without running any of its code.

use super::values::{DEEPEST, LONGEST, LONGEST_MESSAGE, first_few, quoted};
use super::{End, Lens, Roster, TaskId, Wait, Work};
use crate::syntax::Span;
use crate::syntax::javascript::{Known, Name};
use crate::tower::javascript::{ENUMERABLE, IMMEDIATE, Kind, NULL, Objects, SETTLED, TICK, number_text};
use crate::tower::{Event, Object, Ref, Rule, Value};

/// A state of a real JavaScript program.
#[derive(Clone, Copy)]
pub(super) struct JavaScript<'a> {
    pub objects: Objects<'a>,
    pub roster: &'a Roster,
}

impl<'a> JavaScript<'a> {
    fn inherited_text(self, holder: Value, name: &str) -> Option<&'a str> {
        self.objects.text(self.objects.chain(holder).find_map(|own| self.objects.named(own, name))?)
    }

    fn class_of(self, value: Value) -> &'a str {
        let constructor =
            self.objects.chain(value).skip(1).find_map(|own| self.objects.own_value(own, Name::Constructor));
        constructor.and_then(|own| self.objects.shape(own)).map_or("Object", |own| &own.name)
    }

    /// The handler that a reaction calls, now that its promise has settled.
    fn handler(self, reaction: Value) -> Option<Value> {
        let result = self.objects.promise(self.objects.named(reaction, "_promise")?)?.result?;
        self.objects.named(reaction, if result.is_ok() { "_onFulfilled" } else { "_onRejected" })
    }
}

impl Lens for JavaScript<'_> {
    fn source_of(&self, callback: Value) -> Option<Span> {
        let function = self.handler(callback).unwrap_or(callback);
        let function =
            ["_runs", "_target"].iter().fold(function, |own, slot| self.objects.named(own, slot).unwrap_or(own));
        self.objects.shape(function).map(|own| own.source).filter(|span| !span.is_in_library())
    }

    fn queued(&self) -> Vec<Work> {
        let source = |&entry: &Value| self.source_of(self.objects.named(entry, "_callback")?);
        let entries = |queue| self.objects.items(self.objects.known(queue)).unwrap_or_default().iter().map(source);
        let queues = [(&TICK, Known::Ticks), (&IMMEDIATE, Known::Immediates)].into_iter();
        queues.flat_map(|(rule, queue)| entries(queue).map(move |source| Work::callback(rule, source))).collect()
    }

    fn wakes_loop(&self, rule: &Rule) -> bool {
        rule == &SETTLED
    }

    fn has_call_stack(&self) -> bool {
        true
    }

    /// The top level parks only to let the loop go on.
    fn tells(&self, event: Event, _: Option<TaskId>) -> bool {
        !matches!(event, Event::Parked(task) if task == self.objects.state.root)
    }

    fn end(&self, _: Ref) -> Option<End> {
        None
    }

    /// A task parks on a promise, or as a generator at a `yield`.
    fn wait(&self, on: Option<Ref>) -> Wait {
        let Some(on) = on.filter(|&on| self.objects.named(on.into(), "_requests").is_none()) else {
            return Wait::Runtime;
        };
        let task = self.roster.owned.get(&on).copied().filter(|&task| {
            let owns = |&own: &Ref| self.roster.id(own) == Some(task);
            self.objects.state.tasks.iter().any(owns)
        });
        task.map_or(Wait::Object(on), Wait::Task)
    }

    fn is_data(&self, name: &str, value: Value) -> bool {
        match self.objects.view(value) {
            _ if name.is_empty() => false,
            Some(&Object::Box(contents)) if value != NULL => self.is_data(name, contents),
            _ => {
                !matches!(value, Value::Unset | Value::Frozen(1..)) && self.objects.kind(value) != Some(Kind::Function)
            }
        }
    }

    fn is_error(&self, value: Value) -> bool {
        self.objects.named(value, "_isError").is_some()
    }

    /// A value much as `console.log` would write it inside another, though no method of the program's is asked.
    fn value(&self, value: Value, depth: usize) -> String {
        let (objects, inner) = (self.objects, |value| self.value(value, depth + 1));
        let slot = |name| objects.named(value, name);
        match (value, objects.parts(value)) {
            (Value::Void | Value::Unset, _) => "undefined".into(),
            (NULL, _) => "null".into(),
            (Value::Bool(truth), _) => truth.to_string(),
            (Value::Int(number), _) => number.to_string(),
            (Value::Float(number), _) => number_text(number.get()),
            _ if let Some(number) = objects.bigint(value) => format!("{number}n"),
            _ if let Some(text) = objects.text(value) => quoted(text, LONGEST),
            _ if let Some(&Object::Box(contents)) = objects.view(value) => self.value(contents, depth),
            _ if let Some(shape) = objects.shape(value) => format!("[Function {}]", shape.name).replace(" ]", "]"),
            (_, None) => "…".into(),
            (_, Some(own)) if own.kind() == Kind::Symbol => {
                format!("Symbol({})", slot("_description").and_then(|own| objects.text(own)).unwrap_or_default())
            }
            _ if self.is_error(value) => {
                let [name, message] =
                    ["name", "message"].map(|name| self.inherited_text(value, name).unwrap_or_default());
                format!("{name}({})", if message.is_empty() { String::new() } else { quoted(message, LONGEST_MESSAGE) })
            }
            _ if depth >= DEEPEST => "…".into(),
            _ if let Some(items) = objects.items(value) => format!("[{}]", first_few(items.iter().copied().map(inner))),
            _ if let Some(promise) = objects.promise(value) => match promise.result {
                None => "Promise { <pending> }".into(),
                Some(Err(reason)) => format!("Promise {{ <rejected> {} }}", inner(reason)),
                Some(Ok(result)) => format!("Promise {{ {} }}", inner(result)),
            },
            (_, Some(own)) => {
                let listed =
                    own.properties.iter().filter(|own| matches!(own[2], Value::Int(flags) if flags & ENUMERABLE != 0));
                let key = |key| objects.text(key).map_or_else(|| inner(key), String::from);
                let fields = first_few(listed.map(|own| format!("{}: {}", key(own[0]), inner(own[1]))));
                match (self.class_of(value), fields.is_empty()) {
                    ("Object", true) => "{}".into(),
                    ("Object", false) => format!("{{ {fields} }}"),
                    (class, true) => format!("[{class}]"),
                    (class, false) => format!("{class} {{ {fields} }}"),
                }
            }
        }
    }
}
