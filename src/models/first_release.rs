//! The migration of `s1` schedules: what it takes for a model to have the moves that it had in the first release.
//!
//! Nothing is reported from these systems. They only say which outcome an old schedule stood for.

use crate::models::common::awaiting::{suspend, wait_for};
use crate::models::common::hooks::{END_GROUP, ENLIST, IO_ELAPSING};
use crate::models::constructs::group::GROUP;
use crate::models::constructs::line::END_WAIT;
use crate::models::constructs::signals::{self, Signal};
use crate::models::constructs::tally::{COUNT_OR_FAIL, Tally};
use crate::models::constructs::work::{await_future, future_of, with_own_errors};
use crate::models::csharp::continuations::{INLINE, RUN_CONTINUATIONS, RUN_INLINE};
use crate::models::dimensions::eagerness::{CONCURRENT_CALL, SEMI_EAGER};
use crate::models::dimensions::{extent, suspension};
use crate::models::idioms::polled_timeout::ELAPSING;
use crate::models::smol::wakes::{STALE_WAKES, WAKE_LATER};
use crate::models::swift::main_actor::ISOLATED;
use crate::models::tokio::join_set::{ABORT_MEMBER, JOIN_SET};
use crate::rules;
use crate::syntax::Ability;
use crate::syntax::{Builtin, Catches, Expr, Form, Kind, Statement, Truth};
use crate::tower::coroutine::CALL;
use crate::tower::platform::SETTLED;
use crate::tower::{Choice, Flow, Job, Language, Meaning, Order, Ref, System, Value};

/// A system as it was, unless its program could not have been run then. Workers kept nothing to themselves, except in
/// a run that starves.
pub fn system(now: &System, starves: bool) -> Option<System> {
    let mut program = (*now.program).clone();
    let has_nurseries = now.language().choices().contains(&&extent::SCOPED);
    let roots = program.definitions.iter_mut().map(|(_, value)| value).chain([&mut program.body]);
    roots.for_each(|root| root.rewrite(&|expr| read_as_then(expr, has_nurseries)));
    let mut language = language(now.language().clone());
    language.scheduler.starves &= starves;
    now.like(&language, &program).ok()
}

fn read_as_then(expr: &mut Expr, has_nurseries: bool) {
    let (unawaited, span) = (expr.unawaited().map(|(form, _)| form), expr.span);
    match (&mut expr.kind, unawaited) {
        (Kind::Call(_, operands), Some(form)) if form.name == "os/io" => {
            expr.kind = Kind::Form(form, std::mem::take(operands));
        }
        (Kind::Call(callee, operands), _) if callee.kind == Kind::Builtin(Builtin::Truthy) && operands.len() == 1 => {
            *expr = operands.remove(0);
        }
        (Kind::And(_, truth) | Kind::Or(_, truth), _) => *truth = Truth::Calculus,
        (Kind::Lambda(lambda), _) => lambda.stands_for = None,
        (Kind::Try(_, handlers), _) => handlers.iter_mut().for_each(|handler| handler.catches = Catches::All),
        // A `spawn` in a group gave its function a nursery too, as one that never runs still does.
        (Kind::Form(form, body), _) if form.name == "group" && has_nurseries => {
            let spawn = Form::standard("spawn").expect("it is a standard form");
            if body[0].walk(|_| true).any(|inner| matches!(inner.kind, Kind::Form(own, _) if own == spawn)) {
                let at = |kind: Kind| kind.at(span);
                let never = Kind::And(
                    vec![at(Kind::Bool(false)), at(Kind::Form(spawn, vec![at(Kind::Void)]))],
                    Truth::Calculus,
                );
                let group = at(std::mem::replace(&mut expr.kind, Kind::Void));
                expr.kind = Kind::Block(vec![Statement::Do(at(never))], group.into());
            }
        }
        _ => {}
    }
}

