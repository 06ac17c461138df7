//! A set of tasks, joined in the order in which they end. Mirrors util/idle_notified_set.rs.

use std::fmt;
use std::future::{Future, poll_fn};
use std::task::{Context, Poll, Waker};

use super::{AbortHandle, Id, JoinError, JoinHandle, LocalSet, coop, join};
use crate::kernel::{self, Shared};
use crate::standard::task::{Wakes, wake_slot, waker_of};
use crate::tokio::runtime::scheduler::unlist;
use crate::tokio::runtime::{Handle, job};

pub struct JoinSet<T> {
    lists: Shared<Lists<T>>,
}

struct Lists<T> {
    idle: Vec<Shared<Member<T>>>,
    notified: Vec<Shared<Member<T>>>,
    waker: Option<Waker>,
}

struct Member<T> {
    lists: Shared<Lists<T>>,
    handle: JoinHandle<T>,
    is_idle: bool,
}

impl<T> Wakes for Member<T> {
    fn wake_up(&mut self) {
        if kernel::replace(&mut self.is_idle, false) {
            let mut lists = self.lists;
            let member = kernel::cast(self);
            unlist(&mut lists.idle, member);
            kernel::push(&mut lists.notified, member);
            wake_slot(&mut lists.waker);
        }
    }
}

type Joined<T> = Option<Result<T, JoinError>>;

impl<T: 'static> JoinSet<T> {
    pub fn new() -> JoinSet<T> {
        JoinSet { lists: kernel::share(Lists { idle: vec![], notified: vec![], waker: None }) }
    }

    pub fn len(&self) -> usize {
        kernel::len(&self.lists.idle) + kernel::len(&self.lists.notified)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn spawn<F: Future<Output = T>>(&mut self, future: F) -> AbortHandle {
        self.admit_task(super::spawn(future))
    }

    pub fn spawn_on<F: Future<Output = T>>(&mut self, future: F, runtime: &Handle) -> AbortHandle {
        self.admit_task(runtime.spawn(future))
    }

    pub fn spawn_local<F: Future<Output = T>>(&mut self, future: F) -> AbortHandle {
        self.admit_task(super::spawn_local(future))
    }

    pub fn spawn_local_on<F: Future<Output = T>>(&mut self, future: F, set: &LocalSet) -> AbortHandle {
        self.admit_task(set.spawn_local(future))
    }

    pub fn spawn_blocking<F: FnOnce() -> T>(&mut self, work: F) -> AbortHandle {
        self.admit_task(super::spawn_blocking(work))
    }

    pub fn spawn_blocking_on<F: FnOnce() -> T>(&mut self, work: F, runtime: &Handle) -> AbortHandle {
        self.admit_task(runtime.spawn_blocking(work))
    }

    fn admit_task(&mut self, handle: JoinHandle<T>) -> AbortHandle {
        kernel::looks_at_ending();
        let mut job = handle.job;
        let mut member = kernel::share(Member { lists: self.lists, handle, is_idle: true });
        kernel::push(&mut self.lists.idle, member);
        if job.is_complete {
            member.wake_up();
        } else {
            job.joiner = Some(waker_of(member));
        }
        member.handle.abort_handle()
    }

    pub async fn join_next(&mut self) -> Joined<T> {
        poll_fn(|cx| self.poll_join_next(cx)).await
    }

    pub async fn join_next_with_id(&mut self) -> Joined<(Id, T)> {
        poll_fn(|cx| self.poll_join_next_with_id(cx)).await
    }

    pub fn try_join_next(&mut self) -> Joined<T> {
        kernel::look_at_timers();
        self.take_ended()
    }

    pub fn try_join_next_with_id(&mut self) -> Joined<(Id, T)> {
        kernel::look_at_timers();
        self.take_ended_with_id()
    }

    pub fn poll_join_next(&mut self, cx: &mut Context<'_>) -> Poll<Joined<T>> {
        if self.has_answer(cx) { Poll::Ready(self.take_ended()) } else { Poll::Pending }
    }

    pub fn poll_join_next_with_id(&mut self, cx: &mut Context<'_>) -> Poll<Joined<(Id, T)>> {
        if self.has_answer(cx) { Poll::Ready(self.take_ended_with_id()) } else { Poll::Pending }
    }

    /// Whether the set is empty, or else a task has ended and the budget has paid for it.
    fn has_answer(&mut self, cx: &mut Context<'_>) -> bool {
        if self.is_empty() {
            return true;
        }
        kernel::turn();
        let mut lists = self.lists;
        lists.waker = Some(Clone::clone(cx.waker()));
        if kernel::len(&lists.notified) == 0 {
            let mut index = 0;
            while index < kernel::len(&lists.idle) {
                kernel::waits_for(lists.idle[index].handle.job.task);
                index += 1;
            }
            return false;
        }
        if coop::has_budget_remaining() {
            coop::spend();
            return true;
        }
        let mut member = kernel::remove(&mut lists.notified, 0);
        member.is_idle = true;
        kernel::push(&mut lists.idle, member);
        coop::has_budget(&mut Context::from_waker(&waker_of(member)));
        cx.waker().wake_by_ref();
        false
    }

    fn take_ended(&mut self) -> Joined<T> {
        if kernel::len(&self.lists.notified) == 0 {
            return None;
        }
        let mut member = kernel::remove(&mut self.lists.notified, 0);
        let mut handle = kernel::take(&mut member.handle);
        kernel::replace(&mut handle.job.output, None)
    }

    fn take_ended_with_id(&mut self) -> Joined<(Id, T)> {
        if kernel::len(&self.lists.notified) == 0 {
            return None;
        }
        let id = self.lists.notified[0].handle.id();
        match self.take_ended()? {
            Ok(output) => Some(Ok((id, output))),
            Err(error) => Some(Err(error)),
        }
    }

    pub async fn join_all(mut self) -> Vec<T> {
        let mut outputs = vec![];
        while let Some(result) = self.join_next().await {
            match result {
                Ok(output) => kernel::push(&mut outputs, output),
                Err(JoinError { payload: Some(payload), .. }) => kernel::resume(payload),
                Err(error) => panic!("{}", error),
            }
        }
        outputs
    }

    pub async fn shutdown(&mut self) {
        self.abort_all();
        while let Some(_) = self.join_next().await {}
    }

    pub fn abort_all(&mut self) {
        let mut members = all_of(self.lists);
        while kernel::len(&members) > 0 {
            join::request_abort(kernel::cast(kernel::remove(&mut members, 0).handle.job));
        }
    }

    pub fn detach_all(&mut self) {
        drain(self.lists, false);
    }
}

