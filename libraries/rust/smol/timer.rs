//! async-io's `Timer`, and the part of its reactor that wakes timers.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use crate::futures::lists::shift;
use crate::futures::stream::Stream;
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;
use crate::standard::time::{instant_of, nanos_of, unread_instant};

/// What `Duration::MAX` comes to, which no `Instant` can be moved by.
const FOREVER: u128 = 18_446_744_073_709_551_615;
/// An interval that nobody polls stops here, or it would never let the program rest.
const MOST_MISSED: u128 = 64;

/// One setting of a timer. The next has another, so that a job which has already fired cannot touch it.
struct Alarm {
    /// The deadlines that have passed and have not been taken.
    ticks: u128,
    /// On the exact clock, the period after which each job sets the next.
    repeat: Option<u128>,
    timer: Option<kernel::Timer>,
    waker: Option<Waker>,
}

/// The alarms that the reactor has yet to wake, in the order of their deadlines.
static DUE: Vec<Shared<Alarm>> = Vec::new();

fn ring(mut alarm: Shared<Alarm>) {
    alarm.ticks += 1;
    alarm.timer = match alarm.repeat {
        Some(period) if alarm.ticks < MOST_MISSED => Some(kernel::set_timer(period, move || ring(alarm))),
        _ => None,
    };
    deliver(alarm);
}

fn deliver(alarm: Shared<Alarm>) {
    if alarm.waker.is_none() {
        return;
    }
    let due = kernel::unlock(&DUE);
    kernel::push(due, alarm);
    if kernel::others_run() {
        kernel::turn();
    }
    while let Some(mut alarm) = shift(due) {
        if alarm.ticks > 0 {
            wake_slot(&mut alarm.waker);
        }
    }
}

pub struct Timer {
    alarm: Option<Shared<Alarm>>,
    when: u128,
    period: Option<u128>,
    /// That of the last poll, which a new setting inherits.
    waker: Option<Waker>,
}

impl Timer {
    pub fn never() -> Timer {
        Timer { alarm: None, when: 0, period: None, waker: None }
    }

    pub fn after(duration: Duration) -> Timer {
        let mut timer = Timer::never();
        timer.set_after(duration);
        timer
    }

    pub fn at(instant: Instant) -> Timer {
        let mut timer = Timer::never();
        timer.set_at(instant);
        timer
    }

    pub fn interval(period: Duration) -> Timer {
        let mut timer = Timer::never();
        timer.set_interval(period);
        timer
    }

    pub fn interval_at(start: Instant, period: Duration) -> Timer {
        let mut timer = Timer::never();
        timer.set_interval_at(start, period);
        timer
    }

    pub fn will_fire(&self) -> bool {
        self.alarm.is_some()
    }

    pub fn set_after(&mut self, duration: Duration) {
        let delay = duration.as_nanos();
        if delay >= FOREVER {
            return self.clear();
        }
        self.arm_for(kernel::stamp().saturating_add(delay), delay, false);
    }

    pub fn set_at(&mut self, instant: Instant) {
        let (when, now) = (nanos_of(instant), kernel::stamp());
        self.arm_for(when, when.saturating_sub(now), true);
    }

    pub fn set_interval(&mut self, period: Duration) {
        if period.as_nanos() < FOREVER {
            self.period = Some(period.as_nanos());
        }
        self.set_after(period);
    }

    pub fn set_interval_at(&mut self, start: Instant, period: Duration) {
        self.period = if period.as_nanos() < FOREVER { Some(period.as_nanos()) } else { None };
        self.set_at(start);
    }

    pub fn clear(&mut self) {
        let Some(mut alarm) = kernel::replace(&mut self.alarm, None) else { return };
        if let Some(timer) = kernel::replace(&mut alarm.timer, None) {
            kernel::withdraw(timer);
        }
        alarm.repeat = None;
        alarm.waker = None;
        self.when = 0;
    }

    fn arm_for(&mut self, when: u128, delay: u128, is_fixed: bool) {
        self.clear();
        let repeat = match self.period {
            Some(period) if period > 0 && kernel::is_idle_machine() => Some(period),
            _ => None,
        };
        let mut alarm = kernel::share(Alarm { ticks: 0, repeat, timer: None, waker: None });
        self.alarm = Some(alarm);
        self.when = when;
        if delay > 0 {
            let job = move || ring(alarm);
            alarm.timer = Some(if is_fixed { kernel::set_deadline(delay, job) } else { kernel::set_timer(delay, job) });
        } else if let Some(period) = repeat {
            let late = kernel::stamp() - when;
            alarm.ticks = 1 + late / period;
            alarm.timer = Some(kernel::set_timer(period - late % period, move || ring(alarm)));
        } else {
            alarm.ticks = 1;
        }
        if let Some(waker) = &self.waker {
            alarm.waker = Some(waker.clone());
            if alarm.ticks > 0 {
                kernel::set_timer(0, move || deliver(alarm));
            }
        }
    }

    fn poll_tick(&mut self, cx: &mut Context<'_>) -> Poll<Instant> {
        let Some(mut alarm) = self.alarm else {
            kernel::waits_at("nothing", &());
            return Poll::Pending;
        };
        if alarm.ticks == 0 {
            kernel::look_at_timers();
        }
        let when = if kernel::stamp() == 0 { unread_instant() } else { instant_of(self.when) };
        if alarm.ticks > 0 && self.period.is_none() {
            self.clear();
            self.waker = None;
            return Poll::Ready(when);
        }
        self.waker = Some(cx.waker().clone());
        alarm.waker = Some(cx.waker().clone());
        match self.period {
            Some(period) if alarm.ticks > 0 => {
                self.take_tick(alarm, period);
                Poll::Ready(when)
            }
            _ => {
                kernel::waits_for_time();
                Poll::Pending
            }
        }
    }

    fn take_tick(&mut self, mut alarm: Shared<Alarm>, period: u128) {
        if alarm.ticks >= MOST_MISSED {
            kernel::refuse("a `Timer` interval that has missed 64 ticks", "poll it sooner, or give it a longer period");
        }
        if period > 0 {
            alarm.ticks -= 1;
            // Where the program cannot read the clock, every tick is to be the same state.
            if kernel::stamp() > 0 {
                self.when += period;
            }
            if alarm.repeat.is_none() {
                alarm.timer = Some(kernel::set_deadline(period, move || ring(alarm)));
            }
        }
        if alarm.ticks > 0 && kernel::counts_polls() {
            kernel::set_timer(0, move || deliver(alarm));
        }
    }
}

impl Future for Timer {
    type Output = Instant;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Instant> {
        kernel::unpin(self).poll_tick(cx)
    }
}

impl Stream for Timer {
    type Item = Instant;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Instant>> {
        match kernel::unpin(self).poll_tick(cx) {
            Poll::Ready(when) => Poll::Ready(Some(when)),
            Poll::Pending => Poll::Pending,
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.clear();
    }
}
