//! The handles of a task, its id, and the error that it can end in.

use std::any::Any;
use std::fmt;
use std::future::Future;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::coop;
use crate::kernel::{self, Erased, Shared};
use crate::standard::panic::message_of;
use crate::tokio::runtime::context;
use crate::tokio::runtime::job::{self, Job};

pub struct JoinHandle<T> {
    pub(crate) job: Shared<Job<T>>,
}

impl<T> JoinHandle<T> {
    pub fn abort(&self) {
        request_abort(kernel::cast(self.job));
    }

    pub fn is_finished(&self) -> bool {
        kernel::looks_at_ending();
        kernel::look_at_timers();
        self.job.is_complete
    }

    pub fn abort_handle(&self) -> AbortHandle {
        AbortHandle { job: kernel::cast(self.job) }
    }

    pub fn id(&self) -> Id {
        Id { owner: kernel::cast(self.job) }
    }
}

pub(super) fn request_abort(job: Shared<Job>) {
    kernel::turn();
    if !job.is_complete && !job.is_cancelled {
        kernel::cancels(job.task);
        job::cancel(job);
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Result<T, JoinError>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let mut job = kernel::unpin(self).job;
        if !coop::has_budget(cx) {
            return Poll::Pending;
        }
        if !job.is_complete && !context::is_hasty_main() {
            kernel::turn();
        }
        if !job.is_complete {
            job.joiner = Some(Clone::clone(cx.waker()));
            kernel::waits_for(job.task);
            return Poll::Pending;
        }
        let Some(result) = kernel::replace(&mut job.output, None) else { panic!("JoinHandle polled after completion") };
        coop::spend();
        Poll::Ready(result)
    }
}

impl<T> Drop for JoinHandle<T> {
    /// It takes no turn: a task that ends just after this drops its output as it would have been dropped here.
    fn drop(&mut self) {
        self.job.has_handle = false;
        self.job.joiner = None;
        if let Some(result) = kernel::replace(&mut self.job.output, None) {
            job::drop_quietly(result);
        }
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").field("id", &self.id()).finish()
    }
}

pub struct AbortHandle {
    job: Shared<Job>,
}

impl AbortHandle {
    pub fn abort(&self) {
        request_abort(self.job);
    }

    pub fn is_finished(&self) -> bool {
        kernel::looks_at_ending();
        kernel::look_at_timers();
        self.job.is_complete
    }

    pub fn id(&self) -> Id {
        Id { owner: kernel::cast(self.job) }
    }
}

impl Clone for AbortHandle {
    fn clone(&self) -> AbortHandle {
        AbortHandle { job: self.job }
    }
}

impl fmt::Debug for AbortHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AbortHandle").field("id", &self.id()).finish()
    }
}

/// The identity of a task or a runtime. It has no number, which would grow for ever, so it is written as a stand-in.
pub struct Id {
    pub(crate) owner: Shared<Erased>,
}

impl Clone for Id {
    fn clone(&self) -> Id {
        *self
    }
}

impl Copy for Id {}

impl PartialEq for Id {
    fn eq(&self, other: &Id) -> bool {
        kernel::same(&*self.owner, &*other.owner)
    }
}

impl Eq for Id {}

impl std::hash::Hash for Id {
    fn hash<H>(&self, _hasher: &mut H) {}
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        kernel::stand_in();
        fmt::Display::fmt(&1u64, f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        kernel::stand_in();
        f.debug_tuple("Id").field(&1u64).finish()
    }
}

pub struct JoinError {
    pub(crate) id: Id,
    /// None if the task was cancelled.
    pub(crate) payload: Option<Box<dyn Any + Send>>,
}

impl JoinError {
    pub fn is_cancelled(&self) -> bool {
        matches!(&self.payload, None)
    }

    pub fn is_panic(&self) -> bool {
        matches!(&self.payload, Some(_))
    }

    pub fn into_panic(self) -> Box<dyn Any + Send> {
        self.try_into_panic().expect("`JoinError` reason is not a panic.")
    }

    pub fn try_into_panic(mut self) -> Result<Box<dyn Any + Send>, JoinError> {
        match kernel::replace(&mut self.payload, None) {
            Some(payload) => Ok(payload),
            None => Err(self),
        }
    }

    pub fn id(&self) -> Id {
        self.id
    }
}

impl fmt::Display for JoinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(payload) = &self.payload else { return write!(f, "task {} was cancelled", self.id) };
        match message_of(payload) {
            Some(message) => write!(f, "task {} panicked with message {:?}", self.id, message),
            None => write!(f, "task {} panicked", self.id),
        }
    }
}

impl fmt::Debug for JoinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(payload) = &self.payload else { return write!(f, "JoinError::Cancelled({:?})", self.id) };
        match message_of(payload) {
            Some(message) => write!(f, "JoinError::Panic({:?}, {:?}, ...)", self.id, message),
            None => write!(f, "JoinError::Panic({:?}, ...)", self.id),
        }
    }
}

impl std::error::Error for JoinError {}
