//! `all`.

use super::polling::{self, IN_ORDER, poll_branches};
use super::tally::{COUNT_AND_KEEP, COUNT_OR_FAIL, Tally};
use super::work::*;
use crate::models::common::awaiting::{AWAIT, require_task};
use crate::models::common::tasks::cancel_work;
use crate::models::dimensions::destruction::{AWAIT_CHILDREN, WAIT_FOR_CHILDREN};
use crate::models::dimensions::extent::{self, CLOSE_SCOPE, LEAVE_SCOPE};
use crate::models::idioms::eager_start::start_operand;
use crate::rules;
use crate::tower::{Choice, Flow, Machine, Meaning, Ref, Rule, Step, Value};

/// As in asyncio.
pub static GATHER: Choice = Choice {
    forms: &[Meaning::new("all", &GATHER_TASKS)],
    rules: &[&COUNT_OR_FAIL, &LIST_RESULTS],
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
    needs: &["direction"],
    ..Choice::new("all", "nursery", "Each operand is a task. An error cancels the rest, which are waited for.")
};

/// As in JavaScript.
pub static PROMISES: Choice = Choice {
    forms: &[Meaning::new("all", &ALL_PROMISES)],
    rules: &[&COUNT_OR_FAIL, &LIST_RESULTS],
    ..Choice::new("all", "promises", "The first error is raised, and the rest run on.")
};

/// As in C#.
pub static WHEN_ALL: Choice = Choice {
    forms: &[Meaning::new("all", &ALL_TASKS)],
    rules: &[&COUNT_AND_KEEP, &WHICH_ERROR, &RAISE_EITHER, &LIST_RESULTS],
    ..Choice::new("all", "when all", "Every operand is waited for, and only then is an error raised.")
};

/// As in Swift.
pub static ASYNC_LET: Choice = Choice {
    forms: &[Meaning { describes: Some(starts_work), ..Meaning::new("all", &AWAIT_IN_ORDER) }],
    rules: &[&LIST_RESULTS, &STOP_WORK, &CANCEL_WORK, &OUTLAST],
    needs: &["direction"],
    ..Choice::new("all", "async let", "Operands are awaited in order. An error cancels the rest, which are waited for.")
};

/// As in tokio.
pub static TRY_JOIN: Choice = Choice {
    forms: &[Meaning::new("all", &JOIN_BRANCHES)],
    rules: polling::RULES,
    ..Choice::new("all", "try join", "One task polls the operands in rotation, and an error drops the rest.")
};

/// As in smol.
pub static TRY_ZIP: Choice = Choice {
    forms: &[Meaning::new("all", &ZIP_BRANCHES)],
    rules: polling::RULES,
    ..Choice::new("all", "try zip", "One task polls the operands in order, and an error drops the rest.")
};

