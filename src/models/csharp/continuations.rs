//! Waiters that run inside whatever completes the thing that they wait for, as in .NET.

use super::pool::has_ui_thread;
use crate::models::common::awaiting::{COLLECT, suspend, wait_for};
use crate::models::common::hooks::{FOUND_PENDING, GIVE_SIGNAL, KEEP_TURN};
use crate::models::common::tasks::FORWARD;
use crate::models::constructs::signals::promise::WAIT;
use crate::models::constructs::signals::{Signal, forms};
use crate::models::constructs::tally::Tally;
use crate::rules;
use crate::tower::platform::SETTLED;
use crate::tower::{Choice, Flow, Job, Mark, Order, Ref, Source, Value};

/// As in C#.
pub static INLINE: Choice = Choice {
    hooks: &[SETTLED.by(&RUN_CONTINUATIONS), FOUND_PENDING.by(&CHECK_THEN_ADD), KEEP_TURN.by(&AS_TASK)],
    rules: &[&CONTINUE_HERE, &ADD_CONTINUATION, &FORWARD],
    ..Choice::new(
        "continuations",
        "inline",
        "A task that ends runs its oldest waiter there and then, ahead of the queue.",
    )
};

/// As in C#.
pub static RUN_INLINE: Choice = Choice {
    forms: &forms(&SET_RESULT, WAIT),
    hooks: &[GIVE_SIGNAL.by(&SET_RESULT)],
    rules: &[&RUN_CONTINUATIONS, &CONTINUE_HERE],
    ..Choice::new("signals", "inline", "A signal runs its oldest waiter inside the call, and queues the others.")
};

rules! {
    /// Queues every awaiting task but the oldest. That one, and the combinators that wait, go next on this thread, in
    /// order. Mirrors `Task.RunContinuations`.
    pub RUN_CONTINUATIONS = "run-continuations", Shared, |m, future: Ref| {
        let (waiters, top_level) = (std::mem::take(&mut m.future(future).waiters), m.root());
        let oldest = waiters.iter().find(|&job| matches!(job, &Job::Resume(task) if task != top_level)).cloned();
        let (here, queued): (Vec<_>, Vec<_>) =
            waiters.into_iter().partition(|job| matches!(job, Job::Call(..)) || Some(job) == oldest.as_ref());
        // What runs here holds up the rest of this thread, so it now matters which member of a group ends last.
        if !here.is_empty() {
            m.break_trust();
        }
        queued.into_iter().for_each(|job| m.schedule(job));
        m.keep(m.input);
        for job in here.into_iter().rev() {
            match job {
                Job::Call(rule, operands) => m.then(rule, &operands[..]),
                Job::Resume(task) => m.then(&CONTINUE_HERE, task),
            }
        }
        Flow::DONE
    }

    /// Runs a waiting task on this thread until it suspends or ends. If only certain threads may run
    /// tasks, a timer's only queues it. The UI thread and the pool never run each other's.
    pub CONTINUE_HERE = "continue-here", Shared, |m, task: Ref| {
        let may_run = match has_ui_thread(m) {
            true => m.is_worker() != m.task(task).on_root,
            false => m.runs_tasks() || m.scheduler().is_unbounded(),
        };
        if may_run && m.task(task).waiting && m.task(task).mark == Mark::Clear {
            m.run_now(task);
        } else {
            m.wake(task);
        }
        Ok(Flow::Continue)
    }

    /// Asking whether work is complete, and waiting for it, are two steps. That shows only to an eager caller, when
    /// another thread completes the work between them.
    CHECK_THEN_ADD = "check-then-add", Shared, |m, future: Ref| {
        let is_on_pool = m.scheduler().order == Order::Any || has_ui_thread(m) && !m.is_worker();
        let can_show = is_on_pool && m.sole_task_of_thread().is_none();
        if !can_show || m.future(future).source == Source::Turn {
            return wait_for(m, future);
        }
        m.then(&ADD_CONTINUATION, future);
        Flow::DONE
    }

    /// Suspends on work. If that has completed since the check, the task is queued. Mirrors
    /// `Task.UnsafeSetContinuationForAwait`.
    ADD_CONTINUATION = "add-continuation", Shared, |m, future: Ref| {
        // What completes a combinator has nothing more to do, so it makes no difference who runs the task.
        let is_unseen = m.is_trusted() && m.unobserved_if(true, |m| Tally::with_outcome(m, future)).is_some();
        m.unobserved_if(is_unseen, |m| {
            if !m.is_settled(future) {
                return wait_for(m, future);
            }
            m.then(&COLLECT, future);
            suspend(m, None)
        })
    }

    /// Gives a task that a job of the pool completes, once a ticket's turn has come. Mirrors `ValueTask.AsTask`.
    AS_TASK = "as-task", Shared, |m, ticket: Ref| {
        if m.is_settled(ticket) {
            return Flow::give(ticket);
        }
        let task = m.new_future(Source::Promise);
        m.subscribe(ticket, Job::call(&FORWARD, (ticket, task)));
        Flow::give(task)
    }

    /// Completes the promise, and runs its continuations. Mirrors a `TaskCompletionSource` with default options.
    SET_RESULT = "set-result", Shared, |m, signal: Value| {
        let Some(promise) = Signal::fire(m, signal)?.take_all(m).pop() else { return Flow::DONE };
        m.future(promise).result.get_or_insert(Ok(Value::Void));
        m.apply(&RUN_CONTINUATIONS, promise)
    }
}
