//! `race`.

use super::polling::{self, ANY_ORDER, IN_ORDER, poll_branches};
use super::work::{
    CANCEL_WORK, OUTLAST, STOP_WORK, all_and_own, await_future, await_given, cancel_oldest_first, futures_of, objects,
    spawn, start_operand, starts_work, then_stop,
};
use crate::models::common::awaiting::{AWAIT, enter_library, require_task};
use crate::models::common::cancelling::cancel_scope;
use crate::models::common::scopes::move_to;
use crate::models::common::tasks::FORWARD;
use crate::models::dimensions::destruction::{AWAIT_CHILDREN, WAIT_FOR_CHILDREN};
use crate::models::dimensions::extent::{self, CLOSE_SCOPE, LEAVE_SCOPE};
use crate::rules;
use crate::tower::{Choice, Flow, Job, Machine, Meaning, Ref, Rule, Source, Stack, Step, Value, fault};

/// As in asyncio.
pub static FIRST_COMPLETED: Choice = Choice {
    forms: &[Meaning::new("race", &WAIT_FOR_FIRST)],
    rules: &[&RELEASE_WAITER, &PICK_WINNER],
    ..Choice::new("race", "wait", "Each operand is a task. The first operand that is done wins, and the losers run on.")
};

/// As in Trio.
pub static NURSERY: Choice = Choice {
    forms: &[Meaning::new("race", &RACE_IN_NURSERY)],
    rules: &[&COMPETE, &GIVE_WINNER, &LEAVE_SCOPE, &AWAIT_CHILDREN, &WAIT_FOR_CHILDREN, &CLOSE_SCOPE],
    needs: &["direction"],
    ..Choice::new("race", "nursery", "Each operand is a task. The winner cancels the losers, which are waited for.")
};

/// As in JavaScript.
pub static PROMISES: Choice = Choice {
    forms: &[Meaning::new("race", &AWAIT_PROMISES).or_unawaited(&RACE_PROMISES)],
    rules: &[&FORWARD],
    ..Choice::new("race", "promises", "The first news to arrive wins, which costs a turn, and the losers run on.")
};

/// As in C#.
pub static WHEN_ANY: Choice = Choice {
    forms: &[Meaning::new("race", &AWAIT_TASKS).or_unawaited(&RACE_TASKS)],
    rules: &[&FORWARD],
    ..Choice::new("race", "when any", "Complete work wins at once, or else the first news does. The losers run on.")
};

/// As in Swift.
pub static TASK_GROUP: Choice = Choice {
    forms: &[Meaning { describes: Some(starts_work), ..Meaning::new("race", &RACE_IN_GROUP) }],
    rules: &[&FORWARD, &STOP_WORK, &CANCEL_WORK, &OUTLAST],
    needs: &["direction"],
    ..Choice::new("race", "task group", "The losers that the race started are cancelled, and all are waited for.")
};

/// As in tokio.
pub static SELECT: Choice = Choice {
    forms: &[Meaning::new("race", &SELECT_BRANCH)],
    rules: polling::RULES,
    roles: polling::ROLES,
    ..Choice::new("race", "select", "One task polls the operands, starting at any, and drops the losers.")
};

/// As in smol.
pub static OR: Choice = Choice {
    forms: &[Meaning::new("race", &FIRST_READY)],
    rules: polling::RULES,
    roles: polling::ROLES,
    ..Choice::new("race", "or", "One task polls the operands in order, and drops the losers.")
};

