//! `Sleep` and `Timeout`.

use std::future::{Future, IntoFuture};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use super::alarm::{self, Alarm, LONGEST};
use super::error::Elapsed;
use super::instant::{self, Instant};
use crate::kernel::{self, Shared};
use crate::tokio::runtime::scheduler::Core;
use crate::tokio::task::coop;

pub struct Sleep {
    pub(super) end: u128,
    pub(super) alarm: Shared<Alarm>,
}

pub fn sleep(duration: Duration) -> Sleep {
    sleep_for(alarm::timed_core(), bounded(duration))
}

pub fn sleep_until(end: Instant) -> Sleep {
    instant::keep_clock();
    sleep_to(alarm::timed_core(), end)
}

pub(super) fn bounded(duration: Duration) -> u128 {
    let nanos = duration.as_nanos();
    if nanos < LONGEST { nanos } else { LONGEST }
}

pub(super) fn sleep_for(core: Shared<Core>, nanos: u128) -> Sleep {
    Sleep { end: alarm::present(core) + nanos, alarm: alarm::after(core, nanos) }
}

pub(super) fn sleep_to(core: Shared<Core>, end: Instant) -> Sleep {
    match end.since_start() {
        Some(end) => Sleep { end, alarm: alarm::at(core, end) },
        None => Sleep { end: 0, alarm: alarm::long_past(core) },
    }
}

impl Sleep {
    pub fn deadline(&self) -> Instant {
        instant::keep_clock();
        instant::known(self.end)
    }

    pub fn is_elapsed(&self) -> bool {
        kernel::look_at_timers();
        self.alarm.is_registered && self.alarm.has_fired
    }

    pub fn reset(self: Pin<&mut Self>, end: Instant) {
        let this = kernel::unpin(self);
        kernel::turn();
        this.give_way_to(sleep_to(this.alarm.core, end));
    }

    /// Resets this to the end of a sleep that has just been made. Whoever waits goes on waiting.
    pub(super) fn give_way_to(&mut self, mut next: Sleep) {
        let mut old = self.alarm;
        // An entry that is put off stays in its slot of the wheel, until that comes up.
        if let Some(_) = old.core.clock
            && old.is_registered
            && !old.has_fired
            && next.alarm.fires_at >= old.fires_at
        {
            old.fires_at = next.alarm.fires_at;
            self.end = next.end;
            return;
        }
        next.alarm.waker = kernel::replace(&mut old.waker, None);
        *self = next;
        alarm::register(self.alarm);
    }
}

impl Future for Sleep {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let alarm = kernel::unpin(self).alarm;
        if kernel::is_hasty() && alarm::can_skip(alarm) {
            return alarm::skip(alarm, cx);
        }
        if alarm::has_rung(alarm, cx) { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for Sleep {
    fn drop(&mut self) {
        alarm::discard(self.alarm);
    }
}

pub struct Timeout<F> {
    future: F,
    /// None if the end is too far off for an `Instant`.
    limit: Option<Sleep>,
}

pub fn timeout<F: IntoFuture>(duration: Duration, future: F) -> Timeout<F::IntoFuture> {
    let future = IntoFuture::into_future(future);
    let is_endless = duration.as_nanos() >= 18_446_744_073_709_551_615u128;
    Timeout { future, limit: if is_endless { None } else { Some(sleep(duration)) } }
}

pub fn timeout_at<F: IntoFuture>(end: Instant, future: F) -> Timeout<F::IntoFuture> {
    Timeout { future: IntoFuture::into_future(future), limit: Some(sleep_until(end)) }
}

impl<F> Timeout<F> {
    pub fn get_ref(&self) -> &F {
        &self.future
    }

    pub fn get_mut(&mut self) -> &mut F {
        &mut self.future
    }

    pub fn into_inner(self) -> F {
        self.future
    }
}

impl<F: Future> Future for Timeout<F> {
    type Output = Result<F::Output, Elapsed>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        let had_budget = coop::has_budget_remaining();
        if let Poll::Ready(output) = kernel::poll(&mut this.future, cx) {
            return Poll::Ready(Ok(output));
        }
        let Some(limit) = &this.limit else { return Poll::Pending };
        // A future that uses up every budget must still time out.
        let _allowance = if had_budget && !coop::has_budget_remaining() { Some(coop::allow(None)) } else { None };
        if alarm::has_rung(limit.alarm, cx) { Poll::Ready(Err(Elapsed(()))) } else { Poll::Pending }
    }
}