fn language(mut language: Language) -> Language {
    for (now, then) in [
        (&SEMI_EAGER, &EVERY_CALL_A_TASK),
        (&RUN_INLINE, &FIRST_WAITER),
        (&JOIN_SET, &COUNTED_SET),
        (&STALE_WAKES, &FEWER_STALE_WAKES),
    ] {
        if language.choices().contains(&now) {
            language = language.with(&[then]);
        }
    }
    if language.choice(INLINE.dimension).is_some() {
        let is_ui = language.scheduler.root_in_pool;
        language = if is_ui { language.with(&[&ONLY_ON_SETTLING]) } else { language.without(INLINE.dimension) };
    }
    if language.scheduler.order == Order::BehindPosted {
        language = language.with(&[&suspension::STATIC]);
        language.scheduler.order = Order::Any;
    }
    (language.scheduler.fixed_pool, language.scheduler.library_aside) = (false, false);
    language.without(ISOLATED.dimension)
}

static EVERY_CALL_A_TASK: Choice = Choice { hooks: &[CALL.by(&CONCURRENT_CALL)], ..Choice::new("eagerness", "", "") };
static ONLY_ON_SETTLING: Choice =
    Choice { hooks: &[SETTLED.by(&RUN_CONTINUATIONS)], ..Choice::new("continuations", "", "") };
static FEWER_STALE_WAKES: Choice = Choice {
    hooks: &[ELAPSING.by(&WAKE_LATER), IO_ELAPSING.by(&WAKE_LATER_IF_POLLING)],
    ..Choice::new("wakes", "", "")
};
static FIRST_WAITER: Choice = Choice {
    forms: &signals::forms(&RUN_FIRST_WAITER, Meaning::new("wait", &CHECK_SIGNAL)),
    ..Choice::new("signals", "", "")
};
static COUNTED_SET: Choice = Choice {
    forms: GROUP,
    hooks: &[ENLIST.by(&SPAWN_COUNTED), END_GROUP.by(&END_COUNTED)],
    ..Choice::new("group", "", "")
};

rules! {
    /// A sleep's timer could be stale only in some programs.
    WAKE_LATER_IF_POLLING = "first-stale-wake", Shared, |m, timer: Value| {
        if m.may(Ability::Branch) || m.may(Ability::BlockOn) { m.apply(&WAKE_LATER, timer) } else { Flow::DONE }
    }

    /// A signal ran its first waiter in the same step.
    RUN_FIRST_WAITER = "first-set-result", Shared, |m, signal: Value| {
        let mut first = None;
        for ticket in Signal::fire(m, signal)?.take_all(m) {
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

    /// A wait for a signal always took two steps.
    CHECK_SIGNAL = "first-check-signal", Shared, |m, signal: Signal| {
        signal.wait(m, |m, ticket| {
            if let Some(ticket) = ticket {
                m.then(&END_WAIT, (ticket, signal.line()));
                m.then(&ADD_WAITER, ticket);
            }
            Flow::DONE
        })
    }

    /// The second of them.
    ADD_WAITER = "first-add-waiter", Shared, |m, ticket: Ref| {
        if m.is_settled(ticket) { suspend(m, None) } else { wait_for(m, ticket) }
    }

    /// A set heard of each member's end by a job.
    SPAWN_COUNTED = "first-spawn-in-set", Shared, |m, set: Ref, work: Value| {
        let member = with_own_errors(m, work).and_then(|work| future_of(m, work))?;
        Tally(set).members().roll(m).push(member);
        Tally(set).watch(m, member, &COUNT_MEMBER);
        Flow::give(member)
    }

    /// That job.
    COUNT_MEMBER = "first-count-member", Shared, |m, member: Ref, set: Ref| {
        if m.future(member).result != Some(Err(Value::Cancelled)) {
            return m.apply(&COUNT_OR_FAIL, (member, set));
        }
        Tally(set).strike(m, member);
        Flow::DONE
    }

    /// The end of a set waited once.
    END_COUNTED = "first-end-set", Shared, |m, set: Ref| {
        Tally(set).members().in_order(m).into_iter().rev().for_each(|member| m.then(&ABORT_MEMBER, member));
        m.keep(Ok(m.input?));
        let outcome = Tally(set).close(m);
        await_future(m, outcome)
    }
}