rules! {
    /// Makes each operand a task, and waits for news of all, or of an error. Mirrors `asyncio.gather`.
    GATHER_TASKS = "gather", Shared, |m, works: Vec<Value>| {
        if let Some(step) = start_operand(m, &GATHER_TASKS, &works) {
            return step;
        }
        let works = futures_of(m, &works)?;
        let tally = count_now_or_later(m, &works, &COUNT_OR_FAIL)?;
        then_list(m, tally.into(), &works);
        await_all(m, tally)
    }

    /// Opens a nursery with a task for each operand.
    ALL_IN_NURSERY = "all-in-nursery", Shared, |m, works: Vec<Value>| {
        require_task(m)?;
        let tasks = works.iter().map(|&work| spawn(m, work)).collect::<Step<Vec<_>>>()?;
        then_list(m, Value::Void, &tasks);
        let nursery = extent::open_nursery(m);
        tasks.into_iter().for_each(|task| move_to(m, nursery, task));
        Flow::DONE
    }

    /// Waits for news of all, or of an error. Each piece of news is a microtask. Mirrors `Promise.all`.
    ALL_PROMISES = "all-promises", Shared, |m, works: Vec<Value>| {
        let works = futures_of(m, &works)?;
        then_list(m, Value::Void, &works);
        promise_all(m, &works)
    }

    /// Waits for news of all. Mirrors `Task.WhenAll`.
    ALL_TASKS = "when-all", Shared, |m, works: Vec<Value>| {
        let works = futures_of(m, &works)?;
        then_list(m, Value::Void, &works);
        m.then(&WHICH_ERROR, &values(&works));
        when_all(m, &works)
    }

    /// Of several errors, `WhenAll<T>` raises the first in order, and `WhenAll` of tasks whose types differ raises the
    /// first in time.
    WHICH_ERROR = "which-error", Local, |m, works: Vec<Value>| {
        let errors: Vec<Value> = objects(&works).into_iter().filter_map(|work| m.future(work).result?.err()).collect();
        match (m.input, &errors[..]) {
            (Err(earliest), &[first, _, ..]) => m.choose(2, &RAISE_EITHER, &[first, earliest]),
            _ => Ok(Flow::Pass),
        }
    }

    /// Raises one of the two errors.
    RAISE_EITHER = "raise-either", Local, |m, first: Value, earliest: Value| {
        Err(if m.input == Ok(0.into()) { first } else { earliest }.into())
    }

    /// Awaits the operands in order. An error cancels the calls and I/O among them, last first, and waits for every
    /// operand. Mirrors an `async let` for each.
    AWAIT_IN_ORDER = "await-in-order", Shared, |m, operands: Vec<Value>| {
        let (works, mut own) = all_and_own(m, &operands)?;
        own.reverse();
        then_list(m, Value::Void, &works);
        then_stop(m, &own, &works);
        works.into_iter().rev().for_each(|work| m.then(&AWAIT, &[work.into()]));
        Flow::DONE
    }

    /// Polls the operands in this task, each time starting one further on. Mirrors `tokio::try_join!`.
    JOIN_BRANCHES = "try-join", Shared, |m, works: Vec<Value>| { poll_branches(m, true, 0, &works) }

    /// Polls the operands in this task, in order. Mirrors `future::try_zip` in futures-lite.
    ZIP_BRANCHES = "try-zip", Shared, |m, works: Vec<Value>| { poll_branches(m, true, IN_ORDER, &works) }

    /// Gives the operands' results, as a list.
    LIST_RESULTS = "list-results", Local, |m, _gathering: Value, works: Vec<Value>| {
        m.input?;
        list_of_results(m, &works)
    }
}

fn then_list(m: &mut Machine, gathering: Value, works: &[Ref]) {
    m.then(&LIST_RESULTS, &[vec![gathering], values(works)].concat());
}

/// Awaits futures as `Promise.all` does.
pub fn promise_all(m: &mut Machine, works: &[Ref]) -> Step {
    let tally = Tally::new(m, works);
    works.iter().for_each(|&work| tally.watch(m, work, &COUNT_OR_FAIL));
    await_all(m, tally)
}

/// Awaits futures as `Task.WhenAll` does.
pub fn when_all(m: &mut Machine, works: &[Ref]) -> Step {
    let tally = count_now_or_later(m, works, &COUNT_AND_KEEP)?;
    await_all(m, tally)
}

/// Closes a tally, and awaits its outcome.
pub fn await_all(m: &mut Machine, tally: Tally) -> Step {
    require_task(m)?;
    let outcome = tally.close(m);
    await_future(m, outcome)
}

fn count_now_or_later(m: &mut Machine, works: &[Ref], count: &'static Rule) -> Step<Tally> {
    let tally = Tally::new(m, works);
    for &work in works {
        if m.is_settled(work) {
            m.apply(count, &[work.into(), tally.into()])?;
        } else {
            tally.watch(m, work, count);
        }
    }
    Ok(tally)
}

/// If a task awaits a `gather`, cancels the tasks in that, and says whether any was unfinished. The `gather` then ends
/// cancelled even if they all succeed. Mirrors `_GatheringFuture.cancel`.
pub fn cancel_gathered(m: &mut Machine, task: Ref) -> Step<Option<bool>> {
    let frame = m.task(task).stack.as_ref().and_then(|stack| stack.rules().find(|&(rule, _)| rule == &LIST_RESULTS));
    let Some((_, &[Value::Ref(tally), ..])) = frame else { return Ok(None) };
    let mut unfinished = Tally(tally).members(m);
    unfinished.retain(|&work| !m.is_settled(work));
    for &work in &unfinished {
        Tally(tally).keep_error(m, Value::Cancelled);
        cancel_work(m, work)?;
    }
    Ok(Some(!unfinished.is_empty()))
}
