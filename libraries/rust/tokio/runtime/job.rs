//! A spawned task, from its first poll to its result. Mirrors `Harness` in runtime/task/harness.rs.

use std::future::Future;
use std::task::{Context, Poll, Waker};

use super::pool::MultiThread;
use super::scheduler::{Core, unlist};
use super::single::CurrentThread;
use super::{blocking, context};
use crate::kernel::{self, Erased, Shared, Task};
use crate::standard::task::{Wakes, wake_slot, waker_of};
use crate::tokio::task::local::Set;
use crate::tokio::task::{Id, JoinError, JoinHandle, coop};

pub enum Home {
    Single(CurrentThread, Shared<Core>),
    Pool(MultiThread, Shared<Core>),
    Local(Shared<Set>),
    Thread(Shared<Core>),
    /// It has ended, or was spawned too late to start.
    Nowhere,
}

pub struct Job<T = Erased> {
    pub task: Task,
    pub home: Home,
    pub shard: usize,
    pub is_inert: bool,
    pub is_notified: bool,
    pub is_running: bool,
    pub is_cancelled: bool,
    /// Whether its pool is closing. Another worker may still poll it once, if it has been woken.
    pub is_doomed: bool,
    pub may_run: bool,
    pub is_complete: bool,
    pub has_worker: bool,
    pub has_handle: bool,
    pub joiner: Option<Waker>,
    pub output: Option<Result<T, JoinError>>,
}

pub const SHARDS: usize = 4;

/// A task's id decides its shard, and so when a current_thread runtime drops it. No more of the id is kept.
pub struct Ids {
    pub next_shard: Option<usize>,
}

pub static IDS: Ids = Ids { next_shard: Some(1) };

/// A pool's workers take ids too, and how many depends on the computer.
pub fn forget_ids() {
    kernel::unlock(&IDS).next_shard = None;
}

/// A job that is ready to start. The caller gives it its `task`.
pub fn fresh(home: Home, is_inert: bool) -> Shared<Job> {
    let mut shard = 0;
    if let Some(next) = IDS.next_shard {
        shard = next;
        kernel::unlock(&IDS).next_shard = Some((next + 1) % SHARDS);
    }
    kernel::share(Job {
        task: kernel::current(),
        home,
        shard,
        is_inert,
        is_notified: true,
        is_running: false,
        is_cancelled: false,
        is_doomed: false,
        may_run: false,
        is_complete: false,
        has_worker: false,
        has_handle: true,
        joiner: None,
        output: None,
    })
}

pub fn launch<F: Future>(
    home: Home,
    owned: &mut Vec<Shared<Job>>,
    is_closed: bool,
    future: F,
) -> JoinHandle<F::Output> {
    let mut job = fresh(home, kernel::is_inert(&future));
    let work = kernel::share(future);
    job.task = kernel::task(&*work, move || conclude(job, move || live(job, work)));
    if is_closed {
        job.home = Home::Nowhere;
        shut_down(job);
    } else {
        if let Home::Pool(..) = job.home {
            kernel::in_pool(job.task);
        }
        kernel::push(owned, job);
        schedule(job);
    }
    JoinHandle { job: kernel::cast(job) }
}

pub fn has_own_thread(job: Shared<Job>) -> bool {
    matches!(job.home, Home::Pool(_, core) if core.options.workers.is_none())
}

