//! `all`.

use super::polling::{self, Goal, Order, poll_branches};
use super::tally::{COUNT_AND_KEEP, COUNT_OR_FAIL, KEEP_EITHER, Tally, await_tally};
use super::work::{
    END_WORK, OUTLAST, all_and_own, await_given, future_of, futures_of, listed, results, starts_at_once, starts_work,
};
use crate::models::common::awaiting::{AWAIT, AWAIT_OPERAND, require_task};
use crate::models::common::cancelling::cancel_work;
use crate::models::common::hooks::CANCEL_FUTURE;
use crate::models::common::needs;
use crate::models::common::scopes::move_to;
use crate::models::common::tasks::{new_task, spawn};
use crate::models::dimensions::destruction::{AWAIT_CHILDREN, WAIT_FOR_CHILDREN};
use crate::models::dimensions::extent::{self, CLOSE_SCOPE, LEAVE_SCOPE};
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Step, Value, fault};

/// As in asyncio.
pub static GATHER: Choice = Choice {
    forms: &[Meaning::new("all", &AWAIT_GATHER).or_unawaited(&GATHER_TASKS)],
    hooks: &[CANCEL_FUTURE.by(&CANCEL_GATHERED)],
    rules: &[&AWAIT_OPERAND, &GATHER_REST, &COUNT_OR_FAIL],
    ..Choice::new(
        "all",
        "gather",
        "The first error is raised and the rest run on, but a cancellation reaches them all.",
    )
};

/// As in Trio.
pub static NURSERY: Choice = Choice {
    forms: &[Meaning::new("all", &ALL_IN_NURSERY)],
    rules: &[&LIST_RESULTS, &LEAVE_SCOPE, &AWAIT_CHILDREN, &WAIT_FOR_CHILDREN, &CLOSE_SCOPE],
    needs: &[needs::DIRECTION],
    ..Choice::new("all", "nursery", "Each operand is a task. An error cancels the rest, which are waited for.")
};

/// As in JavaScript.
pub static PROMISES: Choice = Choice {
    forms: &[Meaning::new("all", &AWAIT_PROMISES).or_unawaited(&ALL_PROMISES)],
    rules: &[&COUNT_OR_FAIL],
    ..Choice::new("all", "promises", "The first error is raised, and the rest run on.")
};

/// As in C#.
pub static WHEN_ALL: Choice = Choice {
    forms: &[Meaning::new("all", &AWAIT_TASKS).or_unawaited(&ALL_TASKS)],
    rules: &[&COUNT_AND_KEEP, &KEEP_EITHER],
    ..Choice::new("all", "when all", "Every operand is waited for, and only then is an error raised.")
};

/// As in Swift.
pub static ASYNC_LET: Choice = Choice {
    forms: &[Meaning { describes: Some(starts_work), ..Meaning::new("all", &AWAIT_IN_ORDER) }],
    rules: &[&LIST_RESULTS, &END_WORK, &OUTLAST],
    needs: &[needs::DIRECTION],
    ..Choice::new(
        "all",
        "async let",
        "Operands are awaited in order. An error ends the rest one at a time, last first.",
    )
};

/// As in tokio.
pub static TRY_JOIN: Choice = Choice {
    forms: &[Meaning::new("all", &JOIN_BRANCHES)],
    rules: polling::RULES,
    roles: polling::ROLES,
    ..Choice::new("all", "try join", "One task polls the operands in rotation, and an error drops the rest.")
};

/// As in smol.
pub static TRY_ZIP: Choice = Choice {
    forms: &[Meaning::new("all", &ZIP_BRANCHES)],
    rules: polling::RULES,
    roles: polling::ROLES,
    ..Choice::new("all", "try zip", "One task polls the operands in order, and an error drops the rest.")
};

