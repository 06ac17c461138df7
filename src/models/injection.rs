//! Cancels one call from outside, while it is suspended at a [target](crate::tower::System::targeting).
//!
//! No runtime makes these choices. They are added to one, and cancel in the way that it does.

use crate::models::common::cancelling::{cancel_scope, signal};
use crate::models::common::hooks::{CANCEL, SIGNAL, SUSPENDING};
use crate::models::common::scopes::close_and_absorb;
use crate::models::common::traits::POLLER;
use crate::rules;
use crate::tower::lc::ASSERT;
use crate::tower::platform::END;
use crate::tower::python::CHECK;
use crate::tower::target::{PARKING, PENDING, Stage, TARGET};
use crate::tower::{Choice, Clock, Ending, Flow, Job, Language, Machine, Ref, Rule, Source, Step, Value, fault};

/// Whether a language can cancel anything.
pub fn can_cancel(language: &Language) -> bool {
    language.answer(&CANCEL).is_some() && language.answer(&SIGNAL).is_some()
}

/// Whether a rule is one that waits for the moment to cancel a call, or cancels it.
pub fn is_injecting(rule: &Rule) -> bool {
    [&OFFER, &ASK, &DECIDE, &INJECT, &SPARE, &DROP_OR_NOT].contains(&rule)
}

/// The caller of the cancelled call gets the error `"cancelled"`, as it would from a timeout.
pub static RAISE_IN_CALLER: Choice = Choice {
    hooks: &[TARGET.by(&ENTER_CALL), SUSPENDING.by(&OFFER), PARKING.by(&OFFER), PENDING.by(&OFFER_DROP)],
    rules: &[
        &LEAVE_CALL,
        &LEFT_CALL,
        &DROP_OR_NOT,
        &ASK,
        &DECIDE,
        &INJECT,
        &SPARE,
        &END_OFFER,
        &CALL_CANCELLED,
        &CALL_ENDED,
        &GIVE_RESULT,
    ],
    ..Choice::new("injection", "raise", "One call is cancelled from outside, and its caller gets an error.")
};

/// The caller of the cancelled call gets void, and goes on.
pub static CARRY_ON: Choice = Choice {
    hooks: RAISE_IN_CALLER.hooks,
    rules: RAISE_IN_CALLER.rules,
    replaces: &[(CALL_CANCELLED.name, &CALL_SKIPPED)],
    ..Choice::new("injection", "carry on", "One call is cancelled from outside, and its caller goes on.")
};

/// As [`RAISE_IN_CALLER`], or for an excepted call as [`CARRY_ON`], and with the same moves. A run that ends gives its
/// [log](crate::tower::target::Log) in place of its result or its error.
pub static LOGGED: Choice = Choice {
    hooks: RAISE_IN_CALLER.hooks,
    rules: RAISE_IN_CALLER.rules,
    replaces: &[
        (CALL_CANCELLED.name, &LOG_CANCELLED),
        (CALL_ENDED.name, &LOG_ENDED),
        (ASSERT.name, &LOG_ASSERTION),
        (CHECK.name, &LOG_CHECK),
        (END.name, &END_WITH_LOG),
    ],
    ..Choice::new("injection", "logged", "One call is cancelled from outside, and the run logs its assertions.")
};

/// The fault of [`TRIP`].
pub const TRIPPED: &str = "this place is reached";

