//! smol's signals. An event is a channel that is closed, and a notifier is event-listener's `Event`.

use super::listeners::{call_all, drop_listener};
use crate::models::common::awaiting::wait_for;
use crate::models::common::hooks::GIVE_SIGNAL;
use crate::models::constructs::line::Tickets;
use crate::models::constructs::signals::{Signal, TAKE_OUTCOME, forms};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::ownership::{DROP_COROUTINE, DROPPED};
use crate::tower::{Choice, Flow, Meaning, Ref, Stack, Value};

/// As in smol.
pub static LISTENERS: Choice = Choice {
    forms: &forms(&CALL_ALL, Meaning::new("wait", &LISTEN).or_unawaited(&MAKE_LISTENER)),
    hooks: &[GIVE_SIGNAL.by(&CALL_ALL)],
    rules: &[&POLL_LISTENER, &STOP_LISTENING, &DROP_COROUTINE, &DROPPED, &TAKE_OUTCOME],
    ..Choice::new("signals", "listeners", "A signal wakes its waiters in turn, and one that is dropped passes it on.")
};

rules! {
    /// Calls every listener, and wakes them one step each.
    CALL_ALL = "call-all", Shared, |m, signal: Value| {
        let line = Signal::fire(m, signal)?;
        call_all(m, line);
        Flow::DONE
    }

    /// Listens for a signal, unless it is an event that is set.
    LISTEN = "listen", Shared, |m, signal: Signal| {
        m.input?;
        signal.wait(m, |m, ticket| {
            let Some(ticket) = ticket else { return Flow::DONE };
            m.then(&STOP_LISTENING, (ticket, signal));
            wait_for(m, ticket)
        })
    }

    /// A notifier's listener is in line from the call. Mirrors `Event::listen`.
    MAKE_LISTENER = "make-listener", Shared, |m, signal: Signal| {
        if signal.remembers(m) {
            return deferred(m, &LISTEN, signal);
        }
        let ticket = signal.line().join(m);
        let mut listener = Stack::of(&STOP_LISTENING, (ticket, signal));
        listener.push(&POLL_LISTENER, ticket);
        Flow::give(m.new_polled_coroutine(listener))
    }

    /// Waits, unless the listener has been called already.
    POLL_LISTENER = "poll-listener", Shared, |m, ticket: Ref| {
        m.input?;
        if m.is_settled(ticket) { Flow::DONE } else { wait_for(m, ticket) }
    }

    /// Leaves the line. A listener that is dropped after it was called passes the call to one that came later.
    STOP_LISTENING = "stop-listening", Shared, |m, ticket: Ref, signal: Signal| {
        if m.input.is_ok() { signal.line().remove(m, ticket) } else { drop_listener(m, signal.line(), ticket, false) }
        Ok(Flow::Pass)
    }
}
