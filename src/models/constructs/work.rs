//! What the constructs do with the work that they are given: start it, place it, cancel it and wait for it.

use crate::models::common::awaiting::{AWAIT, require_task, suspend};
use crate::models::common::cancelling::cancel_work;
use crate::models::common::hooks::{AWAIT_FUTURE, AWAIT_VALUE, START_AT_ONCE};
use crate::models::common::scopes::leave_home;
use crate::models::common::tasks::{new_task, promise_of, spawn};
use crate::models::common::timers::is_io;
use crate::models::common::traits::LAZY_CALLS;
use crate::rules;
use crate::syntax::{Expr, Kind};
use crate::tower::Operands;
use crate::tower::{Flow, Machine, Object, Ref, Rule, Stack, Step, Value};

rules! {
    /// Cancels what is left of a construct's own work, one step each, and waits for all its work to end. Mirrors
    /// `swift_taskGroup_cancelAll` in Swift's `TaskGroup.cpp`.
    pub STOP_WORK = "stop-work", Shared, |m, count: usize, works: Vec<Ref>| {
        m.keep(m.input);
        for (place, &work) in works.iter().enumerate().rev() {
            if !m.is_settled(work) {
                m.then(if place < count { &CANCEL_WORK } else { &OUTLAST }, work);
            }
        }
        Flow::DONE
    }

    /// Cancels work if it is a construct's own, and waits for it to end. Mirrors `swift_asyncLet_finish` in Swift's
    /// `AsyncLet.cpp`.
    pub END_WORK = "end-work", Settled, |m, work: Ref, is_own: bool| {
        if m.is_settled(work) {
            return Ok(Flow::Pass);
        }
        m.keep(m.input);
        m.then(&OUTLAST, work);
        if is_own {
            cancel_work(m, work)?;
        }
        Flow::DONE
    }

    /// Makes a cancellation an ordinary error, where it is not this task's own: that of work which it joined, say.
    pub OWN_ERROR = "own-error", Local, |m| {
        if m.input == Err(Value::Cancelled) { Err(Value::CANCELLED_TEXT.into()) } else { Ok(Flow::Pass) }
    }

    /// Cancels one of a construct's own tasks, or fails its I/O.
    pub CANCEL_WORK = "cancel-work", Shared, |m, work: Ref| {
        cancel_work(m, work)?;
        Flow::DONE
    }

    /// Waits until work has ended, however it ends. Mirrors `swift_taskGroup_waitAll` in Swift's `TaskGroup.cpp`.
    pub OUTLAST = "outlast", Settled, |m, work: Ref| {
        if m.input.is_err() || m.is_settled(work) {
            m.unlisten(work, m.current());
            return Ok(Flow::Pass);
        }
        m.then(&OUTLAST, work);
        m.listen(work);
        suspend(m, Some(work))
    }
}

/// Whether an expression starts work of its own, as opposed to naming work that exists.
pub fn starts_work(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Form(form, inner) if form.name == "spawn" => starts_work(&inner[0]),
        Kind::Form(form, _) => form.name == "os/io",
        Kind::Call(callee, _) => {
            !matches!(callee.kind, Kind::Builtin(_)) && expr.unawaited().is_none_or(|(form, _)| form.name != "shield")
        }
        _ => false,
    }
}

/// Work as a future that is under way. Where calls are lazy, I/O gets a task that awaits it, as in `ensure_future`.
pub fn future_of(m: &mut Machine, work: Value) -> Step<Ref> {
    match m.as_future(work) {
        Some(future) if !m.has(&LAZY_CALLS) || !is_io(m, future) => Ok(future),
        None if m.answers(&AWAIT_VALUE) => promise_of(m, work),
        _ => spawn(m, work),
    }
}

/// Makes a task that belongs to no scope, and that no cancellation is handed down to. It has yet to be woken.
pub fn new_orphan(m: &mut Machine, work: Value) -> Step<Ref> {
    let task = new_task(m, work)?;
    leave_home(m, task);
    let record = m.task(task);
    (record.scope, record.cancelled) = (None, false);
    Ok(task)
}

/// Work as a future that is under way apart from its caller. Mirrors `Task { }` in Swift, which posts its task.
pub fn start_apart(m: &mut Machine, work: Value) -> Step<Ref> {
    if m.as_coroutine(work).is_none() {
        return future_of(m, work);
    }
    let task = new_orphan(m, work)?;
    m.task(task).on_root = false;
    m.post(task);
    Ok(task)
}

