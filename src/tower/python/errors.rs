//! Raising and handling exceptions.

use super::{Py, refuse};
use crate::rules;
use crate::syntax::python::{Known, Name};
use crate::tower::exn::THROW;
use crate::tower::real::HANDLING;
use crate::tower::stack::Work;
use crate::tower::{Event, Flow, Step, Value};

rules! {
    /// Raises the exception that a call has made.
    pub(super) RAISE = "raise", Local, |m| {
        let error = m.input?;
        Py(m).raise(error)
    }
}

impl Py<'_, '_> {
    /// The exception that is being handled.
    pub(super) fn handled(&self) -> Option<Value> {
        let handlers = self.top.stack.rules().filter(|&(rule, _)| rule == &HANDLING);
        handlers.map(|(_, operands)| operands[0]).find(|&error| error != super::MISSING)
    }

    pub(super) fn raise(&mut self, error: Value) -> Step {
        if !self.is_instance(error, Known::BaseException) {
            self.then(&RAISE, ());
            return self.defer(Known::Raisable, &[error]);
        }
        if error.reference().is_some() {
            if let Some(context) = self.handled().filter(|&context| context != error) {
                self.chain(error, context)?;
            }
            let raised = self.name(Name::Raised);
            if self.members(error).is_some_and(|own| own.get(raised).is_none_or(|place| place == Value::Void)) {
                let place = self.top.stack.caller(&self.system.code);
                self.put(error, raised, if place == Value::Void { Value::Int(0) } else { place })?;
            }
        }
        if self.top.stack.pc().is_some_and(|pc| !self.system.code.span_before(pc).is_in_library()) {
            self.record(&THROW);
            self.tell_of(Some(Event::Raised(error)))?;
        }
        Err(error.into())
    }

    /// What is thrown into a generator gets as its context what that is handling, in its frames from `from` up.
    pub(super) fn chain_to_handled(&mut self, error: Value, from: usize) -> Step<()> {
        let is_handling = self.top.stack.frames[from..].iter().any(|frame| frame.work == Work::Rule(&HANDLING));
        match self.handled().filter(|&context| is_handling && context != error && error.reference().is_some()) {
            Some(context) => self.chain(error, context),
            None => Ok(()),
        }
    }

    /// Sets an exception's `__context__`, and cuts the chain where it would come round.
    fn chain(&mut self, error: Value, context: Value) -> Step<()> {
        let name = self.name(Name::Context);
        let next = |&link: &Value| self.members(link)?.get(name);
        let chain = std::iter::successors(Some(context), next).take(self.state.heap.objects.len());
        if let Some(link) = chain.into_iter().find(|link| next(link) == Some(error)) {
            self.put(link, name, Value::Void)?;
        }
        self.put(error, name, context).map(drop)
    }

    /// Raises a built-in exception, by its name.
    pub(super) fn fail(&mut self, class: &str, message: impl Into<String>) -> Step {
        let operands = [self.new_text(class), self.new_text(message.into())];
        self.defer(Known::Fail, &operands)
    }

    /// A variable has been read that has no value.
    pub(super) fn unbound(&mut self, is_local: bool) -> Step {
        let place = self.top.stack.pc().map(|pc| self.system.code.span_before(pc)).unwrap_or_default();
        let Some(name) = self.reading().source.text.get(place.start as usize..place.end as usize) else {
            return refuse("what a library does here");
        };
        match is_local {
            _ if !name.chars().all(|c| c.is_alphanumeric() || c == '_') => refuse("a variable that has no value here"),
            true => self.fail(
                "UnboundLocalError",
                format!("cannot access local variable '{name}' where it is not associated with a value"),
            ),
            false => self.fail("NameError", format!("name '{name}' is not defined")),
        }
    }

    /// Refuses an exception that has come out of a library's job, since that is a gap in the library.
    pub(super) fn require_no_error(&mut self) -> Step {
        let Err(error) = self.input else { return Flow::DONE };
        let arguments = self.members(error).into_iter().flat_map(|own| &own.values).filter_map(|&own| self.items(own));
        let message = arguments.flatten().find_map(|&argument| self.str(argument)).unwrap_or_default();
        refuse(format!("a `{}` ({message}) inside the runtime", self.class_name(error)))
    }
}
