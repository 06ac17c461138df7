//! The budget that makes a task yield after 128 operations that were all ready.

use std::future::Future;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::kernel::{self, Shared};
use crate::tokio::runtime::context::{self, Scope};

pub(crate) const FULL: Option<usize> = Some(128);

/// Gives the thread a budget, and puts the old one back when it is dropped.
pub(crate) struct Allowance {
    scope: Shared<Scope>,
    before: Option<usize>,
}

pub(crate) fn allow(budget: Option<usize>) -> Allowance {
    let mut scope = context::here();
    Allowance { scope, before: kernel::replace(&mut scope.budget, budget) }
}

impl Drop for Allowance {
    fn drop(&mut self) {
        self.scope.budget = self.before;
    }
}

pub fn has_budget_remaining() -> bool {
    !matches!(context::here().budget, Some(0))
}

/// If this is false the waker has been deferred, and the caller must be pending.
pub fn has_budget(cx: &mut Context<'_>) -> bool {
    if let Some(0) = context::here().budget {
        context::defer(cx.waker());
        return false;
    }
    true
}

/// Pays for an operation that has made progress.
pub fn spend() {
    let mut scope = context::here();
    if let Some(left) = scope.budget
        && left > 0
    {
        scope.budget = Some(left - 1);
    }
}

pub struct RestoreOnPending {
    before: Option<usize>,
}

pub fn poll_proceed(cx: &mut Context<'_>) -> Poll<RestoreOnPending> {
    if !has_budget(cx) {
        return Poll::Pending;
    }
    let before = context::here().budget;
    spend();
    Poll::Ready(RestoreOnPending { before })
}

impl RestoreOnPending {
    pub fn made_progress(&self) {
        kernel::unlock(self).before = None;
    }
}

impl Drop for RestoreOnPending {
    fn drop(&mut self) {
        if let Some(left) = self.before {
            context::here().budget = Some(left);
        }
    }
}

pub struct Coop<F> {
    future: F,
}

pub fn cooperative<F>(future: F) -> Coop<F> {
    Coop { future }
}

impl<F: Future> Future for Coop<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let Poll::Ready(mut payment) = poll_proceed(cx) else { return Poll::Pending };
        let polled = kernel::poll(&mut kernel::unpin(self).future, cx);
        if let Poll::Ready(_) = &polled {
            payment.before = None;
        }
        polled
    }
}

pub async fn consume_budget() {
    cooperative(std::future::ready(())).await
}

pub struct Unconstrained<F> {
    future: F,
}

pub fn unconstrained<F>(future: F) -> Unconstrained<F> {
    Unconstrained { future }
}

impl<F: Future> Future for Unconstrained<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<F::Output> {
        let _allowance = allow(None);
        kernel::poll(&mut kernel::unpin(self).future, cx)
    }
}
