//! Variants of the runtimes that people run. Each is its neighbour with a few choices changed.

use crate::models::constructs::blocking;
use crate::models::csharp::{iterators, pool};
use crate::models::dimensions::propagation;
use crate::models::idioms::eager_start::EAGER_TASKS;
use crate::models::swift::main_actor::{ISOLATED, ONE_ACTOR};
use crate::models::tokio::{self, notify};
use crate::models::{asyncio, csharp, javascript, swift};
use crate::tower::{Choice, Language, Order, Overtaking, Scheduler, Timing};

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
    tokio::language().named("tokio-current-thread").with(&[&CURRENT_THREAD, &blocking::SLEEP_ONLY, &notify::SCATTERED])
}

/// C# with a single-threaded synchronization context, as in WinForms or WPF.
pub fn csharp_ui() -> Language {
    csharp::language().named("csharp-ui").with(&[&UI_THREAD, &pool::OFF_THE_UI, &iterators::POSTED])
}

/// Swift with every async function on the main actor.
pub fn swift_main_actor() -> Language {
    swift::language().named("swift-main-actor").with(&[&ONE_ACTOR, &ISOLATED])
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
    scheduler: Some(Scheduler {
        workers: Some(1),
        root_in_pool: true,
        order: Order::Fifo,
        library_aside: true,
        overtaking: Overtaking::Always,
        ..Scheduler::POOL
    }),
    ..Choice::new(
        "scheduler",
        "message loop",
        "One thread runs all code in order, and timers fire on another at any point.",
    )
};
