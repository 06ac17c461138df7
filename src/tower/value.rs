//! Values, and the store σ that holds the ones with identity.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::coroutine::Coroutine;
use super::{Float, Future, Map, Members, Roll, Scope, Stack, Task};
use crate::syntax::Builtin;

/// A value. It is small and `Copy`: anything bigger lives in the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// No value.
    #[default]
    Void,
    /// What a variable holds before it is assigned. No expression gives it.
    Unset,
    /// A boolean.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(Float),
    /// One of the program's string literals.
    Literal(u32),
    /// A built-in function.
    Builtin(Builtin),
    /// A function that captures nothing.
    Function(u32),
    /// The enclosed operand of a form, which only that form's rule sees. [`Machine::enter`](super::Machine::enter) runs it.
    Block(u32),
    /// A cancellation. It reads as the string `"cancelled"`, but throwing it again is still a cancellation.
    Cancelled,
    /// What an expired timeout raises. It reads as `"cancelled"` too, but is an ordinary error.
    Expired,
    /// Unwinds a stack that is being dropped. Clean-up runs, but only a bare `except` in a collected task catches it.
    Dropped,
    /// One of the objects that a real program's libraries made before the run.
    Frozen(u32),
    /// One of real Rust's values that needs no object: a tag that says what it is, and its bits.
    Scalar(u8, i64),
    /// One of its references: an object, and one of the fields of that.
    Place(Ref, u32),
    /// Something in the store.
    Ref(Ref),
}

impl Value {
    /// What an expired timeout raises, and `except TimeoutError` catches.
    pub const EXPIRED: Self = Self::Expired;
    /// The ordinary string `"cancelled"`.
    pub const CANCELLED_TEXT: Self = Self::Literal(0);

    /// The object that it refers to, if any.
    pub fn reference(self) -> Option<Ref> {
        if let Self::Ref(object) = self { Some(object) } else { None }
    }
}

impl From<Ref> for Value {
    fn from(object: Ref) -> Self {
        Self::Ref(object)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

/// A place in the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ref(pub(crate) u32);

impl Ref {
    /// Its position in the store, which stays the same for as long as the object lives in one run.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the store holds.
#[derive(Clone, Debug)]
pub enum Object {
    /// A string made at run time.
    Str(Arc<str>),
    /// A list, laid out for indexing and growing.
    List(Vec<Value>),
    /// A list, laid out for `cons` and `cdr`: its first [`Object::Pair`], or void.
    Chain(Value),
    /// An item and the rest. Pairs never change, so chains share them.
    Pair(Value, Value),
    /// A struct: which of the program's sets of field names it has, and the fields.
    Struct(u32, Vec<Value>),
    /// A map.
    Map(Box<Map>),
    /// A set, as a map whose values are void.
    Set(Box<Map>),
    /// A class: the literal that is its name, and its members.
    Class(u32, Box<Members>),
    /// An instance of a class.
    Instance(Box<Members>),
    /// A box, or a variable that closures share.
    Box(Value),
    /// A function and what it captured.
    Closure(u32, Vec<Value>),
    /// The printer of a `trace-stdout`, and what it has printed.
    Printer(String),
    /// What `shift` captured.
    Continuation(Box<Stack>),
    /// A call of an async function, which runs when it is awaited.
    Coroutine(Box<Coroutine>),
    /// I/O, or another result that is yet to come.
    Future(Future),
    /// A task.
    Task(Box<Task>),
    /// A region of a task that owns other tasks, or can be cancelled.
    Scope(Box<Scope>),
    /// The members of a group.
    Roll(Roll),
    /// Whatever else a model needs: the name of its kind, and its fields.
    Record(&'static str, Vec<Value>),
}

/// The store σ.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    pub objects: Vec<Object>,
    pub free: Vec<Ref>,
}

impl Heap {
    pub fn add(&mut self, object: Object) -> Ref {
        if let Some(place) = self.free.pop() {
            self[place] = object;
            return place;
        }
        self.objects.push(object);
        Ref(self.objects.len() as u32 - 1)
    }

    pub fn get(&self, value: Value) -> Option<&Object> {
        value.reference().map(|object| &self[object])
    }
}

impl Index<Ref> for Heap {
    type Output = Object;

    fn index(&self, object: Ref) -> &Object {
        &self.objects[object.index()]
    }
}

impl IndexMut<Ref> for Heap {
    fn index_mut(&mut self, object: Ref) -> &mut Object {
        &mut self.objects[object.index()]
    }
}
