//! `Notify`, and one future for `notified` and `notified_owned`.

use super::waiters::{collect_waker, unlist, wake_each};
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

pub struct Notify {
    has_permit: bool,
    queue: Vec<Shared<Waiter>>,
    /// Set and replaced by `notify_waiters`, for the futures not yet polled. tokio counts the calls instead.
    round: Shared<bool>,
}

struct Waiter {
    waker: Option<Waker>,
    notice: Option<Notice>,
}

#[derive(Clone, Copy)]
enum Notice {
    First,
    Last,
    All,
}

impl Notify {
    pub fn new() -> Notify {
        Notify { has_permit: false, queue: vec![], round: kernel::share(false) }
    }

    pub fn const_new() -> Notify {
        Notify::new()
    }

    pub fn notified(&self) -> Notified {
        kernel::turn();
        Notified { notify: kernel::cast(self), stage: Stage::Fresh(self.round), owner: None }
    }

    pub fn notified_owned(self: Arc<Self>) -> Notified {
        let mut notified = self.notified();
        notified.owner = Some(self);
        notified
    }

    pub fn notify_one(&self) {
        kernel::turn();
        kernel::unlock(self).pass_notice(Notice::First);
    }

    pub fn notify_last(&self) {
        kernel::turn();
        kernel::unlock(self).pass_notice(Notice::Last);
    }

    pub fn notify_waiters(&self) {
        kernel::turn();
        kernel::unlock(self).end_round();
    }

    fn pass_notice(&mut self, notice: Notice) {
        let count = kernel::len(&self.queue);
        if count == 0 {
            self.has_permit = true;
            return;
        }
        let index = if matches!(notice, Notice::Last) { count - 1 } else { 0 };
        let waiter = kernel::open(kernel::remove(&mut self.queue, index));
        waiter.notice = Some(notice);
        wake_slot(&mut waiter.waker);
    }

    pub(crate) fn end_round(&mut self) {
        *kernel::open(self.round) = true;
        self.round = kernel::share(false);
        let mut wakers = vec![];
        while kernel::len(&self.queue) > 0 {
            let waiter = kernel::open(kernel::remove(&mut self.queue, 0));
            waiter.notice = Some(Notice::All);
            collect_waker(&mut waiter.waker, &mut wakers);
        }
        wake_each(wakers);
    }
}

impl Default for Notify {
    fn default() -> Notify {
        Notify::new()
    }
}

pub struct Notified {
    notify: Shared<Notify>,
    stage: Stage,
    owner: Option<Arc<Notify>>,
}

enum Stage {
    Fresh(Shared<bool>),
    Waiting(Shared<Waiter>),
    Done,
}

impl Notified {
    pub fn enable(self: Pin<&mut Self>) -> bool {
        kernel::unpin(self).take_notice()
    }

    /// Whether it is done. If not, it is now in the queue.
    fn take_notice(&mut self) -> bool {
        let notify = kernel::open(self.notify);
        match self.stage {
            Stage::Fresh(round) => {
                kernel::turn();
                if !*round && !kernel::replace(&mut notify.has_permit, false) {
                    let waiter = kernel::share(Waiter { waker: None, notice: None });
                    kernel::push(&mut notify.queue, waiter);
                    self.stage = Stage::Waiting(waiter);
                    return false;
                }
            }
            Stage::Waiting(waiter) => {
                // A notice cannot be taken back, so reading one commutes with everything.
                if waiter.notice.is_none() {
                    kernel::turn();
                }
                if waiter.notice.is_none() {
                    return false;
                }
            }
            Stage::Done => {}
        }
        self.stage = Stage::Done;
        true
    }
}

impl Future for Notified {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = kernel::unpin(self);
        if this.take_notice() {
            return Poll::Ready(());
        }
        if let Stage::Waiting(waiter) = this.stage {
            kernel::open(waiter).waker = Some(cx.waker().clone());
        }
        kernel::waits_at("notifier", kernel::open(this.notify));
        Poll::Pending
    }
}

impl Drop for Notified {
    fn drop(&mut self) {
        let Stage::Waiting(waiter) = self.stage else { return };
        kernel::turn();
        let notify = kernel::open(self.notify);
        kernel::open(waiter).waker = None;
        match waiter.notice {
            None => unlist(&mut notify.queue, waiter),
            Some(Notice::All) => {}
            Some(unused) => notify.pass_notice(unused),
        }
    }
}
