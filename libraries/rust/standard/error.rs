//! `Error`.

use std::fmt::{self, Debug, Display, Formatter};

use super::any::{text_in, view_as};
use crate::kernel;

pub trait Error {
    fn source(&self) -> Option<&dyn std::error::Error> {
        None
    }

    fn cause(&self) -> Option<&dyn std::error::Error> {
        Error::source(self)
    }

    fn description(&self) -> &str {
        "description() is deprecated; use Display"
    }

    fn is<U>(&self) -> bool {
        view_as::<Self, U>(self, kernel::named::<U>()).is_some()
    }

    fn downcast_ref<U>(&self) -> Option<&mut U> {
        view_as(self, kernel::named::<U>())
    }

    fn downcast_mut<U>(&mut self) -> Option<&mut U> {
        view_as(self, kernel::named::<U>())
    }
}

/// Mirrors StringError in alloc's boxed/convert.rs.
struct Message(&'static str);

impl Error for Message {
    fn description(&self) -> &str {
        self.0
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self.0, f)
    }
}

impl Debug for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.0, f)
    }
}

/// What a `Box<dyn Error>` that is made of this value holds.
pub(crate) fn message_or_error<T>(value: T) -> T {
    match text_in(&value) {
        Some(text) => kernel::cast(Message(text)),
        None => value,
    }
}
