//! A queue with one receiver. A send that overfills it still succeeds, and parks its sender until an item is taken.

use std::fmt::{self, Debug, Formatter};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::futures::channel::errors::SendErrorKind;
pub use crate::futures::channel::errors::{RecvError, SendError, TryRecvError, TrySendError};
use crate::futures::future::FusedFuture;
use crate::futures::lists::shift;
use crate::futures::sink::Sink;
use crate::futures::stream::consumers::drive;
use crate::futures::stream::{FusedStream, Stream};
use crate::kernel::{self, Shared};
use crate::standard::task::wake_slot;

pub use self::{Receiver as UnboundedReceiver, Sender as UnboundedSender};

struct Seat {
    is_parked: bool,
    waker: Option<Waker>,
}

fn seat() -> Shared<Seat> {
    kernel::share(Seat { is_parked: false, waker: None })
}

struct Channel<T> {
    items: Vec<T>,
    buffer: Option<usize>,
    is_open: bool,
    senders: usize,
    parked: Vec<Shared<Seat>>,
    receiver: Option<Waker>,
}

impl<T> Channel<T> {
    fn unpark_first(&mut self) {
        if let Some(mut seat) = shift(&mut self.parked) {
            seat.is_parked = false;
            wake_slot(&mut seat.waker);
        }
    }

    fn shut_by_sender(&mut self) {
        self.is_open = false;
        wake_slot(&mut self.receiver);
    }
}

pub fn channel<T>(buffer: usize) -> (Sender<T>, Receiver<T>) {
    if buffer >= 0x3fff_ffff_ffff_ffff {
        panic!("requested buffer size too large");
    }
    open(Some(buffer))
}

pub fn unbounded<T>() -> (Sender<T>, Receiver<T>) {
    open(None)
}

fn open<T>(buffer: Option<usize>) -> (Sender<T>, Receiver<T>) {
    let channel = Channel { items: Vec::new(), buffer, is_open: true, senders: 1, parked: Vec::new(), receiver: None };
    let channel = kernel::share(channel);
    let sender = Sender { feeds: Some(channel), seat: seat(), is_bounded: buffer.is_some() };
    (sender, Receiver { drains: channel, has_ended: false })
}

pub struct Sender<T> {
    feeds: Option<Shared<Channel<T>>>,
    seat: Shared<Seat>,
    is_bounded: bool,
}

impl<T> Sender<T> {
    pub fn try_send(&self, item: T) -> Result<(), TrySendError<T>> {
        kernel::turn();
        let kind = match self.feeds {
            Some(_) if self.seat.is_parked => {
                kernel::open(self.seat).waker = None;
                SendErrorKind::Full
            }
            Some(mut channel) if channel.is_open => {
                kernel::push(&mut channel.items, item);
                kernel::sent();
                if matches!(channel.buffer, Some(buffer) if kernel::len(&channel.items) > buffer) {
                    kernel::open(self.seat).is_parked = true;
                    kernel::push(&mut channel.parked, self.seat);
                }
                wake_slot(&mut channel.receiver);
                return Ok(());
            }
            _ => SendErrorKind::Disconnected,
        };
        Err(TrySendError { error: SendError { kind }, item })
    }

    pub fn unbounded_send(&self, item: T) -> Result<(), TrySendError<T>> {
        self.try_send(item)
    }

    pub fn start_send(&self, item: T) -> Result<(), SendError> {
        match self.try_send(item) {
            Ok(()) => Ok(()),
            Err(failure) => Err(failure.error),
        }
    }

    pub fn poll_ready(&self, cx: &mut Context<'_>) -> Poll<Result<(), SendError>> {
        kernel::turn();
        self.await_room(cx)
    }

    pub fn is_closed(&self) -> bool {
        kernel::turn();
        !matches!(self.feeds, Some(channel) if channel.is_open)
    }

    pub fn close_channel(&self) {
        kernel::turn();
        if let Some(mut channel) = self.feeds {
            channel.shut_by_sender();
        }
    }

    pub fn disconnect(&mut self) {
        if let Some(mut channel) = self.feeds {
            kernel::turn();
            self.feeds = None;
            channel.senders -= 1;
            if channel.senders == 0 {
                channel.shut_by_sender();
            }
        }
    }