/// A coroutine that applies a rule when it is first polled. The rule must pass on an error in its input.
pub fn deferred(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Step {
    Flow::give(m.new_coroutine(Stack::of(rule, operands)))
}

/// [`future_of`] each, in order.
pub fn futures_of(m: &mut Machine, works: &[Value]) -> Step<Vec<Ref>> {
    works.iter().map(|&work| future_of(m, work)).collect()
}

/// Splits operands that come with the answers of [`starts_work`]: gives them all, and those that are the form's own.
pub fn all_and_own(m: &mut Machine, operands: &[Value]) -> Step<(Vec<Ref>, Vec<Ref>)> {
    let (works, starts) = operands.split_at(operands.len() / 2);

    let is_own = Vec::from_iter(
        works.iter().zip(starts).map(|(&work, &starts)| starts == true.into() || m.as_coroutine(work).is_some()),
    );
    let works = futures_of(m, works)?;
    let own = works.iter().zip(is_own).filter_map(|(&work, is_own)| is_own.then_some(work)).collect();
    Ok((works, own))
}

/// The same work, as a coroutine whose task ends cancelled only if it is dropped.
pub fn with_own_errors(m: &mut Machine, work: Value) -> Step<Value> {
    let mut body = Stack::of(&OWN_ERROR, ());
    match m.as_coroutine(work) {
        Some(coroutine) => body.append(&m.take_coroutine(coroutine)?),
        None if m.has(&LAZY_CALLS) => body.push(&AWAIT, work),
        None => return Ok(work),
    }
    Ok(m.new_coroutine(body).into())
}

/// The items of a list, in either layout. None if the value is no list.
pub fn items_of(m: &mut Machine, list: Value) -> Option<Vec<Value>> {
    // The search must know that the list was read.
    m.object(list.reference()?);
    Some(m.items_of(m.peek(list)?)?.into_owned())
}

/// The items of the only operand, if that is a list.
pub fn listed(m: &mut Machine, operands: &[Value]) -> Option<Vec<Value>> {
    let &[only] = operands else { return None };
    (m.kind(only) == "list").then(|| items_of(m, only))?
}

/// The list of the results of futures that have settled, or the first of their errors.
pub fn results(m: &mut Machine, works: &[Ref]) -> Result<Value, Value> {
    let results = works.iter().map(|&work| m.future(work).result.unwrap_or(Ok(Value::Void)));
    let results = results.collect::<Result<_, _>>()?;
    Ok(m.allocate(Object::List(results)).into())
}

/// What `select` gives: the place of the operand that won, and its value.
pub fn tagged(m: &mut Machine, place: usize, value: Value) -> Value {
    m.allocate(Object::List((place, value).values().to_vec())).into()
}

/// Awaits a future that a construct has made.
pub fn await_future(m: &mut Machine, future: Ref) -> Step {
    m.hook(&AWAIT_FUTURE, future)
}

/// Awaits the future that a rule gives at once.
pub fn await_given(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Step {
    await_given_and(m, rule, operands, |_, _| {})
}

/// The same, after doing something with that future.
pub fn await_given_and(
    m: &mut Machine,
    rule: &'static Rule,
    operands: impl Operands,
    first: impl FnOnce(&mut Machine, Ref),
) -> Step {
    require_task(m)?;
    let given = m.apply(rule, operands)?;
    let Flow::Give(Value::Ref(future)) = given else { return Ok(given) };
    first(m, future);
    await_future(m, future)
}

/// Once the frames that are added next have ended, cancels `own` in order, and then waits for all of `works`.
pub fn then_stop(m: &mut Machine, own: &[Ref], works: &[Ref]) {
    m.then(&STOP_WORK, (own.len(), own, works));
}

/// Has a cancellation of their parent reach these tasks oldest first, as it does in a task group. It goes through a
/// scope's children from the back.
pub fn cancel_oldest_first(m: &mut Machine, works: &[Ref]) {
    let Some(home) = m.find_scope(m.current(), |m, scope| m.scope(scope).adopts) else { return };
    m.roll(home).reverse_among(works);
}

/// Whether a value is work that would become a task, and would then run at once.
pub fn starts_at_once(m: &mut Machine, work: Value) -> bool {
    m.answers(&START_AT_ONCE)
        && (m.as_coroutine(work).is_some() || m.as_future(work).is_some_and(|future| is_io(m, future)))
}

/// For a rule that makes tasks of its operands: runs the first that starts at once, if any does, and then applies the
/// rule again, with the task in its place.
pub fn start_operand(m: &mut Machine, rule: &'static Rule, operands: &[Value]) -> Option<Step> {
    let place = operands.iter().position(|&work| starts_at_once(m, work))?;
    Some(new_task(m, operands[place]).map(|task| {
        m.then(rule, (&operands[..place], task, &operands[place + 1..]));
        m.run_now(task);
        Flow::Continue
    }))
}

/// The same, for a rule that makes a task of its input.
pub fn start_input(m: &mut Machine, rule: &'static Rule, operands: impl Operands) -> Option<Step> {
    let work = m.input.ok().filter(|&work| starts_at_once(m, work))?;
    m.then(rule, operands);
    Some(m.hook(&START_AT_ONCE, work))
}
