//! A bound on how many things happen at once.

use std::sync::{Condvar, Mutex};

const NEVER_POISONED: &str = "nothing that holds the lock can panic";

pub struct Slots {
    free: Mutex<usize>,
    freed: Condvar,
}

/// Is free again when it is dropped.
pub struct Slot<'a>(&'a Slots);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self { free: Mutex::new(count), freed: Condvar::new() }
    }

    /// Waits until one is free.
    pub fn take(&self) -> Slot<'_> {
        let free = self.free.lock().expect(NEVER_POISONED);
        *self.freed.wait_while(free, |free| *free == 0).expect(NEVER_POISONED) -= 1;
        Slot(self)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().expect(NEVER_POISONED) += 1;
        self.0.freed.notify_one();
    }
}
