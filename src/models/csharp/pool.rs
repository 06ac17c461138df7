//! `Task.Run`, which makes a call on the thread pool.

use crate::models::cancellation::tokens::Token;
use crate::models::common::awaiting::AWAIT_OPERAND;
use crate::models::common::hooks::CREATED;
use crate::models::constructs::work::new_orphan;
use crate::rules;
use crate::tower::coroutine::LAUNCH_CALL;
use crate::tower::{Choice, Flow, Machine, Ref, Stack, Trait, Value};

/// As in C#.
pub static TASK_RUN: Choice = Choice {
    hooks: &[LAUNCH_CALL.by(&RUN_ON_POOL)],
    rules: &[&CALL_ON_POOL, &AWAIT_OPERAND],
    ..Choice::new("launch", "pool", "`launch` queues its call, so none of that runs on the caller's thread.")
};

/// As in C# with a UI thread, which is the only worker. The pool's tasks need none.
pub static OFF_THE_UI: Choice = Choice {
    hooks: &[LAUNCH_CALL.by(&RUN_ON_POOL), CREATED.by(&KEEP_CONTEXT)],
    rules: TASK_RUN.rules,
    traits: &[&POOL_BESIDE_UI],
    ..Choice::new(
        "launch",
        "off the UI thread",
        "A launched call, and every call that it makes, runs beside the UI thread.",
    )
};

static POOL_BESIDE_UI: Trait = Trait::new("pool beside UI");

/// Whether each task is either the UI thread's or, if it is `on_root`, the pool's.
pub fn has_ui_thread(m: &Machine) -> bool {
    m.scheduler().root_in_pool && !m.scheduler().single_threaded && m.has(&POOL_BESIDE_UI)
}

rules! {
    /// Queues a call as a task of the pool. Mirrors `Task.Run`.
    RUN_ON_POOL = "run-on-pool", Shared, |m, function: Value, arguments: Vec<Value>| {
        if Token::is_passed(m) {
            Token::renew(m);
        }
        let call = m.unstarted_call(function, &arguments);
        let call = call.unwrap_or_else(|| m.new_coroutine(Stack::of(&CALL_ON_POOL, (function, arguments))));
        let task = new_orphan(m, call.into())?;
        m.task(task).on_root = has_ui_thread(m);
        m.wake(task);
        Flow::give(task)
    }

    /// Calls a function, and awaits the task that it gives. Mirrors `UnwrapPromise` in `Task.cs`.
    CALL_ON_POOL = "call-on-pool", Local, |m, function: Value, arguments: Vec<Value>| {
        m.input?;
        m.then(&AWAIT_OPERAND, ());
        m.call(function, &arguments)
    }

    /// A call that is made on the pool has no context to go back to. Mirrors `SynchronizationContext.Current`.
    KEEP_CONTEXT = "keep-context", Shared, |m, task: Ref| {
        m.task(task).on_root = has_ui_thread(m) && m.task(m.current()).on_root;
        Flow::DONE
    }
}
