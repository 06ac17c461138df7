//! The substrates `python` and `rust`: async functions whose calls give coroutines.

use super::exn::{ERRORS, THROW_INTO};
use super::lc::LC;
use super::stack::Work;
use super::target::TARGET;
use super::{Choice, Event, Flow, Language, Machine, Meaning, Object, Ref, Rule, Stack, Step, Value, fault};
use crate::{hooks, rules};

/// The language `python`: coroutines over exceptions.
pub fn python() -> Language {
    Language::new("python", &[&LC, &ERRORS, &THROW_INTO, &COROUTINES])
}

/// The language `rust`: coroutines with no exceptions.
pub fn rust() -> Language {
    Language::new("rust", &[&LC, &COROUTINES])
}

/// `async/lambda` and `await`.
pub static COROUTINES: Choice = Choice {
    forms: &[Meaning::new("await", &RESUME)],
    hooks: &[CALL.by(&LAZY_CALL)],
    rules: &[&START, &RESUME],
    ..Choice::new("floor", "coroutines", "Calling an async function gives a coroutine, and awaiting that runs it.")
};

hooks! {
    /// What a call of an async function does. The operand is the call, as a coroutine.
    pub CALL(call: Value) = "calling an async function";
    /// The same, for a call that is the operand of a form which takes work. Without a rule it is a call like any other.
    pub CALL_FOR_FORM(call: Value) = "calling an async function for a form";
    /// In a program that cancels, the rule makes a call that is the whole operand of `spawn` or `launch`.
    pub SPAWN_CALL(function: Value, arguments: Vec<Value>) = "calling a function to spawn it";
    /// The same for `launch` alone, in any program. It goes before [`SPAWN_CALL`].
    pub LAUNCH_CALL(function: Value, arguments: Vec<Value>) = "calling a function to launch it";
    /// A block that is not a function's body, and has statements that start calls which it can do no more with than await.
    pub CHILD_BLOCK(block: Value) = "running a block that starts tasks";
    /// One of those calls, as [`CALL_FOR_FORM`] gives it. The rule gives the task.
    pub START_CHILD(call: Value) = "starting a block's task";
    /// Told of an async function as its body starts, so that it can add frames around the body.
    pub BODY(function: Value) = "starting an async function's body";
}

/// A computation that is not running, and that no task has taken over.
#[derive(Clone, Debug, Default)]
pub struct Coroutine {
    /// What it has left to do. None once something has taken that to run.
    pub stack: Option<Stack>,
    /// Whether it has run, and is suspended part of the way through.
    pub polled: bool,
    /// In a watching system, the call that made it, until something takes it to run.
    pub(crate) call: Option<u32>,
}

rules! {
    /// A call runs none of the function, and gives a coroutine. Mirrors `RETURN_GENERATOR` in CPython's
    /// `Python/bytecodes.c`, and the state machine that rustc makes of an `async fn`.
    pub(crate) LAZY_CALL = "lazy-call", Local, |m, coroutine: Value| {
        if let (Value::Ref(made), false) = (coroutine, m.effects.is_terse) {
            m.note(Event::Made(made));
        }
        Flow::give(coroutine)
    }

    /// Starts the body of an async function.
    pub(super) START = "start-body", Local, |m, function: Value, arguments: Vec<Value>| {
        if m.input.is_err() {
            m.release(&arguments.into_iter().chain([function]).rev().collect::<Vec<_>>());
            return Ok(Flow::Pass);
        }
        if m.system.target.as_ref().is_some_and(|target| m.unit_of(function) == Some(target.function)) {
            m.hook_if_any(&TARGET, ())?;
        }
        m.hook_if_any(&BODY, function)?;
        m.run_body(function, &arguments)
    }

    /// Runs a coroutine on the awaiting stack, which is no suspension.
    pub(crate) RESUME = "await-coroutine", Shared, |m, operand: Value| {
        let Some(coroutine) = m.as_coroutine(operand) else { return m.wrong("something that can be awaited", operand) };
        m.run_coroutine(coroutine)
    }
}

impl Machine<'_> {
    /// Makes a coroutine that runs a stack.
    pub fn new_coroutine(&mut self, stack: Stack) -> Ref {
        self.allocate(Object::Coroutine(Box::new(Coroutine { stack: Some(stack), ..Coroutine::default() })))
    }

    /// A call as a coroutine, if it is a well-formed call of an async function of the program's own.
    pub fn unstarted_call(&mut self, function: Value, arguments: &[Value]) -> Option<Ref> {
        let unit = &self.system.code.units[self.unit_of(function)? as usize];
        let is_plain = !unit.is_generator && !unit.in_library && unit.takes.is_empty();
        let fits = unit.is_async && is_plain && unit.parameters as usize == arguments.len();
        fits.then(|| self.new_coroutine(Stack::of(&START, (function, arguments))))
    }

    /// Makes a coroutine that has begun, and so has something to undo if it is dropped.
    pub fn new_polled_coroutine(&mut self, stack: Stack) -> Ref {
        self.allocate(Object::Coroutine(Box::new(Coroutine { stack: Some(stack), polled: true, call: None })))
    }

    /// The coroutine that a value is, if it is one.
    pub fn as_coroutine(&self, value: Value) -> Option<Ref> {
        value.reference().filter(|&object| matches!(self.state.heap[object], Object::Coroutine(_)))
    }

    /// Takes what a coroutine has left to do. It is a fault if that has been taken.
    pub fn take_coroutine(&mut self, coroutine: Ref) -> Step<Stack> {
        let stack = if let Object::Coroutine(coroutine) = self.object(coroutine) {
            std::mem::take(&mut **coroutine).stack
        } else {
            None
        };
        stack.map_or_else(|| fault("this coroutine has already been started"), Ok)
    }

    /// Whether a coroutine has something left to do, and is not running.
    pub fn is_suspended(&mut self, coroutine: Ref) -> bool {
        matches!(self.object(coroutine), Object::Coroutine(coroutine) if coroutine.stack.is_some())
    }

    /// Finds the innermost frame whose rule `polls`, and puts the frames above it back into the coroutine that is its
    /// first operand. Says whether there was such a frame.
    pub fn suspend_coroutine(&mut self, polls: impl Fn(&Rule) -> bool) -> bool {
        let stack = &mut self.top.stack;
        let found = stack.frames.iter().rposition(|frame| matches!(frame.work, Work::Rule(rule) if polls(rule)));
        let Some((index, coroutine)) = found.and_then(|at| Some((at, stack.values_of(at).first()?.reference()?)))
        else {
            return false;
        };
        let rest = Stack { input: Some(Ok(Value::Void)), ..stack.split_off(index + 1) };
        let rest = Coroutine { stack: Some(rest), polled: true, ..Coroutine::default() };
        *self.object(coroutine) = Object::Coroutine(Box::new(rest));
        true
    }

    /// Goes on with a coroutine, on top of the running stack.
    pub fn run_coroutine(&mut self, coroutine: Ref) -> Step {
        let rest = self.take_coroutine(coroutine)?;
        self.leave_finished_frame();
        self.top.stack.append(&rest);
        Ok(Flow::Continue)
    }
}