rules! {
    /// Makes a call one that can be cancelled by itself: a cancel scope, or a future that can be dropped.
    ENTER_CALL = "enter-cancellable-call", Shared, |m| {
        let call = match m.input.ok().and_then(Value::reference).filter(|_| m.is_real()) {
            Some(call) => call,
            _ if signal(m)? == Value::Dropped => m.new_future(Source::Promise),
            _ => m.open_scope(false),
        };
        m.then(&LEAVE_CALL, call);
        Flow::DONE
    }

    /// The call suspends at the chosen await. Until it goes on, it may be cancelled.
    OFFER = "offer-cancellation", Shared, |m| {
        let Some(call) = m.at_target(&LEAVE_CALL) else { return Flow::DONE };
        // A branch that the call is polling suspends only itself.
        let is_poller = m.plays(&POLLER);
        if m.stack().rules().take_while(|&(rule, _)| rule != &LEAVE_CALL).any(|(rule, _)| is_poller(rule)) {
            return Flow::DONE;
        }
        let operands = [m.new_future(Source::Promise).into(), call, m.current().into()];
        m.then(&END_OFFER, &operands[..2]);
        // An event loop would resume a task that only yields before it looked at a timer.
        if m.scheduler().single_threaded {
            m.schedule_in_batch(Job::call(&ASK, (&operands[..], false)));
        }
        offer_in(m, 0, &operands)
    }

    /// Whoever polls a Rust future may drop it instead.
    OFFER_DROP = "offer-drop", Local, |m| { m.choose(2, &DROP_OR_NOT, ()) }

    /// Decides whether it is dropped now.
    DROP_OR_NOT = "drop-or-not", Shared, |m| {
        if m.input != Ok(Value::Int(1)) || *m.stage() != Stage::Open {
            return Flow::DONE;
        }
        let offer = m.new_future(Source::Promise);
        m.apply(&INJECT, (offer, offer, offer))
    }

    /// The call may be cancelled now.
    ASK = "maybe-inject", Shared, |m, operands: Vec<Value>| { m.choose(2, &DECIDE, &operands) }

    /// Decides whether the call is cancelled now.
    DECIDE = "inject-or-not", Shared, |m, offer: Value, call: Value, task: Value, is_timer: bool| {
        let operands = [offer, call, task];
        match m.input {
            Ok(Value::Int(1)) => m.apply(&INJECT, &operands),
            _ if is_timer => m.apply(&SPARE, &operands),
            _ => Flow::DONE,
        }
    }

    /// Cancels the call, unless it has gone on or another has been cancelled.
    pub INJECT = "inject-cancellation", Shared, |m, offer: Ref, call: Ref, task: Ref| {
        if m.is_settled(offer) || *m.stage() != Stage::Open {
            return Flow::DONE;
        }
        *m.stage() = Stage::Hit;
        if m.is_real() {
            return m.cancel_real_call(call);
        } else if m.as_future(call.into()).is_some() {
            m.settle(offer, Err(Value::Dropped));
            m.wake(task);
        } else {
            cancel_scope(m, call)?;
        }
        Flow::DONE
    }

    /// The call is not cancelled at this instant, and may be at the next at which anything happens.
    SPARE = "spare-call", Shared, |m, offer: Ref, call: Value, task: Value| {
        m.withdraw(offer);
        match m.time_to_next_timer() {
            Some(delay) if !m.is_settled(offer) => offer_in(m, delay, &[offer.into(), call, task]),
            _ => Flow::DONE,
        }
    }

    /// The call goes on, unless it is to be dropped in place of that.
    END_OFFER = "end-offer", Shared, |m, offer: Ref, call: Ref| {
        m.withdraw(offer);
        m.withdraw(offer);
        m.settle(offer, Ok(Value::Void));
        if let (Ok(_), Some(Err(dropped))) = (m.input, m.future(offer).result) {
            // This tells the call that the drop is its own.
            m.settle(call, Ok(Value::Void));
            return Err(dropped.into());
        }
        Ok(Flow::Pass)
    }

    /// The call has ended. A cancellation that is its own goes no further.
    LEAVE_CALL = "leave-cancellable-call", Shared, |m, call: Ref| {
        if m.is_real() {
            m.then(&LEFT_CALL, m.input);
            return m.leave_real_call(call);
        }
        let own = match m.as_future(call.into()) {
            Some(call) => m.is_settled(call) && m.input == Err(Value::Dropped),
            None => close_and_absorb(m, call, m.input)?,
        };
        end_call(m, own.then_some(Value::CANCELLED_TEXT))
    }

    /// A real program's runtime has said which error the caller gets, if the cancellation was the call's own.
    LEFT_CALL = "left-cancellable-call", Local, |m, result: Result<Value, Value>| {
        let error = std::mem::replace(&mut m.input, result)?;
        end_call(m, Some(error).filter(|&error| error != Value::Void))
    }

    /// The call was not stopped, and its caller gets what it gave.
    CALL_ENDED = "call-ended", Local, |m| { Flow::give(m.input?) }

    /// The call gives a result, which its caller may not be able to do without.
    pub GIVE_RESULT = "call-gives-result", Local, |_m| { Ok(Flow::Pass) }

    /// The caller of the cancelled call gets an error.
    CALL_CANCELLED = "call-cancelled", Local, |m| { Flow::give(m.input?) }

    /// The caller of the cancelled call goes on without its result.
    CALL_SKIPPED = "call-skipped", Local, |_m| { Flow::DONE }

    /// Logs which call was cancelled. Its caller gets an error, unless the call is excepted.
    LOG_CANCELLED = "log-cancelled-call", Local, |m| {
        let caller = m.span().unwrap_or_default();
        m.log().end_call(caller, true);
        if m.is_excepted() { Flow::DONE } else { Flow::give(m.input?) }
    }

    /// Logs a call that was not stopped.
    LOG_ENDED = "log-call", Local, |m| {
        let caller = m.span().unwrap_or_default();
        m.log().end_call(caller, false);
        Flow::give(m.input?)
    }

    /// Logs an assertion, and makes it.
    LOG_ASSERTION = "log-assertion", Local, |m, operands: Vec<Value>| {
        let place = m.span().unwrap_or_default();
        m.log().assert(place);
        (ASSERT.apply)(m, &operands)
    }

    /// Logs an assertion of a real program.
    LOG_CHECK = "log-check", Local, |m, holds: Value| {
        let place = m.span().unwrap_or_default();
        m.log().assert(place);
        Flow::give(holds)
    }

    /// Ends the process, with the log as its result or its error.
    END_WITH_LOG = "end-with-log", Shared, |m| {
        let log = m.log().data();
        m.end(if m.input.is_ok() { Ending::Value(log) } else { Ending::Error(log) })
    }

    /// Stands in for an await, to show whether any run gets to it.
    pub TRIP = "trip", Local, |_m, _operands: Vec<Value>| { fault(TRIPPED) }
}

