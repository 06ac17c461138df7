//! What the reader lowers the macros of futures to.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::future::join::{Join, Shape};
use crate::futures::future::{FusedFuture, Ready};
pub use crate::futures::stream::many::shuffled as stream_select;
use crate::kernel::{self, Erased};

pub fn join<Tuple>(futures: Tuple) -> Join {
    Join::of(futures, Shape::Macro, false)
}

pub fn try_join<Tuple>(futures: Tuple) -> Join {
    Join::of(futures, Shape::Macro, true)
}

/// Gives the index of a branch and its output. With N branches, N means `complete` and N + 1 `default`.
pub fn select<Tuple>(futures: &mut Tuple, has_default: bool, is_biased: bool) -> Select<'_, Tuple> {
    Select { futures, has_default, is_biased }
}

pub struct Select<'a, Tuple> {
    futures: &'a mut Tuple,
    has_default: bool,
    is_biased: bool,
}

impl<Tuple> Future for Select<'_, Tuple> {
    type Output = (usize, Erased);

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        if !this.has_default {
            return this.try_branches(cx);
        }
        match this.try_branches(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Poll::Ready((kernel::len(&*this.futures) + 1, kernel::cast(()))),
            ready => ready,
        }
    }
}

impl<Tuple> Select<'_, Tuple> {
    /// The order is drawn one branch at a time, as what follows a ready branch does not matter.
    fn try_branches(&mut self, cx: &mut Context<'_>) -> Poll<(usize, Erased)> {
        let count = kernel::len(&*self.futures);
        let mut untried = Vec::new();
        while kernel::len(&untried) < count {
            let index = kernel::len(&untried);
            kernel::push(&mut untried, index);
        }
        let mut is_complete = true;
        while kernel::len(&untried) > 0 {
            let left = kernel::len(&untried);
            let place = if self.is_biased || left == 1 { 0 } else { kernel::choose(left) };
            let index = kernel::remove(&mut untried, place);
            let branch = branch_of(&*self.futures, index);
            if !FusedFuture::is_terminated(&*branch) {
                is_complete = false;
                if let Poll::Ready(output) = kernel::poll(branch, cx) {
                    return Poll::Ready((index, output));
                }
            }
        }
        if is_complete { Poll::Ready((count, kernel::cast(()))) } else { Poll::Pending }
    }
}

fn branch_of<Tuple>(futures: &Tuple, index: usize) -> &mut impl FusedFuture {
    kernel::item::<_, Ready<()>>(futures, index)
}

pub fn poll<F: Future>(mut future: F) -> impl Future<Output = Poll<F::Output>> {
    poll_fn(move |cx| Poll::Ready(kernel::poll(&mut future, cx)))
}

pub fn pending() -> impl Future<Output = ()> {
    let mut was_polled = false;
    poll_fn(move |_| {
        if kernel::replace(&mut was_polled, true) {
            return Poll::Ready(());
        }
        kernel::waits_at("nothing", &());
        Poll::Pending
    })
}
