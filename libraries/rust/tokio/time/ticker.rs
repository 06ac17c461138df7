//! `Interval`, which keeps its pace without reading the clock.

use std::future::poll_fn;
use std::task::{Context, Poll};
use std::time::Duration;

use super::alarm::{self, Alarm, LONGEST, MILLISECOND};
use super::delay::{Sleep, bounded, sleep_for, sleep_to, sleep_until};
use super::instant::{self, Instant};
use crate::kernel::{self, Shared, Timer};
use crate::standard::time::duration_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissedTickBehavior {
    #[default]
    Burst,
    Delay,
    Skip,
}

pub struct Interval {
    next: Sleep,
    period: u128,
    behavior: MissedTickBehavior,
    beat: Option<Shared<Beat>>,
    /// Whether `next.end` means nothing, as the clock is not in the program's states.
    is_unread: bool,
}

/// On the exact clock, a timer that runs on whether or not the ticks are taken.
struct Beat {
    period: u128,
    /// None once too many ticks have been missed.
    timer: Option<Timer>,
    /// The tick to be taken next, those that were missed after it, and the one that the timer is for.
    ticks: Vec<Shared<Alarm>>,
}

/// An interval that nobody ticks must stop making new states.
const MOST_MISSED: usize = 64;

fn wind(mut beat: Shared<Beat>, nanos: u128) {
    beat.timer = None;
    if kernel::len(&beat.ticks) < MOST_MISSED + 2 {
        let tick = alarm::unset(beat.ticks[0].core);
        kernel::push(&mut beat.ticks, tick);
        beat.timer = Some(kernel::set_timer(nanos, move || strike(beat, tick)));
    }
}

fn strike(beat: Shared<Beat>, tick: Shared<Alarm>) {
    if kernel::len(&beat.ticks) > 0 {
        wind(beat, beat.period);
        alarm::pass(tick);
    }
}

/// How long ago the first of the ticks was due.
fn lateness(beat: Shared<Beat>) -> u128 {
    let periods = (kernel::len(&beat.ticks) - 1) as u128 * beat.period;
    if let Some(timer) = beat.timer
        && let Some(left) = kernel::time_left(timer)
    {
        return if left < periods { periods - left } else { 0 };
    }
    periods
}

pub fn interval(period: Duration) -> Interval {
    assert!(period.as_nanos() > 0, "`period` must be non-zero.");
    starting_with(sleep_for(alarm::timed_core(), 0), period)
}

pub fn interval_at(start: Instant, period: Duration) -> Interval {
    assert!(period.as_nanos() > 0, "`period` must be non-zero.");
    starting_with(sleep_until(checked(start)), period)
}

fn checked(start: Instant) -> Instant {
    if let None = start.since_start() {
        kernel::refuse("an interval that starts before the program does", "");
    }
    start
}

fn starting_with(next: Sleep, period: Duration) -> Interval {
    let behavior = MissedTickBehavior::Burst;
    let mut interval = Interval { next, period: bounded(period), behavior, beat: None, is_unread: false };
    interval.start_beat();
    interval
}

impl Interval {
    fn start_beat(&mut self) {
        let core = self.next.alarm.core;
        let present = alarm::present(core);
        let is_endless = self.period == LONGEST || self.next.end >= present + LONGEST;
        if !kernel::is_idle_machine() || matches!(core.clock, Some(_)) || is_endless {
            return;
        }
        let mut second = self.next.end + self.period;
        let mut beat = kernel::share(Beat { period: self.period, timer: None, ticks: vec![self.next.alarm] });
        while second < present && kernel::len(&beat.ticks) < MOST_MISSED + 2 {
            kernel::push(&mut beat.ticks, alarm::at(core, second));
            second += self.period;
        }
        wind(beat, if second > present { second - present } else { 1 });
        self.beat = Some(beat);
    }

