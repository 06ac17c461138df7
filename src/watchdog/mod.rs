//! Holds work to its limits from outside, by the process's real memory and by a clock of its own.
//!
//! A [`Budget`] stops work between two steps, so that it can report what it has found. The watchdog is for what that
//! leaves: memory that nothing reckoned with, and a step or a report that takes too long by itself.

mod memory;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

pub use self::memory::{Allocator, expect_the_end};
use crate::explore::{Budget, Limits, Stop};

const TICK: Duration = Duration::from_millis(2);
/// More memory than a process can fill in one.
const MOST_IN_A_TICK: usize = 64 << 20;
/// A longer gap between two ticks means that the whole process was held up, which is not the work's fault.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// How long work may go on past its deadline or an interruption.
const OVERTIME: Duration = Duration::from_millis(350);
/// Less memory than this cannot be told from what stacks, compiled programs and the allocator take.
const LEAST_MEASURED: usize = 8 << 20;

static WATCHDOG: LazyLock<Watchdog> = LazyLock::new(|| Watchdog {
    wards: Mutex::default(),
    baseline: memory::held(),
    allowed: 0.into(),
    seems_full: false.into(),
    thread: thread::spawn(|| WATCHDOG.patrol()).thread().clone(),
});

struct Watchdog {
    wards: Mutex<Vec<Ward>>,
    /// The memory that the process held before any work.
    baseline: usize,
    /// The sum of the wards' limits. Memory is measured for the whole process.
    allowed: AtomicUsize,
    seems_full: AtomicBool,
    thread: Thread,
}

struct Ward {
    name: Arc<()>,
    budget: Budget,
    overtime: Duration,
    overrun: Box<dyn FnMut(Stop) + Send>,
}

/// Work is watched until this is dropped.
pub struct Guard(Arc<()>);

/// Starts a budget. If its work goes well past a limit, or ignores an interruption, `overrun` is called, again and again.
pub fn guard(limits: Limits, overrun: impl FnMut(Stop) + Send + 'static) -> (Budget, Guard) {
    memory::give_up_huge_pages();
    let dog = &*WATCHDOG;
    let is_out_of_memory = || dog.seems_full.load(Relaxed) && dog.measure_again();
    let (budget, name) =
        (Limits { is_out_of_memory: Some(Arc::new(is_out_of_memory)), ..limits }.start(), Arc::new(()));
    let ward =
        Ward { name: name.clone(), budget: budget.clone(), overtime: Duration::ZERO, overrun: Box::new(overrun) };
    dog.change(|wards| wards.push(ward));
    dog.thread.unpark();
    (budget, Guard(name))
}

impl Drop for Guard {
    fn drop(&mut self) {
        WATCHDOG.change(|wards| wards.retain(|ward| !Arc::ptr_eq(&ward.name, &self.0)));
    }
}

impl Watchdog {
    fn wards(&self) -> MutexGuard<'_, Vec<Ward>> {
        self.wards.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Ward>)) {
        let mut wards = self.wards();
        change(&mut wards);
        let sum = wards.iter().fold(0, |sum, ward| ward.budget.limits.memory.saturating_add(sum));
        self.allowed.store(sum.max(LEAST_MEASURED), Relaxed);
    }

    fn used(&self) -> usize {
        memory::held().saturating_sub(self.baseline)
    }

    /// How far the process is over its limit.
    fn excess(&self) -> usize {
        self.used().saturating_sub(self.allowed.load(Relaxed))
    }

    /// Whether it is over the limit even without the memory that has been freed.
    fn measure_again(&self) -> bool {
        memory::release();
        let is_full = self.excess() > 0;
        self.seems_full.store(is_full, Relaxed);
        is_full
    }

    fn patrol(&self) -> ! {
        let mut pause = TICK;
        loop {
            while self.wards().is_empty() {
                thread::park();
                pause = TICK;
            }
            let before = Instant::now();
            thread::park_timeout(pause);
            let mut wards = self.wards();
            let (used, allowed) = (self.used(), self.allowed.load(Relaxed));
            let (excess, tolerated) = (used.saturating_sub(allowed), allowed / 4 + LEAST_MEASURED);
            // To measure at every tick would take a thirtieth of a processor. New work ends a pause.
            pause = TICK * (allowed.saturating_sub(used) / MOST_IN_A_TICK).clamp(1, 16) as u32;
            self.seems_full.store(excess > 0, Relaxed);
            let is_bursting = excess > tolerated && self.measure_again() && self.excess() > tolerated;
            let tick = before.elapsed().min(LONGEST_TICK);
            for ward in wards.iter_mut() {
                let late = ward.budget.in_time().err();
                ward.overtime = late.map_or(Duration::ZERO, |_| ward.overtime + tick);
                if let Some(stop) = late.filter(|_| ward.overtime > OVERTIME).or(is_bursting.then_some(Stop::Memory)) {
                    (ward.overrun)(stop);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn work_that_never_looks_at_its_budget_is_reported() {
        let interrupted = Limits { interrupt: Arc::new(true.into()), ..Limits::default() };
        let late = Limits { time: Duration::ZERO, ..Limits::default() };
        for (limits, stop) in [(interrupted, Stop::Interrupted), (late, Stop::Time)] {
            let (tell, told) = mpsc::channel();
            let _watched = guard(limits, move |stop| _ = tell.send(stop));
            assert_eq!(told.recv_timeout(Duration::from_secs(60)), Ok(stop));
        }
    }
}
