//! Polls and wakers.

use std::sync::Arc;

use super::ptr::Null;
use crate::kernel::{self, Shared};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Poll<T> {
    Ready(T),
    Pending,
}

impl<T> Poll<T> {
    pub fn is_ready(&self) -> bool {
        matches!(self, Poll::Ready(_))
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Poll::Pending)
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Poll<U> {
        match self {
            Poll::Ready(value) => Poll::Ready(change(value)),
            Poll::Pending => Poll::Pending,
        }
    }

    pub fn map_ok<A, B, U>(self, change: impl FnOnce(A) -> B) -> Poll<U> {
        self.map_outcome(|outcome: Result<A, ()>| outcome.map(change))
    }

    pub fn map_err<A, B, U>(self, change: impl FnOnce(A) -> B) -> Poll<U> {
        self.map_outcome(|outcome: Result<(), A>| outcome.map_err(change))
    }

    /// The `Result` is a future's, or else a stream's, inside an `Option`.
    fn map_outcome<A, B, U>(self, change: impl FnOnce(A) -> B) -> Poll<U> {
        let Poll::Ready(value) = self else { return Poll::Pending };
        if kernel::type_name(kernel::type_of(&value)) == "Option" {
            return Poll::Ready(kernel::cast(kernel::cast::<T, Option<A>>(value).map(change)));
        }
        Poll::Ready(kernel::cast(change(kernel::cast(value))))
    }
}

impl<T> From<T> for Poll<T> {
    fn from(value: T) -> Self {
        Poll::Ready(value)
    }
}

pub struct Context<'a> {
    waker: &'a Waker,
}

impl<'a> Context<'a> {
    pub fn from_waker(waker: &'a Waker) -> Self {
        Context { waker }
    }

    pub fn waker(&self) -> &'a Waker {
        self.waker
    }
}

/// What a library's waker wakes. It takes no turn.
pub trait Wakes {
    fn wake_up(&mut self);
}

pub trait Wake {
    fn wake(self: Arc<Self>);

    fn wake_by_ref(self: &Arc<Self>)
    where
        Self: Sized,
    {
        Wake::wake(Clone::clone(self));
    }
}

/// Stands for the program's own `Wake`, for rustc.
pub struct Custom;

impl Wake for Custom {
    fn wake(self: Arc<Self>) {}
}

pub struct RawWaker {
    data: Null,
    table: &'static RawWakerVTable,
}

impl RawWaker {
    pub fn new(data: Null, table: &'static RawWakerVTable) -> RawWaker {
        RawWaker { data, table }
    }
}

pub struct RawWakerVTable {
    on_clone: fn(Null) -> RawWaker,
    on_wake: fn(Null),
    on_wake_by_ref: fn(Null),
    on_drop: fn(Null),
}

impl RawWakerVTable {
    pub fn new(
        on_clone: fn(Null) -> RawWaker,
        on_wake: fn(Null),
        on_wake_by_ref: fn(Null),
        on_drop: fn(Null),
    ) -> RawWakerVTable {
        RawWakerVTable { on_clone, on_wake, on_wake_by_ref, on_drop }
    }
}

/// A `RawWaker` that a `Waker` owns.
pub struct Adopted(RawWaker);

impl Drop for Adopted {
    fn drop(&mut self) {
        (self.0.table.on_drop)(self.0.data);
    }
}

pub enum Waker {
    Library(Shared<dyn Wakes>),
    Program(Arc<Custom>),
    Raw(Adopted),
    Idle,
}

impl Waker {
    pub fn noop() -> &'static Waker {
        kernel::open(kernel::share(Waker::Idle))
    }

    pub fn from_raw(raw: RawWaker) -> Waker {
        Waker::Raw(Adopted(raw))
    }

    pub fn wake(self) {
        match self {
            Waker::Library(target) => Wakes::wake_up(kernel::open(target)),
            Waker::Program(target) => Wake::wake(target),
            Waker::Raw(raw) => {
                let RawWaker { data, table } = raw.0;
                kernel::forget(raw);
                (table.on_wake)(data);
            }
            Waker::Idle => {}
        }
    }

    pub fn wake_by_ref(&self) {
        match self {
            Waker::Library(target) => Wakes::wake_up(kernel::open(*target)),
            Waker::Program(target) => Wake::wake_by_ref(target),
            Waker::Raw(raw) => (raw.0.table.on_wake_by_ref)(raw.0.data),
            Waker::Idle => {}
        }
    }

    pub fn will_wake(&self, other: &Waker) -> bool {
        match (self, other) {
            (Waker::Library(one), Waker::Library(other)) => kernel::same(kernel::open(*one), kernel::open(*other)),
            (Waker::Program(one), Waker::Program(other)) => Arc::ptr_eq(one, other),
            (Waker::Raw(_), Waker::Raw(_)) => kernel::refuse("whether two `RawWaker`s are the same", ""),
            (Waker::Idle, Waker::Idle) => true,
            _ => false,
        }
    }
}

impl Clone for Waker {
    fn clone(&self) -> Waker {
        match self {
            Waker::Library(target) => Waker::Library(*target),
            Waker::Program(target) => Waker::Program(Clone::clone(target)),
            Waker::Raw(raw) => Waker::from_raw((raw.0.table.on_clone)(raw.0.data)),
            Waker::Idle => Waker::Idle,
        }
    }

    fn clone_from(&mut self, source: &Waker) {
        if !self.will_wake(source) {
            *self = Clone::clone(source);
        }
    }
}

impl<W> From<Arc<W>> for Waker {
    fn from(target: Arc<W>) -> Waker {
        Waker::Program(kernel::cast(target))
    }
}

impl std::fmt::Debug for Waker {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        kernel::refuse("the text of a `Waker`", "It holds addresses. Print something else.")
    }
}

pub fn waker_of<T: Wakes>(target: Shared<T>) -> std::task::Waker {
    kernel::cast(Waker::Library(kernel::cast(target)))
}

pub fn wake_slot(slot: &mut Option<std::task::Waker>) {
    if let Some(waker) = kernel::replace(slot, None) {
        waker.wake();
    }
}
