//! Tasks that stay on one thread, and run when their set is polled. Mirrors task/local.rs.

use std::fmt;
use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::{Id, JoinHandle};
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;
use crate::tokio::runtime::Runtime;
use crate::tokio::runtime::context::{self, Mode, Scope};
use crate::tokio::runtime::job::{self, Home, Job};
use crate::tokio::runtime::scheduler::{self, Queues, next_job};

pub struct Set {
    owner: Shared<Scope>,
    pub owned: Vec<Shared<Job>>,
    queues: Queues,
    waker: Option<Waker>,
    is_closed: bool,
}

pub struct LocalSet {
    set: Shared<Set>,
}

pub fn spawn_local<F: Future>(future: F) -> JoinHandle<F::Output> {
    let scope = context::here();
    if let Some(core) = scope.runtime
        && let Some(owner) = core.owner
    {
        if !kernel::same(&*owner, &*scope) {
            panic!("Local tasks can only be spawned on a LocalRuntime from the thread the runtime was created on");
        }
        return scheduler::spawn_on(core, future);
    }
    match scope.local_set {
        Some(set) => spawn_in(set, future),
        None => panic!("`spawn_local` called from outside of a `task::LocalSet` or `runtime::LocalRuntime`"),
    }
}

fn spawn_in<F: Future>(set: Shared<Set>, future: F) -> JoinHandle<F::Output> {
    job::launch(Home::Local(set), &mut kernel::open(set).owned, set.is_closed, future)
}

impl Set {
    pub fn enqueue_job(&mut self, job: Shared<Job>) {
        if self.is_closed {
            return;
        }
        let scope = context::here();
        if kernel::same(&*scope, &*self.owner) {
            kernel::push(&mut self.queues.local, job);
        } else {
            kernel::push(&mut self.queues.remote, job);
        }
        if !scope.is_in_set || !matches!(scope.local_set, Some(polled) if kernel::same(&*polled, self)) {
            wake_slot(&mut self.waker);
        }
    }
}

/// Runs a batch of tasks, and has the set polled again if that may not have been all. True if it was.
fn run_batch(mut set: Shared<Set>, cx: &mut Context<'_>) -> bool {
    let mut left = 61usize;
    while left > 0 {
        let Some(job) = next_job(&mut set.queues, 31) else { return true };
        job::run_here(job);
        left -= 1;
    }
    cx.waker().wake_by_ref();
    false
}

pub struct LocalEnterGuard {
    scope: Shared<Scope>,
    before: Option<Shared<Set>>,
    was_in_set: bool,
}

fn make_current(set: Shared<Set>, is_in_set: bool) -> LocalEnterGuard {
    let mut scope = context::here();
    let before = kernel::replace(&mut scope.local_set, Some(set));
    LocalEnterGuard { scope, before, was_in_set: kernel::replace(&mut scope.is_in_set, is_in_set) }
}

fn step_inside(set: Shared<Set>) -> (LocalEnterGuard, Mode) {
    let scope = context::here();
    (make_current(set, true), context::set_mode(scope, scope.is_entered, false))
}

impl Drop for LocalEnterGuard {
    fn drop(&mut self) {
        self.scope.local_set = kernel::copy(&self.before);
        self.scope.is_in_set = self.was_in_set;
    }
}

impl LocalSet {
    pub fn new() -> LocalSet {
        let queues = Queues { local: vec![], remote: vec![], ticks: None };
        let set = Set { owner: context::here(), owned: vec![], queues, waker: None, is_closed: false };
        LocalSet { set: kernel::share(set) }
    }

    pub fn enter(&self) -> LocalEnterGuard {
        make_current(self.set, false)
    }

    pub fn spawn_local<F: Future>(&self, future: F) -> JoinHandle<F::Output> {
        let handle = spawn_in(self.set, future);
        wake_slot(&mut kernel::open(self.set).waker);
        handle
    }

    pub fn block_on<F: Future>(&self, runtime: &Runtime, future: F) -> F::Output {
        runtime.block_on(self.run_until(future))
    }

    pub async fn run_until<F: Future>(&self, mut future: F) -> F::Output {
        let set = self.set;
        poll_fn(|cx| {
            let _inside = step_inside(set);
            kernel::open(set).waker = Some(Clone::clone(cx.waker()));
            let polled = kernel::poll(&mut future, cx);
            if let Poll::Pending = &polled {
                run_batch(set, cx);
            }
            polled
        })
        .await
    }

    pub fn id(&self) -> Id {
        Id { owner: kernel::cast(self.set) }
    }
}

impl Future for LocalSet {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let mut set = kernel::unpin(self).set;
        let _inside = step_inside(set);
        set.waker = Some(Clone::clone(cx.waker()));
        if !run_batch(set, cx) {
            return Poll::Pending;
        }
        let mut index = 0;
        while index < kernel::len(&set.owned) {
            kernel::waits_for(set.owned[index].task);
            index += 1;
        }
        if index == 0 { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for LocalSet {
    fn drop(&mut self) {
        let mut set = self.set;
        let _inside = step_inside(set);
        set.is_closed = true;
        set.queues.local = vec![];
        set.queues.remote = vec![];
        while kernel::len(&set.owned) > 0 {
            job::shut_down(set.owned[0]);
        }
        set.waker = None;
    }
}

impl Default for LocalSet {
    fn default() -> LocalSet {
        LocalSet::new()
    }
}

impl fmt::Debug for LocalSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LocalSet")
    }
}
