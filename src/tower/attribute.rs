//! Attributes: what a choice or a queue discipline keeps about a task, a scope or a timer, and nothing else need know of.

use std::marker::PhantomData;

use super::{Machine, Object, Operand, Ref, State, Value, Values};

/// A typed field that every task and scope has, at its default until it is set. Keep it in a `static`.
#[derive(Debug)]
pub struct Attribute<T> {
    key: Key,
    holds: PhantomData<fn(T) -> T>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Key {
    name: &'static str,
    reach: Reach,
}

/// How far a task's attribute goes.
#[derive(Debug, PartialEq)]
enum Reach {
    Poll,
    Task,
    Descendants,
    Handle,
}

impl<T> Attribute<T> {
    /// An attribute, with a name that no other has.
    pub const fn new(name: &'static str) -> Self {
        Self::reaching(Reach::Task, name)
    }

    /// One that goes back to its default each time that its task suspends.
    pub const fn for_one_poll(name: &'static str) -> Self {
        Self::reaching(Reach::Poll, name)
    }

    /// One that a new task copies from the task that makes it. Only a task itself may set it.
    pub const fn inherited(name: &'static str) -> Self {
        Self::reaching(Reach::Descendants, name)
    }

    /// One that a task keeps after it has ended.
    pub const fn for_good(name: &'static str) -> Self {
        Self::reaching(Reach::Handle, name)
    }

    const fn reaching(reach: Reach, name: &'static str) -> Self {
        Self { key: Key { name, reach }, holds: PhantomData }
    }
}

/// The attributes that are not at their defaults, by name, so that equal situations are equal states.
#[derive(Clone, Debug, Default)]
pub struct Attributes(pub(crate) Vec<(&'static Key, Value)>);

impl Attributes {
    pub(crate) fn get<T: Operand + Default>(&self, state: &State, attribute: &Attribute<T>) -> T {
        let mut own = self.0.iter().filter(|(key, _)| std::ptr::eq(*key, &attribute.key)).peekable();
        if own.peek().is_none() {
            return T::default();
        }
        let values: Values = own.map(|&(_, value)| value).collect();
        T::take(state, &mut &values[..]).unwrap_or_default()
    }

    pub(crate) fn has(&self, flag: &Attribute<bool>) -> bool {
        self.0.iter().any(|(key, _)| std::ptr::eq(*key, &flag.key))
    }

    pub(crate) fn set<T: Operand + Default + PartialEq>(&mut self, attribute: &'static Attribute<T>, value: T) {
        self.0.retain(|(key, _)| !std::ptr::eq(*key, &attribute.key));
        if value != T::default() {
            let place = self.0.partition_point(|(key, _)| key.name < attribute.key.name);
            self.0.splice(place..place, value.values().into_iter().map(|value| (&attribute.key, value)));
        }
    }

    pub(super) fn end_poll(&mut self) {
        self.0.retain(|(key, _)| key.reach != Reach::Poll);
    }

    pub(super) fn for_child(&self) -> Self {
        self.only(Reach::Descendants)
    }

    pub(super) fn after_end(&self) -> Self {
        self.only(Reach::Handle)
    }

    fn only(&self, reach: Reach) -> Self {
        Self(self.0.iter().filter(|(key, _)| key.reach == reach).copied().collect())
    }
}

impl State {
    pub(crate) fn get<T: Operand + Default>(&self, attribute: &Attribute<T>, holder: Ref) -> T {
        match &self.heap[holder] {
            Object::Task(task) => task.attributes.get(self, attribute),
            Object::Scope(scope) => scope.attributes.get(self, attribute),
            _ => T::default(),
        }
    }

    pub(crate) fn set<T: Operand + Default + PartialEq>(
        &mut self,
        attribute: &'static Attribute<T>,
        holder: Ref,
        value: T,
    ) {
        match &mut self.heap[holder] {
            Object::Task(task) => task.attributes.set(attribute, value),
            Object::Scope(scope) => scope.attributes.set(attribute, value),
            other => panic!("a rule took {other:?} for a task or a scope"),
        }
    }
}

impl Machine<'_> {
    /// An attribute of a task or a scope.
    pub fn get<T: Operand + Default>(&mut self, attribute: &Attribute<T>, holder: Ref) -> T {
        self.touch_holder(holder);
        self.state.get(attribute, holder)
    }

    /// Sets one.
    pub fn set<T: Operand + Default + PartialEq>(&mut self, attribute: &'static Attribute<T>, holder: Ref, value: T) {
        self.touch_holder(holder);
        self.change(attribute, holder, value);
    }

    /// Changes one, and gives what the change does.
    pub fn update<T: Operand + Default + PartialEq, R>(
        &mut self,
        attribute: &'static Attribute<T>,
        holder: Ref,
        change: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut value = self.get(attribute, holder);
        let result = change(&mut value);
        self.change(attribute, holder, value);
        result
    }

    /// The same for a task whose timer this thread delivers, if the change commutes with all that the task does.
    pub fn update_for<T: Operand + Default + PartialEq>(
        &mut self,
        attribute: &'static Attribute<T>,
        task: Ref,
        change: impl FnOnce(&mut T),
    ) {
        self.inside(task);
        let mut value = self.state.get(attribute, task);
        change(&mut value);
        self.state.set(attribute, task, value);
    }

    fn change<T: Operand + Default + PartialEq>(&mut self, attribute: &'static Attribute<T>, holder: Ref, value: T) {
        // A scope's attributes are for all the tasks inside it to read.
        self.effects.meddled |= self.state.task(holder).is_none();
        self.state.set(attribute, holder, value);
    }

    fn touch_holder(&mut self, holder: Ref) {
        if self.state.task(holder).is_some() { _ = self.task(holder) } else { _ = self.standing(holder) }
    }
}
