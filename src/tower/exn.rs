//! Exceptions: `throw`, `catch`, `finally` and `throw-in`.

use super::garbage::COLLECT;
use super::generator::CLOSED;
use super::lc::{LC, RESTORE};
use super::{Choice, Event, Flow, Language, Machine, Meaning, Object, Value, fault};
use crate::syntax::{Builtin, Catches};
use crate::{hooks, rules};

/// The language `exn`.
pub fn language() -> Language {
    Language::new("exn", &[&LC, &ERRORS, &THROW_INTO])
}

/// Throwing and catching. To tokio and smol they stand for `Err` and `?`.
pub static ERRORS: Choice = Choice {
    forms: &[
        Meaning::new("throw", &THROW),
        Meaning::new("catch", &TRY),
        Meaning::new("except", &TRY_EXCEPT),
        Meaning::new("catch-all", &TRY_ALL),
        Meaning::new("try", &TRY_CLAUSES),
        Meaning::new("finally", &GUARD),
    ],
    rules: &[&CATCH, &EXCEPT, &CATCH_ALL, &CLAUSES, &CLEAN_UP, &CLEANED_UP],
    ..Choice::new("floor", "errors", "An error unwinds to the nearest handler.")
};

/// The rest of the floor `exn`.
pub static THROW_INTO: Choice = Choice {
    forms: &[Meaning::new("throw-in", &THROW_IN)],
    ..Choice::new("floor", "exn", "An error can be raised inside something that is suspended.")
};

/// The kind of record that holds an error which is raised together with a cancellation, as in a `BaseExceptionGroup`.
pub const MIXED: &str = "exception group";

hooks! {
    /// Told that a `finally` clause has ended in an error.
    pub CLEAN_UP_FAILED() = "an error in clean-up";
}

