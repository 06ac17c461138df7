//! What all seven runtimes share: tasks, awaiting them, and the hooks on which they differ.

pub mod awaiting;
pub mod cancelling;
pub mod hooks;
pub mod needs;
pub(crate) mod scopes;
pub mod tasks;
pub(crate) mod timers;
pub mod traits;
pub(crate) mod unseen;

use self::awaiting::{AWAIT, AWAIT_FUTURE, COLLECT, PAUSE_OR_STOP, RAISE_MARK};
use self::tasks::{FAIL_TASK, FINISH_TASK, FULFIL, SPAWN};
use crate::tower::platform::{ATOMIC, FINISH, MARKED, PLATFORM};
use crate::tower::{Choice, Language, Meaning, coroutine, exn, lc};

/// A runtime with no choices made yet, on a platform with exceptions.
pub fn on_exn(name: &str) -> Language {
    Language::new(name, &[&lc::LC, &exn::ERRORS, &exn::THROW_INTO, &coroutine::COROUTINES, &PLATFORM, &ATOMIC, &TASKS])
}

/// A runtime with no choices made yet, on a platform whose errors are values, and so cannot be thrown into anything.
pub fn on_rust(name: &str) -> Language {
    Language::new(name, &[&lc::LC, &coroutine::COROUTINES, &exn::ERRORS, &PLATFORM, &ATOMIC, &TASKS])
}

/// `spawn`, `await` and `join`, and the answers that hold unless a choice gives another.
static TASKS: Choice = Choice {
    forms: &[Meaning::new("spawn", &SPAWN), Meaning::new("await", &AWAIT), Meaning::new("join", &AWAIT)],
    hooks: &[
        FINISH.by(&FINISH_TASK),
        MARKED.by(&RAISE_MARK),
        hooks::RESOLVE.by(&FULFIL),
        hooks::FAIL.by(&FAIL_TASK),
        hooks::AWAIT_FUTURE.by(&AWAIT_FUTURE),
        hooks::PAUSE.by(&PAUSE_OR_STOP),
    ],
    rules: &[&COLLECT],
    ..Choice::new("floor", "tasks", "Tasks can be spawned and awaited.")
};
