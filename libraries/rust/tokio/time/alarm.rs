//! One entry of a runtime's timer. Its time passes by the machine's clock, and it fires when the driver next turns.

use std::task::{Context, Poll, Waker};

use crate::kernel::{self, Shared, Timer};
use crate::standard::task::wake_slot;
use crate::tokio::runtime::scheduler::{Core, unlist};
use crate::tokio::runtime::{context, job, single};
use crate::tokio::task::coop;

pub const MILLISECOND: u128 = 1_000_000;
/// tokio cuts any delay down to these thirty years, which only a paused clock gets through.
pub const LONGEST: u128 = 946_080_000_000_000_000;

pub struct Alarm {
    pub core: Shared<Core>,
    pub waker: Option<Waker>,
    timer: Option<Timer>,
    pub is_registered: bool,
    has_passed: bool,
    pub has_fired: bool,
    is_discarded: bool,
    /// On a paused clock, the millisecond at which it fires, and the one at which the wheel next looks at it.
    pub fires_at: u128,
    pub slot: u128,
}

pub fn timed_core() -> Shared<Core> {
    let core = context::current_core();
    if !core.options.has_timers {
        panic!(
            "A Tokio 1.x context was found, but timers are disabled. Call `enable_time` on the runtime builder to \
             enable timers."
        );
    }
    core
}

/// The time by a runtime's clock. It is always 0 in a program that neither pauses nor reads the clock.
pub fn present(core: Shared<Core>) -> u128 {
    match core.clock {
        Some(clock) => clock.present,
        None => kernel::stamp(),
    }
}

/// An alarm whose time passes only when [`pass`] is called.
pub fn unset(mut core: Shared<Core>) -> Shared<Alarm> {
    if !core.is_pool {
        core.alarms += 1;
    }
    kernel::share(Alarm {
        core,
        waker: None,
        timer: None,
        is_registered: false,
        has_passed: false,
        has_fired: false,
        is_discarded: false,
        fires_at: 0,
        slot: 0,
    })
}

pub fn after(core: Shared<Core>, nanos: u128) -> Shared<Alarm> {
    if let Some(clock) = core.clock {
        return at(core, clock.present + nanos);
    }
    let mut alarm = unset(core);
    if nanos < LONGEST {
        let rounded = if nanos == 0 { 1 } else { (nanos + MILLISECOND - 1) / MILLISECOND * MILLISECOND };
        alarm.timer = Some(kernel::set_timer(rounded, move || pass(alarm)));
    }
    alarm
}

/// An alarm for a time that was fixed earlier, and is at most so far away.
pub fn within(core: Shared<Core>, nanos: u128) -> Shared<Alarm> {
    let mut alarm = unset(core);
    if nanos < LONGEST {
        alarm.timer = Some(kernel::set_deadline(if nanos == 0 { 1 } else { nanos }, move || pass(alarm)));
    }
    alarm
}

pub fn at(core: Shared<Core>, end: u128) -> Shared<Alarm> {
    if let Some(clock) = core.clock {
        let mut alarm = unset(core);
        alarm.fires_at = clock.first_tick_from(end);
        return alarm;
    }
    let present = kernel::stamp();
    if end >= present {
        return within(core, end - present);
    }
    if end + MILLISECOND <= core.turned_at {
        return long_past(core);
    }
    let alarm = unset(core);
    pass(alarm);
    alarm
}

/// An alarm for a time before the driver's last turn.
pub fn long_past(core: Shared<Core>) -> Shared<Alarm> {
    let mut alarm = unset(core);
    alarm.has_passed = true;
    alarm.has_fired = true;
    alarm
}

pub fn pass(mut alarm: Shared<Alarm>) {
    if alarm.is_discarded || alarm.has_passed {
        return;
    }
    let mut core = alarm.core;
    if is_down(core) && alarm.is_registered {
        kernel::refuse("waiting for a timer whose runtime has ended", "");
    }
    alarm.has_passed = true;
    alarm.timer = None;
    kernel::push(&mut core.due, alarm);
    if !core.is_pool {
        single::unpark(core);
    } else if alarm.is_registered {
        fire_due(core);
    }
}

