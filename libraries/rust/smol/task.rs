//! A spawned task and its handle. Mirrors async-task.

use std::any::Any;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Erased, Shared};
use crate::smol::queue::Queue;
use crate::standard::task::{Wakes, wake_slot, waker_of};

/// A task's output, or else the payload of its panic.
type Outcome = Result<Erased, Erased>;

pub struct Job {
    pub task: Option<kernel::Task>,
    /// None for `unblock`, whose job runs once and is never queued.
    queue: Option<Shared<Queue>>,
    /// Its place among an executor's active tasks.
    pub key: Option<usize>,
    is_scheduled: bool,
    is_running: bool,
    /// It is cancelled, or its outcome has been taken.
    pub is_closed: bool,
    has_handle: bool,
    outcome: Option<Outcome>,
    awaiter: Option<Waker>,
}

pub fn new_job(queue: Option<Shared<Queue>>) -> Shared<Job> {
    kernel::share(Job {
        task: None,
        queue,
        key: None,
        is_scheduled: true,
        is_running: false,
        is_closed: false,
        has_handle: true,
        outcome: None,
        awaiter: None,
    })
}

impl Wakes for Job {
    fn wake_up(&mut self) {
        if self.is_live() {
            self.schedule_job();
        }
    }
}

impl Job {
    pub fn is_live(&self) -> bool {
        !self.is_closed && self.outcome.is_none()
    }

    fn is_over(&self) -> bool {
        !self.is_scheduled && !self.is_running && !self.is_live()
    }

    pub fn machine_task(&self) -> kernel::Task {
        let Some(task) = self.task else { unreachable!() };
        task
    }

    fn schedule_job(&mut self) {
        if !kernel::replace(&mut self.is_scheduled, true) && !self.is_running {
            self.requeue();
        }
    }

    fn requeue(&self) {
        if let Some(mut queue) = self.queue {
            queue.enqueue_job(kernel::cast(self));
        }
    }

    /// Gives it one poll, or drops its future if it is closed. True if that ended a task that has a handle.
    pub fn run_job(&self) -> bool {
        kernel::run_now(self.machine_task());
        self.has_handle && self.is_over()
    }

    pub fn begin_poll(&mut self) {
        self.is_scheduled = false;
        self.is_running = true;
    }

    /// Publishes the end of a task whose future has been dropped. A cancelled one may have no outcome.
    pub fn settle_job(&mut self, outcome: Option<Outcome>) {
        if self.has_handle {
            kernel::turn();
        }
        self.is_scheduled = false;
        self.is_running = false;
        if self.has_handle && !self.is_closed {
            self.outcome = outcome;
        } else {
            self.is_closed = true;
            discard(outcome);
        }
        wake_slot(&mut self.awaiter);
    }

    fn close_job(&mut self) {
        self.is_closed = true;
        self.schedule_job();
        wake_slot(&mut self.awaiter);
    }

    fn lose_handle(&mut self) {
        self.has_handle = false;
        self.awaiter = None;
        if let Some(outcome) = kernel::replace(&mut self.outcome, None) {
            self.is_closed = true;
            drop(outcome);
        }
    }

    fn poll_outcome<T>(&mut self, cx: &mut Context<'_>) -> Poll<Option<T>> {
        if !self.is_over() {
            kernel::turn();
        }
        if !self.is_over() {
            self.awaiter = Some(cx.waker().clone());
            kernel::waits_for(self.machine_task());
            return Poll::Pending;
        }
        self.is_closed = true;
        match kernel::replace(&mut self.outcome, None) {
            Some(Ok(output)) => Poll::Ready(Some(kernel::cast(output))),
            Some(Err(payload)) => kernel::resume(kernel::cast(payload)),
            None => Poll::Ready(None),
        }
    }
}

/// Drops what a task owned. async-task aborts if that panics.
pub fn discard<T>(value: T) {
    let mut slot = Some(value);
    if let Err(payload) = kernel::catch::<_, ()>(|| drop(kernel::replace(&mut slot, None))) {
        kernel::forget(payload);
        kernel::exit("a destructor panicked while smol dropped a task");
    }
}

/// Tells the traces how the running task ended.
pub fn reported<T>(result: Result<T, Box<dyn Any + Send>>) -> Option<Outcome> {
    match &result {
        Ok(output) => kernel::returns(output),
        Err(_) => kernel::fails(true),
    }
    Some(kernel::cast(result))
}

/// The body of a spawned task.
pub fn live<F: Future>(mut job: Shared<Job>, future: Shared<F>) {
    let waker = waker_of(job);
    let mut cx = Context::from_waker(&waker);
    let mut outcome = None;
    while !job.is_closed {
        job.begin_poll();
        match kernel::catch::<_, Poll<Erased>>(|| kernel::poll::<_, Erased>(kernel::open(future), &mut cx)) {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(output)) => outcome = reported(Ok(output)),
            Err(payload) => outcome = reported::<()>(Err(payload)),
        }
        if outcome.is_some() {
            break;
        }
        // A wake or a cancel that comes before the poll ends is queued, or acted on, only then.
        if kernel::others_run() {
            kernel::turn();
        }
        if !job.is_closed {
            job.is_running = false;
            if job.is_scheduled {
                job.requeue();
            }
            kernel::park();
        }
    }
    discard(kernel::take(kernel::open(future)));
    if outcome.is_none() {
        kernel::fails(false);
    }
    if let (Some(mut queue), Some(key)) = (job.queue, kernel::replace(&mut job.key, None)) {
        queue.active.vacate(key);
    }
    job.settle_job(outcome);
}

pub struct Task<T> {
    job: Shared<Job>,
    _output: Option<T>,
}

pub fn handle_of<T>(job: Shared<Job>) -> Task<T> {
    Task { job, _output: None }
}

impl<T> Task<T> {
    pub fn detach(self) {
        let mut job = self.job;
        kernel::forget(self);
        job.lose_handle();
    }

    pub async fn cancel(self) -> Option<T> {
        let mut job = self.job;
        if job.is_live() {
            kernel::turn();
        }
        if job.is_live() {
            kernel::cancels(job.machine_task());
            job.close_job();
        }
        FallibleTask(self).await
    }

    pub fn fallible(self) -> FallibleTask<T> {
        FallibleTask(self)
    }

    pub fn is_finished(&self) -> bool {
        kernel::turn();
        self.job.is_over()
    }
}

impl<T> Future for Task<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        match kernel::unpin(self).job.poll_outcome(cx) {
            Poll::Ready(Some(output)) => Poll::Ready(output),
            Poll::Ready(None) => panic!("Task polled after completion"),
            Poll::Pending => Poll::Pending,
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if self.job.is_live() {
            kernel::turn();
        }
        if self.job.is_live() {
            kernel::dooms(self.job.machine_task(), true);
            self.job.close_job();
        }
        self.job.lose_handle();
    }
}

pub struct FallibleTask<T>(Task<T>);

impl<T> FallibleTask<T> {
    pub fn detach(self) {
        self.0.detach();
    }

    pub async fn cancel(self) -> Option<T> {
        self.0.cancel().await
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl<T> Future for FallibleTask<T> {
    type Output = Option<T>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        kernel::unpin(self).0.job.poll_outcome(cx)
    }
}
