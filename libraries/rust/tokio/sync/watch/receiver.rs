//! The receivers of a watch channel.

use super::error::RecvError;
use super::{Channel, Ref};
use crate::kernel::{self, Shared};
use crate::tokio::sync::waiters::{Seat, unlist};
use crate::tokio::task::coop;
use std::future::poll_fn;
use std::task::{Context, Poll};

pub struct Receiver<T> {
    drains: Shared<Channel<T>>,
    has_news: Shared<bool>,
}

pub(super) fn receiver_of<T>(drains: Shared<Channel<T>>, has_news: bool) -> Receiver<T> {
    let channel = kernel::open(drains);
    let has_news = kernel::share(has_news);
    kernel::push(&mut channel.receivers, has_news);
    channel.handles += 1;
    Receiver { drains, has_news }
}

impl<T> Receiver<T> {
    fn take_news(&self) -> bool {
        kernel::replace(kernel::open(self.has_news), false)
    }

    fn lend_and_update(&self) -> Ref<T> {
        let mut value = kernel::open(self.drains).lend_value();
        value.ref_is_new = self.take_news();
        value
    }

    fn pend_unless_closed<R>(&self, seat: &Seat, cx: &mut Context<'_>) -> Poll<Result<R, RecvError>> {
        if self.drains.senders > 0 {
            return seat.pend_at("receivers", kernel::open(self.drains), cx);
        }
        coop::spend();
        Poll::Ready(Err(RecvError(())))
    }

    pub fn borrow(&self) -> Ref<T> {
        kernel::turn();
        let mut value = kernel::open(self.drains).lend_value();
        value.ref_is_new = *self.has_news;
        value
    }

    pub fn borrow_and_update(&mut self) -> Ref<T> {
        kernel::turn();
        self.lend_and_update()
    }

    pub fn has_changed(&self) -> Result<bool, RecvError> {
        if self.is_closed() { Err(RecvError(())) } else { Ok(*self.has_news) }
    }

    pub fn is_closed(&self) -> bool {
        kernel::turn();
        self.drains.senders == 0
    }

    pub fn mark_changed(&mut self) {
        *kernel::open(self.has_news) = true;
    }

    pub fn mark_unchanged(&mut self) {
        kernel::turn();
        self.take_news();
    }

    pub async fn changed(&mut self) -> Result<(), RecvError> {
        let seat = Seat::among(&self.drains.awaiting_change);
        poll_fn(|cx| {
            if !coop::has_budget(cx) {
                return Poll::Pending;
            }
            kernel::turn();
            if !self.take_news() {
                return self.pend_unless_closed(&seat, cx);
            }
            coop::spend();
            Poll::Ready(Ok(()))
        })
        .await
    }

    pub async fn wait_for(&mut self, mut accepts: impl FnMut(&T) -> bool) -> Result<Ref<T>, RecvError> {
        let seat = Seat::among(&self.drains.awaiting_change);
        let mut is_first_look = true;
        poll_fn(|cx| {
            if !coop::has_budget(cx) {
                return Poll::Pending;
            }
            kernel::turn();
            if kernel::replace(&mut is_first_look, false) || *self.has_news {
                let value = self.lend_and_update();
                if accepts(kernel::open(value.ref_target)) {
                    coop::spend();
                    return Poll::Ready(Ok(value));
                }
            }
            self.pend_unless_closed(&seat, cx)
        })
        .await
    }

    pub fn same_channel(&self, other: &Receiver<T>) -> bool {
        kernel::same(kernel::open(self.drains), kernel::open(other.drains))
    }
}

impl<T> Clone for Receiver<T> {
    fn clone(&self) -> Receiver<T> {
        receiver_of(self.drains, *self.has_news)
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        kernel::turn();
        let channel = kernel::open(self.drains);
        unlist(&mut channel.receivers, self.has_news);
        if kernel::len(&channel.receivers) == 0 {
            channel.awaiting_close.wake_everyone();
        }
        channel.lose_handle();
    }
}