rules! {
    /// Raises an error. A class stands for a new instance of it.
    pub(crate) THROW = "throw", Local, |m, error: Option<Value>| {
        let error = error.map_or(m.input, Ok)?;
        if m.kind(error) != "class" {
            return Err(error.into());
        }
        m.then(&THROW, None::<Value>);
        m.call(error, &[])
    }

    /// Runs a body under a handler.
    TRY = "try", Local, |m, body: Value, handler: Value| {
        m.then(&CATCH, handler);
        m.enter(body, Value::Void)
    }

    /// Hands an error to its handler. A stack that is being dropped goes past.
    pub(crate) CATCH = "catch", Local, |m, handler: Value| {
        match m.input {
            Ok(_) | Err(Value::Dropped) => Ok(Flow::Pass),
            Err(error) => {
                let error = m.observe(error);
                m.note(Event::Caught(error));
                m.enter(handler, error)
            }
        }
    }

    /// Runs a body under a handler for errors alone.
    TRY_EXCEPT = "try-except", Local, |m, body: Value, handler: Value| {
        m.then(&EXCEPT, handler);
        m.enter(body, Value::Void)
    }

    /// Lets a cancellation past, even with an error, and hands the rest to its handler. In Python it is no `Exception`.
    pub(crate) EXCEPT = "except", Local, |m, handler: Value| {
        let passes = m.input.is_err_and(|error| error == Value::Cancelled || m.kind(error) == MIXED);
        if passes { Ok(Flow::Pass) } else { m.apply(&CATCH, handler) }
    }

    /// Runs a body under a handler for everything.
    TRY_ALL = "try-all", Local, |m, body: Value, handler: Value| {
        m.then(&CATCH_ALL, handler);
        m.enter(body, Value::Void)
    }

    /// Hands an error to its handler, and so too the closing of a collected task, which in Python is a `GeneratorExit`.
    /// In Python it would take the closing of a generator too, which is not modelled.
    pub(crate) CATCH_ALL = "catch-all", Local, |m, handler: Value| {
        let is_closed = m.input == Err(Value::Dropped) && m.is_collected();
        if !is_closed && m.input == Err(Value::Dropped) && m.stack().rules().any(|(rule, _)| rule == &CLOSED) {
            return fault("this bare `except` would catch the closing of its generator; write `except Exception`");
        }
        if is_closed { m.enter(handler, Value::Dropped) } else { m.apply(&CATCH, handler) }
    }

    /// Runs a body under several handlers, or one that is for a kind of error. Their filters come before the blocks:
    /// each is a list of classes, or the number of a fixed kind.
    TRY_CLAUSES = "try-clauses", Local, |m, operands: Vec<Value>| {
        let mut clauses = operands;
        let body = clauses.remove(clauses.len() / 2);
        m.then(&CLAUSES, clauses);
        m.enter(body, Value::Void)
    }

    /// Hands an error to the first handler that takes it.
    pub(crate) CLAUSES = "clauses", Local, |m, clauses: Vec<Value>| {
        let Err(error) = m.input.map_err(|error| m.glimpse(error)) else { return Ok(Flow::Pass) };
        let is_above_errors = m.kind(error) == "object" && m.inherits(error, Builtin::BaseException) && !m.inherits(error, Builtin::Exception);
        let (filters, handlers) = clauses.split_at(clauses.len() / 2);
        for (&filter, &handler) in filters.iter().zip(handlers) {
            let rule = match m.downcast::<usize>(filter).and_then(|fixed| Catches::FIXED.get(fixed)) {
                Some(Catches::All) => &CATCH,
                Some(Catches::Errors) if !is_above_errors => &EXCEPT,
                Some(Catches::Everything) => &CATCH_ALL,
                Some(Catches::Timeouts) if m.inherits(error, Builtin::TimeoutError) => &CATCH,
                Some(Catches::Cancellations) if error == Value::Cancelled => &CATCH,
                None if m.is_instance(error, filter)? => &CATCH,
                _ => continue,
            };
            if let taken @ Flow::Give(_) = m.apply(rule, handler)? {
                return Ok(taken);
            }
        }
        Ok(Flow::Pass)
    }

    /// Runs a body that has clean-up.
    pub(crate) GUARD = "guard", Local, |m, body: Value, clean_up: Value| {
        m.open_guard();
        m.then(&CLEAN_UP, clean_up);
        m.enter(body, Value::Void)
    }

    /// Runs clean-up, however the body ended. An error in it takes the place of that ending.
    pub(crate) CLEAN_UP = "clean-up", Local, |m, clean_up: Value| {
        m.keep_for(&CLEANED_UP, m.input);
        m.enter(clean_up, Value::Void)
    }

    /// Goes on as the body ended, now that its clean-up has run or been cut short.
    CLEANED_UP = "cleaned-up", Local, |m, kept: Vec<Value>| {
        m.close_guard();
        if m.input.is_err() {
            m.hook_if_any(&CLEAN_UP_FAILED, ())?;
        }
        m.apply(&RESTORE, &kept)
    }

    /// Resumes a continuation or a coroutine with an error raised where it stopped.
    THROW_IN = "throw-in", Shared, |m, target: Value, error: Value| {
        match (target, m.kind(target)) {
            (Value::Ref(continuation), "continuation") => m.reinstall(continuation, Err(error)),
            (Value::Ref(coroutine), "coroutine") => {
                m.run_coroutine(coroutine)?;
                return Err(error.into());
            }
            _ => return m.wrong("a continuation or a coroutine", target),
        }
        Ok(Flow::Continue)
    }
}

impl Machine<'_> {
    /// Whether the running task has been collected, and is being closed.
    pub(super) fn is_collected(&mut self) -> bool {
        self.answers(&COLLECT) && self.is_settled(self.current())
    }

    /// An error without the cancellation that it may be [mixed](MIXED) with.
    pub fn unmixed(&self, error: Value) -> Value {
        match self.peek(error) {
            Some(Object::Record(MIXED, parts)) => parts[0],
            _ => error,
        }
    }
}
