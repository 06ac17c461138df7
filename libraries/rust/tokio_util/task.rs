//! `TaskTracker`, a count of live tasks to wait for once it is closed, and `AbortOnDropHandle`.

pub use super::pinned::LocalPoolHandle;
use crate::kernel::{self, Shared};
use crate::tokio::sync::Notify;
use crate::tokio::sync::futures::Notified;
use crate::tokio::task::{self, AbortHandle, JoinError, JoinHandle};
use std::pin::Pin;
use std::task::{Context, Poll};

pub mod task_tracker {
    pub use super::{TaskTracker, TaskTrackerToken, TaskTrackerWaitFuture, TrackedFuture};
}

struct Tally {
    tasks: usize,
    is_closed: bool,
    finished: Notify,
}

impl Tally {
    fn is_over(&self) -> bool {
        self.is_closed && self.tasks == 0
    }

    fn wake_if_over(&mut self) {
        if self.is_over() {
            self.finished.end_round();
        }
    }
}

pub struct TaskTracker {
    tally: Shared<Tally>,
}

impl TaskTracker {
    pub fn new() -> TaskTracker {
        TaskTracker { tally: kernel::share(Tally { tasks: 0, is_closed: false, finished: Notify::new() }) }
    }

    pub fn wait(&self) -> TaskTrackerWaitFuture {
        let finished = self.tally.finished.notified();
        TaskTrackerWaitFuture { finished: if self.tally.is_over() { None } else { Some(finished) } }
    }

    pub fn close(&self) -> bool {
        kernel::turn();
        let tally = kernel::open(self.tally);
        let was_open = !kernel::replace(&mut tally.is_closed, true);
        tally.wake_if_over();
        was_open
    }

    pub fn reopen(&self) -> bool {
        kernel::turn();
        kernel::replace(&mut kernel::open(self.tally).is_closed, false)
    }

    pub fn is_closed(&self) -> bool {
        kernel::turn();
        self.tally.is_closed
    }

    pub fn len(&self) -> usize {
        kernel::turn();
        self.tally.tasks
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn spawn<F: Future + 'static>(&self, future: F) -> JoinHandle<F::Output> {
        task::spawn(self.track_future(future))
    }

    pub fn spawn_local<F: Future + 'static>(&self, future: F) -> JoinHandle<F::Output> {
        task::spawn_local(self.track_future(future))
    }

    pub fn spawn_blocking<T: 'static>(&self, work: impl FnOnce() -> T + 'static) -> JoinHandle<T> {
        let token = self.token();
        task::spawn_blocking(move || {
            let result = work();
            drop(token);
            result
        })
    }

    pub fn track_future<F>(&self, future: F) -> TrackedFuture<F> {
        TrackedFuture { future, _token: self.token() }
    }

    pub fn token(&self) -> TaskTrackerToken {
        kernel::turn();
        kernel::open(self.tally).tasks += 1;
        TaskTrackerToken { tracker: TaskTracker { tally: self.tally } }
    }

    pub fn ptr_eq(one: &TaskTracker, other: &TaskTracker) -> bool {
        kernel::same(kernel::open(one.tally), kernel::open(other.tally))
    }
}

impl Default for TaskTracker {
    fn default() -> TaskTracker {
        TaskTracker::new()
    }
}

impl Clone for TaskTracker {
    fn clone(&self) -> TaskTracker {
        TaskTracker { tally: self.tally }
    }
}

pub struct TaskTrackerToken {
    tracker: TaskTracker,
}

impl TaskTrackerToken {
    pub fn task_tracker(&self) -> &TaskTracker {
        &self.tracker
    }
}

impl Clone for TaskTrackerToken {
    fn clone(&self) -> TaskTrackerToken {
        self.tracker.token()
    }
}

impl Drop for TaskTrackerToken {
    fn drop(&mut self) {
        kernel::turn();
        let tally = kernel::open(self.tracker.tally);
        tally.tasks -= 1;
        tally.wake_if_over();
    }
}

pub struct TrackedFuture<F> {
    future: F,
    _token: TaskTrackerToken,
}

impl<F: Future> Future for TrackedFuture<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        kernel::poll(&mut kernel::unpin(self).future, cx)
    }
}

pub struct TaskTrackerWaitFuture {
    finished: Option<Notified>,
}

impl Future for TaskTrackerWaitFuture {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        match &mut kernel::unpin(self).finished {
            Some(finished) => kernel::poll(finished, cx),
            None => Poll::Ready(()),
        }
    }
}

pub struct AbortOnDropHandle<T>(JoinHandle<T>);

impl<T> AbortOnDropHandle<T> {
    pub fn new(handle: JoinHandle<T>) -> Self {
        AbortOnDropHandle(handle)
    }

    pub fn abort(&self) {
        self.0.abort();
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn abort_handle(&self) -> AbortHandle {
        self.0.abort_handle()
    }

    pub fn detach(mut self) -> JoinHandle<T> {
        let handle = kernel::take(&mut self.0);
        kernel::forget(self);
        handle
    }
}

impl<T> Future for AbortOnDropHandle<T> {
    type Output = Result<T, JoinError>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        kernel::poll(&mut kernel::unpin(self).0, cx)
    }
}

impl<T> Drop for AbortOnDropHandle<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}
