//! event-listener 5, which smol's own channels and locks wait at.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::kernel::{self, Shared};
use crate::smol::event::{self, Listener, new_event, no_listener};

pub struct Event {
    inner: Shared<event::Event>,
}

impl Event {
    pub fn new() -> Self {
        Event { inner: new_event() }
    }

    pub fn listen(&self) -> EventListener {
        kernel::turn();
        let mut listener = no_listener();
        listener.listen_to(self.inner);
        EventListener { event: self.inner, listener }
    }

    pub fn notify(&self, count: usize) -> usize {
        kernel::turn();
        event::notify(self.inner, count)
    }
}

impl Default for Event {
    fn default() -> Self {
        Event::new()
    }
}

pub struct EventListener {
    event: Shared<event::Event>,
    listener: Listener,
}

impl Future for EventListener {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        kernel::turn();
        let this = kernel::unpin(self);
        if this.listener.hears(Some(cx.waker()), "notifier", this.event) { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for EventListener {
    fn drop(&mut self) {
        // One that has been notified passes that on, which other threads can see.
        if self.listener.is_listening() {
            kernel::turn();
        }
    }
}