rules! {
    /// Awaits a gathering.
    AWAIT_GATHER = "await-gather", Shared, |m, works: Vec<Value>| {
        m.then(&AWAIT_OPERAND, ());
        m.apply(&GATHER_TASKS, &works)
    }

    /// Makes each operand a task, and gives a future that hears of all, or of an error. Mirrors `asyncio.gather`.
    GATHER_TASKS = "gather", Shared, |m, works: Vec<Value>| {
        let (tally, works) = (Tally::open(m), spread(m, works));
        gather(m, tally, 0, works)
    }

    /// Goes on with a gathering, after an operand that ran at once.
    GATHER_REST = "gather-rest", Shared, |m, tally: Tally, next: usize, works: Vec<Value>| { gather(m, tally, next, works) }

    /// Cancels the operands of a gathering, and gives whether any was unfinished. It then ends cancelled even if they
    /// all succeed. Mirrors `_GatheringFuture.cancel`.
    CANCEL_GATHERED = "cancel-gathered", Shared, |m, outcome: Ref| {
        let Some(tally) = Tally::with_outcome(m, outcome) else { return Flow::DONE };
        let (works, mut taken) = (tally.listed().in_order(m), false);
        for &work in &works {
            taken |= cancel_work(m, work)?;
        }
        if taken {
            tally.keep_error(m, Value::Cancelled);
        }
        if works.is_empty() { Flow::DONE } else { Flow::give(taken) }
    }

    /// Opens a nursery with a task for each operand.
    ALL_IN_NURSERY = "all-in-nursery", Shared, |m, works: Vec<Value>| {
        require_task(m)?;
        let tasks = spread(m, works).into_iter().map(|work| spawn(m, work)).collect::<Step<Vec<_>>>()?;
        m.then(&LIST_RESULTS, &tasks);
        let nursery = extent::open_nursery(m);
        tasks.into_iter().for_each(|task| move_to(m, nursery, task));
        Flow::DONE
    }

    /// Awaits `Promise.all`.
    AWAIT_PROMISES = "await-all-promises", Shared, |m, works: Vec<Value>| { await_given(m, &ALL_PROMISES, &works) }

    /// Gives a promise that hears of all, or of an error. Each piece of news is a microtask. Mirrors `Promise.all`.
    pub ALL_PROMISES = "all-promises", Shared, |m, works: Vec<Value>| {
        let works = spread(m, works);
        let works = futures_of(m, &works)?;
        let tally = Tally::of(m, &works);
        works.iter().for_each(|&work| tally.watch(m, work, &COUNT_OR_FAIL));
        Flow::give(tally.close(m))
    }

    /// Awaits `Task.WhenAll`.
    AWAIT_TASKS = "await-when-all", Shared, |m, works: Vec<Value>| { await_tally(m, &ALL_TASKS, &works) }

    /// Gives a task that hears of all. Those that are complete count at once. Mirrors `Task.WhenAll`.
    pub ALL_TASKS = "when-all", Shared, |m, works: Vec<Value>| {
        let works = spread(m, works);
        let works = futures_of(m, &works)?;
        let tally = Tally::of(m, &works);
        for work in works {
            if m.is_settled(work) {
                m.apply(&COUNT_AND_KEEP, (work, tally))?;
            } else {
                tally.watch(m, work, &COUNT_AND_KEEP);
            }
        }
        Flow::give(tally.close(m))
    }

    /// Awaits the operands in order. After an error, each is cancelled and waited for before the next, last first. One
    /// that is not a call or I/O is only waited for. Mirrors an `async let` for each. A list gets a plain loop, which
    /// an error leaves at once.
    AWAIT_IN_ORDER = "await-in-order", Shared, |m, operands: Vec<Value>| {
        let items = listed(m, &operands[..operands.len() / 2]);
        let (works, own) = match &items {
            Some(items) => (futures_of(m, items)?, Vec::new()),
            None => all_and_own(m, &operands)?,
        };
        m.then(&LIST_RESULTS, &works);
        works.iter().filter(|_| items.is_none()).for_each(|work| m.then(&END_WORK, (*work, own.contains(work))));
        works.into_iter().rev().for_each(|work| m.then(&AWAIT, work));
        Flow::DONE
    }

    /// Polls the operands in this task, each time starting one further on. Mirrors `tokio::try_join!`.
    JOIN_BRANCHES = "try-join", Shared, |m, works: Vec<Value>| { join(m, Order::Rotating(0), &works) }

    /// Polls the operands in this task, in order. Mirrors `future::try_zip` in futures-lite.
    ZIP_BRANCHES = "try-zip", Shared, |m, works: Vec<Value>| { join(m, Order::Fixed, &works) }

    /// Gives the operands' results, as a list.
    pub LIST_RESULTS = "list-results", Local, |m, works: Vec<Ref>| {
        m.input?;
        Flow::give(results(m, &works)?)
    }
}

/// The operands, or the items of the only one if that is a list.
fn spread(m: &mut Machine, operands: Vec<Value>) -> Vec<Value> {
    listed(m, &operands).unwrap_or(operands)
}

/// Polls the operands until all have finished. A list's items go in order. Mirrors `try_join_all` in futures.
fn join(m: &mut Machine, order: Order, operands: &[Value]) -> Step {
    const MOST_IN_ORDER: usize = 30;
    match listed(m, operands) {
        Some(items) if items.len() > MOST_IN_ORDER => {
            fault(format!("`all` of more than {MOST_IN_ORDER} items is a `FuturesOrdered` here, which is not modelled"))
        }
        Some(items) => poll_branches(m, Goal::All, Order::Fixed, &items),
        None => poll_branches(m, Goal::All, order, operands),
    }
}

/// Starts and watches the operands of a gathering in turn, from `next` on. One that is given twice counts once.
fn gather(m: &mut Machine, tally: Tally, next: usize, mut works: Vec<Value>) -> Step {
    for place in next..works.len() {
        let (given, is_eager) = (works[place], starts_at_once(m, works[place]));
        let work = if is_eager { new_task(m, given) } else { future_of(m, given) }?;
        works[place..].iter_mut().filter(|same| **same == given).for_each(|same| *same = work.into());
        if is_eager {
            m.then(&GATHER_REST, (tally, place, works));
            m.run_now(work);
            return Ok(Flow::Continue);
        }
        if !m.is_settled(work) && !works[..place].contains(&work.into()) {
            tally.members().roll(m).push(work);
            tally.watch(m, work, &COUNT_OR_FAIL);
        }
    }
    let (works, watched) = (futures_of(m, &works)?, tally.members().roll(m).any_order());
    tally.list(m, &works);
    for done in works.into_iter().filter(|work| !watched.contains(work)) {
        m.apply(&COUNT_OR_FAIL, (done, tally))?;
    }
    Flow::give(tally.close(m))
}
