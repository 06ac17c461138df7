//! `Executor`, and the global one behind `spawn`.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::futures::lists::shift;
use crate::kernel::{self, Shared};
use crate::smol::queue::{Queue, Runner, new_queue, new_runner, new_ticker, run_before};
use crate::smol::task::{Job, Task, handle_of, live, new_job};
use crate::standard::task::{Wakes, waker_of};
use crate::standard::thread::{Parker, start};

pub use self::Executor as LocalExecutor;

fn launch<F: Future>(mut queue: Shared<Queue>, future: F) -> Shared<Job> {
    let mut job = new_job(Some(queue));
    let future = kernel::share(future);
    job.task = Some(kernel::task(&*future, move || live(job, future)));
    queue.enqueue_job(job);
    job
}

static GLOBAL: Option<Shared<Queue>> = None;

pub fn spawn<F: Future>(future: F) -> Task<F::Output> {
    kernel::turn();
    let global = kernel::unlock(&GLOBAL);
    if let Some(queue) = *global {
        return handle_of(launch(queue, future));
    }
    let queue = new_queue();
    *global = Some(queue);
    let handle = handle_of(launch(queue, future));
    start(&global_executor, Some("smol-1"), move || global_executor(queue));
    handle
}

/// With one runner and no future of its own, the local queue and the yields change nothing: jobs run in order.
fn global_executor(queue: Shared<Queue>) {
    let mut parker = Parker::fresh();
    let waker = waker_of(parker);
    let mut ticker = new_ticker(queue);
    loop {
        match ticker.next_job(&waker) {
            Some(job) => run_before(job, queue, false),
            None => parker.sleep_until_woken(),
        }
    }
}

pub struct Executor {
    queue: Shared<Queue>,
}

impl Default for Executor {
    fn default() -> Self {
        Executor::new()
    }
}

impl Executor {
    pub fn new() -> Self {
        Executor { queue: new_queue() }
    }

    pub fn is_empty(&self) -> bool {
        kernel::turn();
        !self.queue.active.is_occupied()
    }

    pub fn spawn<F: Future>(&self, future: F) -> Task<F::Output> {
        kernel::turn();
        let mut job = launch(self.queue, future);
        job.key = Some(kernel::open(self.queue).active.occupy(job));
        handle_of(job)
    }

    pub fn spawn_many<F: Future, H: Extend<Task<F::Output>>>(
        &self,
        futures: impl IntoIterator<Item = F>,
        handles: &mut H,
    ) {
        for future in futures {
            Extend::extend(handles, Some(self.spawn(future)));
        }
    }

    pub fn try_tick(&self) -> bool {
        kernel::turn();
        let queue = kernel::open(self.queue);
        let Some(job) = shift(&mut queue.jobs) else { return false };
        queue.rouse_one();
        job.run_job();
        true
    }

    pub async fn tick(&self) {
        let mut ticker = new_ticker(self.queue);
        let job = std::future::poll_fn(|cx| {
            kernel::turn();
            let Some(job) = ticker.next_job(cx.waker()) else {
                kernel::waits_at("event", &*self.queue);
                return Poll::Pending;
            };
            Poll::Ready(job)
        })
        .await;
        job.run_job();
    }

    pub async fn run<F: Future>(&self, future: F) -> F::Output {
        Run { future, runner: new_runner(self.queue) }.await
    }
}

impl Drop for Executor {
    /// Every task is woken, and then dropped in the order of the queue.
    fn drop(&mut self) {
        if !self.queue.active.is_occupied() {
            return;
        }
        kernel::turn();
        let mut key = 0;
        while key < kernel::len(&self.queue.active.slots) {
            if let Some(job) = self.queue.active.slots[key] {
                Wakes::wake_up(kernel::open(job));
            }
            key += 1;
        }
        while let Some(mut job) = shift(&mut self.queue.jobs) {
            if job.is_live() {
                kernel::dooms(job.machine_task(), false);
                job.is_closed = true;
            }
            job.run_job();
        }
    }
}

struct Run<F> {
    future: F,
    runner: Runner,
}

impl<F: Future> Future for Run<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let this = kernel::unpin(self);
        let polled = kernel::poll(&mut this.future, cx);
        if let Poll::Pending = polled {
            this.runner.run_jobs(cx.waker());
        }
        polled
    }
}
