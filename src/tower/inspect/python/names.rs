//! What to call the tasks and threads of a Python program.

use super::Python;
use crate::syntax::python::Signature;
use crate::tower::inspect::Lens;
use crate::tower::python::{ATTRIBUTES, FUNCTION, GENERATOR, METHOD};
use crate::tower::{Object, Ref, Value};

/// How many wrappers, such as `partial`, are looked through for the function inside.
const MOST_WRAPPERS: usize = 4;

impl<'a> Python<'a> {
    /// The name that the program gave a new task or thread, or else that of the coroutine or function that it is for.
    pub(super) fn name_for(self, task: Ref, work: Value) -> String {
        let name = self.given_name(self.owner(task)).map(String::from).or_else(|| self.name_of(work));
        match (name, self.is_thread(task)) {
            (Some(name), true) => format!("thread {name}"),
            (None, true) => "thread".into(),
            (name, false) => name.unwrap_or("task".into()),
        }
    }

    /// Trio makes up dotted names, `threading` numbered ones, and a pool one for each of its threads.
    fn given_name(self, owner: Value) -> Option<&'a str> {
        let name = self.text(self.private(owner, "name").or_else(|| self.private(owner, "label"))?)?;
        let is_made_up = match self.is_a(owner, "Task") {
            true => name.contains('.'),
            false => name.starts_with("Thread-") || self.private(owner, "resting") != self.private(owner, "ended"),
        };
        (!name.is_empty() && !is_made_up).then_some(name)
    }

    fn name_of(self, work: Value) -> Option<String> {
        let unwrapped = std::iter::successors(Some(work), |&outer| self.wrapped(outer)).take(MOST_WRAPPERS).last()?;
        let Signature { name, qualified, in_library, .. } = self.signature(unwrapped)?;
        let is_plain = |name: &str| !name.starts_with('_') && !name.contains('<');
        match (&**name, in_library) {
            ("_finish" | "close_abandoned", true) => {
                Some(format!("{}.aclose", self.function(self.first_argument(work)?)))
            }
            ("_step", true) => Some(self.function(self.first_argument(work)?).into()),
            ("run_for_thread", true) => self.name_of(self.first_argument(work)?),
            // Such a method says little without its class.
            ("run", _) | (_, true) if is_plain(qualified) => Some(qualified.clone()),
            _ => (!in_library || is_plain(name)).then(|| name.clone()),
        }
    }

    /// The function that a library's wrapper calls.
    fn wrapped(self, wrapper: Value) -> Option<Value> {
        match self.view(wrapper)? {
            Object::Record(FUNCTION, fields) => self.private(fields[ATTRIBUTES], "function"),
            _ => self.private(wrapper, "function"),
        }
    }

    /// That of a coroutine which has yet to start.
    fn first_argument(self, coroutine: Value) -> Option<Value> {
        let Object::Record(GENERATOR, fields) = self.view(coroutine)? else { return None };
        let Object::Coroutine(frames) = self.view(fields[2])? else { return None };
        frames.stack.as_ref()?.values.first().copied()
    }

    /// The name of a function, or of the one behind a method or a coroutine.
    pub(super) fn function(self, value: Value) -> &'a str {
        self.signature(value).map_or("…", |own| &own.name)
    }

    fn signature(self, value: Value) -> Option<&'a Signature> {
        match self.view(value)? {
            Object::Record(FUNCTION, fields) => match fields[1] {
                Value::Int(index) => self.system.program.reading.as_ref()?.signatures.get(index as usize),
                _ => None,
            },
            Object::Record(METHOD | GENERATOR, fields) => self.signature(fields[0]),
            _ => None,
        }
    }
}
