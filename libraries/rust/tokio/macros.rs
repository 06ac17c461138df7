//! What the reader lowers `#[tokio::main]`, `select!`, `join!` and `try_join!` to.

use std::future::{Future, IntoFuture};
use std::pin::Pin;
use std::task::{Context, Poll};

use super::runtime::Builder;
use super::task::coop;
use crate::kernel::{self, Erased, Pattern};

pub fn multi_thread() -> Builder {
    Builder::new_multi_thread()
}

pub fn current_thread() -> Builder {
    Builder::new_current_thread()
}

pub fn with_workers(mut builder: Builder, count: usize) -> Builder {
    builder.worker_threads(count);
    builder
}

pub fn paused(mut builder: Builder) -> Builder {
    builder.start_paused(true);
    builder
}

pub fn main<F: Future>(mut builder: Builder, is_local: bool, future: F) -> F::Output {
    let runtime = builder.enable_all().assemble_runtime(is_local);
    runtime.block_on(future)
}

pub struct Select<'a, F, P> {
    futures: &'a mut F,
    patterns: P,
    /// The branches that are enabled, in order.
    branches: Vec<usize>,
    is_biased: bool,
}

/// Gives the branch that won and its output, or None for the `else`.
pub fn select<F, const N: usize>(
    futures: &mut F,
    enabled: [bool; N],
    patterns: [Pattern; N],
    is_biased: bool,
) -> Select<'_, F, [Pattern; N]> {
    let mut branches = vec![];
    let mut branch = 0usize;
    while branch < kernel::len(&enabled) {
        if enabled[branch] {
            kernel::push(&mut branches, branch);
        }
        branch += 1;
    }
    Select { futures, patterns, branches, is_biased }
}

impl<F, P> Future for Select<'_, F, P> {
    type Output = Option<(usize, Erased)>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        if !coop::has_budget(cx) {
            return Poll::Pending;
        }
        let mut left = kernel::len(&this.branches);
        let mut at = 0;
        if !this.is_biased && left > 1 {
            at = kernel::choose(left);
            kernel::had_turn();
        }
        while left > 0 {
            at %= kernel::len(&this.branches);
            let branch = this.branches[at];
            match kernel::poll(kernel::item::<F, Erased>(this.futures, branch), cx) {
                Poll::Pending => at += 1,
                Poll::Ready(output) => {
                    if kernel::fits(&output, *kernel::item(&this.patterns, branch)) {
                        return Poll::Ready(Some((branch, output)));
                    }
                    kernel::remove(&mut this.branches, at);
                }
            }
            left -= 1;
        }
        if kernel::len(&this.branches) == 0 { Poll::Ready(None) } else { Poll::Pending }
    }
}

enum Slot {
    Running(Erased),
    Done(Erased),
}

pub struct Join {
    slots: Vec<Slot>,
    /// Where the next poll starts. It moves on by one each time, unless the macro is biased.
    start: usize,
    is_biased: bool,
    stops_at_error: bool,
}

pub fn join<F>(futures: F, is_biased: bool) -> Join {
    Join { slots: slots_of(futures), start: 0, is_biased, stops_at_error: false }
}

pub fn try_join<F>(futures: F, is_biased: bool) -> Join {
    Join { slots: slots_of(futures), start: 0, is_biased, stops_at_error: true }
}

fn slots_of<F>(futures: F) -> Vec<Slot> {
    let mut list = kernel::to_vec::<F, std::future::Pending<()>>(futures);
    let mut slots = vec![];
    while kernel::len(&list) > 0 {
        let future = IntoFuture::into_future(kernel::remove(&mut list, 0));
        kernel::push(&mut slots, Slot::Running(kernel::cast(future)));
    }
    slots
}

impl Future for Join {
    type Output = Erased;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Erased> {
        let this = kernel::unpin(self);
        let count = kernel::len(&this.slots);
        let mut pending = 0usize;
        let mut step = 0;
        while step < count {
            let slot = &mut this.slots[(this.start + step) % count];
            step += 1;
            let Slot::Running(future) = slot else { continue };
            let Poll::Ready(output) = kernel::poll(future, cx) else {
                pending += 1;
                continue;
            };
            if !this.stops_at_error {
                *slot = Slot::Done(output);
                continue;
            }
            match kernel::cast::<Erased, Result<Erased, Erased>>(output) {
                Ok(value) => *slot = Slot::Done(value),
                error => {
                    *slot = Slot::Done(kernel::cast(()));
                    return Poll::Ready(kernel::cast(error));
                }
            }
        }
        if pending > 0 {
            // With one future left, the start no longer matters.
            this.start = if this.is_biased || pending == 1 { 0 } else { (this.start + 1) % count };
            return Poll::Pending;
        }
        let mut outputs = vec![];
        while kernel::len(&this.slots) > 0 {
            if let Slot::Done(output) = kernel::remove(&mut this.slots, 0) {
                kernel::push(&mut outputs, output);
            }
        }
        let tuple = kernel::to_tuple(outputs);
        Poll::Ready(if this.stops_at_error { kernel::cast::<Result<Erased, Erased>, _>(Ok(tuple)) } else { tuple })
    }
}
