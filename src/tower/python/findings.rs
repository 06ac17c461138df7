//! What `audit` and `cancel` need of a Python program. None of it changes what the program does.

use super::{MISSING, Py};
use crate::rules;
use crate::syntax::python::Name;
use crate::tower::target::TARGET;
use crate::tower::{Cause, Flow, Lapse, Machine, Members, Object, Ref, State, Step, System, Value};

rules! {
    /// Gives the truth of an assertion. If that is false, the program raises an exception.
    pub(crate) CHECK = "check-assertion", Local, |_m, holds: Value| { Flow::give(holds) }

    /// The body of a call that may be cancelled from outside begins.
    BEGIN = "begin-cancellable-call", Local, |m| { m.input.map(|_| Flow::Continue).map_err(Into::into) }
}

impl System {
    fn member(&self, state: &State, holder: Value, name: Name) -> Option<Value> {
        let (Object::Instance(own) | Object::Class(_, own)) = self.view(state, holder)? else { return None };
        own.get(self.code.constants.names[name as usize])
    }

    fn listed<'a>(&'a self, state: &'a State, holder: Value, name: Name) -> &'a [Value] {
        match self.member(state, holder, name).and_then(|list| self.view(state, list)) {
            Some(Object::List(items) | Object::Record(_, items)) => items,
            _ => &[],
        }
    }
}

impl Py<'_, '_> {
    pub(super) fn note_failed_assertion(&mut self, error: Value) {
        let message = self.system.listed(self.state, error, Name::Arguments).first().copied();
        self.note_here(Lapse::FailedAssertion, message);
    }

    /// The instruction at which an exception was first raised.
    pub(super) fn raised_at(&self, error: Value) -> Option<u32> {
        let place = self.downcast::<usize>(self.system.member(self.state, error, Name::Raised)?)? as u32;
        (place > 0 && !self.system.code.span_before(place).is_in_library()).then_some(place)
    }

    /// Says which exception a future holds that nobody has looked at, or with void that it holds none.
    pub(super) fn hold_unseen(&mut self, future: Value, error: Value) -> Step {
        let held = self.system.member(self.state, future, Name::Unseen);
        held.into_iter().for_each(|token| _ = self.observe(token));
        let is_lost = error != Value::Void && self.class_name(error) != "AssertionError";
        let token = is_lost.then(|| self.raised_at(error).or(self.watched_place())).flatten();
        let token = token.and_then(|place| self.watched_error(error, place));
        self.put(future, self.name(Name::Unseen), token.unwrap_or(MISSING)).and(Flow::DONE)
    }

    /// Says that the runtime is about to stop a task, though the program did not ask for that.
    pub(super) fn doom(&mut self, task: Ref, cause: Cause) {
        self.note_forced_stop(task, cause);
        let place = self.state.task(task).and_then(|own| self.system.span_of(own.stack.as_ref()?));
        self.effects.unwound.extend(place.filter(|place| !place.is_in_library()).map(|place| (task, place)));
    }

    /// Adds the frames that let the call which is about to start be cancelled. Gives what [`Self::begin_target`] takes.
    pub(super) fn open_target(&mut self) -> Step<Value> {
        let class = self.constants().known.last().copied().filter(|_| self.reading().injector.is_some());
        let Some(parent) = class else { return super::refuse("cancelling a call that no runtime runs") };
        let call = self.make(Object::Instance(Box::new(Members { parent, ..Members::default() })));
        self.input = Ok(call);
        self.hook_if_any(&TARGET, ()).map(|_| call)
    }

    pub(super) fn begin_target(&mut self, call: Value) -> Step {
        self.then(&BEGIN, ());
        self.call_method(call, self.name(Name::Enter), &[])
    }
}

/// Cancelling a call of a real program from outside, in the way that its runtime's timeouts do.
impl Machine<'_> {
    pub(crate) fn cancel_real_call(&mut self, call: Ref) -> Step {
        // A Rust future is dropped by the code that has asked.
        if self.system.program.reading.as_ref().is_some_and(|own| own.rust.is_some()) {
            return Flow::give(true);
        }
        let mut m = Py(self);
        m.call_method(call.into(), m.name(Name::Inject), &[])
    }

    /// Gives the exception for the caller if the call ended because of that, and otherwise void.
    pub(crate) fn leave_real_call(&mut self, call: Ref) -> Step {
        let (error, mut m) = (self.input.err().unwrap_or_default(), Py(self));
        m.call_method(call.into(), m.name(Name::Leave), &[error])
    }
}
