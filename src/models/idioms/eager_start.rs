//! Tasks that start at once, in a language whose calls are lazy.

use crate::models::common::hooks::START_AT_ONCE;
use crate::models::dimensions::eagerness::EAGER_CALL;
use crate::tower::Choice;

/// As in asyncio with `eager_task_factory`. Mirrors `Task.__eager_start` in `tasks.py`.
pub static EAGER_TASKS: Choice = Choice {
    hooks: &[START_AT_ONCE.by(&EAGER_CALL)],
    ..Choice::new("start", "eager", "A new task runs at once, until it first suspends, and is not queued first.")
};