fn is_down(core: Shared<Core>) -> bool {
    core.is_closed && kernel::len(&core.owned) == 0
}

/// A turn of the driver.
pub fn fire_due(mut core: Shared<Core>) {
    core.turned_at = kernel::stamp();
    while kernel::len(&core.due) > 0 {
        fire(kernel::remove(&mut core.due, 0));
    }
}

pub fn fire(mut alarm: Shared<Alarm>) {
    alarm.has_fired = true;
    wake_slot(&mut alarm.waker);
}

/// Tells the driver of an alarm, as its first poll or a reset does.
pub fn register(mut alarm: Shared<Alarm>) {
    let core = alarm.core;
    alarm.is_registered = true;
    if let Some(mut clock) = core.clock {
        clock.file_alarm(alarm);
        single::unpark(core);
    } else if alarm.has_fired {
        fire(alarm);
    } else if alarm.has_passed && core.is_pool {
        fire_due(core);
    }
}

/// Polls an alarm.
pub fn has_rung(mut alarm: Shared<Alarm>, cx: &mut Context<'_>) -> bool {
    if !coop::has_budget(cx) {
        return false;
    }
    let mut core = alarm.core;
    if !alarm.has_fired && !context::is_driving(core) {
        kernel::look_at_timers();
    }
    if is_down(core) {
        panic!("A Tokio 1.x context was found, but it is being shutdown.");
    }
    if !alarm.is_registered {
        // Whether a pool's driver has turned since the time passed depends on what its workers have been doing.
        if core.is_pool && alarm.has_passed && !alarm.has_fired {
            if kernel::choose(2) == 1 {
                register(alarm);
                cx.waker().wake_by_ref();
                return false;
            }
            while !kernel::open(alarm).has_fired {
                fire(kernel::remove(&mut core.due, 0));
            }
            // To count each stall would multiply states, for a yield much like the one above.
            if !kernel::is_idle_machine() {
                register(alarm);
                return true;
            }
        }
        register(alarm);
    }
    if alarm.has_fired {
        coop::spend();
        return true;
    }
    alarm.waker = Some(Clone::clone(cx.waker()));
    kernel::waits_for_time();
    false
}

/// Whether a wait for an alarm could as well be a stall of this thread, which has nothing else to do.
pub fn can_skip(alarm: Shared<Alarm>) -> bool {
    let is_alone = match context::here().job {
        Some(job) => job::has_own_thread(job) && kernel::same(&*context::current_core(), &*alarm.core),
        None => context::is_hasty_main(),
    };
    is_alone
        && alarm.core.is_pool
        && !alarm.core.is_closed
        && matches!(alarm.timer, Some(_))
        && kernel::may_fire_at_once()
}

/// Has the time pass at once. A task that is cancelled by its next turn may have been dropped during the wait.
pub fn skip(mut alarm: Shared<Alarm>, cx: &mut Context<'_>) -> Poll<()> {
    if let Some(timer) = kernel::replace(&mut alarm.timer, None) {
        kernel::withdraw(timer);
    }
    alarm.has_passed = true;
    alarm.has_fired = true;
    alarm.is_registered = true;
    let mut scope = context::here();
    if let Some(_) = scope.budget {
        scope.budget = coop::FULL;
    }
    coop::spend();
    let Some(job) = scope.job else { return Poll::Ready(()) };
    kernel::turn();
    if job.is_cancelled && kernel::choose(2) == 0 {
        cx.waker().wake_by_ref();
        return Poll::Pending;
    }
    kernel::had_turn();
    Poll::Ready(())
}

pub fn discard(mut alarm: Shared<Alarm>) {
    if kernel::replace(&mut alarm.is_discarded, true) {
        return;
    }
    let mut core = alarm.core;
    if !core.is_pool {
        core.alarms -= 1;
    }
    if let Some(timer) = kernel::replace(&mut alarm.timer, None) {
        kernel::withdraw(timer);
    } else if !alarm.has_fired {
        match core.clock {
            Some(mut clock) => unlist(&mut clock.wheel, alarm),
            None => unlist(&mut core.due, alarm),
        }
    }
    alarm.waker = None;
}
