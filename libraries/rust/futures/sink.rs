//! Sinks.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use crate::futures::future::{pinned, poll_fn};
use crate::kernel;

pub trait Sink<Item> {
    type Error;

    fn poll_ready(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Self::Error>>;
    fn start_send(self: Pin<&mut Self>, item: Item) -> Result<(), Self::Error>;
    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Self::Error>>;
    fn poll_close(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Self::Error>>;
}

pub trait SinkExt<Item>: Sink<Item> {
    fn send(&mut self, item: Item) -> Feed<'_, Self, Item> {
        Feed { sink: self, item: Some(item), flushes: true }
    }

    fn feed(&mut self, item: Item) -> Feed<'_, Self, Item> {
        Feed { sink: self, item: Some(item), flushes: false }
    }

    fn flush(&mut self) -> Feed<'_, Self, Item> {
        Feed { sink: self, item: None, flushes: true }
    }

    fn close(&mut self) -> impl Future<Output = Result<(), Self::Error>> {
        poll_fn(move |cx| Sink::poll_close(pinned(&mut *self), cx))
    }
}

impl<Item, S: Sink<Item> + ?Sized> SinkExt<Item> for S {}

pub struct Feed<'a, S: ?Sized, Item> {
    sink: &'a mut S,
    item: Option<Item>,
    flushes: bool,
}

impl<Item, S: Sink<Item> + ?Sized> Future for Feed<'_, S, Item> {
    type Output = Result<(), S::Error>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = kernel::unpin(self);
        if this.item.is_some() || !this.flushes {
            if let Err(error) = ready!(Sink::poll_ready(pinned(&mut *this.sink), cx)) {
                return Poll::Ready(Err(error));
            }
            let Some(item) = kernel::replace(&mut this.item, None) else { panic!("polled Feed after completion") };
            if let Err(error) = Sink::start_send(pinned(&mut *this.sink), item) {
                return Poll::Ready(Err(error));
            }
        }
        if this.flushes { Sink::poll_flush(pinned(&mut *this.sink), cx) } else { Poll::Ready(Ok(())) }
    }
}
