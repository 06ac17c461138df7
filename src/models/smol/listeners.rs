//! smol's signals. An event is a channel that is closed, and a notifier is event-listener's `Event`.

use crate::models::common::awaiting::wait_for;
use crate::models::constructs::line::Line;
use crate::models::constructs::signals::{fire, forms, join, line_of};
use crate::models::constructs::work::deferred;
use crate::rules;
use crate::tower::ownership::{DROP_COROUTINE, DROPPED};
use crate::tower::platform::WAKE;
use crate::tower::{Choice, Flow, Job, Meaning, Ref, Stack, Value};

/// As in smol.
pub static LISTENERS: Choice = Choice {
    forms: &forms(&CALL_ALL, Meaning::new("wait", &LISTEN).or_unawaited(&MAKE_LISTENER)),
    rules: &[&POLL_LISTENER, &STOP_LISTENING, &DROP_COROUTINE, &DROPPED],
    ..Choice::new("signals", "listeners", "A signal wakes its waiters in turn, and one that is dropped passes it on.")
};

rules! {
    /// Calls every listener, and wakes them one step each. Mirrors `notify(usize::MAX)` in event-listener.
    CALL_ALL = "call-all", Shared, |m, signal: Value| {
        for ticket in fire(m, signal)?.tickets(m).into_iter().rev() {
            for waiter in std::mem::take(&mut m.future(ticket).waiters) {
                if let Job::Resume(task) = waiter {
                    m.then(&WAKE, task);
                }
            }
            m.settle(ticket, Ok(Value::Void));
        }
        Flow::DONE
    }

    /// Listens for a signal, unless it is an event that is set.
    LISTEN = "listen", Shared, |m, signal: Value| {
        m.input?;
        let Some((line, ticket)) = join(m, signal)? else { return Flow::DONE };
        m.then(&STOP_LISTENING, (ticket, line));
        wait_for(m, ticket)
    }

    /// A notifier's listener is in line from the call. Mirrors `Event::listen`.
    MAKE_LISTENER = "make-listener", Shared, |m, signal: Value| {
        let line = line_of(m, signal)?;
        if m.kind(signal) == "event" {
            return deferred(m, &LISTEN, signal);
        }
        let ticket = line.join(m);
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
    STOP_LISTENING = "stop-listening", Shared, |m, ticket: Ref, line: Ref| {
        if m.input.is_ok() { Line(line).remove(m, ticket) } else { Line(line).drop_listener(m, ticket, false) }
        Ok(Flow::Pass)
    }
}
