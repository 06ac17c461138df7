//! `io::Error`, as programs make it themselves.

use std::fmt::{self, Debug, Display, Formatter};

use crate::kernel;
use crate::standard::convert::contents_for;
use crate::standard::error::message_or_error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ErrorKind {
    NotFound,
    PermissionDenied,
    ConnectionRefused,
    ConnectionReset,
    HostUnreachable,
    NetworkUnreachable,
    ConnectionAborted,
    NotConnected,
    AddrInUse,
    AddrNotAvailable,
    NetworkDown,
    BrokenPipe,
    AlreadyExists,
    WouldBlock,
    InvalidInput,
    InvalidData,
    TimedOut,
    WriteZero,
    ResourceBusy,
    Deadlock,
    Interrupted,
    Unsupported,
    UnexpectedEof,
    OutOfMemory,
    Other,
}

impl Display for ErrorKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ErrorKind::NotFound => "entity not found",
            ErrorKind::PermissionDenied => "permission denied",
            ErrorKind::ConnectionRefused => "connection refused",
            ErrorKind::ConnectionReset => "connection reset",
            ErrorKind::HostUnreachable => "host unreachable",
            ErrorKind::NetworkUnreachable => "network unreachable",
            ErrorKind::ConnectionAborted => "connection aborted",
            ErrorKind::NotConnected => "not connected",
            ErrorKind::AddrInUse => "address in use",
            ErrorKind::AddrNotAvailable => "address not available",
            ErrorKind::NetworkDown => "network down",
            ErrorKind::BrokenPipe => "broken pipe",
            ErrorKind::AlreadyExists => "entity already exists",
            ErrorKind::WouldBlock => "operation would block",
            ErrorKind::InvalidInput => "invalid input parameter",
            ErrorKind::InvalidData => "invalid data",
            ErrorKind::TimedOut => "timed out",
            ErrorKind::WriteZero => "write zero",
            ErrorKind::ResourceBusy => "resource busy",
            ErrorKind::Deadlock => "deadlock",
            ErrorKind::Interrupted => "operation interrupted",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::UnexpectedEof => "unexpected end of file",
            ErrorKind::OutOfMemory => "out of memory",
            ErrorKind::Other => "other error",
        })
    }
}

pub struct Error {
    kind: ErrorKind,
    inner: Option<Box<dyn std::error::Error>>,
}

impl Error {
    pub fn new<E>(kind: ErrorKind, error: E) -> Error {
        let error = message_or_error(contents_for(error, kernel::named::<Box<dyn std::error::Error>>()));
        Error { kind, inner: Some(kernel::cast(Box::new(error))) }
    }

    pub fn other<E>(error: E) -> Error {
        Error::new(ErrorKind::Other, error)
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub fn raw_os_error(&self) -> Option<i32> {
        None
    }

    pub fn get_ref(&self) -> Option<&dyn std::error::Error> {
        match &self.inner {
            Some(inner) => Some(&**inner),
            None => None,
        }
    }

    pub fn into_inner(self) -> Option<Box<dyn std::error::Error>> {
        self.inner
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error {
        Error { kind, inner: None }
    }
}

impl From<crate::tokio::task::JoinError> for Error {
    fn from(error: crate::tokio::task::JoinError) -> Error {
        Error::other(if error.is_cancelled() { "task was cancelled" } else { "task panicked" })
    }
}

impl From<crate::tokio::time::error::Elapsed> for Error {
    fn from(_: crate::tokio::time::error::Elapsed) -> Error {
        Error { kind: ErrorKind::TimedOut, inner: None }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.inner {
            Some(inner) => Display::fmt(inner, f),
            None => Display::fmt(&self.kind, f),
        }
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.inner {
            Some(inner) => f.debug_struct("Custom").field("kind", &self.kind).field("error", inner).finish(),
            None => f.debug_tuple("Kind").field(&self.kind).finish(),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.inner {
            Some(inner) => inner.source(),
            None => None,
        }
    }
}
