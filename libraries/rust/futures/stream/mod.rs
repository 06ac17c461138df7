//! Streams. futures-lite shares the trait, and whichever adapters behave the same.

pub mod adapters;
pub mod awaiting;
pub mod concurrent;
pub mod consumers;
pub mod ext;
pub mod fallible;
pub mod holding;
pub mod many;
pub mod ordered;
pub mod pairs;
pub mod sources;
pub mod unordered;

use std::pin::Pin;
use std::task::{Context, Poll};

pub use self::Stream as TryStream;
pub use self::adapters::{Fuse, Take};
pub use self::ext::{StreamExt, TryStreamExt};
pub use self::fallible::try_unfold;
pub use self::holding::Peekable;
pub use self::many::{SelectAll, StreamFuture, select_all};
pub use self::ordered::FuturesOrdered;
pub use self::pairs::select;
pub use self::sources::{empty, iter, once, pending, poll_fn, repeat, repeat_with, unfold};
pub use self::unordered::FuturesUnordered;
use crate::futures::future::pinned;
pub use crate::futures::future::{AbortHandle, AbortRegistration, Abortable, Aborted, abortable};
use crate::kernel;

pub mod futures_unordered {
    pub use crate::futures::stream::unordered::FuturesUnordered;
}

pub type BoxStream<'a, T> = Pin<Box<dyn Stream<Item = T> + 'a>>;
pub type LocalBoxStream<'a, T> = Pin<Box<dyn Stream<Item = T> + 'a>>;

pub trait Stream {
    type Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>>;
}

pub trait FusedStream: Stream {
    fn is_terminated(&self) -> bool;
}

/// Polls any stream where it is.
pub fn poll_stream<S: Stream + ?Sized>(stream: &mut S, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
    Stream::poll_next(pinned(stream), cx)
}

impl<S: Stream + ?Sized> Stream for &mut S {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        poll_stream(&mut **kernel::unpin(self), cx)
    }
}

impl<S: FusedStream + ?Sized> FusedStream for &mut S {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&**self)
    }
}

impl<S: Stream + ?Sized> Stream for Box<S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        poll_stream(&mut **kernel::unpin(self), cx)
    }
}

impl<S: FusedStream + ?Sized> FusedStream for Box<S> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&**self)
    }
}

impl<S: Stream + ?Sized> Stream for Pin<&mut S> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        poll_stream(kernel::unlock(&**kernel::unpin(self)), cx)
    }
}

impl<S: FusedStream + ?Sized> FusedStream for Pin<&mut S> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&**self)
    }
}

impl<S: Stream + ?Sized> Stream for Pin<Box<S>> {
    type Item = S::Item;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<S::Item>> {
        poll_stream(kernel::unlock(&**kernel::unpin(self)), cx)
    }
}

impl<S: FusedStream + ?Sized> FusedStream for Pin<Box<S>> {
    fn is_terminated(&self) -> bool {
        FusedStream::is_terminated(&**self)
    }
}
