//! The multi_thread scheduler. Each ready task has a thread of its own, unless `worker_threads` limits them.

use std::future::Future;

use super::job::{self, Job};
use super::scheduler::{Core, unlist};
use super::{blocking, context};
use crate::kernel::{self, Shared};
use crate::tokio::task::coop;

#[derive(Clone, Copy)]
pub struct MultiThread;

impl MultiThread {
    pub fn run_main<F: Future>(self, core: Shared<Core>, main: F) -> F::Output {
        context::block_inside(core, main)
    }

    pub fn become_worker(self, core: Shared<Core>, job: Shared<Job>) {
        let mut scope = context::here();
        scope.runtime = Some(core);
        scope.is_entered = true;
        scope.is_worker = true;
        scope.job = Some(job);
    }

    pub fn enqueue_job(self, core: Shared<Core>, job: Shared<Job>) {
        if claim_worker(core, job) {
            kernel::wake(job.task);
        }
    }

    /// Returns when a task that was pending is to be polled again. It counts as running for as long as others can get in.
    pub fn rest_job(self, core: Shared<Core>, mut job: Shared<Job>) {
        if job.has_worker {
            if job.is_notified && (kernel::len(&core.waiting) == 0 || kernel::choose(2) == 0) {
                return kernel::look_at_timers();
            }
            free_worker(core, job);
        }
        if job.is_notified && claim_worker(core, job) {
            return kernel::look_at_timers();
        }
        job.is_running = false;
        kernel::park();
    }

    pub fn end_job(self, mut core: Shared<Core>, job: Shared<Job>) {
        if job.has_worker {
            free_worker(core, job);
        }
        unlist(&mut core.owned, job);
        blocking::settle(core);
    }

    pub fn stop_tasks(self, mut core: Shared<Core>) {
        if kernel::replace(&mut core.is_closed, true) {
            return;
        }
        let mut index = 0;
        while index < kernel::len(&core.owned) {
            let mut job = core.owned[index];
            let (is_spared, was_ready) = (!job.is_cancelled, job.is_notified && !job.is_running);
            kernel::dooms(job.task, false);
            job::cancel(job);
            // Workers drop the tasks one by one, so one task can see the drop of another.
            job.is_doomed = is_spared && kernel::len(&core.owned) > 1;
            job.may_run = job.is_doomed && was_ready;
            index += 1;
        }
    }
}

/// Gives a task a worker, or else a place among those that wait for one.
fn claim_worker(mut core: Shared<Core>, mut job: Shared<Job>) -> bool {
    let Some(workers) = core.options.workers else { return true };
    if core.busy == workers {
        kernel::push(&mut core.waiting, job);
        return false;
    }
    core.busy += 1;
    job.has_worker = true;
    true
}

/// Lets a task's worker take any task that waits. Other threads may run meanwhile.
fn free_worker(mut core: Shared<Core>, mut job: Shared<Job>) {
    job.has_worker = false;
    while kernel::len(&core.waiting) > 0 {
        let count = kernel::len(&core.waiting);
        let index = if count == 1 { 0 } else { kernel::choose(count) };
        if index < kernel::len(&core.waiting) {
            let mut next = kernel::remove(&mut core.waiting, index);
            next.has_worker = true;
            return kernel::wake(next.task);
        }
    }
    core.busy -= 1;
}

pub fn block_in_place<F: FnOnce() -> T, T>(work: F) -> T {
    let mut scope = context::here();
    if !scope.is_entered {
        return work();
    }
    if !scope.is_worker || matches!(scope.driven, Some(_)) {
        if !scope.may_block {
            panic!("cannot call `block_in_place` from a `current_thread` runtime or from within a `LocalSet`");
        }
        // Only a worker gets its budget back.
        scope.budget = None;
    } else if let Some(job) = scope.job
        && let job::Home::Pool(_, mut core) = job.home
    {
        blocking::may_add_thread(core);
        core.has_idle_thread = true;
        if job.has_worker {
            kernel::turn();
            free_worker(core, job);
        }
    }
    let _allowance = coop::allow(None);
    let _mode = context::set_mode(scope, false, false);
    work()
}
