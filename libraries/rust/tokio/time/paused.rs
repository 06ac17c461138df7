//! A paused clock, which moves only when the program says so or has nothing to do. Mirrors runtime/time/wheel.

use std::time::Duration;

use super::alarm::{self, Alarm, LONGEST, MILLISECOND};
use crate::kernel::{self, Shared};
use crate::tokio::runtime::scheduler::{Core, unlist};
use crate::tokio::runtime::{context, single};
use crate::tokio::task::yield_now;

pub struct Clock {
    pub present: u128,
    /// When it was paused, and how far that was into one of the driver's milliseconds.
    origin: u128,
    skew: u128,
    /// The millisecond that the driver has got to.
    reached: u128,
    /// The registered alarms, in the order in which they were put in their slots.
    pub wheel: Vec<Shared<Alarm>>,
}

pub fn freeze(mut core: Shared<Core>, skew: u128) {
    if core.is_pool {
        panic!(
            "`time::pause()` requires the `current_thread` Tokio runtime. This is the default Runtime used by \
             `#[tokio::test]."
        );
    }
    if let Some(_) = core.clock {
        panic!("time is already frozen");
    }
    if core.alarms > 0 {
        kernel::refuse("pausing the clock while a timer exists", "Pause it first, or use `start_paused`.");
    }
    let origin = kernel::stamp();
    core.clock = Some(kernel::share(Clock { present: origin, origin, skew, reached: 0, wheel: vec![] }));
}

fn clocked_core() -> Shared<Core> {
    match context::here().runtime {
        Some(core) => core,
        None => panic!("time cannot be frozen from outside the Tokio runtime"),
    }
}

/// The runtime has run for a while, so the clock stops between two of its milliseconds.
pub fn pause() {
    freeze(clocked_core(), MILLISECOND / 2);
}

pub async fn advance(duration: Duration) {
    let core = clocked_core();
    let Some(mut clock) = core.clock else { panic!("time is not frozen") };
    if duration.as_nanos() > 10 * LONGEST {
        kernel::refuse("advancing the clock by centuries", "");
    }
    kernel::turn();
    clock.present += duration.as_nanos();
    single::unpark(core);
    yield_now().await
}

impl Clock {
    pub fn first_tick_from(&self, time: u128) -> u128 {
        if time < self.origin {
            return 0;
        }
        let since = time - self.origin;
        since / MILLISECOND + (since % MILLISECOND + self.skew + MILLISECOND - 1) / MILLISECOND
    }

    /// Fires an alarm, or puts it in a slot, which is wider the further off it is. That decides the order of equal times.
    pub fn file_alarm(&mut self, mut alarm: Shared<Alarm>) {
        if alarm.fires_at <= self.reached {
            return alarm::fire(alarm);
        }
        let mut width = 1u128;
        while self.reached / (width * 64) != alarm.fires_at / (width * 64) {
            width *= 64;
        }
        alarm.slot = alarm.fires_at / width * width;
        kernel::push(&mut self.wheel, alarm);
    }

    fn earliest(&self) -> Option<Shared<Alarm>> {
        if kernel::len(&self.wheel) == 0 {
            return None;
        }
        let mut first = self.wheel[0];
        let mut index = 1;
        while index < kernel::len(&self.wheel) {
            if self.wheel[index].slot < first.slot {
                first = self.wheel[index];
            }
            index += 1;
        }
        Some(first)
    }

    fn present_tick(&self) -> u128 {
        (self.present - self.origin + self.skew) / MILLISECOND
    }

    /// Whether an idle runtime has a slot to look at, once the clock has moved there if it may.
    pub fn skip_ahead(&mut self, may_move: bool) -> bool {
        let Some(first) = self.earliest() else { return false };
        if first.slot <= self.present_tick() {
            return true;
        }
        if may_move {
            self.present = self.origin + first.slot * MILLISECOND - self.skew;
        }
        may_move
    }

    /// A turn of the driver.
    pub fn catch_up(&mut self) {
        let goal = self.present_tick();
        while let Some(first) = self.earliest()
            && first.slot <= goal
        {
            self.reached = first.slot;
            unlist(&mut self.wheel, first);
            self.file_alarm(first);
        }
        self.reached = goal;
    }
}
