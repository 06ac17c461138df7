//! `Condvar`. It wakes any one waiter, and none by chance.

use std::fmt::{self, Debug, Formatter};
use std::time::Duration;

use super::mutex::MutexGuard;
use super::poison::{LockResult, PoisonError};
use crate::kernel::{self, Shared};
use crate::standard::task::Wakes;
use crate::standard::thread::Parker;

#[derive(Default)]
pub struct Condvar {
    waiters: Vec<Shared<Parker>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

type Timed<'a, T> = LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)>;

impl Condvar {
    pub fn new() -> Condvar {
        Condvar { waiters: vec![] }
    }

    /// Joins the waiters and unlocks, in one step.
    fn enlist<T>(&self, guard: MutexGuard<'_, T>) -> Shared<Parker> {
        kernel::turn();
        let parker = Parker::fresh();
        kernel::push(kernel::unlock(&self.waiters), parker);
        guard.holds.set_free();
        kernel::forget(guard);
        parker
    }

    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        let mutex = guard.holds;
        let mut parker = self.enlist(guard);
        kernel::waits_at("notifier", self);
        parker.sleep_until_woken();
        mutex.enter_when_free()
    }

    pub fn wait_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut waits: impl FnMut(&T) -> bool,
    ) -> LockResult<MutexGuard<'a, T>> {
        while waits(&*guard) {
            guard = match self.wait(guard) {
                Ok(guard) => guard,
                poisoned => return poisoned,
            };
        }
        Ok(guard)
    }

    pub fn wait_timeout<'a, T>(&self, guard: MutexGuard<'a, T>, limit: Duration) -> Timed<'a, T> {
        let mutex = guard.holds;
        let parker = kernel::open(self.enlist(guard));
        let timed_out = !parker.sleep_at_most(limit.as_nanos());
        if timed_out {
            let mut index = 0;
            while !kernel::same(kernel::open(self.waiters[index]), parker) {
                index += 1;
            }
            kernel::remove(kernel::unlock(&self.waiters), index);
        }
        match mutex.enter_when_free() {
            Ok(guard) => Ok((guard, WaitTimeoutResult(timed_out))),
            Err(error) => Err(PoisonError((error.0, WaitTimeoutResult(timed_out)))),
        }
    }

    pub fn notify_one(&self) {
        kernel::turn();
        let mut index = 0;
        if kernel::len(&self.waiters) > 1 {
            index = kernel::choose(kernel::len(&self.waiters));
        }
        // Some may have left during the choice.
        let count = kernel::len(&self.waiters);
        if count > 0 {
            Wakes::wake_up(kernel::open(kernel::remove(kernel::unlock(&self.waiters), index % count)));
        }
    }

    pub fn notify_all(&self) {
        kernel::turn();
        while kernel::len(&self.waiters) > 0 {
            Wakes::wake_up(kernel::open(kernel::remove(kernel::unlock(&self.waiters), 0)));
        }
    }
}

impl Debug for Condvar {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Condvar { .. }")
    }
}
