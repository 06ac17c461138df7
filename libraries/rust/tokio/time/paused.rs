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

pub fn first_tick_from(clock: Shared<Clock>, time: u128) -> u128 {
    if time < clock.origin {
        return 0;
    }
    let since = time - clock.origin;
    since / MILLISECOND + (since % MILLISECOND + clock.skew + MILLISECOND - 1) / MILLISECOND
}

/// Fires an alarm, or puts it in a slot, which is wider the further off it is. That decides the order of equal times.
pub fn file(mut clock: Shared<Clock>, mut alarm: Shared<Alarm>) {
    if alarm.fires_at <= clock.reached {
        return alarm::fire(alarm);
    }
    let mut width = 1u128;
    while clock.reached / (width * 64) != alarm.fires_at / (width * 64) {
        width *= 64;
    }
    alarm.slot = alarm.fires_at / width * width;
    kernel::push(&mut clock.wheel, alarm);
}

fn earliest(clock: Shared<Clock>) -> Option<Shared<Alarm>> {
    if kernel::len(&clock.wheel) == 0 {
        return None;
    }
    let mut first = clock.wheel[0];
    let mut index = 1;
    while index < kernel::len(&clock.wheel) {
        if clock.wheel[index].slot < first.slot {
            first = clock.wheel[index];
        }
        index += 1;
    }
    Some(first)
}

fn present_tick(clock: Shared<Clock>) -> u128 {
    (clock.present - clock.origin + clock.skew) / MILLISECOND
}

/// Whether an idle runtime has a slot to look at, once the clock has moved there if it may.
pub fn skip_ahead(mut clock: Shared<Clock>, may_move: bool) -> bool {
    let Some(first) = earliest(clock) else { return false };
    if first.slot <= present_tick(clock) {
        return true;
    }
    if may_move {
        clock.present = clock.origin + first.slot * MILLISECOND - clock.skew;
    }
    may_move
}

/// A turn of the driver.
pub fn catch_up(mut clock: Shared<Clock>) {
    let goal = present_tick(clock);
    while let Some(first) = earliest(clock)
        && first.slot <= goal
    {
        clock.reached = first.slot;
        unlist(&mut clock.wheel, first);
        file(clock, first);
    }
    clock.reached = goal;
}