    pub fn same_receiver(&self, other: &Self) -> bool {
        matches!((self.feeds, other.feeds), (Some(one), Some(other)) if kernel::same(&*one, &*other))
    }

    pub fn len(&self) -> usize {
        kernel::turn();
        if let Some(channel) = self.feeds { kernel::len(&channel.items) } else { 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn await_room(&self, cx: &mut Context<'_>) -> Poll<Result<(), SendError>> {
        match self.feeds {
            Some(channel) if channel.is_open && self.seat.is_parked => {
                kernel::open(self.seat).waker = Some(cx.waker().clone());
                kernel::waits_at("senders", &*channel);
                Poll::Pending
            }
            Some(channel) if channel.is_open => Poll::Ready(Ok(())),
            _ => Poll::Ready(Err(SendError { kind: SendErrorKind::Disconnected })),
        }
    }
}

impl<T> Sink<T> for Sender<T> {
    type Error = SendError;

    /// With no wait at stake, the turn in `start_send` is enough to meet a close.
    fn poll_ready(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), SendError>> {
        let this = kernel::unpin(self);
        if this.seat.is_parked {
            kernel::turn();
        }
        this.await_room(cx)
    }

    fn start_send(self: Pin<&mut Self>, item: T) -> Result<(), SendError> {
        Sender::start_send(kernel::unpin(self), item)
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), SendError>> {
        match Sink::poll_ready(self, cx) {
            Poll::Ready(_) => Poll::Ready(Ok(())),
            Poll::Pending => Poll::Pending,
        }
    }

    fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), SendError>> {
        kernel::unpin(self).disconnect();
        Poll::Ready(Ok(()))
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        if let Some(mut channel) = self.feeds {
            channel.senders += 1;
        }
        Sender { feeds: self.feeds, seat: seat(), is_bounded: self.is_bounded }
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.disconnect();
    }
}

impl<T> Debug for Sender<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = if self.is_bounded { "Sender" } else { "UnboundedSender" };
        f.debug_struct(name).field("closed", &self.is_closed()).finish()
    }
}

pub struct Receiver<T> {
    drains: Shared<Channel<T>>,
    has_ended: bool,
}

impl<T> Receiver<T> {
    pub fn recv(&mut self) -> impl FusedFuture<Output = Result<T, RecvError>> {
        drive(self, |item| Some(if let Some(item) = item { Ok(item) } else { Err(RecvError) }))
    }

    pub fn try_recv(&mut self) -> Result<T, TryRecvError> {
        match self.try_next()? {
            Some(item) => Ok(item),
            None => Err(TryRecvError::Closed),
        }
    }

    pub fn try_next(&mut self) -> Result<Option<T>, TryRecvError> {
        kernel::turn();
        let item = shift(&mut self.drains.items);
        match item {
            Some(_) => {
                kernel::received();
                self.drains.unpark_first();
            }
            None if self.drains.is_open => return Err(TryRecvError::Empty),
            None => self.has_ended = true,
        }
        Ok(item)
    }

    pub fn close(&mut self) {
        if !self.has_ended {
            kernel::turn();
            self.drains.is_open = false;
            while kernel::len(&self.drains.parked) > 0 {
                self.drains.unpark_first();
            }
        }
    }
}

impl<T> Stream for Receiver<T> {
    type Item = T;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        let this = kernel::unpin(self);
        if let Ok(item) = Receiver::try_next(this) {
            return Poll::Ready(item);
        }
        this.drains.receiver = Some(cx.waker().clone());
        kernel::waits_at("receivers", &*this.drains);
        Poll::Pending
    }
}

impl<T> FusedStream for Receiver<T> {
    fn is_terminated(&self) -> bool {
        self.has_ended
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.close();
        while let Some(item) = shift(&mut self.drains.items) {
            drop(item);
        }
    }
}

impl<T> Debug for Receiver<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        kernel::turn();
        let is_closed = !self.has_ended && !self.drains.is_open && kernel::len(&self.drains.items) == 0;
        f.debug_struct("Receiver").field("closed", &is_closed).finish()
    }
}
