//! What a thread can do to itself.

mod identity;
mod local;
mod parker;
mod spawning;

use std::any::Any;
use std::time::Duration;

pub(crate) use self::identity::{Origin, christen};
pub use self::identity::{Thread, ThreadId, current};
pub use self::local::{LocalKey, leave_locals, local_key};
pub use self::parker::Parker;
pub use self::spawning::{Builder, JoinHandle, JoinHandle as ScopedJoinHandle, Scope, scope, spawn};
use crate::kernel::{self, Task};

pub type Result<T> = std::result::Result<T, Box<dyn Any + Send>>;

/// Starts a bare thread, and takes no turn. Its body must not panic.
pub fn start<W, F: FnOnce()>(work: &W, name: Option<&str>, body: F) -> Task {
    let task = kernel::task(work, body);
    christen(task, Origin::Spawned(kernel::cast(name)));
    kernel::start_thread(task);
    task
}

pub fn sleep(duration: Duration) {
    kernel::waits_for_time();
    kernel::block_for(duration.as_nanos());
}

pub fn yield_now() {
    kernel::look_at_timers();
}

pub fn panicking() -> bool {
    kernel::is_panicking()
}

pub fn park() {
    let parker = kernel::open(Parker::of_thread());
    kernel::waits_at("notifier", parker);
    parker.sleep_until_woken();
}

pub fn park_timeout(duration: Duration) {
    kernel::open(Parker::of_thread()).sleep_at_most(duration.as_nanos());
}
