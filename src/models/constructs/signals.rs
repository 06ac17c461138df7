//! `Event` and `Notify`. Each is a [line](super::line) whose head says whether it is set, which a `Notify` never is.

use super::line::{END_WAIT, LEAVE_LINE, Line, served};
use crate::models::common::awaiting::{require_task, suspend, wait_for};
use crate::models::common::hooks::AWAIT_FUTURE;
use crate::rules;
use crate::tower::platform::WAKE;
use crate::tower::{Choice, Flow, Job, Machine, Meaning, Ref, Rule, Step, Value};

/// As in asyncio, Trio, JavaScript, Swift and tokio.
pub static QUEUE_WAITERS: Choice = Choice {
    forms: &forms(&WAKE_ALL, &WAIT_FOR_SIGNAL),
    rules: &[&END_WAIT, &LEAVE_LINE],
    ..Choice::new("signals", "queue", "A signal makes all its waiters ready, oldest first.")
};

/// As in tokio, where it shows only on one thread.
pub static SCATTERED: Choice = Choice {
    forms: &forms(&WAKE_SCATTERED, &WAIT_FOR_SIGNAL),
    rules: &[&WAKE_ALL, &WAKE_PICKED, &END_WAIT, &LEAVE_LINE],
    ..Choice::new("signals", "scattered", "An event makes its waiters ready in any order, and a notifier oldest first.")
};

/// As in C#.
pub static RUN_INLINE: Choice = Choice {
    forms: &forms(&RUN_FIRST_WAITER, &CHECK_SIGNAL),
    rules: &[&END_WAIT, &LEAVE_LINE, &ADD_CONTINUATION],
    ..Choice::new("signals", "inline", "A signal runs its oldest waiter inside the call, and queues the others.")
};

/// As in smol.
pub static LISTENERS: Choice = Choice {
    forms: &forms(&CALL_ALL, &LISTEN),
    rules: &[&STOP_LISTENING],
    ..Choice::new("signals", "listeners", "A signal wakes its waiters in turn, and one that is dropped passes it on.")
};

const fn forms(signal: &'static Rule, wait: &'static Rule) -> [Meaning; 5] {
    [
        Meaning::new("event", &NEW_EVENT),
        Meaning::new("notify", &NEW_NOTIFY),
        Meaning::new("event-set", signal),
        Meaning::new("notify-all", signal),
        Meaning::new("wait", wait),
    ]
}

