//! The errors of `mpsc`.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SendErrorKind {
    Full,
    Disconnected,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SendError {
    pub(super) kind: SendErrorKind,
}

impl SendError {
    pub fn is_full(&self) -> bool {
        self.kind == SendErrorKind::Full
    }

    pub fn is_disconnected(&self) -> bool {
        self.kind == SendErrorKind::Disconnected
    }
}

impl Display for SendError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            SendErrorKind::Full => "send failed because channel is full",
            SendErrorKind::Disconnected => "send failed because receiver is gone",
        })
    }
}

impl Error for SendError {}

#[derive(Clone, PartialEq, Eq)]
pub struct TrySendError<T> {
    pub(super) error: SendError,
    pub(super) item: T,
}

impl<T> TrySendError<T> {
    pub fn is_full(&self) -> bool {
        self.error.is_full()
    }

    pub fn is_disconnected(&self) -> bool {
        self.error.is_disconnected()
    }

    pub fn into_inner(self) -> T {
        self.item
    }

    pub fn into_send_error(self) -> SendError {
        self.error
    }
}

impl<T> Debug for TrySendError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("TrySendError").field("kind", &self.error.kind).finish()
    }
}

impl<T> Display for TrySendError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.error, f)
    }
}

impl<T> Error for TrySendError<T> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryRecvError {
    Empty,
    Closed,
}

impl TryRecvError {
    pub fn is_empty(&self) -> bool {
        matches!(self, TryRecvError::Empty)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self, TryRecvError::Closed)
    }
}

impl Display for TryRecvError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TryRecvError::Empty => "receive failed because channel is empty",
            TryRecvError::Closed => "receive failed because channel is closed",
        })
    }
}

impl Error for TryRecvError {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecvError;

impl Display for RecvError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("receive failed because channel is empty and closed")
    }
}

impl Error for RecvError {}
