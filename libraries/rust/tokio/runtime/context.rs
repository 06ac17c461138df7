//! What tokio keeps for each thread, and the ways in which a thread blocks on a future.

use std::future::Future;
use std::task::{Context, Poll, Waker};

use super::job::{Home, Job};
use super::scheduler::Core;
use crate::kernel::{self, Shared};
use crate::standard::task::waker_of;
use crate::standard::thread::Parker;
use crate::tokio::task::coop;
use crate::tokio::task::key::Binding;
use crate::tokio::task::local::Set;

pub const NO_RUNTIME: &str = "there is no reactor running, must be called from the context of a Tokio 1.x runtime";

pub struct Scope {
    pub runtime: Option<Shared<Core>>,
    depth: usize,
    pub is_entered: bool,
    pub may_block: bool,
    pub is_worker: bool,
    /// The current_thread runtime whose loop is on this thread.
    pub driven: Option<Shared<Core>>,
    pub local_set: Option<Shared<Set>>,
    /// Whether that set is being polled, so that it need not be woken for a task.
    pub is_in_set: bool,
    pub job: Option<Shared<Job>>,
    pub budget: Option<usize>,
    /// The innermost scope of a task-local value.
    pub binding: Option<Shared<Binding>>,
}

/// This thread's scope. A timer's thread has an empty one each time.
pub fn here() -> Shared<Scope> {
    let Some(thread) = kernel::thread() else { return empty() };
    if let Some(scope) = kernel::local(thread, 1) {
        return scope;
    }
    let scope = empty();
    kernel::set_local(thread, 1, Some(scope));
    scope
}

fn empty() -> Shared<Scope> {
    kernel::share(Scope {
        runtime: None,
        depth: 0,
        is_entered: false,
        may_block: false,
        is_worker: false,
        driven: None,
        local_set: None,
        is_in_set: false,
        job: None,
        budget: None,
        binding: None,
    })
}

pub fn current_core() -> Shared<Core> {
    match here().runtime {
        Some(core) => core,
        None => panic!("{}", NO_RUNTIME),
    }
}

/// The name of this thread, if it is running a task of a pool's or a blocking closure.
pub fn thread_name() -> Option<&'static str> {
    match here().job?.home {
        Home::Pool(_, core) | Home::Thread(core) => core.options.thread_name,
        _ => None,
    }
}

pub fn is_driving(core: Shared<Core>) -> bool {
    match here().driven {
        Some(driven) => kernel::same(&*driven, &*core),
        None => false,
    }
}

/// Whether this thread only blocks on one future, which nothing can cancel, and may begin a wait early.
pub fn is_hasty_main() -> bool {
    let scope = here();
    kernel::is_hasty() && matches!(scope.job, None) && matches!(scope.driven, None)
}

/// Wakes after the driver's next turn. A pool's other workers make that as good as at once.
pub fn defer(waker: &Waker) {
    let Some(mut core) = here().driven else { return waker.wake_by_ref() };
    let count = kernel::len(&core.deferred);
    if count == 0 || !core.deferred[count - 1].will_wake(waker) {
        kernel::push(&mut core.deferred, Clone::clone(waker));
    }
}

pub struct EnterGuard {
    scope: Shared<Scope>,
    before: Option<Shared<Core>>,
    depth: usize,
}

pub fn set_current(core: Shared<Core>) -> EnterGuard {
    let mut scope = here();
    scope.depth += 1;
    EnterGuard { scope, before: kernel::replace(&mut scope.runtime, Some(core)), depth: scope.depth }
}

impl Drop for EnterGuard {
    fn drop(&mut self) {
        if self.scope.depth == self.depth {
            self.scope.runtime = kernel::copy(&self.before);
            self.scope.depth -= 1;
        } else if !kernel::is_panicking() {
            panic!(
                "`EnterGuard` values dropped out of order. Guards returned by `tokio::runtime::Handle::enter()` \
                 must be dropped in the reverse order as they were acquired."
            );
        }
    }
}

/// Says whether the thread is running asynchronous code, until it is dropped.
pub struct Mode {
    scope: Shared<Scope>,
    was_entered: bool,
    could_block: bool,
}

pub fn set_mode(mut scope: Shared<Scope>, is_entered: bool, may_block: bool) -> Mode {
    let mode = Mode { scope, was_entered: scope.is_entered, could_block: scope.may_block };
    scope.is_entered = is_entered;
    scope.may_block = may_block;
    mode
}

impl Drop for Mode {
    fn drop(&mut self) {
        self.scope.is_entered = self.was_entered;
        self.scope.may_block = self.could_block;
    }
}

pub fn enter_runtime(may_block: bool) -> Mode {
    let scope = here();
    if scope.is_entered {
        panic!(
            "Cannot start a runtime from within a runtime. This happens because a function (like `block_on`) \
             attempted to block the current thread while the thread is being used to drive asynchronous tasks. \
             If you are in an async function, use `.await` on the future instead of blocking on it."
        );
    }
    set_mode(scope, true, may_block)
}

/// A `block_on` that runs none of the runtime's tasks.
pub fn block_inside<F: Future>(core: Shared<Core>, future: F) -> F::Output {
    let _mode = enter_runtime(true);
    let _current = set_current(core);
    park_on(future)
}

/// What `blocking_recv` and its like do.
pub fn block_outside<F: Future>(future: F) -> F::Output {
    if here().is_entered {
        panic!(
            "Cannot block the current thread from within a runtime. This happens because a function attempted to \
             block the current thread while the thread is being used to drive asynchronous tasks."
        );
    }
    park_on(future)
}

fn park_on<F: Future>(mut future: F) -> F::Output {
    let mut parker = Parker::fresh();
    let waker = waker_of(parker);
    let mut cx = Context::from_waker(&waker);
    loop {
        let allowance = coop::allow(coop::FULL);
        if let Poll::Ready(output) = kernel::poll_task(&mut future, &mut cx) {
            return output;
        }
        drop(allowance);
        parker.sleep_until_woken();
        if !kernel::counts_polls() {
            kernel::had_turn();
        }
    }
}
