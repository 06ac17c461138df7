//! Garbage collection of a task that the runtime refers to only weakly.

use crate::models::dimensions::reference::STRONG;
use crate::rules;
use crate::tower::garbage::COLLECT;
use crate::tower::{Cause, Choice, Event, Flow, Ref, Value};

/// As in asyncio.
pub static UNREACHABLE_TASKS: Choice = Choice {
    hooks: &[(&COLLECT, &COLLECT_TASK)],
    ..Choice::new("collection", "unreachable", "A waiting task that nothing can reach may be destroyed at any time.")
};

rules! {
    /// Destroys an unreachable task, unless references are strong. Its clean-up runs, but no handler does, and nobody
    /// hears of it. Mirrors `_PyGen_Finalize` in CPython's `genobject.c`, which raises `GeneratorExit` in the coroutine.
    COLLECT_TASK = "collect-task", Shared, |m, task: Ref| {
        if m.chose(&STRONG) {
            return Flow::DONE;
        }
        m.note(Event::Cancelled(task));
        // Once main has ended, the task was about to be cancelled anyway.
        let main_runs = m.task(m.root()).waiting_on.is_some();
        m.doom(task, if main_runs { Cause::Collected } else { Cause::Exit });
        let record = m.task(task);
        record.future.waiters.clear();
        record.stack.iter_mut().for_each(|stack| stack.raise(Value::Dropped));
        m.run_now(task);
        Ok(Flow::Continue)
    }
}
