//! What smol's channels and locks wait at. Mirrors event-listener's intrusive.rs.

use std::task::{Poll, Waker};

use crate::futures::lists::{shift, unlist};
use crate::kernel::{self, Shared};
use crate::standard::task::{wake_slot, waker_of};
use crate::standard::thread::Parker;

#[derive(Clone, Copy, PartialEq)]
enum Notice {
    Awaited,
    Plain,
    Additional,
}

struct Entry {
    event: Shared<Event>,
    notice: Notice,
    waker: Option<Waker>,
}

pub struct Event {
    waiting: Vec<Shared<Entry>>,
    /// The listeners that have been notified, and have neither heard it nor been dropped.
    notified: usize,
}

pub fn new_event() -> Shared<Event> {
    kernel::share(Event { waiting: Vec::new(), notified: 0 })
}

fn notify_first(mut event: Shared<Event>, notice: Notice) {
    if let Some(mut entry) = shift(&mut event.waiting) {
        event.notified += 1;
        entry.notice = notice;
        wake_slot(&mut entry.waker);
    }
}

/// Sees that so many listeners are notified, counting those that already are. Gives how many it added.
pub fn notify(event: Shared<Event>, count: usize) -> usize {
    let before = event.notified;
    while event.notified < count && kernel::len(&event.waiting) > 0 {
        notify_first(event, Notice::Plain);
    }
    event.notified - before
}

pub fn notify_all(event: Shared<Event>) {
    notify(event, event.notified + kernel::len(&event.waiting));
}

pub fn notify_additional(event: Shared<Event>) {
    notify_first(event, Notice::Additional);
}

/// The place for a listener. Dropping one that was notified passes the notification on.
pub struct Listener {
    entry: Option<Shared<Entry>>,
}

pub fn no_listener() -> Listener {
    Listener { entry: None }
}

impl Listener {
    pub fn is_listening(&self) -> bool {
        self.entry.is_some()
    }

    pub fn listen_to(&mut self, mut event: Shared<Event>) {
        let entry = kernel::share(Entry { event, notice: Notice::Awaited, waker: None });
        kernel::push(&mut event.waiting, entry);
        self.entry = Some(entry);
    }

    /// Uses up its notification, or else keeps the waker. With no waker, it blocks until there is a notification.
    /// The kind and the object are what findings are told.
    pub fn hears<T>(&mut self, waker: Option<&Waker>, kind: &str, object: Shared<T>) -> bool {
        let Some(mut entry) = self.entry else { unreachable!() };
        while entry.notice == Notice::Awaited {
            kernel::waits_at(kind, &*object);
            if let Some(waker) = waker {
                entry.waker = Some(waker.clone());
                return false;
            }
            let mut parker = Parker::fresh();
            entry.waker = Some(waker_of(parker));
            parker.sleep_until_woken();
        }
        entry.event.notified -= 1;
        self.entry = None;
        true
    }

    /// One step of the loop that most waits are: listen if it is not yet, and then see whether it has been notified.
    pub fn awaits<T>(&mut self, event: Shared<Event>, waker: Option<&Waker>, kind: &str, object: Shared<T>) -> bool {
        if !self.is_listening() {
            self.listen_to(event);
        }
        self.hears(waker, kind, object)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let Some(entry) = self.entry else { return };
        let mut event = entry.event;
        if entry.notice == Notice::Awaited {
            return unlist(&mut event.waiting, entry);
        }
        event.notified -= 1;
        if entry.notice == Notice::Additional {
            return notify_additional(event);
        }
        notify(event, 1);
    }
}

/// The result of a wait that had no waker, and so blocked.
pub fn blocked<T>(polled: Poll<T>) -> T {
    let Poll::Ready(output) = polled else { unreachable!() };
    output
}
