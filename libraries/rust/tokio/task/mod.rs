//! Spawning and yielding.

pub mod coop;
mod join;
pub mod join_set;
pub(crate) mod key;
pub(crate) mod local;

use std::future::Future;
use std::pin::Pin;
use std::task::{Context, Poll};

pub use self::coop::{Unconstrained, consume_budget, unconstrained};
pub use self::join::{AbortHandle, Id, JoinError, JoinHandle};
pub use self::join_set::JoinSet;
pub use self::key::{LocalKey, local_key};
pub use self::local::{LocalEnterGuard, LocalSet, spawn_local};
pub use super::runtime::pool::block_in_place;
use super::runtime::{blocking, context, scheduler};
use crate::kernel;

pub mod futures {
    pub use super::key::TaskLocalFuture;
}

pub fn spawn<F: Future>(future: F) -> JoinHandle<F::Output> {
    scheduler::spawn_on(context::current_core(), future)
}

pub fn spawn_blocking<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    blocking::spawn_on(context::current_core(), work)
}

pub fn try_id() -> Option<Id> {
    let job = context::here().job?;
    Some(Id { owner: kernel::cast(job) })
}

pub fn id() -> Id {
    match try_id() {
        Some(id) => id,
        None => panic!("Can't get a task id when not inside a task"),
    }
}

pub struct YieldNow {
    has_yielded: bool,
}

pub fn yield_now() -> YieldNow {
    YieldNow { has_yielded: false }
}

impl Future for YieldNow {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if kernel::replace(&mut kernel::unpin(self).has_yielded, true) {
            return Poll::Ready(());
        }
        context::defer(cx.waker());
        Poll::Pending
    }
}