    fn stop_beat(&mut self) {
        let Some(mut beat) = kernel::replace(&mut self.beat, None) else { return };
        if let Some(timer) = kernel::replace(&mut beat.timer, None) {
            kernel::withdraw(timer);
        }
        // The first is the sleep's to discard.
        kernel::remove(&mut beat.ticks, 0);
        while kernel::len(&beat.ticks) > 0 {
            alarm::discard(kernel::remove(&mut beat.ticks, 0));
        }
    }

    fn restart_with(&mut self, next: Sleep) {
        self.stop_beat();
        self.next.give_way_to(next);
        self.start_beat();
    }

    pub async fn tick(&mut self) -> Instant {
        poll_fn(|cx| self.poll_tick(cx)).await
    }

    pub fn poll_tick(&mut self, cx: &mut Context<'_>) -> Poll<Instant> {
        if !alarm::has_rung(self.next.alarm, cx) {
            return Poll::Pending;
        }
        let taken = if self.is_unread { instant::unread() } else { instant::known(self.next.end) };
        self.plan_next_tick();
        Poll::Ready(taken)
    }

    /// Mirrors `next_timeout` in time/interval.rs.
    fn plan_next_tick(&mut self) {
        let core = self.next.alarm.core;
        let present = alarm::present(core);
        let is_paused = matches!(core.clock, Some(_));
        let late = match self.beat {
            Some(beat) => lateness(beat),
            None if present > self.next.end => present - self.next.end,
            None => 0,
        };
        let policy = if late > 5 * MILLISECOND { self.behavior } else { MissedTickBehavior::Burst };
        let lost = match policy {
            MissedTickBehavior::Burst => 0,
            MissedTickBehavior::Delay => late,
            MissedTickBehavior::Skip => late - late % self.period,
        };
        self.is_unread = present == 0 && !is_paused;
        let end = if self.is_unread { self.period } else { self.next.end + lost + self.period };
        let alarm = match self.beat {
            Some(_) if policy == MissedTickBehavior::Delay => {
                self.stop_beat();
                self.next = sleep_for(core, self.period);
                return self.start_beat();
            }
            Some(beat) => next_of(beat, policy == MissedTickBehavior::Skip),
            None if is_paused => alarm::at(core, end),
            None if self.behavior == MissedTickBehavior::Delay => alarm::after(core, self.period),
            None => alarm::within(core, self.period),
        };
        self.next = Sleep { end, alarm };
    }

    pub fn reset(&mut self) {
        self.restart_with(sleep_for(self.next.alarm.core, self.period));
    }

    pub fn reset_immediately(&mut self) {
        self.restart_with(sleep_for(self.next.alarm.core, 0));
    }

    pub fn reset_after(&mut self, delay: Duration) {
        self.restart_with(sleep_for(self.next.alarm.core, bounded(delay)));
    }

    pub fn reset_at(&mut self, end: Instant) {
        instant::keep_clock();
        self.restart_with(sleep_to(self.next.alarm.core, checked(end)));
    }

    pub fn missed_tick_behavior(&self) -> MissedTickBehavior {
        self.behavior
    }

    pub fn set_missed_tick_behavior(&mut self, behavior: MissedTickBehavior) {
        self.behavior = behavior;
    }

    pub fn period(&self) -> Duration {
        duration_of(self.period)
    }

    pub fn deadline(&self) -> Instant {
        self.next.deadline()
    }
}

/// The tick after the one that has been taken.
fn next_of(mut beat: Shared<Beat>, skips: bool) -> Shared<Alarm> {
    if let None = beat.timer {
        kernel::refuse("an interval that has missed more than 64 ticks", "Give it a longer period.");
    }
    kernel::remove(&mut beat.ticks, 0);
    while skips && kernel::len(&beat.ticks) > 1 {
        alarm::discard(kernel::remove(&mut beat.ticks, 0));
    }
    beat.ticks[0]
}

impl Drop for Interval {
    fn drop(&mut self) {
        self.stop_beat();
    }
}
