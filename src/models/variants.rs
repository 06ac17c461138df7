//! Variants of the runtimes that people run. Each is its neighbour with a few choices changed.

use super::constructs::{blocking, signals};
use super::dimensions::{propagation, suspension};
use super::idioms::eager_start::EAGER_TASKS;
use super::{asyncio, csharp, javascript, swift, tokio};
use crate::rules;
use crate::tower::platform::SETTLED;
use crate::tower::{Choice, Flow, Job, Language, Mark, Order, Ref, Scheduler, Timing};

/// Node.js with its own default: an unhandled rejection ends the process.
pub fn node() -> Language {
    javascript::language().named("node").with(&[&propagation::FATAL])
}

/// asyncio with `eager_task_factory`.
pub fn asyncio_eager() -> Language {
    asyncio::language().named("asyncio-eager").with(&[&EAGER_TASKS])
}

/// tokio's current-thread runtime.
pub fn tokio_current_thread() -> Language {
    tokio::language().named("tokio-current-thread").with(&[&CURRENT_THREAD, &blocking::SLEEP_ONLY, &signals::SCATTERED])
}

/// C# with a single-threaded synchronization context, as in WinForms or WPF.
pub fn csharp_ui() -> Language {
    csharp::language().named("csharp-ui").with(&[&UI_THREAD, &INLINE_CONTINUATIONS])
}

/// Swift with every async function on the main actor. Any await may hop off it, and so let other jobs in.
pub fn swift_main_actor() -> Language {
    swift::language().named("swift-main-actor").with(&[&ONE_ACTOR, &suspension::STATIC])
}

/// Mirrors `CoreGuard::block_on` in tokio's `runtime/scheduler/current_thread/mod.rs`.
pub static CURRENT_THREAD: Choice = Choice {
    scheduler: Some(Scheduler {
        single_threaded: true,
        order: Order::Fifo,
        timing: Timing::BetweenRounds,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "current thread",
        "One thread runs tasks in order. Timers, main and tasks that yield wait until no other is ready.",
    )
};

/// Mirrors a `SynchronizationContext` that posts to a message loop.
pub static UI_THREAD: Choice = Choice {
    scheduler: Some(Scheduler { workers: Some(1), root_in_pool: true, order: Order::Fifo, ..Scheduler::POOL }),
    ..Choice::new(
        "scheduler",
        "message loop",
        "One thread runs all code in order, and timers fire on another at any point.",
    )
};

/// Mirrors `SynchronizationContextAwaitTaskContinuation.Run` in .NET's `TaskContinuation.cs`.
pub static INLINE_CONTINUATIONS: Choice = Choice {
    hooks: &[(&SETTLED, &RUN_CONTINUATIONS)],
    rules: &[&CONTINUE_HERE],
    ..Choice::new(
        "continuations",
        "inline",
        "A task that ends runs its oldest waiter there and then, ahead of the queue.",
    )
};

/// Mirrors `MainActor`. Child tasks and sleeps reach it by way of the thread pool, and so in any order.
pub static ONE_ACTOR: Choice = Choice {
    scheduler: Some(Scheduler { workers: Some(1), ..Scheduler::POOL }),
    ..Choice::new("scheduler", "one actor", "One task runs at a time, in any order, and timers fire at any point.")
};

rules! {
    /// Queues every awaiting task but the oldest. That one, and the combinators that wait, go next on this thread, in
    /// order. Mirrors `Task.RunContinuations`.
    RUN_CONTINUATIONS = "run-continuations", Shared, |m, future: Ref| {
        let (waiters, top_level) = (std::mem::take(&mut m.future(future).waiters), m.root());
        let oldest = waiters.iter().find(|&job| matches!(job, &Job::Resume(task) if task != top_level)).cloned();
        let (here, queued): (Vec<_>, Vec<_>) =
            waiters.into_iter().partition(|job| matches!(job, Job::Call(..)) || Some(job) == oldest.as_ref());
        queued.into_iter().for_each(|job| m.schedule(job));
        m.keep(m.input);
        for job in here.into_iter().rev() {
            match job {
                Job::Call(rule, operands) => m.then(rule, &operands),
                Job::Resume(task) => m.then(&CONTINUE_HERE, &[task.into()]),
            }
        }
        Flow::DONE
    }

    /// Runs a waiting task on this thread until it suspends or ends. A timer's thread can only queue it.
    CONTINUE_HERE = "continue-here", Shared, |m, task: Ref| {
        if m.runs_tasks() && m.task(task).waiting && m.task(task).mark == Mark::Clear {
            m.run_now(task);
        } else {
            m.wake(task);
        }
        Ok(Flow::Continue)
    }
}
