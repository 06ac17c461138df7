//! Generators, plain and async, which run on the stack of the loop that walks them.
//!
//! A generator is a record that holds a coroutine. A `yield` puts the frames above [`HAND_BACK`] back into that. A loop
//! takes the generator for itself as it begins, so no other thread can see any of what follows.

use super::{Flow, Hook, Machine, Object, Operands, Ref, Stack, Step, Value, fault};
use crate::{hooks, rules};

hooks! {
    /// An async generator is about to be asked for an item. This and the next two may suspend, and need give nothing.
    pub RESUMING() = "resuming an async generator";
    /// An async generator has yielded, ended or failed, and its loop is about to learn of that.
    pub RESUMED(has_ended: bool) = "coming back from an async generator";
    /// An async generator is about to be closed where it yielded. [`RESUMED`] follows, once it has cleaned up.
    pub CLOSING() = "closing an async generator";
    /// A generator of either kind has been closed because its loop failed. The rule's input is how that has ended.
    pub CLOSED_AFTER(error: Value) = "having closed a generator after an error";
    /// An async generator is about to yield a value. The rule may suspend, and gives what to yield.
    pub YIELDING(item: Value) = "yielding from an async generator";
}

/// The kind of record that a generator is.
pub fn kind(is_async: bool) -> &'static str {
    if is_async { "async generator" } else { "generator" }
}

fn is_no_generator(m: &Machine, operands: &[Value]) -> bool {
    m.generator(operands[0]).is_none()
}

rules! {
    /// Starts the body of a generator, when its first item is wanted.
    pub(super) START = "start-generator", Local, |m, function: Value, arguments: Vec<Value>| {
        m.input?;
        m.run_body(function, &arguments)
    }

    /// Runs a loop. If its source is a generator, the loop takes that for itself, and closes it when it ends.
    pub(super) WALK = "walk", Unless(is_no_generator), |m, source: Value, rounds: Value| {
        let Some((body, is_async)) = m.generator(source) else { return m.enter(rounds, source) };
        if !m.is_suspended(body) {
            return fault("a generator can be walked only once; call its function again, or keep its items in a list");
        }
        let stack = m.take_coroutine(body)?;
        let own = m.generator_of(is_async, stack);
        m.then(&CLOSE, own);
        m.enter(rounds, own)
    }

    /// Goes on with a generator until it yields or ends.
    pub(super) NEXT = "resume-generator", Local, |m, generator: Value| { m.resume(generator, Ok(Value::Void), &RESUMING) }

    /// Suspends a generator, and hands an item to its loop.
    pub(super) YIELD = "suspend-generator", Local, |m, item: Option<Value>| {
        let is_async = m.stack().rules().find(|&(rule, _)| rule == &HAND_BACK).is_some_and(|(_, own)| own[1] == true.into());
        if let Some((rule, item)) = m.answer(&YIELDING).filter(|_| is_async).zip(item) {
            m.then(&YIELD, None::<Value>);
            m.then(rule, item);
            return Flow::DONE;
        }
        let item = item.map_or(m.input, Ok)?;
        m.suspend_coroutine(|rule| rule == &HAND_BACK);
        Flow::give(item)
    }

    /// Gives a loop the generator's item, its error, or word that it has ended.
    pub(super) HAND_BACK = "hand-back", Local, |m, body: Ref, is_async: bool| {
        let has_ended = !m.is_suspended(body);
        let result = if has_ended { m.input.map(|_| Value::Unset) } else { m.input };
        m.detour(is_async, &RESUMED, has_ended, result)
    }

    /// A loop has ended. If its generator has not, that is unwound where it yielded: its clean-up runs, and no handler.
    pub CLOSE = "close-generator", Shared, |m, generator: Value| {
        if !m.generator(generator).is_some_and(|(body, _)| m.is_suspended(body)) {
            return Ok(Flow::Pass);
        }
        if let (Err(error), Some(rule)) = (m.input, m.answer(&CLOSED_AFTER)) {
            m.then(rule, error);
        }
        m.keep(m.input);
        m.then(&CLOSED, ());
        m.resume(generator, Err(Value::Dropped), &CLOSING)
    }

    /// A generator has been closed, and its loop ends as it was about to, unless the clean-up failed.
    pub(super) CLOSED = "generator-closed", Local, |m| {
        if m.input == Err(Value::Dropped) && !m.is_collected() { Flow::DONE } else { Ok(Flow::Pass) }
    }
}

impl Machine<'_> {
    /// What a call of a generator function gives.
    pub(super) fn new_generator(&mut self, is_async: bool, function: Value, arguments: &[Value]) -> Value {
        self.generator_of(is_async, Stack::of(&START, (function, arguments)))
    }

    fn generator_of(&mut self, is_async: bool, stack: Stack) -> Value {
        let body = self.new_coroutine(stack);
        self.allocate(Object::Record(kind(is_async), vec![body.into()])).into()
    }

    /// The coroutine of a generator, and whether it is async.
    fn generator(&self, value: Value) -> Option<(Ref, bool)> {
        let Object::Record(own, fields) = self.peek(value)? else { return None };
        let is_async = [false, true].into_iter().find(|&is_async| *own == kind(is_async))?;
        Some((fields[0].reference()?, is_async))
    }

    /// Goes on with a generator, whose `yield` gives a value or raises an error, after the rule for a hook if it is
    /// async. The frame below gets its next item, or [`Value::Unset`] at its end.
    pub fn resume(&mut self, generator: Value, input: Result<Value, Value>, hook: &Hook) -> Step {
        let Some((body, is_async)) = self.generator(generator) else {
            return self.wrong("a channel or an async generator", generator);
        };
        self.then(&HAND_BACK, (body, is_async));
        self.run_coroutine(body)?;
        self.detour(is_async, hook, (), input)
    }

    /// Goes on with a value or an error, after the rule for a hook, if there is one and it applies.
    fn detour<In: Operands>(
        &mut self,
        applies: bool,
        hook: &Hook<In>,
        operands: In,
        then: Result<Value, Value>,
    ) -> Step {
        let Some(rule) = self.answer(hook).filter(|_| applies) else { return Flow::give(then?) };
        self.keep(then);
        self.then(rule, operands);
        Flow::DONE
    }
}
