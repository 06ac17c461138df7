//! `CancellationTokenSource`, and how `SemaphoreSlim` waits with its token.

use crate::models::cancellation::tokens::{ACQUIRE, CALL_WITH_TOKEN, KEEP_TOKEN, Token, forms};
use crate::models::constructs::line::{Permits, Tickets};
use crate::rules;
use crate::tower::coroutine::SPAWN_CALL;
use crate::tower::{Choice, Flow, Job, Ref, Source, Value};

/// As in C#.
pub static TOKEN_SOURCE: Choice = Choice {
    forms: &forms(&CANCEL_SOURCE),
    hooks: &[SPAWN_CALL.by(&CALL_WITH_TOKEN), ACQUIRE.by(&ACQUIRE_WITH_TOKEN)],
    rules: &[&KEEP_TOKEN, &CANCEL_WAIT, &END_ACQUIRING],
    ..Choice::new(
        "cancel",
        "token",
        "`cancel` cancels a token that calls pass on, and I/O, locks and channels take it.",
    )
};

rules! {
    /// Sets the flag, and then cancels each wait, newest first. Mirrors `CancellationTokenSource.Cancel`.
    CANCEL_SOURCE = "cancel-source", Shared, |m, task: Value| {
        Token::cancel(m, task)?.into_iter().for_each(|wait| m.then(&CANCEL_WAIT, wait));
        Flow::DONE
    }

    /// Fails a wait, and queues all that waits for it, so that none of the program runs inside `Cancel`. Mirrors
    /// `DelayPromiseWithCancellation` in `Task.cs`, and a channel's `AsyncOperation`.
    CANCEL_WAIT = "cancel-wait", Settled, |m, wait: Ref| {
        if !m.is_settled(wait) {
            let waiters = std::mem::take(&mut m.future(wait).waiters);
            m.withdraw(wait);
            m.settle(wait, Err(Value::Cancelled));
            waiters.into_iter().for_each(|waiter| m.schedule(waiter));
        }
        Flow::DONE
    }

    /// Takes a free permit, or joins the line and leaves a job of the pool to see how that ends. Mirrors
    /// `SemaphoreSlim.WaitAsync` with a token.
    ACQUIRE_WITH_TOKEN = "acquire-with-token", Shared, |m, permits: Value, token: Token| {
        let permits: Permits = m.cast(permits)?;
        if token.is_cancelled().get(m) {
            return Err(Value::Cancelled.into());
        }
        if permits.free().get(m) > 0 {
            return permits.acquire(m);
        }
        let (ticket, news, outcome) = (permits.line().join(m), m.new_future(Source::Turn), m.new_future(Source::Turn));
        token.register(m, news);
        for cause in [ticket, news] {
            m.subscribe(cause, Job::call(&END_ACQUIRING, (outcome, permits, ticket, news)));
        }
        permits.line().wait(m, outcome)
    }

    /// A waiter that has been given a permit by now keeps it, even if it was cancelled first. Any other leaves the line.
    /// Mirrors `SemaphoreSlim.WaitUntilCountOrTimeoutAsync`.
    END_ACQUIRING = "end-acquiring", Shared, |m, outcome: Ref, permits: Permits, ticket: Ref, news: Ref| {
        m.future(news).waiters.clear();
        m.settle(news, Ok(Value::Void));
        permits.line().remove(m, ticket);
        let result = m.future(ticket).result.unwrap_or(Err(Value::Cancelled));
        m.settle(outcome, result);
        Flow::DONE
    }
}
