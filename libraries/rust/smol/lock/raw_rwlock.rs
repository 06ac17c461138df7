//! The state of an `RwLock`, which prefers writers. Mirrors rwlock/raw.rs.

use std::task::Waker;

use crate::kernel::{self, Shared};
use crate::smol::event::{Event, Listener, new_event, no_listener, notify};
use crate::smol::lock::mutex::{Claim, RawMutex, new_claim, new_raw_mutex};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Upgradable,
    Write,
}

pub struct RawRwLock {
    /// Held by the writer, or by the upgradable reader.
    mutex: Shared<RawMutex>,
    readers: usize,
    /// A writer has the lock, or waits for the readers to leave.
    has_writer: bool,
    on_no_readers: Shared<Event>,
    on_no_writer: Shared<Event>,
}

pub fn new_raw_rwlock() -> Shared<RawRwLock> {
    let (on_no_readers, on_no_writer) = (new_event(), new_event());
    kernel::share(RawRwLock { mutex: new_raw_mutex(), readers: 0, has_writer: false, on_no_readers, on_no_writer })
}

impl RawRwLock {
    pub fn try_access(&mut self, access: Access) -> bool {
        let may_enter = if access == Access::Read { !self.has_writer } else { self.mutex.barge_in() };
        if !may_enter {
            return false;
        }
        if access != Access::Write {
            self.readers += 1;
        } else if self.readers == 0 {
            self.has_writer = true;
        } else {
            self.mutex.unlock_raw();
            return false;
        }
        true
    }

    pub fn end_access(&mut self, access: Access) {
        if access == Access::Write {
            self.has_writer = false;
            notify(self.on_no_writer, 1);
        } else {
            self.readers -= 1;
            if self.readers == 0 {
                notify(self.on_no_readers, 1);
            }
        }
        if access != Access::Read {
            self.mutex.unlock_raw();
        }
    }

    pub fn lower_access(&mut self, from: Access, to: Access) {
        if from == Access::Write {
            self.has_writer = false;
            self.readers += 1;
        }
        if to == Access::Read {
            self.mutex.unlock_raw();
            if from == Access::Write {
                notify(self.on_no_writer, 1);
            }
        }
    }

    /// Turns the upgradable reader into a writer, which may have other readers to wait for.
    pub fn raise_access(&mut self) {
        self.readers -= 1;
        self.has_writer = true;
    }

    pub fn has_one_reader(&self) -> bool {
        self.readers == 1
    }
}

/// A wait for access.
pub struct Request {
    raw: Shared<RawRwLock>,
    pub access: Access,
    /// The lock, while a writer keeps new readers out and waits for the old.
    holds: Option<Shared<RawRwLock>>,
    /// A reader goes by what it saw last, until it is notified.
    saw_writer: bool,
    listener: Listener,
    claim: Option<Claim>,
}

pub fn new_request(raw: Shared<RawRwLock>, access: Access) -> Request {
    let (saw_writer, claim) =
        if access == Access::Read { (raw.has_writer, None) } else { (false, Some(new_claim(raw.mutex))) };
    Request { raw, access, holds: None, saw_writer, listener: no_listener(), claim }
}

pub fn new_upgrade(mut raw: Shared<RawRwLock>) -> Request {
    raw.raise_access();
    Request { raw, access: Access::Write, holds: Some(raw), saw_writer: false, listener: no_listener(), claim: None }
}

impl Request {
    pub fn is_granted(&mut self, waker: Option<&Waker>) -> bool {
        let mut raw = self.raw;
        if self.access == Access::Read {
            return self.may_read(waker);
        }
        if let Some(claim) = &mut self.claim {
            if !claim.press_claim(waker, raw) {
                return false;
            }
            if self.access == Access::Upgradable {
                raw.readers += 1;
                return true;
            }
            raw.has_writer = true;
            self.holds = Some(raw);
            self.listener.listen_to(raw.on_no_readers);
            self.claim = None;
        }
        while raw.readers > 0 {
            if !self.listener.awaits(raw.on_no_readers, waker, "lock", raw) {
                return false;
            }
        }
        self.holds = None;
        true
    }

    fn may_read(&mut self, waker: Option<&Waker>) -> bool {
        let mut raw = self.raw;
        while self.saw_writer || raw.has_writer {
            if !self.listener.is_listening() {
                self.listener.listen_to(raw.on_no_writer);
            } else if self.listener.hears(waker, "lock", raw) {
                // Each reader wakes the next.
                notify(raw.on_no_writer, 1);
            } else {
                return false;
            }
            self.saw_writer = raw.has_writer;
        }
        raw.readers += 1;
        true
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        if let Some(mut raw) = self.holds {
            kernel::turn();
            raw.end_access(Access::Write);
        }
    }
}
