//! The threads of `spawn_blocking`, and the wait for all of a runtime's threads. Mirrors runtime/blocking/pool.rs.

use super::job::{self, Home, Job};
use super::scheduler::{Core, unlist};
use super::{context, single};
use crate::kernel::{self, Shared};
use crate::tokio::task::JoinHandle;

pub fn spawn_on<F: FnOnce() -> T, T>(mut core: Shared<Core>, closure: F) -> JoinHandle<T> {
    kernel::turn();
    may_add_thread(core);
    let has_room = kernel::len(&core.threads) < core.options.most_threads;
    // A new thread runs its closure whatever has happened. One that was idle looks first whether the runtime has ended.
    let may_be_dropped = has_room && core.has_idle_thread;
    let mut job = job::fresh(Home::Thread(core), false);
    let work = kernel::share(closure);
    job.task = kernel::task(&*work, move || job::conclude(job, move || run(job, work, may_be_dropped)));
    if core.are_threads_closed {
        job.home = Home::Nowhere;
        job::shut_down(job);
    } else if has_room {
        start(core, job);
    } else {
        kernel::push(&mut core.backlog, job);
    }
    JoinHandle { job: kernel::cast(job) }
}

/// Whether a thread is started or an idle one is used again is not modelled, and a namer would tell.
pub fn may_add_thread(core: Shared<Core>) {
    if let None = core.options.thread_name {
        kernel::refuse("blocking work on a runtime with a `thread_name_fn`", "Use `thread_name`.");
    }
}

fn start(mut core: Shared<Core>, job: Shared<Job>) {
    kernel::push(&mut core.threads, job);
    kernel::start_thread(job.task);
}

fn run<F: FnOnce() -> T, T>(job: Shared<Job>, work: Shared<F>, may_be_dropped: bool) -> Option<T> {
    let closure = kernel::take(kernel::open(work));
    let Home::Thread(core) = job.home else { return None };
    let mut scope = context::here();
    scope.runtime = Some(core);
    scope.job = Some(job);
    if may_be_dropped && core.are_threads_closed {
        kernel::dooms(job.task, false);
        return None;
    }
    if job.is_cancelled { None } else { Some(call(closure)) }
}

/// The machine takes a parameter with this bound to be consumed by its call.
fn call<F: FnOnce() -> T, T>(closure: F) -> T {
    closure()
}

pub fn leave(mut core: Shared<Core>, job: Shared<Job>) {
    unlist(&mut core.threads, job);
    if kernel::len(&core.backlog) > 0 {
        let next = kernel::remove(&mut core.backlog, 0);
        return start(core, next);
    }
    core.has_idle_thread = true;
    if let Some(_) = core.clock {
        single::unpark(core);
    }
    settle(core);
}

fn is_quiet(core: Shared<Core>) -> bool {
    kernel::len(&core.threads) == 0 && (!core.is_pool || kernel::len(&core.owned) == 0)
}

/// Lets the thread that drops the runtime go on, if no other thread of the runtime's is left.
pub fn settle(core: Shared<Core>) {
    if let Some(_) = core.ended
        && is_quiet(core)
    {
        stop_waiting(core);
    }
}

fn stop_waiting(mut core: Shared<Core>) {
    if let Some(gate) = kernel::replace(&mut core.ended, None) {
        kernel::open_gate(gate);
    }
}

pub fn close(mut core: Shared<Core>, limit: Option<u128>) {
    if kernel::replace(&mut core.are_threads_closed, true) || matches!(limit, Some(0)) {
        return;
    }
    if context::here().is_entered {
        if kernel::is_panicking() {
            return;
        }
        panic!(
            "Cannot drop a runtime in a context where blocking is not allowed. This happens when a runtime is \
             dropped from within an asynchronous context."
        );
    }
    if is_quiet(core) {
        return;
    }
    let gate = kernel::gate();
    core.ended = Some(gate);
    waits_for_each(&core.threads);
    if core.is_pool {
        waits_for_each(&core.owned);
    }
    let Some(nanos) = limit else { return kernel::block_at(gate) };
    let timer = kernel::set_timer(nanos, move || stop_waiting(core));
    kernel::waits_for_time();
    kernel::block_at(gate);
    kernel::withdraw(timer);
}

fn waits_for_each(jobs: &Vec<Shared<Job>>) {
    let mut index = 0;
    while index < kernel::len(jobs) {
        kernel::waits_for(jobs[index].task);
        index += 1;
    }
}