rules! {
    /// Makes an event, which stays set once it is set.
    NEW_EVENT = "new-event", Local, |m| { Flow::give(Line::new(m, "event", false.into())) }

    /// Makes a notifier, which remembers nothing.
    NEW_NOTIFY = "new-notify", Local, |m| { Flow::give(Line::new(m, "notifier", false.into())) }

    /// Makes every waiter ready. Mirrors `Event.set` in asyncio and Trio, and tokio's `Notify::notify_waiters`.
    WAKE_ALL = "wake-all", Shared, |m, signal: Value| {
        fire(m, signal)?.clear(m).into_iter().for_each(|ticket| m.settle(ticket, Ok(Value::Void)));
        Flow::DONE
    }

    /// Makes an event's waiters ready in any order. Mirrors `BigNotify` in tokio's `sync/watch.rs`, which spreads them
    /// over eight lists at random.
    WAKE_SCATTERED = "wake-scattered", Shared, |m, signal: Value| {
        if m.kind(signal) != "event" {
            return m.apply(&WAKE_ALL, &[signal]);
        }
        let tickets = fire(m, signal)?.clear(m).into_iter().map(Value::Ref).collect();
        wake_in_any_order(m, tickets)
    }

    /// Makes any one of the waiters that are left ready.
    WAKE_PICKED = "wake-picked", Shared, |m, tickets: Vec<Value>| {
        let mut tickets = tickets;
        let picked = tickets.remove(m.integer(m.input?)? as usize);
        picked.reference().into_iter().for_each(|ticket| m.settle(ticket, Ok(Value::Void)));
        wake_in_any_order(m, tickets)
    }

    /// Waits for a signal. An event that is set is awaited as anything complete is.
    WAIT_FOR_SIGNAL = "wait-for-signal", Shared, |m, signal: Value| {
        let Some((line, ticket)) = join(m, signal)? else {
            let ticket = served(m, Value::Void);
            return m.ask(&AWAIT_FUTURE, &[ticket.into()]);
        };
        line.wait(m, ticket)
    }

    /// Queues every waiter but the oldest, and runs that one here until it suspends or ends. Mirrors
    /// `Task.RunContinuations`, for a `TaskCompletionSource` with default options.
    RUN_FIRST_WAITER = "run-first-waiter", Shared, |m, signal: Value| {
        let mut first = None;
        for ticket in fire(m, signal)?.clear(m) {
            if let (None, &[Job::Resume(task)]) = (first, &m.future(ticket).waiters[..]) && m.task(task).waiting {
                m.unlisten(ticket, task);
                first = Some(task);
            }
            m.settle(ticket, Ok(Value::Void));
        }
        m.keep(Ok(Value::Void));
        first.into_iter().for_each(|task| m.run_now(task));
        Ok(Flow::Continue)
    }

    /// Goes on past an event that is set. Otherwise the task will suspend, which is a step of its own.
    CHECK_SIGNAL = "check-signal", Shared, |m, signal: Value| {
        if let Some((line, ticket)) = join(m, signal)? {
            m.then(&END_WAIT, &[ticket.into(), line.into()]);
            m.then(&ADD_CONTINUATION, &[ticket.into()]);
        }
        Flow::DONE
    }

    /// Suspends on a signal. If that has come since the check, the task is queued. Mirrors
    /// `Task.UnsafeSetContinuationForAwait`.
    ADD_CONTINUATION = "add-continuation", Shared, |m, ticket: Ref| {
        if m.is_settled(ticket) { suspend(m, None) } else { wait_for(m, ticket) }
    }

    /// Calls every listener, and wakes them one step each. Mirrors `notify(usize::MAX)` in event-listener.
    CALL_ALL = "call-all", Shared, |m, signal: Value| {
        for ticket in fire(m, signal)?.tickets(m).into_iter().rev() {
            for waiter in std::mem::take(&mut m.future(ticket).waiters) {
                if let Job::Resume(task) = waiter {
                    m.then(&WAKE, &[task.into()]);
                }
            }
            m.settle(ticket, Ok(Value::Void));
        }
        Flow::DONE
    }

    /// Listens for a signal, unless it is an event that is set.
    LISTEN = "listen", Shared, |m, signal: Value| {
        let Some((line, ticket)) = join(m, signal)? else { return Flow::DONE };
        m.then(&STOP_LISTENING, &[ticket.into(), line.into()]);
        wait_for(m, ticket)
    }

    /// Leaves the line. A listener that is dropped after it was called passes the call to one that came later.
    STOP_LISTENING = "stop-listening", Shared, |m, ticket: Ref, line: Ref| {
        if m.input.is_ok() { Line(line).remove(m, ticket) } else { Line(line).drop_listener(m, ticket, false) }
        Ok(Flow::Pass)
    }
}

fn wake_in_any_order(m: &mut Machine, tickets: Vec<Value>) -> Step {
    if tickets.is_empty() { Flow::DONE } else { m.choose(tickets.len(), &WAKE_PICKED, &tickets) }
}

fn line_of(m: &mut Machine, signal: Value) -> Step<Line> {
    match (m.kind(signal), signal) {
        ("event" | "notifier", Value::Ref(line)) => Ok(Line(line)),
        _ => m.wrong("an event or a notifier", signal),
    }
}

/// The line of a signal that is being given. An event remembers it.
fn fire(m: &mut Machine, signal: Value) -> Step<Line> {
    let line = line_of(m, signal)?;
    *line.head(m) = (m.kind(signal) == "event").into();
    Ok(line)
}

/// Joins the line of a signal, unless it is set.
fn join(m: &mut Machine, signal: Value) -> Step<Option<(Line, Ref)>> {
    require_task(m)?;
    let line = line_of(m, signal)?;
    Ok((*line.head(m) == false.into()).then(|| (line, line.join(m))))
}