/// Polls the future until it is ready or cancelled, and drops it.
fn live<F: Future>(mut job: Shared<Job>, work: Shared<F>) -> Option<F::Output> {
    let mut future = kernel::take(kernel::open(work));
    if let Home::Pool(pool, core) = job.home {
        pool.become_worker(core, job);
    }
    let waker = waker_of(job);
    let mut cx = Context::from_waker(&waker);
    loop {
        job.is_running = true;
        job.is_notified = false;
        if job.is_cancelled && !(kernel::replace(&mut job.may_run, false) && kernel::choose(2) == 1) {
            return None;
        }
        // Only an abort, or a count of polls, could tell when a poll began from when it first did something.
        if has_own_thread(job) && !kernel::can_abort() && !kernel::counts_polls() {
            kernel::had_turn();
        }
        let allowance = coop::allow(coop::FULL);
        if let Poll::Ready(output) = kernel::poll_task(&mut future, &mut cx) {
            return Some(output);
        }
        drop(allowance);
        if job.is_cancelled {
            return None;
        }
        if let Home::Pool(pool, core) = job.home {
            pool.rest_job(core, job);
        } else {
            job.is_running = false;
            if job.is_notified {
                schedule(job);
            }
            kernel::park();
        }
    }
}

/// Runs the body of a task, which gives None if it was cancelled, and publishes how it ended.
pub fn conclude<F: FnOnce() -> Option<T>, T>(mut job: Shared<Job>, body: F) {
    let ending = kernel::catch::<F, Option<T>>(body);
    let id = Id { owner: kernel::cast(job) };
    let result = match ending {
        Ok(Some(output)) => {
            kernel::returns(&output);
            Ok(output)
        }
        Ok(None) => {
            kernel::fails(false);
            Err(JoinError { id, payload: None })
        }
        Err(payload) => {
            kernel::fails(true);
            Err(JoinError { id, payload: Some(payload) })
        }
    };
    let is_awaited_at_most = kernel::is_hasty() && !kernel::sees_endings() && kernel::is_inert(&result);
    if job.has_handle && !is_awaited_at_most || kernel::can_abort() || !has_own_thread(job) {
        kernel::turn();
    }
    job.is_doomed = false;
    job.may_run = false;
    job.is_complete = true;
    job.is_running = false;
    job.is_notified = false;
    job.is_cancelled = false;
    job.shard = 0;
    if job.has_handle {
        job.output = Some(kernel::cast(result));
        if let Some(_) = &job.joiner {
            let _ = kernel::catch::<_, ()>(move || wake_slot(&mut kernel::open(job).joiner));
        }
    } else {
        drop_quietly(result);
    }
    match kernel::replace(&mut job.home, Home::Nowhere) {
        Home::Single(_, mut core) => unlist(&mut core.owned, job),
        Home::Local(mut set) => unlist(&mut set.owned, job),
        Home::Pool(pool, core) => pool.end_job(core, job),
        Home::Thread(core) => blocking::leave(core, job),
        Home::Nowhere => {}
    }
}

/// tokio swallows a panic in the drop of an output that nobody takes.
pub fn drop_quietly<T>(output: T) {
    let _ = kernel::catch::<_, ()>(move || drop(output));
}

fn schedule(job: Shared<Job>) {
    match job.home {
        Home::Single(single, core) => single.enqueue_job(core, job),
        Home::Pool(pool, core) => pool.enqueue_job(core, job),
        Home::Local(mut set) => set.enqueue_job(job),
        Home::Thread(_) | Home::Nowhere => {}
    }
}

impl Wakes for Job {
    fn wake_up(&mut self) {
        self.may_run = self.is_doomed && !self.is_running;
        if !self.is_complete && !self.is_notified {
            self.is_notified = true;
            if !self.is_running {
                schedule(kernel::cast(self));
            }
        }
    }
}

/// Has a task dropped in place of its next poll.
pub fn cancel(mut job: Shared<Job>) {
    if !job.is_complete {
        job.is_cancelled = true;
        job.wake_up();
    }
}

/// Runs a task on this thread, until it is pending or has ended.
pub fn run_here(job: Shared<Job>) {
    let mut scope = context::here();
    let before = kernel::replace(&mut scope.job, Some(job));
    kernel::run_now(job.task);
    scope.job = before;
}

/// Drops a task on this thread.
pub fn shut_down(mut job: Shared<Job>) {
    kernel::dooms(job.task, false);
    job.is_cancelled = true;
    run_here(job);
}
