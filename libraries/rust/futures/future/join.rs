//! Waiting for all of several futures.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::FusedFuture;
use crate::futures::stream::{FuturesOrdered, poll_stream};
use crate::kernel::{self, Erased};

/// Past so many futures, `join_all` polls only those that were woken.
const SMALL: usize = 30;

enum Part {
    Running(Erased),
    Done(Erased),
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Tuple,
    /// A tuple too, but the futures are variables, so they are dropped last to first.
    Macro,
    List,
}

pub struct Join {
    parts: Vec<Part>,
    shape: Shape,
    tries: bool,
}

impl Join {
    pub fn of<L>(futures: L, shape: Shape, tries: bool) -> Join {
        let mut futures = kernel::to_vec(futures);
        let mut parts = Vec::new();
        while kernel::len(&futures) > 0 {
            kernel::push(&mut parts, Part::Running(kernel::remove(&mut futures, 0)));
        }
        Join { parts, shape, tries }
    }

    fn take_outputs(&mut self) -> Erased {
        let mut outputs = Vec::new();
        while kernel::len(&outputs) < kernel::len(&self.parts) {
            let index = kernel::len(&outputs);
            let Part::Done(output) = kernel::replace(&mut self.parts[index], Part::Gone) else { unreachable!() };
            kernel::push(&mut outputs, output);
        }
        if self.shape != Shape::List {
            return kernel::to_tuple(outputs);
        }
        self.parts = Vec::new();
        kernel::cast(outputs)
    }
}

fn as_result(output: Erased) -> Result<Erased, Erased> {
    kernel::cast(output)
}

fn succeed<T>(value: T, tries: bool) -> Poll<Erased> {
    Poll::Ready(if tries { kernel::cast(Ok::<_, ()>(value)) } else { kernel::cast(value) })
}

fn fail(error: Erased) -> Poll<Erased> {
    Poll::Ready(kernel::cast(Err::<(), _>(error)))
}

impl Future for Join {
    type Output = Erased;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Erased> {
        let this = kernel::unpin(self);
        let mut is_done = true;
        let mut index = 0;
        while index < kernel::len(&this.parts) {
            let part = &mut this.parts[index];
            index += 1;
            let polled = match part {
                Part::Running(future) => kernel::poll(future, cx),
                Part::Done(_) => continue,
                Part::Gone if this.tries => panic!("TryMaybeDone polled after value taken"),
                Part::Gone => panic!("MaybeDone polled after value taken"),
            };
            match polled {
                Poll::Pending => is_done = false,
                Poll::Ready(output) if !this.tries => *part = Part::Done(output),
                Poll::Ready(output) => match as_result(output) {
                    Ok(value) => *part = Part::Done(value),
                    Err(error) => {
                        *part = Part::Gone;
                        if this.shape == Shape::List {
                            this.parts = Vec::new();
                        }
                        return fail(error);
                    }
                },
            }
        }
        if is_done { succeed(this.take_outputs(), this.tries) } else { Poll::Pending }
    }
}

impl FusedFuture for Join {
    fn is_terminated(&self) -> bool {
        matches!(self.parts[0], Part::Gone)
    }
}

impl Drop for Join {
    fn drop(&mut self) {
        while self.shape == Shape::Macro && kernel::len(&self.parts) > 0 {
            let last = kernel::len(&self.parts) - 1;
            kernel::remove(&mut self.parts, last);
        }
    }
}

pub fn join<A, B>(a: A, b: B) -> Join {
    Join::of((a, b), Shape::Tuple, false)
}

pub fn join3<A, B, C>(a: A, b: B, c: C) -> Join {
    Join::of((a, b, c), Shape::Tuple, false)
}

pub fn join4<A, B, C, D>(a: A, b: B, c: C, d: D) -> Join {
    Join::of((a, b, c, d), Shape::Tuple, false)
}

pub fn join5<A, B, C, D, E>(a: A, b: B, c: C, d: D, e: E) -> Join {
    Join::of((a, b, c, d, e), Shape::Tuple, false)
}

pub fn try_join<A, B>(a: A, b: B) -> Join {
    Join::of((a, b), Shape::Tuple, true)
}

pub fn try_join3<A, B, C>(a: A, b: B, c: C) -> Join {
    Join::of((a, b, c), Shape::Tuple, true)
}

pub fn try_join4<A, B, C, D>(a: A, b: B, c: C, d: D) -> Join {
    Join::of((a, b, c, d), Shape::Tuple, true)
}

pub fn try_join5<A, B, C, D, E>(a: A, b: B, c: C, d: D, e: E) -> Join {
    Join::of((a, b, c, d, e), Shape::Tuple, true)
}

pub enum JoinAll<F: Future> {
    Small(Join),
    Big { futures: FuturesOrdered<F>, outputs: Vec<Erased>, tries: bool },
}

pub use self::JoinAll as TryJoinAll;

pub fn join_all<I: IntoIterator<Item: Future>>(futures: I) -> JoinAll<I::Item> {
    join_many(futures, false)
}

pub fn try_join_all<I: IntoIterator<Item: Future>>(futures: I) -> JoinAll<I::Item> {
    join_many(futures, true)
}

fn join_many<I: IntoIterator<Item: Future>>(futures: I, tries: bool) -> JoinAll<I::Item> {
    let futures = IntoIterator::into_iter(futures);
    if !matches!(Iterator::size_hint(&futures), (_, Some(most)) if most <= SMALL) {
        return JoinAll::Big { futures: FuturesOrdered::from_iter(futures), outputs: Vec::new(), tries };
    }
    let mut parts = Vec::new();
    for future in futures {
        kernel::push(&mut parts, Part::Running(kernel::cast(future)));
    }
    JoinAll::Small(Join { parts, shape: Shape::List, tries })
}

impl<F: Future> Future for JoinAll<F> {
    type Output = Erased;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Erased> {
        match kernel::unpin(self) {
            JoinAll::Small(join) => kernel::poll(join, cx),
            JoinAll::Big { futures, outputs, tries } => {
                while let Some(output) = ready!(poll_stream(futures, cx)) {
                    let output = kernel::cast(output);
                    match if *tries { as_result(output) } else { Ok(output) } {
                        Ok(value) => kernel::push(outputs, value),
                        Err(error) => return fail(error),
                    }
                }
                succeed(kernel::replace(outputs, Vec::new()), *tries)
            }
        }
    }
}
