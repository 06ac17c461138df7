//! A loop over a channel that is not handed items, but is told of them and then tries to take one.

use super::Channel;
use super::hand_off::{END_SEND, HAND_OFF, RECV_AT_CALL, SEND_AT_CALL, forms, has_item, take};
use crate::models::cancellation::tokens::Token;
use crate::models::constructs::line::{END_WAIT, LEAVE_LINE, Tickets};
use crate::rules;
use crate::tower::{Choice, Flow, Job, Machine, Meaning, Ref, Source, Step, Value};

/// As in C#.
pub static READ_ALL: Choice = Choice {
    forms: &forms(SEND_AT_CALL, RECV_AT_CALL, Meaning::new("recv-next", &READ_NEXT)),
    hooks: HAND_OFF.hooks,
    rules: &[&END_WAIT, &LEAVE_LINE, &END_SEND, &TRY_READ, &WAIT_TO_READ, &HEAR_OF_ITEM],
    ..Choice::new(
        "channel",
        "read all",
        "An item goes straight to the oldest receiver, but loops are woken to race for it.",
    )
};

// Once a loop has had to wait, these run as a job of the pool, and `outcome` is the future that the loop awaits.
rules! {
    /// Starts a round. Only the first looks at the token before it takes an item. Mirrors `ChannelReader.ReadAllAsync`.
    READ_NEXT = "read-next", Shared, |m, channel: Channel, rounds: Vec<i64>| {
        let token = Token::of_turn(m).map(|token| token.0);
        m.apply(if rounds == [0] { &WAIT_TO_READ } else { &TRY_READ }, (channel, token, None::<Ref>))
    }

    /// Takes an item, unless another reader has been quicker. Mirrors `TryRead`.
    TRY_READ = "try-read", Shared, |m, channel: Channel, token: Option<Ref>, outcome: Option<Ref>| {
        if let Some(item) = take(m, channel) {
            return deliver(m, outcome, Ok(item));
        }
        m.then(&WAIT_TO_READ, (channel, token, outcome));
        Flow::DONE
    }

    /// Waits until the channel has an item or is closed. Mirrors `WaitToReadAsync`.
    WAIT_TO_READ = "wait-to-read", Shared, |m, channel: Channel, token: Option<Ref>, outcome: Option<Ref>| {
        if token.is_some_and(|token| Token(token).is_cancelled().get(m)) {
            return deliver(m, outcome, Err(Value::Cancelled));
        }
        if has_item(m, channel) {
            m.then(&TRY_READ, (channel, token, outcome));
            return Flow::DONE;
        }
        if channel.is_closed().get(m) {
            return deliver(m, outcome, Ok(Value::Unset));
        }
        let (ticket, awaited) = (channel.watchers(m).join(m), outcome.unwrap_or_else(|| m.new_future(Source::Turn)));
        token.into_iter().for_each(|token| Token(token).register(m, ticket));
        m.subscribe(ticket, Job::call(&HEAR_OF_ITEM, (ticket, channel, token, awaited)));
        if outcome.is_some() { Flow::DONE } else { channel.receivers(m).wait(m, awaited) }
    }

    /// Goes on after that wait, on the pool. Mirrors the `ConfigureAwait(false)` in `ReadAllAsync`.
    HEAR_OF_ITEM = "hear-of-item", Shared, |m, ticket: Ref, channel: Channel, token: Option<Ref>, outcome: Ref| {
        channel.watchers(m).remove(m, ticket);
        match m.future(ticket).result {
            Some(Err(error)) => deliver(m, Some(outcome), Err(error)),
            Some(Ok(Value::Bool(false))) => deliver(m, Some(outcome), Ok(Value::Unset)),
            _ => m.apply(&TRY_READ, (channel, token, outcome)),
        }
    }
}

fn deliver(m: &mut Machine, outcome: Option<Ref>, result: Result<Value, Value>) -> Step {
    let Some(outcome) = outcome else { return Flow::give(result?) };
    m.settle(outcome, result);
    Flow::DONE
}