rules! {
    /// Makes each operand a task, and waits for news of any. Cancelling the wait cancels none of them. Mirrors
    /// `asyncio.wait` with `FIRST_COMPLETED`.
    WAIT_FOR_FIRST = "wait-for-first", Shared, |m, works: Vec<Value>| {
        if let Some(step) = start_operand(m, &WAIT_FOR_FIRST, &works) {
            return step;
        }
        let works = futures_of(m, &works)?;
        m.then(&PICK_WINNER, &works);
        await_first(m, &works, &RELEASE_WAITER)
    }

    /// Wakes the task that waits for a race. Mirrors `_on_completion` in `asyncio.wait`.
    RELEASE_WAITER = "release-waiter", Shared, |m, _work: Ref, waiter: Ref| {
        m.settle(waiter, Ok(Value::Void));
        Flow::DONE
    }

    /// Of the operands that are done by now, takes the first.
    PICK_WINNER = "pick-winner", Shared, |m, works: Vec<Value>| {
        m.input?;
        first_settled(m, &objects(&works)).map_or(Flow::DONE, |winner| await_future(m, winner))
    }

    /// Opens a nursery with a task for each operand.
    RACE_IN_NURSERY = "race-in-nursery", Shared, |m, works: Vec<Value>| {
        require_task(m)?;
        let winner = m.new_future(Source::Promise);
        m.then(&GIVE_WINNER, winner);
        let nursery = extent::open_nursery(m);
        for work in works {
            let mut body = Stack::of(&COMPETE, (nursery, winner));
            body.push(&AWAIT, work);
            let body = m.new_coroutine(body);
            let task = spawn(m, body.into())?;
            move_to(m, nursery, task);
        }
        Flow::DONE
    }

    /// An operand that succeeds wins, unless one has already, and cancels the nursery.
    COMPETE = "compete", Shared, |m, nursery: Ref, winner: Ref| {
        m.settle(winner, Ok(m.input?));
        cancel_scope(m, nursery)?;
        Flow::DONE
    }

    /// Gives the winner's value, once the nursery has ended without an error.
    GIVE_WINNER = "give-winner", Local, |m, winner: Ref| {
        m.input?;
        m.future(winner).result.map_or_else(|| fault("every operand of this race was cancelled"), |won| Flow::give(won?))
    }

    /// Awaits `Promise.race`.
    AWAIT_PROMISES = "await-promise-race", Shared, |m, works: Vec<Value>| { await_given(m, &RACE_PROMISES, &works) }

    /// Gives a promise that each operand's result is forwarded to. Mirrors `PerformPromiseRace` in ECMAScript.
    RACE_PROMISES = "race-promises", Shared, |m, works: Vec<Value>| {
        let works = futures_of(m, &works)?;
        Flow::give(first_of(m, &works, &FORWARD))
    }

    /// Awaits `Task.WhenAny`.
    AWAIT_TASKS = "await-when-any", Shared, |m, works: Vec<Value>| { await_given(m, &RACE_TASKS, &works) }

    /// Gives the first operand that is complete, or else a task that hears of any. Mirrors `Task.WhenAny`.
    RACE_TASKS = "when-any", Shared, |m, works: Vec<Value>| {
        let works = futures_of(m, &works)?;
        Flow::give(first_settled(m, &works).unwrap_or_else(|| first_of(m, &works, &FORWARD)))
    }

    /// Takes the first result, cancels the calls and I/O among the operands, and waits for every operand. Mirrors
    /// `next` and `cancelAll` in a `withThrowingTaskGroup`.
    RACE_IN_GROUP = "race-in-group", Shared, |m, operands: Vec<Value>| {
        if enter_library(m, &RACE_IN_GROUP, &operands)? {
            return Flow::DONE;
        }
        let (works, own) = all_and_own(m, &operands)?;
        cancel_oldest_first(m, &own);
        then_stop(m, &own, &works);
        await_first(m, &works, &FORWARD)
    }

    /// Polls the operands in this task, each time from a random one. Mirrors `tokio::select!`.
    SELECT_BRANCH = "select", Shared, |m, works: Vec<Value>| { poll_branches(m, false, ANY_ORDER, &works) }

    /// Polls the operands in this task, in order. Mirrors `future::or` in futures-lite.
    FIRST_READY = "first-ready", Shared, |m, works: Vec<Value>| { poll_branches(m, false, IN_ORDER, &works) }
}

fn first_settled(m: &mut Machine, works: &[Ref]) -> Option<Ref> {
    works.iter().copied().find(|&work| m.is_settled(work))
}

fn await_first(m: &mut Machine, works: &[Ref], report: &'static Rule) -> Step {
    require_task(m)?;
    let winner = first_of(m, works, report);
    await_future(m, winner)
}

/// A future that `report` settles, which is applied to each work and that future when the work has ended.
fn first_of(m: &mut Machine, works: &[Ref], report: &'static Rule) -> Ref {
    let winner = m.new_future(Source::Promise);
    for &work in works {
        // The reports of races that are over do nothing, and would pile up on work that loses race after race.
        let mut waiters = std::mem::take(&mut m.future(work).waiters);
        waiters.retain(|job| match job {
            Job::Call(rule, operands) if *rule == report => {
                m.as_future(operands[1]).is_some_and(|to| !m.is_settled(to))
            }
            _ => true,
        });
        m.future(work).waiters = waiters;
        m.subscribe(work, Job::call(report, (work, winner)));
    }
    winner
}
