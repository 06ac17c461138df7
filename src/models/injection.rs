//! Cancels one call from outside, while it is suspended at a [target](crate::tower::System::targeting).
//!
//! No runtime makes these choices. They are added to one, and cancel in the way that it does.

use super::common::hooks::{CANCEL, SIGNAL, SUSPENDING};
use super::common::tasks::{cancel_scope, signal};
use super::dimensions::persistence::close_and_absorb;
use crate::rules;
use crate::tower::target::TARGET;
use crate::tower::{Choice, Clock, Flow, Job, Language, Ref, Source, Value};

/// Whether a language can cancel anything.
pub fn can_cancel(language: &Language) -> bool {
    language.answer(&CANCEL).is_some() && language.answer(&SIGNAL).is_some()
}

/// The caller of the cancelled call gets the error `"cancelled"`, as it would from a timeout.
pub static RAISE_IN_CALLER: Choice = Choice {
    hooks: &[(&TARGET, &ENTER_CALL), (&SUSPENDING, &OFFER)],
    rules: &[&LEAVE_CALL, &ASK, &DECIDE, &INJECT, &SPARE, &END_OFFER, &CALL_CANCELLED],
    ..Choice::new("injection", "raise", "One call is cancelled from outside, and its caller gets an error.")
};

/// The caller of the cancelled call gets void, and goes on.
pub static CARRY_ON: Choice = Choice {
    hooks: RAISE_IN_CALLER.hooks,
    rules: RAISE_IN_CALLER.rules,
    replaces: &[("call-cancelled", &CALL_SKIPPED)],
    ..Choice::new("injection", "carry on", "One call is cancelled from outside, and its caller goes on.")
};

rules! {
    /// Makes a call one that can be cancelled by itself: a cancel scope, or a future that can be dropped.
    ENTER_CALL = "enter-cancellable-call", Shared, |m| {
        let call = if signal(m)? == Value::Dropped { m.new_future(Source::Promise) } else { m.open_scope(false) };
        m.then(&LEAVE_CALL, &[call.into()]);
        Flow::DONE
    }

    /// The call suspends at the chosen await. Until it goes on, it may be cancelled.
    OFFER = "offer-cancellation", Shared, |m| {
        let Some(call) = m.at_target(&LEAVE_CALL) else { return Flow::DONE };
        let operands = [m.new_future(Source::Promise).into(), call, m.current().into()];
        let (single_threaded, late) = (m.scheduler().single_threaded, m.clock() == Clock::Late);
        m.then(&END_OFFER, &operands[..2]);
        // An event loop would resume a task that only yields before it looked at a timer.
        if single_threaded {
            m.schedule_in_batch(Job::call(&ASK, &operands));
        }
        if late || !single_threaded {
            m.set_timer(0, Job::call(&INJECT, &operands))?;
        }
        // On the exact clock a timer that is due must fire, so another races it.
        if !late && !single_threaded {
            m.set_timer(0, Job::call(&SPARE, &operands[..1]))?;
        }
        Flow::DONE
    }

    /// The call may be cancelled before the event loop's next round.
    ASK = "maybe-inject", Shared, |m, operands: Vec<Value>| { m.choose(2, &DECIDE, &operands) }

    /// Decides whether the call is cancelled now.
    DECIDE = "inject-or-not", Shared, |m, operands: Vec<Value>| {
        if m.input == Ok(Value::Int(0)) { Flow::DONE } else { m.apply(&INJECT, &operands) }
    }

    /// Cancels the call, unless it has gone on or another has been cancelled.
    pub INJECT = "inject-cancellation", Shared, |m, offer: Ref, call: Ref, task: Ref| {
        if m.is_settled(offer) || !m.spend_target() {
            return Flow::DONE;
        }
        if m.as_future(call.into()).is_some() {
            m.settle(offer, Err(Value::Dropped));
            m.wake(task);
        } else {
            cancel_scope(m, call)?;
        }
        Flow::DONE
    }

    /// The call is not cancelled this time.
    SPARE = "spare-call", Shared, |m, offer: Ref| {
        m.withdraw(offer);
        Flow::DONE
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
        let own = match m.as_future(call.into()) {
            Some(call) => m.is_settled(call) && m.input == Err(Value::Dropped),
            None => close_and_absorb(m, call, m.input),
        };
        if own { m.apply(&CALL_CANCELLED, &[]) } else { Ok(Flow::Pass) }
    }

    /// The caller of the cancelled call gets an error.
    CALL_CANCELLED = "call-cancelled", Local, |_m| { Err(Value::EXPIRED.into()) }

    /// The caller of the cancelled call goes on without its result.
    CALL_SKIPPED = "call-skipped", Local, |_m| { Flow::DONE }
}
