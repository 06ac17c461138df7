//! The blocking lock that a channel holds while the user's code looks at its value.

use crate::kernel::{self, Gate, Shared};

/// Nothing can try it without blocking, so a release needs no turn.
pub struct ThreadLock {
    readers: usize,
    is_written: bool,
    queued_writers: usize,
    gate: Option<Gate>,
}

pub struct Held {
    holds: Shared<ThreadLock>,
}

impl ThreadLock {
    pub fn unheld() -> ThreadLock {
        ThreadLock { readers: 0, is_written: false, queued_writers: 0, gate: None }
    }

    pub fn is_held(&self) -> bool {
        self.is_written || self.readers > 0
    }

    /// A waiting writer keeps new readers out, which is how two `borrow`s on one thread can deadlock.
    pub fn hold_to_read(&mut self) -> Held {
        while self.is_written || self.queued_writers > 0 {
            self.block_until_release();
        }
        self.readers += 1;
        Held { holds: kernel::cast(self) }
    }

    pub fn hold_to_write(&mut self) -> Held {
        self.queued_writers += 1;
        while self.is_held() {
            self.block_until_release();
        }
        self.queued_writers -= 1;
        self.is_written = true;
        Held { holds: kernel::cast(self) }
    }

    pub fn block_until_release(&mut self) {
        let gate = match self.gate {
            Some(gate) => gate,
            None => kernel::gate(),
        };
        self.gate = Some(gate);
        kernel::waits_at("lock", self);
        kernel::block_at(gate);
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let lock = kernel::open(self.holds);
        if lock.is_written {
            lock.is_written = false;
        } else {
            lock.readers -= 1;
        }
        if lock.readers == 0
            && let Some(gate) = kernel::replace(&mut lock.gate, None)
        {
            kernel::open_gate(gate);
        }
    }
}