fn all_of<T>(lists: Shared<Lists<T>>) -> Vec<Shared<Member<T>>> {
    let mut members = vec![];
    let idle = kernel::len(&lists.idle);
    while kernel::len(&members) < idle + kernel::len(&lists.notified) {
        let index = kernel::len(&members);
        kernel::push(&mut members, if index < idle { lists.idle[index] } else { lists.notified[index - idle] });
    }
    members
}

fn drain<T>(mut lists: Shared<Lists<T>>, aborts: bool) {
    let mut members = all_of(lists);
    while kernel::len(&lists.idle) > 0 {
        kernel::remove(&mut lists.idle, 0).is_idle = false;
    }
    lists.notified = vec![];
    while kernel::len(&members) > 0 {
        let mut member = kernel::remove(&mut members, 0);
        let handle = kernel::take(&mut member.handle);
        if aborts && !handle.job.is_complete {
            kernel::turn();
            if !handle.job.is_complete && !handle.job.is_cancelled {
                kernel::dooms(handle.job.task, true);
                job::cancel(kernel::cast(handle.job));
            }
        }
    }
}

impl<T> Drop for JoinSet<T> {
    fn drop(&mut self) {
        drain(self.lists, true);
        self.lists.waker = None;
    }
}

impl<T: 'static> Default for JoinSet<T> {
    fn default() -> JoinSet<T> {
        JoinSet::new()
    }
}

impl<T: 'static> fmt::Debug for JoinSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinSet").field("len", &self.len()).finish()
    }
}

impl<T: 'static, F: Future<Output = T>> Extend<F> for JoinSet<T> {
    fn extend<I: IntoIterator<Item = F>>(&mut self, futures: I) {
        for future in futures {
            self.spawn(future);
        }
    }
}

impl<T: 'static, F: Future<Output = T>> FromIterator<F> for JoinSet<T> {
    fn from_iter<I: IntoIterator<Item = F>>(futures: I) -> JoinSet<T> {
        let mut set = JoinSet::new();
        set.extend(futures);
        set
    }
}
