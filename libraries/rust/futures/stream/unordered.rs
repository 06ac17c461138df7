//! `FuturesUnordered`, which polls its futures in the order that they were woken.

use std::fmt::{self, Debug, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::lists::{shift, unlist};
use crate::futures::stream::concurrent::Buffer;
use crate::futures::stream::{FusedStream, Stream};
use crate::kernel::{self, Shared};
use crate::standard::task::{Wakes, wake_slot, waker_of};

struct Woken<F> {
    members: Vec<Shared<Member<F>>>,
    waker: Option<Waker>,
}

struct Member<F> {
    future: Option<F>,
    /// It stays true once the future has gone, so that a late wake does nothing.
    is_queued: bool,
    woken: Shared<Woken<F>>,
}

impl<F> Wakes for Member<F> {
    fn wake_up(&mut self) {
        if !kernel::replace(&mut self.is_queued, true) {
            let woken = kernel::open(self.woken);
            kernel::push(&mut woken.members, kernel::cast(&*self));
            wake_slot(&mut woken.waker);
        }
    }
}

/// Drops a member's future, even if its poll panics.
struct Release<F>(Shared<Member<F>>);

impl<F> Drop for Release<F> {
    fn drop(&mut self) {
        let member = kernel::open(self.0);
        if kernel::replace(&mut member.is_queued, true) {
            unlist(&mut member.woken.members, self.0);
        }
        member.future = None;
    }
}

pub struct FuturesUnordered<F> {
    /// The last is the one that was pushed or polled last, and is dropped first.
    members: Vec<Shared<Member<F>>>,
    woken: Shared<Woken<F>>,
    has_ended: bool,
}

impl<F> FuturesUnordered<F> {
    pub fn new() -> Self {
        let woken = kernel::share(Woken { members: Vec::new(), waker: None });
        FuturesUnordered { members: Vec::new(), woken, has_ended: false }
    }

    pub fn len(&self) -> usize {
        kernel::len(&self.members)
    }

    pub fn is_empty(&self) -> bool {
        kernel::len(&self.members) == 0
    }

    pub fn push(&self, future: F) {
        let this = kernel::unlock(self);
        let member = kernel::share(Member { future: Some(future), is_queued: true, woken: this.woken });
        this.has_ended = false;
        kernel::push(&mut this.members, member);
        kernel::push(&mut this.woken.members, member);
    }

    pub fn clear(&mut self) {
        *self = FuturesUnordered::new();
    }

    pub(crate) fn release_members(&mut self) {
        while kernel::len(&self.members) > 0 {
            let last = kernel::len(&self.members) - 1;
            drop(Release(kernel::remove(&mut self.members, last)));
        }
    }

    /// It yields after one round, or once two futures have woken themselves.
    pub(crate) fn poll_members<T>(&mut self, cx: &mut Context<'_>) -> Poll<Option<T>> {
        let mut unpolled = kernel::len(&self.members);
        let mut yielded = 0;
        if unpolled > 0 && kernel::len(&self.woken.members) == 0 {
            kernel::turn();
        }
        self.woken.waker = Some(cx.waker().clone());
        while let Some(mut member) = shift(&mut self.woken.members) {
            member.is_queued = false;
            let release = Release(member);
            let waker = waker_of(member);
            let Some(future) = &mut kernel::open(member).future else { unreachable!() };
            unlist(&mut self.members, member);
            if let Poll::Ready(output) = kernel::poll(future, &mut Context::from_waker(&waker)) {
                return Poll::Ready(Some(output));
            }
            kernel::forget(release);
            kernel::push(&mut self.members, member);
            unpolled -= 1;
            if member.is_queued {
                yielded += 1;
            }
            if yielded == 2 || unpolled == 0 {
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
        }
        self.has_ended = kernel::len(&self.members) == 0;
        if self.has_ended { Poll::Ready(None) } else { Poll::Pending }
    }
}

impl<F: Future> Stream for FuturesUnordered<F> {
    type Item = F::Output;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<F::Output>> {
        kernel::unpin(self).poll_members(cx)
    }
}

impl<F: Future> FusedStream for FuturesUnordered<F> {
    fn is_terminated(&self) -> bool {
        self.has_ended
    }
}

impl<F> Drop for FuturesUnordered<F> {
    fn drop(&mut self) {
        self.release_members();
        self.woken.waker = None;
    }
}

impl<F> Default for FuturesUnordered<F> {
    fn default() -> Self {
        FuturesUnordered::new()
    }
}

impl<F> Extend<F> for FuturesUnordered<F> {
    fn extend<I: IntoIterator<Item = F>>(&mut self, futures: I) {
        for future in futures {
            self.push(future);
        }
    }
}

impl<F> FromIterator<F> for FuturesUnordered<F> {
    fn from_iter<I: IntoIterator<Item = F>>(futures: I) -> Self {
        let mut set = FuturesUnordered::new();
        Extend::extend(&mut set, futures);
        set
    }
}

impl<F> Debug for FuturesUnordered<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("FuturesUnordered { ... }")
    }
}

impl<F: Future> Buffer<F> for FuturesUnordered<F> {
    fn buffered_count(&self) -> usize {
        self.len()
    }

    fn add_to_buffer(&mut self, future: F) {
        self.push(future);
    }
}
