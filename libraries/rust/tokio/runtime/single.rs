//! The current_thread scheduler. Mirrors runtime/scheduler/current_thread/mod.rs.

use std::future::Future;
use std::task::{Context, Poll};

use super::context::{self, Scope};
use super::job::{self, IDS, Job, SHARDS};
use super::scheduler::{Core, next_job};
use crate::kernel::{self, Shared};
use crate::standard::task::{Wakes, waker_of};
use crate::standard::thread::Parker;
use crate::tokio::task::coop;
use crate::tokio::time::alarm;

#[derive(Clone, Copy)]
pub struct CurrentThread;

impl CurrentThread {
    pub fn run_main<F: Future>(self, mut core: Shared<Core>, main: F) -> F::Output {
        let _current = context::set_current(core);
        let mut future = main;
        let _mode = context::enter_runtime(false);
        kernel::turn();
        let _driving = take_over(core);
        let waker = waker_of(core);
        let mut cx = Context::from_waker(&waker);
        core.is_main_woken = true;
        loop {
            if kernel::replace(&mut core.is_main_woken, false) {
                let _allowance = coop::allow(coop::FULL);
                if let Poll::Ready(output) = kernel::poll_task(&mut future, &mut cx) {
                    return output;
                }
            }
            run_batch(core);
            turn_driver(core);
        }
    }

    pub fn enqueue_job(self, mut core: Shared<Core>, job: Shared<Job>) {
        if core.is_closed {
            return;
        }
        if context::is_driving(core) {
            kernel::push(&mut core.queues.local, job);
        } else {
            kernel::push(&mut core.queues.remote, job);
            unpark(core);
        }
    }

    pub fn stop_tasks(self, mut core: Shared<Core>) {
        let _current = context::set_current(core);
        let _driving = take_over(core);
        core.is_closed = true;
        core.queues.local = vec![];
        core.queues.remote = vec![];
        while kernel::len(&core.owned) > 0 {
            job::shut_down(if let Some(_) = IDS.next_shard { first_by_shard(core) } else { any_first(core) });
        }
    }
}

/// The right to run a runtime's tasks, which one thread has at a time.
struct Driving {
    core: Shared<Core>,
    scope: Shared<Scope>,
    before: Option<Shared<Core>>,
}

fn take_over(mut core: Shared<Core>) -> Driving {
    if core.is_driven {
        kernel::refuse("`block_on` of one current_thread runtime on two threads at once", "");
    }
    core.is_driven = true;
    let mut scope = context::here();
    Driving { core, scope, before: kernel::replace(&mut scope.driven, Some(core)) }
}

impl Drop for Driving {
    fn drop(&mut self) {
        wake_deferred(self.core);
        self.scope.driven = kernel::copy(&self.before);
        self.core.is_driven = false;
    }
}

/// Runs tasks until it is the driver's turn. If there is nothing at all to do, it waits until there is.
fn run_batch(core: Shared<Core>) {
    let mut left = core.options.batch;
    while left > 0 {
        let Some(job) = next_job(&mut kernel::open(core).queues, core.options.remote_interval) else {
            return idle(core);
        };
        job::run_here(job);
        left -= 1;
    }
}

fn idle(mut core: Shared<Core>) {
    if core.is_main_woken || kernel::len(&core.deferred) > 0 || kernel::len(&core.due) > 0 {
        return;
    }
    if let Some(mut clock) = core.clock
        && clock.skip_ahead(kernel::len(&core.threads) == 0)
    {
        return;
    }
    let mut parker = Parker::fresh();
    core.parker = Some(parker);
    parker.sleep_until_woken();
}

fn turn_driver(core: Shared<Core>) {
    kernel::look_at_timers();
    match core.clock {
        Some(mut clock) => clock.catch_up(),
        None => alarm::fire_due(core),
    }
    wake_deferred(core);
}

fn wake_deferred(mut core: Shared<Core>) {
    while kernel::len(&core.deferred) > 0 {
        let last = kernel::len(&core.deferred) - 1;
        kernel::remove(&mut core.deferred, last).wake();
    }
}

pub fn unpark(mut core: Shared<Core>) {
    if let Some(mut parker) = kernel::replace(&mut core.parker, None) {
        parker.wake_up();
    }
}

fn first_by_shard(core: Shared<Core>) -> Shared<Job> {
    let mut first = core.owned[0];
    let mut least = SHARDS;
    let mut index = 0;
    while least > 0 && index < kernel::len(&core.owned) {
        if core.owned[index].shard < least {
            first = core.owned[index];
            least = first.shard;
        }
        index += 1;
    }
    first
}

/// The ids are unknown, so any order is possible. It matters only among the tasks that have something to drop.
fn any_first(core: Shared<Core>) -> Shared<Job> {
    let mut index = 0;
    while index < kernel::len(&core.owned) {
        if core.owned[index].is_inert {
            return core.owned[index];
        }
        index += 1;
    }
    let chosen = if index == 1 { 0 } else { kernel::choose(index) };
    core.owned[chosen]
}