/// Gives the caller the error that stands for the call's cancellation, if there is one, and else what the call gave.
fn end_call(m: &mut Machine, error: Option<Value>) -> Step {
    if let Some(error) = error {
        (*m.stage(), m.input) = (Stage::Stopped, Err(error));
    } else if m.input.is_ok_and(|result| result != Value::Void) {
        m.apply(&GIVE_RESULT, ())?;
    }
    match m.apply(if error.is_some() { &CALL_CANCELLED } else { &CALL_ENDED }, ())? {
        // Passing would hand on what came to the frame, which the input has since replaced.
        Flow::Pass => Flow::give(m.input?),
        other => Ok(other),
    }
}

/// Sets a timer that may cancel a call. On the exact clock a timer that is due must fire, so there has to be a way out.
fn offer_in(m: &mut Machine, delay: i64, operands: &[Value]) -> Step {
    match m.clock() {
        Clock::Late | Clock::Busy => m.put_off(delay, Job::call(&INJECT, operands))?,
        Clock::Exact if m.scheduler().single_threaded => {
            m.set_timer(delay, Job::call(&ASK, (operands, true)))?;
        }
        // A thread that has yet to choose could be left behind at each round of a loop, so two timers race.
        Clock::Exact => {
            [&INJECT, &SPARE].into_iter().try_for_each(|rule| m.set_timer(delay, Job::call(rule, operands)))?
        }
    }
    Flow::DONE
}
