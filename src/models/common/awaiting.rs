//! Awaiting: a task suspends by keeping the rest of its stack as its continuation.

use super::cancelling::signal;
use super::hooks;
use super::traits::POLLER;
use super::unseen::quiet_await;
use crate::rules;
use crate::tower::Operands;
use crate::tower::{Flow, Machine, Ref, Rule, Source, Step, Value, coroutine, fault, ownership};

rules! {
    /// Awaits a coroutine, a task or I/O, and gives its value or raises its error.
    pub AWAIT = "await", Unless(quiet_await), |m, operand: Value| {
        m.input?;
        if m.as_coroutine(operand).is_some() {
            m.hook_if_any(&hooks::NO_WAIT, ())?;
            return m.apply(&coroutine::RESUME, operand);
        }
        require_task(m)?;
        if let Some(task) = m.as_task(operand) {
            m.hook_if_any(&ownership::MOVE, task)?;
        }
        match m.as_future(operand) {
            Some(future) => m.hook(&hooks::AWAIT_FUTURE, future),
            None if m.kind(operand) == "future" => fault("a future is waited for with `await f.wait()`"),
            None => m.try_hook(&hooks::AWAIT_VALUE, operand).unwrap_or_else(|| m.wrong("something that can be awaited", operand)),
        }
    }

    /// Suspends on a task or I/O that is pending, and goes on past one that is complete.
    pub(crate) AWAIT_FUTURE = "await-future", Shared, |m, future: Ref| {
        m.input?;
        if future == m.current() && let Some(step) = m.try_hook(&hooks::AWAIT_SELF, ()) {
            return step;
        }
        if !m.is_settled(future) {
            return m.try_hook(&hooks::FOUND_PENDING, future).unwrap_or_else(|| wait_for(m, future));
        }
        m.then(&COLLECT, future);
        if m.future(future).source == Source::Yield { suspend(m, None) } else { m.hook_if_any(&hooks::NO_WAIT, ()) }
    }

    /// Takes the result of what was awaited. A task that was woken for nothing waits again.
    pub(crate) COLLECT = "take-result", Settled, |m, future: Ref| {
        if m.input.is_err() {
            m.unlisten(future, m.current());
            m.withdraw_if_forgotten(future);
            return Ok(Flow::Pass);
        }
        let Some(result) = m.future(future).result else { return wait_for(m, future) };
        if result.is_err() {
            m.mark_handled(future);
        }
        m.joined(future);
        m.hook_if_any(&hooks::AWAITED, false)?;
        match (result, m.as_task(future.into())) {
            (Err(error), Some(task)) => m.try_hook(&hooks::AWAIT_FAILED, (task, error)).unwrap_or(Err(error.into())),
            _ => Flow::give(result?),
        }
    }

    /// Awaits what the frame above has given.
    pub(crate) AWAIT_OPERAND = "await-operand", Local, |m| {
        m.then(&AWAIT, m.input?);
        Flow::DONE
    }

    /// Goes to the back of the queue, with the result in hand.
    pub(crate) YIELD_ANYWAY = "yield-anyway", Shared, |m| {
        if m.input == Err(Value::Dropped) || m.current() == m.root() {
            return Ok(Flow::Pass);
        }
        m.keep(m.input);
        suspend(m, None)
    }

    /// Suspends a task. One that was marked while it ran is cancelled instead.
    pub(crate) PAUSE_OR_STOP = "suspend", Shared, |m, on: Option<Ref>| {
        let task = m.current();
        if m.unmark(task) {
            return Err(signal(m)?.into());
        }
        park(m, on)
    }

    /// Raises the cancellation in a marked task, in place of its next step, even its first.
    pub(crate) RAISE_MARK = "raise-mark", Shared, |m, task: Ref| {
        m.unmark(task);
        Err(signal(m)?.into())
    }
}

/// It is a fault to wait outside a task.
pub(crate) fn require_task(m: &Machine) -> Step<()> {
    if m.current() != m.root() {
        Ok(())
    } else if m.is_in_a_function() {
        fault("this waits in a function that is not async; write `async fn` for it, and `await` its calls")
    } else {
        fault("the top level cannot await; move this into `async fn main():`, or use `os/block` there")
    }
}

/// Suspends until a pending future settles, and then takes its result.
pub fn wait_for(m: &mut Machine, future: Ref) -> Step {
    m.then(&COLLECT, future);
    m.listen(future);
    suspend(m, Some(future))
}

/// Suspends the current task, which waits on a future or a scope. With neither it yields: it is ready again at once.
/// The top frame may get an error instead, if the task is cancelled or a timeout expires. Inside a coroutine that is
/// being polled, only that suspends.
pub fn suspend(m: &mut Machine, on: Option<Ref>) -> Step {
    if m.is_atomic() {
        return fault("a task cannot suspend inside `atomic`");
    }
    m.hook_if_any(&hooks::DEADLINES, on)?;
    if m.is_diverted(&hooks::MAY_SUSPEND, on)? {
        return Ok(Flow::Continue);
    }
    m.hook_if_any(&hooks::SUSPENDING, ())?;
    if m.is_played(&POLLER) && m.suspend_coroutine(m.plays(&POLLER)) {
        m.task(m.current()).yielded |= on.is_none();
        return Flow::DONE;
    }
    m.hook(&hooks::PAUSE, on)
}

/// The part that every rule for [`hooks::PAUSE`] has in common.
pub(crate) fn park(m: &mut Machine, on: Option<Ref>) -> Step {
    let task = m.current();
    m.task(task).yielded |= on.is_none();
    m.park(on);
    Ok(Flow::Continue)
}

/// Evaluates a form's enclosed operand, and awaits what it gives.
pub(crate) fn evaluate_and_join(m: &mut Machine, work: Value) -> Step {
    m.then(&AWAIT_OPERAND, ());
    m.enter(work, Value::Void)
}

/// Applies a rule again as a step of its own, if the language runs its library elsewhere and this thread is not there.
pub(crate) fn enter_library(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Step<bool> {
    let has_moved = m.is_diverted(&hooks::ENTER_LIBRARY, ())?;
    if has_moved {
        m.then(rule, operands);
    }
    Ok(has_moved)
}

/// Whether the task has done all that it may in one poll.
pub(crate) fn is_out_of_budget(m: &mut Machine) -> Step<bool> {
    Ok(m.ask(&hooks::OUT_OF_BUDGET, ())? == Some(true))
}

/// Yields, and then applies a rule, which must pass on an error in its input.
pub(crate) fn put_off(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Step {
    m.then(rule, operands);
    suspend(m, None)
}
